"""Short private replies: refusals, faults and confirmations."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.cards import buttons
from bot.cards.echoes import echo, giving_back
from bot.cards.markdown import bold, code, dotted, mention, quoted, text
from bot.cards.messages import File, Message, paged, pages
from rules.core.base.refusal import OutOfTurn, Refusal
from rules.core.base.text import counted, listed
from storage.departures import DAYS_KEPT
from storage.games import StoredGame


def notice(sentence: str) -> Message:
    return Message(content=text(sentence))


def refusal(refused: Refusal, typed: str | None, game_id: int | None = None) -> list[Message]:
    """It ends with what was typed, which Discord has by now cleared from the box."""
    lines = [text(refused.reason)]
    if refused.examples:
        lines.append("Try " + dotted(*map(code, refused.examples)))
    if typed and "\n" in typed:
        return giving_back(lines, typed)
    if typed and typed.strip():
        lines.append(echo(typed))
    queue = buttons.queueing(game_id, refused.characters) if isinstance(refused, OutOfTurn) and game_id else None
    if queue and len(pages(lines)) == 1:
        lines.insert(1, "Queue it, and it will be done as soon as that turn comes.")
        return paged(lines, [queue])
    return paged(lines)


def done(*, is_shown: bool) -> Message:
    return notice("That is done." if is_shown else "That is done, and will be shown as soon as Discord allows.")


def fault(*, is_stored: bool) -> Message:
    if is_stored:
        return notice("That is done, but then something went wrong in Enfilade itself. Tell its host.")
    return notice("Something went wrong in Enfilade itself, and nothing was changed. Try again, or tell its host.")


def stuck(job: str, since: int, gms: Sequence[int], ways_out: Sequence[str]) -> Message:
    """For the channel. It names nobody's character, since one may be Hidden."""
    lines = [
        f"{bold('This game is stuck')} {' '.join(map(mention, gms))}",
        f"Its {job} of <t:{since}:f> keeps failing, through a fault in Enfilade that its host can see in the log.",
        f"It is tried again every minute. To go on without it, use {listed(map(code, ways_out), 'or')}.",
    ]
    return Message(content="\n".join(lines), pings=tuple(gms))


def bot_is_missing(invite_link: str) -> Message:
    return Message(
        content=f"{bold('The bot is not in this server')}, only its commands, so it cannot ping anyone, keep deadlines"
        f" or post summaries. Someone with Manage Server can add it: <{invite_link}>"
    )


def cannot_post(lacking: Sequence[str]) -> Message:
    return Message(
        content=f"{bold('Enfilade cannot post here')}, so reminders, deadlines and summaries will wait."
        f" In this channel’s permissions, give it {listed(map(bold, lacking))}."
    )


def post_was_refused(channel_id: int) -> Message:
    return Message(
        content=f"{bold('Discord refused Enfilade’s last post')} in <#{channel_id}>, so reminders, deadlines and"
        " summaries may be waiting. Let it view that channel and send messages there. If it is a thread, unlock it;"
        " if it is a private one, mention Enfilade in it."
    )


def confirm_deletion(stored: StoredGame) -> list[Message]:
    held = (
        f"{counted(len(stored.game.characters), 'character')} and {counted(stored.entries, 'log entry', 'log entries')}"
    )
    return paged(
        [f"{bold('Delete this game?')} Its {held} go for good: undo cannot bring them back."],
        [
            buttons.Delete(game=stored.id).button("Delete", ButtonStyle.danger),
            buttons.Keep(game=stored.id).button("Cancel"),
        ],
    )


def game_exported(file: File, first_entry: int) -> Message:
    held = "The whole game, with all its secrets."
    if first_entry > 1:
        held = f"The game, with all its secrets. Its log before #{first_entry} is left out, as too much for a file."
    return Message(content=f"{held} {code('/game import')} carries it on.", file=file)


def roster_exported(characters: int, data: bytes) -> Message:
    content = f"{counted(characters, 'sheet')}, without wounds or markers. {code('/sheet import')} reads it back."
    return Message(content=content, file=File(name="roster.csv", data=data))


def about() -> list[Message]:
    from importlib.metadata import version

    return paged(
        [
            f"{bold('Enfilade')} {version('enfilade')} referees combat in play-by-post games."
            f" {code('/help')} shows how. It is unofficial, and no game’s publisher endorses it.",
            bold("Privacy"),
            *quoted(
                [
                    "It keeps your Discord id for each game that you take part in, the ids of those servers and"
                    " channels and of its own messages, and what is typed into its commands or imported.",
                    "It reads no other message but one that you hand it with Play this, sends no direct messages,"
                    " and passes nothing on. Whoever hosts it can read its database, and a GM can export their game,"
                    " without anyone’s id.",
                    f"{code('/forget-me')} erases your id from every game at once. Your characters pass to the GM, and"
                    " what you typed stays in the log under no name.",
                    f"{code('/game delete')} erases a game. A server’s games are erased {DAYS_KEPT} days after it"
                    " removes the bot.",
                ]
            ),
        ]
    )


def forgotten(games: int) -> Message:
    if not games:
        return notice("Your id is in no game here, so there was nothing to erase.")
    return notice(
        f"Your id is erased from {counted(games, 'game')}, and your characters pass to the GM. Where that was you,"
        " a member with Manage Channels can take over. Messages already posted stay on Discord."
    )

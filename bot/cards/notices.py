"""Short private replies: refusals, faults and confirmations."""

from bot.cards import buttons
from bot.cards.markdown import bold, code, dotted, quoted, small, text, unformatted
from bot.cards.messages import File, Message, paged, pages
from rules.core import limits
from rules.core.refusal import OutOfTurn, Refusal
from rules.core.text import counted
from storage.erasure import DAYS_KEPT
from storage.games import StoredGame

_TYPED = "Nothing changed. You typed: "


def notice(sentence: str) -> Message:
    return Message(content=text(sentence))


def refusal(refused: Refusal, typed: str | None, game_id: int | None = None) -> list[Message]:
    """It ends with what was typed, which Discord has by now cleared from the box."""
    lines = [text(refused.reason)]
    if refused.examples:
        lines.append("Try " + dotted(*map(code, refused.examples)))
    if typed and typed.strip() and len(typed) <= limits.DESCRIPTION.most:
        lines.append(echo(typed))
    if isinstance(refused, OutOfTurn) and game_id and len(pages(lines)) == 1:
        lines.insert(1, "Queue it, and it will be done as soon as that turn comes.")
        return paged(lines, [buttons.queue(game_id, refused.character)])
    return paged(lines)


def echo(typed: str) -> str:
    return small(f"{_TYPED}{text(typed)}")


def typed_in(content: str) -> str:
    """What a message ends by echoing. A button's id has no room for it, and nothing was stored."""
    return unformatted(f"\n{content}".rpartition(f"\n{small(_TYPED)}")[2])


def fault() -> Message:
    return notice("Something went wrong in Enfilade itself, and nothing was changed. Try again, or tell its host.")


def confirm_deletion(stored: StoredGame) -> list[Message]:
    held = (
        f"{counted(len(stored.game.characters), 'character')} and {counted(stored.entries, 'log entry', 'log entries')}"
    )
    return paged(
        [f"{bold('Delete this game?')} Its {held} go for good: undo cannot bring them back."],
        buttons.delete_or_keep(stored.id),
    )


def game_exported(file: File) -> Message:
    return Message(content=f"The whole game, with all its secrets. {code('/game import')} carries it on.", file=file)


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
                    "It cannot read other messages, sends no direct messages, and passes nothing on. Whoever hosts it"
                    " can read its database, and a GM can export their game, without anyone’s id.",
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

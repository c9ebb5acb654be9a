"""The private panel from which a turn is taken with no typing."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import shorten
from typing import NamedTuple
from zlib import crc32

from discord import ButtonStyle

from bot.cards import buttons
from bot.cards.markdown import bold, code, dotted, quoted, small, text
from bot.cards.messages import BUTTONS_IN_A_ROW, ROWS, Button, Menu, Message, pages
from bot.cards.odds import in_brief
from bot.cards.reports import status_line
from rules.core.commands.odds import Odds
from rules.core.commands.turn_choices import RANGES, TurnChoices, key_of
from rules.core.engine import statuses
from rules.core.engine.system import Option
from rules.core.model.characters import AnyCharacter
from rules.core.model.declarations import Attack
from rules.core.model.events import Event
from rules.core.model.retelling import with_falls
from rules.core.tactics.situation import BEST_ODDS

LONGEST_SENTENCE = 150
_MOST_NEWS, _LEAST_OFFERED, _LONGEST_LINE, _LONGEST_LABEL = 3, 4, 120, 48


class Offered(NamedTuple):
    option: Option
    odds: Odds | None

    @property
    def key(self) -> int:
        return crc32(repr([self.option.words, self.odds and (self.odds.fingerprint, in_brief(self.odds))]).encode())


class Turn(NamedTuple):
    choices: TurnChoices
    offered: Sequence[Offered]
    """The best options and then recent attacks, or else the one sentence that the menus make."""
    news: Sequence[Event]
    preface: str
    refusal: str
    """Why the menus make no sentence."""


def command_for(option: Option) -> str:
    return f"/{'attack' if isinstance(option.declaration, Attack) else 'act'} {option.words}"


def played(*commands: str) -> Message:
    return Message(content=f"Played {', then '.join(map(code, commands))}\n{small('Typing that does the same.')}")


def handed_over() -> Message:
    return Message(content=f"The bot took that turn.\n{small('To have it take them all: ' + code('/orders auto'))}")


def panel(turn: Turn, here: buttons.Panel, following: AnyCharacter | None) -> Message:
    """`following` is the member's next character that can act."""
    menus = tuple(_menus(turn.choices, here))
    room, others = (ROWS - len(menus)) * BUTTONS_IN_A_ROW, list(_other_buttons(turn.choices, here, following))
    # Four menus leave room for only five buttons. Then the last of the others go, since a menu has `wait`.
    turn = turn._replace(offered=turn.offered[: max(_LEAST_OFFERED, room - len(others))])
    pressing = [*_buttons_to_play(turn, here), *others][:room]
    return Message(content=pages([*_situation(turn), *_offers(turn)])[0], buttons=tuple(pressing), menus=menus)


def _situation(turn: Turn) -> Iterator[str]:
    play, actor = turn.choices.play, turn.choices.actor
    if turn.preface:
        yield text(turn.preface)
    yield dotted(bold(f"{actor.name}’s turn"), f"round {play.fight.round}")
    if earlier := len(turn.news[_MOST_NEWS:]):
        yield from quoted([f"… {earlier} more, in {code('/log')}"])
    yield from quoted(text(shorten(with_falls(each), _LONGEST_LINE)) for each in reversed(turn.news[:_MOST_NEWS]))
    state = statuses.status_line(play, actor.id)
    yield from quoted([status_line(state.replace(facts=state.facts[:10]))])


def _offers(turn: Turn) -> Iterator[str]:
    choices = turn.choices
    for number, (option, odds) in enumerate(turn.offered, 1):
        yield f"{bold('Ready' if choices.picks.has_a_sentence else str(number))} {code(command_for(option))}"
        is_recent = not choices.picks.has_a_sentence and option not in choices.best
        notes = (
            "as before" if is_recent else "",
            in_brief(odds) if odds else "",
            text(option.why) if option.why != BEST_ODDS else "",
        )
        if remark := dotted(*notes):
            yield small(remark)
    if choices.asks_the_range:
        yield "Nobody has given a range yet. Choose how far off your foes are."
    elif turn.refusal:
        yield text(turn.refusal)
    elif not choices.target:
        yield "No foe is in sight. If the fight is won, the GM ends it."


def _buttons_to_play(turn: Turn, here: buttons.Panel) -> Iterator[Button]:
    for number, offered in enumerate(turn.offered, 1):
        words = shorten(offered.option.words, _LONGEST_LABEL, placeholder="…")
        label = "Do it" if turn.choices.picks.has_a_sentence else f"{number} · {words}"
        style = ButtonStyle.success if number == 1 else ButtonStyle.secondary
        yield buttons.PlayFromPanel(**dict(here), key=offered.key).button(label, style)


def _other_buttons(choices: TurnChoices, here: buttons.Panel, following: AnyCharacter | None) -> Iterator[Button]:
    afresh = buttons.Panel(game=here.game, state=here.state, character=here.character, range=here.range)
    if choices.picks.has_a_sentence:
        yield afresh.button("Best options")
    if following:
        yield afresh.replace(character=following.id).button(f"Next: {following.name}"[:_LONGEST_LABEL])
    if choices.target and not choices.asks_the_range:
        yield buttons.AutoFromPanel(**dict(here)).button("Auto")
    yield buttons.PassFromPanel(**dict(here)).button("End turn")


def _menus(choices: TurnChoices, here: buttons.Panel) -> Iterator[Menu]:
    """One with nothing to choose between is left out. While a range is wanted, it has the location's place."""

    def menu(field: str, labels: Mapping[int, str], chosen: str | None) -> Iterator[Menu]:
        presses = [here.model_copy(update={field: key}).button(label) for key, label in labels.items()]
        if presses[1:] or (presses and field == "manoeuvre"):
            yield Menu(
                choices=tuple(presses),
                hint=field.capitalize(),
                chosen=chosen if choices.picks.has_a_sentence else None,
            )

    def keyed(labels: Sequence[str]) -> dict[int, str]:
        return {key_of(each): each for each in labels}

    system, target = choices.play.system, choices.target
    if choices.asks_the_range:
        yield from menu("range", {each: f"{each} {system.ground.unit}" for each in RANGES}, None)
    yield from menu("target", choices.targets, choices.targets[target.id] if target else None)
    yield from menu("weapon", keyed(choices.weapons if target else ()), choices.weapon)
    if target and not choices.asks_the_range:
        yield from menu("location", keyed(system.tactics.locations), choices.location)
    yield from menu("manoeuvre", keyed(list(choices.manoeuvres)), choices.manoeuvre)

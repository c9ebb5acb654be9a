"""Each kind of button is a record, whose id is `kind:game:…` with its fields in order. So it works after any restart.

A kind that has been released keeps its name and its fields, since its buttons stay in channels for good.
"""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from typing import ClassVar

from discord import ButtonStyle

from bot.cards.messages import Button, Message
from rules.core.base.values import Value
from rules.core.model.characters import AnyCharacter
from rules.core.model.prompts import Ask
from rules.core.model.report import AnswerAgain

MY_QUESTIONS = "My questions"
_LONGEST_ID = 100


class Press(Value):
    kind: ClassVar[str]
    game: int

    @property
    def id(self) -> str:
        return ":".join([self.kind, *(str(value) for _, value in self)])

    def button(self, label: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label=label, id=self.id, style=style.value)


class Answer(Press):
    kind = "answer"
    ticket: int
    choice: str


class AnswerNext(Press):
    """For the oldest of a character's questions that takes this choice."""

    kind = "next"
    character: int
    choice: str
    up_to: int
    """The last ticket that its message asked."""


class AnswerAll(AnswerNext):
    kind = "all"


class AnswerOwn(Press):
    """One button for several players, each of whom answers their own questions among these tickets."""

    kind = "own"
    choice: str
    first: int
    last: int


class SameForAll(Press):
    kind = "same"
    character: int
    choice: str
    up_to: int
    """The last ticket that had been given out."""


class AlwaysDoThis(Press):
    kind = "always"
    character: int
    choice: str


class MyQuestions(Press):
    kind = "asked"


class Queue(Press):
    """For the words that its message gives back."""

    kind = "queue"
    character: int


class QueueForSeveral(Press):
    """As `Queue`, for a group."""

    kind = "queues"
    characters: str
    """As `runs_of` writes them."""


class SentAs(StrEnum):
    """What some typed text was sent as."""

    ATTACK = "attack"
    ACT = "act"
    ODDS = "odds"
    POST = "post"
    MESSAGE = "message"
    """As a post, but it is in the channel already."""
    SHEET = "sheet"

    @property
    def is_a_post(self) -> bool:
        return self in (SentAs.POST, SentAs.MESSAGE)


class ForWords(Press):
    """For the words that its message gives back, or for those in its box."""

    kind = "sent"
    request: SentAs
    origin: int
    """The command or the message that the words began with. However many offers follow, it is acted on once."""
    characters: str = ""
    """Those who act, as `runs_of` writes them. With none, it is whoever the words or the member would mean."""
    secret: bool = False

    @property
    def sent(self) -> "ForWords":
        """How the words were sent, without what a press adds."""
        return ForWords(**{name: getattr(self, name) for name in ForWords.model_fields})


class Choose(ForWords):
    """One of the offers for those words, while it still comes to the same."""

    kind = "choose"
    key: int
    fingerprint: int


class Edit(ForWords):
    kind = "edit"


class AskTheGM(ForWords):
    kind = "refer"


class Measure(ForWords):
    """Opens a box for a number that is missing."""

    kind = "measure"
    what: str
    key: int
    """A checksum of the reading that it is missing from."""


class Measured(ForWords):
    kind = "measured"
    key: int


class AttackAsShown(Press):
    """For the words that its message gives back, while they still come to the same attack."""

    kind = "shown"
    character: int
    fingerprint: int


class Attack(Press):
    """As the first release's odds cards have it, with no fingerprint."""

    kind = "attack"
    character: int


class SetOff(Press):
    """For the GM: what a character is waiting for has happened."""

    kind = "trigger"
    character: int
    watch: int


class TakeTurn(Press):
    kind = "turn"


class Panel(Press):
    """A character's panel with what has been chosen from its menus."""

    kind = "panel"
    state: int
    """A checksum of the turn, and of the character as it was."""
    character: int
    target: int = 0
    weapon: int = 0
    location: int = 0
    manoeuvre: int = 0
    range: int = 0


class PlayFromPanel(Panel):
    kind = "play"
    key: int
    """A checksum of the sentence and its odds."""


class AutoFromPanel(Panel):
    kind = "lend"


class PassFromPanel(Panel):
    kind = "pass"


class SetScene(Press):
    kind = "scene"


class TakeHero(Press):
    kind = "hero"
    character: int


class StartFight(Press):
    kind = "start"


class HelpTopic(Press):
    kind = "help"
    topic: str


class EndFight(Press):
    kind = "end"
    turn: int


class PlayMySide(Press):
    kind = "auto"
    turn: int


class StopForecast(Press):
    kind = "stop"
    forecast: int
    """The id of the command that began it."""


class Details(Press):
    kind = "details"
    entry: int


class DetailsPage(Press):
    kind = "page"
    entry: int
    page: int


class SheetPage(Press):
    kind = "sheet"
    character: int
    page: int


class OlderLog(Press):
    kind = "older"
    before: int
    about: int
    """A character, or 0 for everyone."""


class Delete(Press):
    kind = "delete"


class Keep(Press):
    kind = "keep"


KINDS = {each.kind: each for family in (Press, AnswerNext, ForWords, Panel) for each in family.__subclasses__()}


def read(custom_id: str) -> Press:
    kind, *values = custom_id.split(":")
    return KINDS[kind].model_validate(dict(zip(KINDS[kind].model_fields, values, strict=True)))


def answers(game_id: int, ask: Ask) -> list[Button]:
    return [
        Answer(game=game_id, ticket=ask.ticket, choice=choice.key).button(
            str(choice), ButtonStyle.primary if choice.key == ask.default else ButtonStyle.secondary
        )
        for choice in ask.choices
    ]


def without_answers(message: Message) -> Message:
    kept = [button for button in message.buttons if not isinstance(read(button.id), Answer | AnswerNext)]
    return message.replace(buttons=kept)


def offered(game_id: int, offer: AnswerAgain) -> Button:
    if offer.for_all:
        same = SameForAll(game=game_id, character=offer.character, choice=offer.choice, up_to=offer.up_to)
        return same.button("Same for all")
    return AlwaysDoThis(game=game_id, character=offer.character, choice=offer.choice).button("Always do this")


def runs_of(characters: Sequence[int]) -> str:
    """Their ids, with runs shortened: `3-6,9`."""
    runs = [
        [each for _, each in run] for _, run in groupby(enumerate(sorted(characters)), lambda pair: pair[1] - pair[0])
    ]
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def ids_in(runs: str) -> list[int]:
    ends = (run.split("-") for run in runs.split(",") if run)
    return [each for run in ends for each in range(int(run[0]), int(run[-1]) + 1)]


def fits(button: Button) -> bool:
    """Its id has no room for a group that is too scattered."""
    return len(button.id) <= _LONGEST_ID


def queueing(game_id: int, characters: Sequence[int]) -> Button | None:
    several = QueueForSeveral(game=game_id, characters=runs_of(characters))
    press = several if characters[1:] else Queue(game=game_id, character=characters[0])
    button = press.button("Queue it", ButtonStyle.primary)
    return button if fits(button) else None


def set_the_scene(game_id: int) -> Button:
    return SetScene(game=game_id).button("Use a ready-made scene", ButtonStyle.primary)


def take_hero(game_id: int, hero: AnyCharacter) -> Button:
    return TakeHero(game=game_id, character=hero.id).button(f"Play {hero.name}")


def start_the_fight(game_id: int) -> Button:
    return StartFight(game=game_id).button("Start the fight (GM)", ButtonStyle.primary)


def take_turn(game_id: int) -> Button:
    return TakeTurn(game=game_id).button("Take your turn", ButtonStyle.primary)


def my_questions(game_id: int) -> Button:
    return MyQuestions(game=game_id).button(MY_QUESTIONS, ButtonStyle.primary)

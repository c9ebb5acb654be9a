"""A draft of one change to a game. A refusal throws it away."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import chain
from typing import Any, Generic, TypeAlias

from rules.core.base.budget import Budget, OverBudget, Work
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.engine.cast import Cast
from rules.core.engine.report_draft import ReportDraft, Section
from rules.core.engine.system import AnyVerb, System
from rules.core.model.characters import AnyCharacter, Asker, Character, ConditionT, SheetT
from rules.core.model.declarations import Declaration
from rules.core.model.game import Game, SettingsT
from rules.core.model.markers import HIDDEN, Marker
from rules.core.model.prompts import Ask, Choice, Prompt, QuestionT
from rules.core.model.report import Step
from rules.core.probability import dice
from rules.core.probability.dice import Dice, Expression, Roll

Reader: TypeAlias = Callable[[str, AnyCharacter, "AnyPlay"], tuple[AnyVerb, Declaration]]
"""Reads a standing order as an attack or an action."""
_TERMS_IN_A_ROLL = 20
"""A sum of dice with this many terms takes as long again as an ordinary roll."""


class Play(Generic[SheetT, ConditionT, SettingsT, QuestionT]):
    """The game as it is being changed, with the draft of its report and the budget for the work."""

    def __init__(
        self,
        system: System[SheetT, ConditionT, SettingsT, QuestionT],
        game: Game[SheetT, ConditionT, SettingsT, QuestionT],
        dice: Dice,
        asker: Asker,
        read: Reader,
    ) -> None:
        self.system = system
        self.asker = asker
        self.read = read
        self.before = game
        self.settings = game.settings
        self.fight = game.fight
        self.board = game.board
        self.characters = Cast.of(game.characters)
        self.prompts = {prompt.id: prompt for prompt in game.prompts}
        self.report = ReportDraft()
        self.budget = Budget()
        self.postponed = False
        """The budget ran out with standing orders or default answers still to do, which a timer carries on with."""
        self._last_id = game.last_id
        self._dice = dice

    def trial(
        self, game: Game[SheetT, ConditionT, SettingsT, QuestionT] | None = None
    ) -> "Play[SheetT, ConditionT, SettingsT, QuestionT]":
        """Another draft, of that game or else as this one stands, to look at and throw away. They share a budget."""
        trial = copy(self) if game is None else Play(self.system, game, self._dice, self.asker, self.read)
        trial.characters, trial.prompts = copy(trial.characters), dict(trial.prompts)
        trial.report, trial.budget, trial.postponed = ReportDraft(), self.budget, False
        return trial

    # Dice and rulings

    def roll(self, expression: Expression) -> Roll:
        rolled = dice.roll(expression, self._dice)
        self.budget.spend(Work.ROLL, 1 + dice.size(expression) // _TERMS_IN_A_ROLL, dice=len(rolled.faces))
        return rolled

    def forbid(self, rule: str, *examples: str) -> None:
        """Refuses, unless the GM forces it, in which case the card says what was set aside."""
        if not self.section.forced:
            raise Refusal(rule, *examples)
        if (step := Step(label="Forced by the GM", working=rule)) not in self.section.steps:
            self.section.steps.append(step)

    # Characters

    def __getitem__(self, character: int) -> Character[SheetT, ConditionT]:
        return self.characters[character]

    @property
    def in_sight(self) -> dict[int, Character[SheetT, ConditionT]]:
        """Those that everyone knows of."""
        return self.characters.without(self.characters.bearing(HIDDEN))

    @property
    def standing(self) -> list[Character[SheetT, ConditionT]]:
        """Those in sight that are still in the fight."""
        absences = (HIDDEN, *(kind.name for kind in self.system.markers if kind.out))
        return list(self.characters.without(chain(*map(self.characters.bearing, absences))).values())

    @property
    def visible(self) -> dict[int, Character[SheetT, ConditionT]]:
        """Those that the asker knows of."""
        hidden = () if self.asker.is_gm else self.characters.bearing(HIDDEN)
        return self.characters.without(each for each in hidden if not self.asker.controls(self[each]))

    def marked(self, marker: str) -> list[Character[SheetT, ConditionT]]:
        """Those that have this marker, the Hidden among them."""
        bearers = sorted(self.characters.bearing(marker))
        self.budget.spend(Work.CHARACTER_LOOKED_AT, len(bearers))
        return [self[each] for each in bearers]

    @property
    def is_secret(self) -> bool:
        """It was asked to be, or it is about someone who is Hidden."""
        return self.section.secret or not self.report.involved.keys().isdisjoint(self.characters.bearing(HIDDEN))

    def public_name(self, character: int) -> str:
        return "Someone unseen" if self[character].has(HIDDEN) else self[character].name

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def put(self, character: Character[SheetT, ConditionT]) -> None:
        self.characters.put(character)

    def set(self, character: int, **condition: object) -> None:
        old = self[character]
        self.put(old.replace(condition=old.condition.replace(**condition)))

    def mark(
        self,
        character: int,
        name: str,
        *,
        level: int | None = None,
        weapon: str | None = None,
        turns: int | None = None,
        until: int | None = None,
    ) -> None:
        """Puts a marker on in place of any like it, along with whatever it brings."""
        kind = self.system.marker_kind(name)
        self.unmark(character, name, *(kind.replaces if kind else ()), weapon=weapon)
        markers = (*self[character].markers, Marker(name=name, level=level, weapon=weapon, turns=turns, until=until))
        self.put(self[character].replace(markers=markers))
        for brought in kind.brings if kind else ():
            self.mark(character, brought)
        if kind and kind.out:
            self.release(character)
            self.report.fallen[character] = name

    def release(self, holder: int) -> None:
        """Ends the markers that were waiting for a character's next turn."""
        freed: dict[str, list[str]] = {}
        for bearer in [self[each] for each in sorted(self.characters.waiting_for(holder))]:
            for marker in bearer.markers:
                if marker.until == holder:
                    self.unmark(bearer.id, marker.name)
                    if not bearer.has(HIDDEN):
                        freed.setdefault(marker.name, []).append(bearer.name)
        self.say(*(Step(label=f"{name} ends for {listed(bearers)}") for name, bearers in freed.items()))

    def unmark(self, character: int, *names: str, weapon: str | None = None) -> None:
        old = self[character]
        kept = tuple(
            marker
            for marker in old.markers
            if marker.name not in names or (weapon and marker.weapon not in (None, weapon))
        )
        if len(kept) < len(old.markers):
            self.put(old.replace(markers=kept))

    def out_of_fight(self, character: int) -> Marker | None:
        """The marker that keeps a character out of the fight, if any does."""
        for marker in self[character].markers:
            if (kind := self.system.marker_kind(marker.name)) and kind.out:
                return marker
        return None

    # Questions

    def ask(
        self, character: int, text: str, choices: Sequence[Choice], question: QuestionT, *, for_gm: bool = False
    ) -> None:
        """Leaves a question for a character's player. The first choice is its default."""
        number, self.report.undecided = self.new_id(), True
        ask = Ask(
            ticket=number,
            player=None if for_gm else self[character].player,
            for_gm=for_gm,
            text=text,
            choices=tuple(choices),
            default=choices[0].key,
            secret=self.is_secret,
        )
        self.prompts[number] = Prompt(id=number, character=character, ask=ask, question=question)

    def ask_again(self, prompt: Prompt[QuestionT], **changes: object) -> None:
        """With new buttons, so that the old ones do nothing."""
        self.prompts[prompt.id] = prompt.replace(ask=prompt.ask.replace(ticket=self.new_id(), **changes))

    def waiting_on(self, character: int) -> list[Prompt[QuestionT]]:
        return [prompt for prompt in self.prompts.values() if prompt.character == character]

    # The report

    @property
    def section(self) -> Section:
        """The part of the report that is being written."""
        return self.report.sections[-1]

    def say(self, *steps: Step) -> None:
        self.section.steps += steps

    def tell_story(self) -> None:
        """Keeps the headline for summaries, with whoever it felled, unless the outcome hangs on a question."""
        fallen = {
            each: marker
            for each, marker in self.report.fallen.items()
            if not self[each].has(HIDDEN) and marker.lower() not in self.section.headline.lower()
        }
        falls = "".join(f"; {self[each].name} is now {marker}" for each, marker in list(fallen.items())[:4])
        if self.section.headline and not self.section.omit_from_summary and (falls or not self.report.undecided):
            (self.report.story if self.report.sequel is None else self.report.sequel).append(
                self.section.headline + falls
            )
        self.report.fallen, self.report.undecided = {}, False

    @contextmanager
    def subsection(
        self, *, afterwards: bool = False, about: int | None = None, note: str = "", folded: bool = False
    ) -> Iterator[None]:
        """One deed among several, reported under its own headline. To carry on after a refusal, `attempt` it.

        With `afterwards` it is among what follows by itself, and with `folded` its working goes behind Details.
        """
        actors = len(self.report.actors)
        self.report.sections.append(Section(secret=self.section.secret and not afterwards, typed=self.section.typed))
        yield
        deed = self.report.sections.pop()
        actor = self.report.actors[-1] if len(self.report.actors) > actors else about
        label = deed.headline or (self[about].name if about and deed.steps else "")
        facts = " · ".join(filter(None, [note, deed.subtitle, *deed.footnotes]))
        if label:
            heading = Step(label=label, key=True, working=facts, reveals=actor if facts else None, veiled=label)
            into = self.report.afterwards if afterwards else self.section.steps
            into += [heading.replace(details=deed.steps)] if folded else [heading, *deed.steps]

    @contextmanager
    def saying_into(self, steps: list[Step]) -> Iterator[None]:
        """What the block says goes in this list, and not on the card."""
        outer, self.section.steps = self.section.steps, []
        yield
        steps += self.section.steps
        self.section.steps = outer

    # The result

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """If the block is refused or runs over budget, what it changed and said is taken back. The budget is not."""
        before = self.settings, self.fight, self.board, self.characters, self.prompts, self._last_id, self.report
        self.characters, self.prompts, self.report = copy(self.characters), dict(self.prompts), self.report.copy()
        try:
            yield
        except (Refusal, OverBudget):
            self.settings, self.fight, self.board, self.characters, self.prompts, self._last_id, self.report = before
            raise

    def game(self) -> Game[SheetT, ConditionT, SettingsT, QuestionT]:
        return self.before.replace(
            settings=self.settings,
            fight=self.fight,
            board=self.board,
            characters=[self.characters[number] for number in sorted(self.characters)],
            prompts=[self.prompts[number] for number in sorted(self.prompts)],
            last_id=self._last_id,
        )


AnyPlay = Play[Any, Any, Any, Any]

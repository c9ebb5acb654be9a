"""A draft of one change to a game. It collects the report, and a refusal throws it away."""

from collections.abc import Sequence
from typing import Any, Generic

from rules.core import dice, limits
from rules.core.characters import Character, ConditionT, SheetT
from rules.core.dice import Dice, Expression, Roll
from rules.core.game import Game, SettingsT
from rules.core.markers import Marker
from rules.core.prompts import Ask, Choice, Prompt, QuestionT
from rules.core.refusal import Refusal
from rules.core.report import Report, Standing, Step
from rules.core.system import System
from rules.core.text import listed


class Play(Generic[SheetT, ConditionT, SettingsT, QuestionT]):
    def __init__(
        self,
        system: System[SheetT, ConditionT, SettingsT, QuestionT],
        game: Game[SheetT, ConditionT, SettingsT, QuestionT],
        dice: Dice,
    ) -> None:
        self.system = system
        self.before = game
        self.settings = game.settings
        self.characters = {character.id: character for character in game.characters}
        self.prompts = {prompt.id: prompt for prompt in game.prompts}
        self._last_id = game.last_id
        self._dice = dice
        self._rolled = 0

        self.forced = False
        self.headline = ""
        self.subtitle = ""
        self.narration = ""
        self.typed = ""
        self.steps: list[Step] = []
        self.assumed: list[str] = []
        self.footnotes: list[str] = []
        self._shown: dict[int, None] = {}

    # Dice and rulings

    def roll(self, expression: Expression) -> Roll:
        rolled = dice.roll(expression, self._dice)
        self._rolled += len(rolled.faces)
        limits.COMMAND_DICE.check(self._rolled)
        return rolled

    def forbid(self, rule: str, *examples: str) -> None:
        """Refuses, unless the GM forces it, in which case the card says what was set aside."""
        if not self.forced:
            raise Refusal(rule, *examples)
        if (step := Step(label="Forced by the GM", working=rule)) not in self.steps:
            self.steps.append(step)

    # Characters

    def __getitem__(self, character: int) -> Character[SheetT, ConditionT]:
        return self.characters[character]

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def put(self, character: Character[SheetT, ConditionT]) -> None:
        self.characters[character.id] = character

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

    def release(self, holder: int) -> None:
        """Ends the markers that were waiting for a character's next turn."""
        freed: dict[str, list[str]] = {}
        for bearer in list(self.characters.values()):
            for marker in bearer.markers:
                if marker.until == holder:
                    self.unmark(bearer.id, marker.name)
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

    def ask(self, character: int, text: str, choices: Sequence[Choice], question: QuestionT) -> None:
        """Leaves a question for a character's player. The first choice is its default."""
        number = self.new_id()
        ask = Ask(
            ticket=number,
            player=self[character].player,
            text=text,
            choices=tuple(choices),
            default=choices[0].key,
        )
        self.prompts[number] = Prompt(id=number, character=character, ask=ask, question=question)

    def waiting_on(self, character: int) -> list[Prompt[QuestionT]]:
        return [prompt for prompt in self.prompts.values() if prompt.character == character]

    # The result

    def say(self, *steps: Step) -> None:
        self.steps += steps

    def assume(self, fact: str) -> None:
        if fact not in self.assumed:
            self.assumed.append(fact)

    def show(self, *characters: int) -> None:
        """Ends the card with how these characters stand once the change is made."""
        self._shown |= dict.fromkeys(characters)

    def standing(self, character: int) -> Standing:
        shown = self[character]
        status = self.system.status(self, shown)
        facts = (*status[:1], *map(str, sorted(shown.markers, key=self.system.marker_rank)), *status[1:])
        return Standing(character=shown.id, name=shown.name, facts=facts)

    def game(self) -> Game[SheetT, ConditionT, SettingsT, QuestionT]:
        return self.before.replace(
            settings=self.settings,
            characters=[self.characters[number] for number in sorted(self.characters)],
            prompts=[self.prompts[number] for number in sorted(self.prompts)],
            last_id=self._last_id,
        )

    def report(self) -> Report:
        asked_before = {prompt.ask.ticket for prompt in self.before.prompts}
        return Report(
            headline=self.headline,
            subtitle=self.subtitle,
            narration=self.narration,
            typed=self.typed,
            steps=tuple(self.steps),
            assumed=tuple(self.assumed),
            standings=tuple(self.standing(shown) for shown in self._shown if shown in self.characters),
            footnotes=tuple(self.footnotes),
            asks=tuple(prompt.ask for prompt in self.prompts.values() if prompt.ask.ticket not in asked_before),
        )


AnyPlay = Play[Any, Any, Any, Any]

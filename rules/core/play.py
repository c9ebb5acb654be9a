"""A draft of one change to a game. It collects the report, and a refusal throws it away."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any, Generic, TypeAlias

from rules.core import dice, limits
from rules.core.characters import AnyCharacter, Asker, Character, ConditionT, SheetT
from rules.core.declarations import Declaration
from rules.core.dice import Dice, Expression, Roll
from rules.core.fight import ASK_ME, Absence
from rules.core.game import Game, Numbers, SettingsT
from rules.core.markers import HIDDEN, Marker
from rules.core.prompts import Ask, Choice, Prompt, QuestionT
from rules.core.refusal import Refusal
from rules.core.report import Call, Offer, Report, Standing, Step
from rules.core.system import AnyVerb, System
from rules.core.text import listed

Reader: TypeAlias = Callable[[str, AnyCharacter, "AnyPlay"], tuple[AnyVerb, Declaration]]
"""Reads a standing order as an attack or an action."""

_OWN_TO_A_DEED = ("forced", "secret", "headline", "subtitle", "narration", "typed", "assumed", "footnotes", "steps")


class Play(Generic[SheetT, ConditionT, SettingsT, QuestionT]):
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
        self.characters = {character.id: character for character in game.characters}
        self.prompts = {prompt.id: prompt for prompt in game.prompts}
        self._last_id = game.last_id
        self._dice = dice
        self._rolled = 0

        self.forced = False
        self.secret = False
        self.cover = ""
        self.headline = ""
        self.subtitle = ""
        self.narration = ""
        self.typed = ""
        self.steps: list[Step] = []
        self.afterwards: list[Step] = []
        self.assumed: list[str] = []
        self.footnotes: list[str] = []
        self.offers: list[Offer] = []
        self.story: list[str] = []
        self.actors: list[int] = []
        self._fallen: dict[int, str] = {}
        self._asked = False
        self._involved: dict[int, None] = {}
        self._shown: dict[int, None] = {}
        self.sequel: list[str] | None = None
        """The story of what follows by itself, once that has begun. It is never secret."""
        self._shown_afterwards: dict[int, None] = {}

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

    @property
    def in_sight(self) -> dict[int, Character[SheetT, ConditionT]]:
        """Those that everyone knows of."""
        return {number: each for number, each in self.characters.items() if not each.has(HIDDEN)}

    @property
    def visible(self) -> dict[int, Character[SheetT, ConditionT]]:
        """Those that the asker knows of."""
        return {number: each for number, each in self.characters.items() if self.asker.sees(each)}

    def public_name(self, character: int) -> str:
        return "Someone unseen" if self[character].has(HIDDEN) else self[character].name

    def attend(self, character: int, *, acting: bool = True) -> None:
        """The asker has done something in person, so the fight is alive, and if this is theirs they are back."""
        if acting and self.fight.order:
            self.fight = self.fight.replace(lively=True, paused=False)
        player = self[character].player
        if player == self.asker.seat or player is None:
            for each in [each for each in self.characters.values() if each.player == player]:
                if each.absence != Absence():
                    self.put(each.replace(absence=Absence()))

    @contextmanager
    def on_behalf_of(self, character: int) -> Iterator[None]:
        """Within it, an order can know and do no more than that character's player could."""
        asker, self.asker = self.asker, Asker(seat=self[character].player)
        try:
            yield
        finally:
            self.asker = asker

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
            self._fallen[character] = name

    def release(self, holder: int) -> None:
        """Ends the markers that were waiting for a character's next turn."""
        freed: dict[str, list[str]] = {}
        for bearer in list(self.characters.values()):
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

    def ask(self, character: int, text: str, choices: Sequence[Choice], question: QuestionT) -> None:
        """Leaves a question for a character's player. The first choice is its default."""
        number, self._asked = self.new_id(), True
        ask = Ask(
            ticket=number,
            player=self[character].player,
            text=text,
            choices=tuple(choices),
            default=choices[0].key,
        )
        self.prompts[number] = Prompt(id=number, character=character, ask=ask, question=question)

    def defence(
        self, character: int, text: str, choices: Sequence[Choice], question: QuestionT, unasked: str
    ) -> str | None:
        """The answer to go on with now, or None once the question has been put.

        Standing orders answer for a character. Without any, the GM's characters and the Hidden take `unasked`.
        """
        defender = self[character]
        orders = defender.orders.defence
        if orders and orders != (ASK_ME,):
            ordered = defender.ordered_choice(choices)
            reason = "standing order" if ordered else f"the order to {orders[0].lower()} does not apply here"
            self.say(Step(label=defender.name, working=f"{(ordered or choices[0]).label}: {reason}"))
            return (ordered or choices[0]).key
        if defender.has(HIDDEN) or (defender.player is None and not orders):
            return unasked
        if defender.absence.away:
            return choices[0].key
        self.ask(character, text, choices, question)
        return None

    def waiting_on(self, character: int) -> list[Prompt[QuestionT]]:
        return [prompt for prompt in self.prompts.values() if prompt.character == character]

    # The result

    def say(self, *steps: Step) -> None:
        self.steps += steps

    def assume(self, fact: str) -> None:
        if fact not in self.assumed:
            self.assumed.append(fact)

    def involve(self, *characters: int, acting: bool = False) -> None:
        """Notes whom the change is about. If any is Hidden, so is the change."""
        self._involved |= dict.fromkeys(characters)
        self.actors += characters[:1] if acting else ()

    def begin_sequel(self) -> None:
        self.sequel, self._fallen, self._asked = [], {}, False

    def tell_story(self) -> None:
        """Keeps the headline for summaries, with whoever it felled, unless the outcome hangs on a question."""
        fallen = {each: marker for each, marker in self._fallen.items() if each in self.in_sight}
        falls = "".join(f"; {self[each].name} is now {marker}" for each, marker in list(fallen.items())[:4])
        if self.headline and (falls or not self._asked):
            (self.story if self.sequel is None else self.sequel).append(self.headline + falls)
        self._fallen, self._asked = {}, False

    @contextmanager
    def aside(
        self, into: list[Step], *, about: int | None = None, note: str = "", folded: bool = False
    ) -> Iterator[None]:
        """One deed among several, reported under its own headline. A refusal takes back only this deed."""
        outer = dict(vars(self))
        for name, value in outer.items():
            if isinstance(value, dict) or name in ("story", "sequel", "actors", "offers"):
                setattr(self, name, copy(value))
        vars(self).update(forced=False, headline="", subtitle="", assumed=[], footnotes=[], steps=[])
        self.secret &= into is not self.afterwards
        try:
            yield
        except Refusal:
            vars(self).update(outer)
            raise
        actor = self.actors[-1] if len(self.actors) > len(outer["actors"]) else about
        label = self.headline or (self[about].name if about and self.steps else "")
        facts = " · ".join(filter(None, [note, self.subtitle, *self.assumed, *self.footnotes]))
        heading = Step(label=label, key=True, working=facts, reveals=actor if facts else None, veiled=label)
        if label:
            into += [heading.replace(details=self.steps)] if folded else [heading, *self.steps]
        vars(self).update({name: outer[name] for name in _OWN_TO_A_DEED})

    def show(self, *characters: int) -> None:
        """Ends the card with how these characters stand once the change is made."""
        self._shown |= dict.fromkeys(characters)
        if self.sequel is not None:
            self._shown_afterwards |= dict.fromkeys(characters)

    def standing(self, character: int) -> Standing:
        shown = self[character]
        status = self.system.status(self, shown)
        markers = sorted(shown.markers, key=self.system.marker_rank)
        facts = (*status[:1], *map(str, markers), *status[1:], *(["away"] if shown.absence.away else []))
        health = "down" if self.out_of_fight(character) else self.system.health(shown)
        glance = (health, *(marker.name for marker in markers if not marker.level))
        return Standing(character=shown.id, name=shown.name, facts=facts, glance=glance)

    @property
    def veiled(self) -> list[int]:
        """Those whose numbers only the GM sees."""
        hiding = self.settings.npc_numbers is Numbers.HIDDEN
        return [each.id for each in (*self.before.characters, *self.characters.values()) if hiding and not each.player]

    def game(self) -> Game[SheetT, ConditionT, SettingsT, QuestionT]:
        return self.before.replace(
            settings=self.settings,
            fight=self.fight,
            characters=[self.characters[number] for number in sorted(self.characters)],
            prompts=[self.prompts[number] for number in sorted(self.prompts)],
            last_id=self._last_id,
        )

    def report(self) -> Report:
        before = {character.id: character for character in self.before.characters}
        everyone = before | self.characters
        secret = self.secret or any(everyone[each].has(HIDDEN) for each in self._involved if each in everyone)
        shown = [each for each in self._shown if each in self.characters and (secret or not self[each].has(HIDDEN))]
        standings = [self.standing(each) for each in shown]
        felt = [
            each
            for each in shown
            if secret and not self[each].has(HIDDEN)
            if each in self._shown_afterwards
            or (self[each].player not in (None, self.asker.seat) and self.standing(each) != self._as_before(each))
        ]
        asked_before = {prompt.ask.ticket for prompt in self.before.prompts}
        return Report(
            headline=self.headline,
            subtitle=self.subtitle,
            narration=self.narration,
            typed=self.typed,
            steps=tuple(self.steps),
            assumed=tuple(self.assumed),
            standings=tuple(standings),
            footnotes=tuple(self.footnotes),
            asks=tuple(prompt.ask for prompt in self.prompts.values() if prompt.ask.ticket not in asked_before),
            offers=tuple(self.offers),
            afterwards=tuple(self.afterwards),
            call=self._call(),
            round=self.before.fight.round,
            period=self.fight.period if self.fight.keeps_time else None,
            story=tuple(self.story),
            sequel=tuple(self.sequel or ()),
            actors=tuple(self.actors),
            about=tuple({**self._involved, **dict.fromkeys(shown)}),
            secret=secret,
            cover=self.cover,
            felt_by=tuple(felt),
            veiled=tuple(dict.fromkeys(self.veiled)),
        )

    def _as_before(self, character: int) -> Standing | None:
        earlier = Play(self.system, self.before, self._dice, self.asker, self.read)
        return earlier.standing(character) if character in earlier.characters else None

    def _call(self) -> Call | None:
        was = self.before.fight
        already = was.up if was.turn == self.fight.turn else ()
        newly = [self[each] for each in self.fight.up if each not in already]
        if not newly:
            return None
        awaited = [each.player for each in newly if not (each.absence.away or self.fight.paused)]
        return Call(
            round=self.fight.round, players=tuple(dict.fromkeys(awaited)), names=tuple(each.name for each in newly)
        )


AnyPlay = Play[Any, Any, Any, Any]

"""What a player can do in a turn without typing: the best options, and a sentence made from menus."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from rules.core.base.refusal import Refusal
from rules.core.combat.attacks import range_between
from rules.core.combat.ground import measured
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import Option
from rules.core.model.characters import AnyCharacter, Range
from rules.core.model.declarations import Attack
from rules.core.model.standing_orders import Auto
from rules.core.tactics.prospects import trial_without_the_hidden
from rules.core.tactics.ranking import HOPELESS, lawful, ranked
from rules.core.tactics.situation import Situation
from rules.core.turn_taking import acting, auto

RANGES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500)
_BEST, _RECENT, _MOST_IN_A_MENU = 3, 2, 25


class Picks(NamedTuple):
    """What has been chosen from each menu, as the key of its words, or 0."""

    target: int = 0
    """A character's id."""
    weapon: int = 0
    location: int = 0
    manoeuvre: int = 0
    range: int = 0
    """The range itself."""

    @property
    def has_a_sentence(self) -> bool:
        return any(self._replace(range=0))


def key_of(words: str) -> int:
    return crc32(words.encode()) % 1_000_000 + 1


def _picked(key: int, choices: Iterable[str]) -> str | None:
    return next((each for each in choices if key_of(each) == key), None)


class TurnChoices:
    def __init__(self, play: AnyPlay, actor: AnyCharacter, picks: Picks) -> None:
        self.play, self.actor, self.picks = play, actor, picks
        supposing = actor.orders.replace(auto=(actor.orders.auto or Auto()).replace(range=picks.range))
        weighed = actor.replace(orders=supposing) if picks.range else actor
        self._situation = Situation(play, weighed, is_for_a_player=True)
        self._as_its_side_knows = trial_without_the_hidden(play, actor)

    @property
    def asks_the_range(self) -> bool:
        return self._situation.lacks_a_range

    @cached_property
    def _ranked(self) -> list[Option]:
        return ranked(self._situation) if self._situation.all_foes and not self.asks_the_range else []

    @cached_property
    def best(self) -> list[Option]:
        """The same attack on an equal foe is not offered twice, and a worthless option only if there is no other."""
        distinct = {(each.worth, each.verb): each for each in reversed(self._ranked)}
        ranking = (each for each in self._ranked if distinct[each.worth, each.verb] is each)
        first = list(islice(lawful(self._situation, ranking), _BEST))
        return [each for each in first if each.worth > HOPELESS] or first[:1]

    def recent(self, typed: Iterable[str]) -> list[Option]:
        """Those of its past attacks that it could make now, and that are not among the best."""
        read = (each for each in self._read(typed) if isinstance(each.declaration, Attack))
        fresh = (each for each in read if not any(each.declaration == best.declaration for best in self.best))
        return list(islice(lawful(self._situation, filter(self._still_holds, fresh)), _RECENT))

    def _still_holds(self, attack: Option) -> bool:
        """Its foe still stands, and at any range or band that it states."""
        facts = vars(attack.declaration)
        foes = [each for each in self._situation.all_foes if attack.foe in (None, each.id)]
        ranges, bands = map(self._situation.range_to, foes), map(self._band_of, foes)
        return bool(foes) and facts.get("range") in (None, *ranges) and facts.get("band") in (None, *bands)

    def _band_of(self, foe: AnyCharacter) -> object:
        """A named band is remembered as a range's unit, and a numbered one as so many of another unit."""
        far, ground = range_between(self.play, self.actor, foe), self.play.system.ground
        return far and (far.length if far.unit in ground.other_units else far.unit)

    # The menus

    @cached_property
    def targets(self) -> dict[int, str]:
        """The nearest first, each with its range if that is known."""
        situation = self._situation
        nearest = sorted(situation.all_foes, key=lambda each: situation.range_to(each) or 0)[:_MOST_IN_A_MENU]
        return {each.id: self._with_its_range(each) for each in nearest}

    def _with_its_range(self, foe: AnyCharacter) -> str:
        far = self._situation.range_to(foe)
        return foe.name if far is None else f"{foe.name}, {measured(self.play, far)}"

    @cached_property
    def target(self) -> AnyCharacter | None:
        likely = (self.picks.target, *(each.foe for each in self.best), *self.targets)
        return next((self.play[each] for each in likely if each and each in self.targets), None)

    @property
    def weapons(self) -> list[str]:
        return [each.name for each in self.actor.sheet.weapons[:_MOST_IN_A_MENU]]

    @cached_property
    def weapon(self) -> str | None:
        likely = (vars(each.declaration).get("weapon") for each in self.best)
        return _picked(self.picks.weapon, self.weapons) or next(filter(None, (*likely, *self.weapons)), None)

    @property
    def location(self) -> str | None:
        return _picked(self.picks.location, self.play.system.tactics.locations)

    @cached_property
    def _every_manoeuvre(self) -> dict[str, Option]:
        """By its label, the whole of what each would make the sentence."""
        tactics, target = self.play.system.tactics, self.target
        step = self._step_needed(target) if target else ""
        sentences = {"attack": self._attack(target, step=step)} if target else {}
        weapon = self.weapon and self.actor.sheet.weapon(self.weapon)
        ways = (each for each in tactics.ways_to_attack if not weapon or tactics.suits(weapon, each))
        sentences |= {f"attack, {each}": self._attack(target, each, step) for each in ways if target}
        for words in tactics.other_actions:
            label = words.replace(" at {target}", "").replace(" {target}", "")
            filled = words.replace("{weapon}", self.weapon or "").replace("{target}", target.name if target else "")
            sentences.setdefault(label.replace(" {weapon}", ""), filled)
        options = {label: option for label, words in sentences.items() for option in self._read([words])}
        moves = self._situation.places_to_go([target] if target else [])
        options |= {f"{each.words}: {each.why}": each for each in moves}
        castings = tactics.castings(self._situation, target)
        options |= {label: option for label, words in castings for option in self._read([words])}
        return {label: self._with_what_it_needs(option) for label, option in options.items()}

    def _with_what_it_needs(self, option: Option) -> Option:
        """The system's opening to a turn is added to an action that is not lawful without it."""
        opening = self.play.system.tactics.opening
        if not opening or isinstance(option.declaration, Attack) or any(lawful(self._situation, [option])):
            return option
        return next(self._read([f"{option.words}, {opening}"]), option)

    def _step_needed(self, target: AnyCharacter) -> str:
        """Empty unless a free step makes a plain attack possible."""
        plain, situation = self._attack(target), self._situation
        if not self.play.system.tactics.has_a_free_step or any(lawful(situation, self._read([plain]))):
            return ""
        step = f"step to {square}" if (square := situation.square_towards(target, near=1, most=1)) else ""
        return step if step and any(lawful(situation, self._read([self._attack(target, step=step)]))) else ""

    @cached_property
    def manoeuvres(self) -> dict[str, Option]:
        """Those that the rules allow."""
        lawful_words = {each.words for each in lawful(self._situation, self._every_manoeuvre.values())}
        allowed = ((label, each) for label, each in self._every_manoeuvre.items() if each.words in lawful_words)
        return dict(islice(allowed, _MOST_IN_A_MENU))

    @property
    def manoeuvre(self) -> str | None:
        """Unless one is chosen, the first way to attack."""
        attacks = (label for label, each in self.manoeuvres.items() if isinstance(each.declaration, Attack))
        return _picked(self.picks.manoeuvre, self._every_manoeuvre) if self.picks.manoeuvre else next(attacks, None)

    def sentence(self) -> Option:
        """What the menus come to. It refuses as the rules would."""
        label = self.manoeuvre or ("" if self.picks.manoeuvre else "attack")
        if label not in self._every_manoeuvre:
            raise Refusal("Choose a manoeuvre.")
        option = self._every_manoeuvre[label]
        option.verb.plan(self._as_its_side_knows, self.actor, option.declaration)
        return option

    def _attack(self, target: AnyCharacter, way: str = "", step: str = "") -> str:
        """One on the move goes towards its target, and off a map says how far that leaves it."""
        situation = self._situation
        far = situation.range_to_state(target).get("range")
        if way and way == self.play.system.tactics.on_the_move:
            step = ""
            if square := situation.square_towards(target, near=1):
                way = f"move to {square}"
            elif not self.actor.square and (before := situation.range_to(target)) is not None:
                far = max(1, before - situation.move)
        parts = f"{self.weapon or 'punch'} at {target.name}", self.location, way, step, far and measured(self.play, far)
        return ", ".join(str(each) for each in parts if each)

    def _read(self, sentences: Iterable[str]) -> Iterator[Option]:
        for words in sentences:
            with suppress(Refusal):
                verb, declaration = self.play.read(words, self.actor, self._as_its_side_knows)
                if not declaration.force:
                    yield Option(words, verb, declaration, 0, "", next(iter(declaration.named), None))

    def leave_to_auto(self) -> None:
        if self.picks.range:
            far = Range(length=self.picks.range, unit=self.play.system.ground.unit)
            self.play.set(self.actor.id, ranges={each.id: far for each in self._situation.all_foes})
        auto.play_one_turn(self.play, [self.actor.id])

    def carry_out(self, option: Option) -> list[str]:
        """Returns those of its further attacks that were made."""
        play, actor, played = self.play, self.actor.id, []
        play.section.typed = option.words
        acting.act(play, actor, option.verb, option.declaration)
        auto.keep_track_of_ranges(play, self._situation, option)
        with suppress(Refusal):
            for words in option.then:
                if actor not in play.fight.awaited or (option.foe and play.out_of_fight(option.foe)):
                    break
                with play.attempt(), play.subsection(afterwards=True):
                    acting.act(play, actor, *play.read(words, play[actor], play))
                played.append(words)
        acting.note_presence(play, actor)
        return played

"""Spraying an area, which suppresses everyone in it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rules.core.base.refusal import Refusal, Unmeasured
from rules.core.base.text import counted, figure, listed
from rules.core.combat.ground import require_sight
from rules.core.combat.gunfire import in_the_area
from rules.core.engine.hidden_parts import set_the_hidden_apart
from rules.core.model.events import Result
from rules.core.model.markers import SUPPRESSED
from rules.core.model.modifiers import Modifier, Tally
from rules.core.model.report import Step
from rules.core.probability.chances import Chances, PastBudget, gathered, mapped
from rules.gurps.attacks import to_hit
from rules.gurps.attacks.attack_roll import AttackRoll, OnTarget, aimed_hits, as_it_meets
from rules.gurps.attacks.commitment import commit_to
from rules.gurps.attacks.plan import Threatened
from rules.gurps.basics import spread
from rules.gurps.basics.success import Outcome
from rules.gurps.harm.hit_resolution import offer_defence
from rules.gurps.harm.victim_summaries import VictimSummary
from rules.gurps.model.declarations import Attack, Caught
from rules.gurps.model.fighter import Fighter, muscle_of
from rules.gurps.model.pending_hits import Harm, Hits
from rules.gurps.model.play import Play
from rules.gurps.model.weapon import Weapon
from rules.gurps.ranged import gunnery
from rules.gurps.ranged.gunnery import RangedPlan, Volley, hits_scored, open_fire, rapid_fire_bonus, spend_rounds

MOST_SKILL, MOST_WHEN_MOUNTED = 6, 8
_MOST_SCORES, _MOST_WAYS = 400, 100_000
"""The most scores, and combinations of a score with the rounds left, that the odds work through for one character."""


class Score(NamedTuple):
    hits: int
    critical: bool = False

    def with_only(self, rounds: int) -> "Score":
        return Score(min(self.hits, rounds), self.critical)


@dataclass(frozen=True)
class Spray(RangedPlan, ABC):
    """Area fire. The characters in the area are rolled for in turn, and each can be hit only by the rounds left."""

    crowd: tuple[Caught, ...]
    has_one_target: ClassVar[bool] = False

    @abstractmethod
    def _fire(self, play: Play, actor: Fighter) -> bool:
        """Rolls the attack against everyone in the area. Returns False if the weapon jams."""

    def perform(self, play: Play, actor: Fighter) -> None:
        play.section.subtitle = self.summary
        victims = [caught.character for caught in self.crowd]
        shown = set_the_hidden_apart(play, victims)
        if not self._fire(play, actor):
            return
        for victim in victims:
            # A lasting marker from the GM is not cut short.
            lasting = (old := play[victim].marker(SUPPRESSED)) and not old.until
            if not (lasting or play.out_of_fight(victim)):
                play.mark(victim, SUPPRESSED, until=actor.id)
        play.report.show(*shown)
        pinned = [play[each].name for each in shown if not play.out_of_fight(each)]
        did = f"suppresses {listed(pinned, most=4)}" if pinned else "sprays the area"
        play.section.conclude(Result.SUCCEEDED, f"{actor.name} {did}")
        if pinned:
            play.section.footnotes.append(f"Suppressed until {actor.name}’s next turn")

    def _hits_on(self, play: Play, actor: Fighter, caught: Caught, score: Score) -> Hits:
        weapon = self.volley.weapon
        harm = Harm(damage=weapon.damage.wielded(muscle_of(actor)), halved=self.volley.halved)
        theirs = as_it_meets(self.attack, caught).replace(random_part=True)
        per_shell = weapon.rate.pellets if play.settings.by_margin else 1
        hits = aimed_hits(play, actor, weapon, theirs, harm)
        return hits.replace(count=score.hits, critical=score.critical, per_shell=per_shell)

    def _sharing_the_rounds(
        self, play: Play, actor: Fighter, fires: float, scores: Iterable[Chances[Score]]
    ) -> Iterator[Threatened]:
        """The hits that may come at each character, when those before it have used up some of the rounds.

        `fires` is the chance that the volley reaches the area. `scores` has the hits that each character would take if
        every round were left.
        """
        left: Chances[int] = {self.volley.projectiles: fires}
        for caught, scored in zip(self.crowd, scores, strict=True):
            if len(left) * len(scored) > _MOST_WAYS or len(scored) > _MOST_SCORES:
                raise PastBudget
            ways = [
                (rounds, score.with_only(rounds), chance * further)
                for rounds, chance in left.items()
                for score, further in scored.items()
            ]
            left = gathered((rounds - score.hits, chance) for rounds, score, chance in ways)
            taken = gathered((score, chance) for _, score, chance in ways)
            hits = [(OnTarget(self._hits_on(play, actor, caught, score)), chance) for score, chance in taken.items()]
            yield Threatened(caught.character, hits)


@dataclass(frozen=True)
class SprayAtTheArea(Spray):
    """Under `bursts spread`: one roll against the area, and then a chance for each round against each character."""

    to_hit: AttackRoll
    size: int

    def _chance(self, play: Play, caught: Caught) -> spread.Chance:
        return spread.Chance(play[caught.character].sheet.sm - self.size)

    def _fire(self, play: Play, actor: Fighter) -> bool:
        rolled = open_fire(play, actor, self.volley, self.to_hit)
        if rolled is None:
            return False
        play.say(rolled.step)
        if not rolled.throw.outcome.success:
            return True
        summary, left = VictimSummary(play), self.volley.projectiles
        fired = counted(self.volley.projectiles, "round" if self.volley.weapon.rate.pellets == 1 else "pellet")
        for caught in self.crowd:
            with summary.of(caught.character):
                tiers, step = self._chance(play, caught).roll(play, fired, self.volley.projectiles)
                score = Score(len(tiers)).with_only(left)
                left -= score.hits
                play.say(step.replace(note=f"only {score.hits} left to hit") if score.hits < len(tiers) else step)
                if score.hits:
                    offer_defence(play, caught.character, self._hits_on(play, actor, caught, score))
        summary.report()
        return True

    def threats(self, play: Play, actor: Fighter) -> Iterator[Threatened]:
        scores = (mapped(self._chance(play, caught).counts(self.volley.projectiles), Score) for caught in self.crowd)
        return self._sharing_the_rounds(play, actor, self.to_hit.chance_of_success(), scores)


@dataclass(frozen=True)
class SprayAtEach(Spray):
    """Under `bursts recoil`: a roll against each character."""

    rolls: tuple[AttackRoll, ...]

    @property
    def to_hit(self) -> AttackRoll:
        return self.rolls[0]

    def _score(self, outcome: Outcome) -> Score:
        if not outcome.success:
            return Score(0)
        return Score(
            hits_scored(outcome.margin, self.volley.weapon.recoil.shot, self.volley.projectiles), outcome.critical
        )

    def _fire(self, play: Play, actor: Fighter) -> bool:
        summary, left, weapon = VictimSummary(play), self.volley.projectiles, self.volley.weapon
        commit_to(play, actor, weapon, self.attack, self.volley.yards)
        for caught, against in zip(self.crowd, self.rolls, strict=True):
            with summary.of(caught.character):
                if not left or against.is_skipped:
                    too_low = Step(tally=against.tally, outcome="too low to roll")
                    play.say(too_low if left else Step(label="No rounds are left"))
                elif rolled := against.roll(play, actor, weapon):
                    score = self._score(rolled.throw.outcome).with_only(left)
                    left -= score.hits
                    play.say(
                        rolled.noted(f"Rcl {weapon.recoil.shot} → {counted(score.hits, 'hit')}" if score.hits else "")
                    )
                    if score.hits:
                        offer_defence(play, caught.character, self._hits_on(play, actor, caught, score))
                else:
                    break
        summary.report()
        if play.section.result is Result.JAMMED:
            return False
        spend_rounds(play, actor, self.volley)
        return True

    def threats(self, play: Play, actor: Fighter) -> Iterator[Threatened]:
        scores = (
            {Score(0): 1}
            if roll.is_skipped
            else gathered((self._score(throw.outcome), p) for throw, p in roll.chances())
            for roll in self.rolls
        )
        return self._sharing_the_rounds(play, actor, 1, scores)


def plan(play: Play, actor: Fighter, weapon: Weapon, declared: Attack) -> SprayAtTheArea | SprayAtEach:
    attack = _one_range(declared).replace(spraying=True)
    mapped = in_the_area(play, actor, attack.spot, attack.width or 0) if attack.spot else []
    named = set(attack.named)
    crowd = (*attack.crowd, *(Caught(character=each.id) for each in mapped if each.id not in named))
    if not crowd:
        raise Refusal("Say who is in the area.", "suppress Ann, Bo, 11 shots, 2 yd wide, 40 yd")
    if aimed := attack.part or attack.at_weapon or (attack.chinks and "chinks"):
        raise Refusal(f"Area fire hits at random, so it cannot be aimed at the {aimed}.")
    volley = gunnery.prepare(play, actor, None, weapon, attack)
    if not play.settings.by_margin:
        return SprayAtEach(volley, crowd, tuple(_rolls(play, actor, volley, crowd)))
    for each in (play[caught.character] for caught in crowd):
        require_sight(play, actor, each.square, each.name)
    size = to_hit.stated_size(play, attack)
    if size is None:
        reason = "Say how big the area is, by its width or by its SM."
        raise Unmeasured(reason, "2 yd wide", "SM +1", what="width", words="{} yd wide")
    tally = to_hit.tallied(weapon, attack, [*volley.modifiers, Modifier(label="area", value=size, topic="size")])
    to_hit.require_a_chance(play, tally)
    return SprayAtTheArea(volley, crowd, AttackRoll.with_ranged(play, weapon, tally), size)


def _one_range(attack: Attack) -> Attack:
    """In `suppress Ann and Bo at 40 yd`, the distance after the last name is the area's."""
    given = {yards for yards in (attack.range, *(caught.range for caught in attack.crowd)) if yards is not None}
    if len(given) > 1:
        raise Refusal(f"That gives two ranges, {listed(map(figure, sorted(given)))} yd. An area has one.")
    return attack.replace(range=next(iter(given), None), crowd=[caught.replace(range=None) for caught in attack.crowd])


def _rolls(play: Play, actor: Fighter, volley: Volley, crowd: Iterable[Caught]) -> Iterator[AttackRoll]:
    """The attack roll against each character. Only the first roll that is made can jam the weapon."""
    malfunction = volley.weapon.malfunction
    for caught in crowd:
        roll = AttackRoll.with_ranged(play, volley.weapon, _against(play, actor, volley, caught))
        is_skipped = roll.tally.total < to_hit.LOWEST_SKILL
        yield roll._replace(malfunction=malfunction, is_skipped=is_skipped)
        if not is_skipped:
            malfunction = None


def _against(play: Play, actor: Fighter, volley: Volley, caught: Caught) -> Tally:
    attack, target = as_it_meets(volley.attack, caught), play[caught.character]
    known = [
        *volley.modifiers,
        Modifier(label="size", value=target.sheet.sm, topic="size"),
        *to_hit.for_posture(target, attack.posture, None),
        *to_hit.for_cover_and_markers(play, actor, target, attack.cover),
    ]
    tally = to_hit.tallied(volley.weapon, attack, known)
    tally = to_hit.capped(tally, MOST_WHEN_MOUNTED if attack.mounted else MOST_SKILL)
    return tally.plus(Modifier(label="rapid fire", value=rapid_fire_bonus(volley.projectiles)))

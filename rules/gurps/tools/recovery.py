"""Rest, healing, and losses that no weapon deals."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.core.base import limits
from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal
from rules.core.base.seconds import DAY, HOUR, MINUTE
from rules.core.base.text import counted, figure, fold, listed, stretch
from rules.core.engine.hidden_parts import privately_if_hidden, set_the_hidden_apart
from rules.core.engine.report_draft import IN_FULL
from rules.core.model.declarations import Declaration
from rules.core.model.markers import PRONE
from rules.core.model.report import Step
from rules.core.probability import dice
from rules.core.probability.dice import Roll
from rules.gurps.basics import markers
from rules.gurps.basics.damage import healing_multiple
from rules.gurps.basics.locations import Location, Part
from rules.gurps.basics.success import roll_against
from rules.gurps.basics.traits import SLOW_REGENERATION
from rules.gurps.harm.injury import suffer
from rules.gurps.harm.losses import end_of, lose_fp
from rules.gurps.harm.recovery import heal, regain_fp
from rules.gurps.harm.wounding import Wound
from rules.gurps.model.declarations import Caught
from rules.gurps.model.fighter import Fighter, fp_of, hp_of
from rules.gurps.model.play import Play
from rules.gurps.model.spell_numbers import markers_cast_by
from rules.gurps.model.target_numbers import attribute_number
from rules.gurps.turns.turn_rolls import regeneration_of

FOR_EACH_FP, TO_COME_ROUND, A_NIGHT = 10 * MINUTE, 15 * MINUTE, 8 * HOUR
_OF_BEING_HURT = (
    markers.DEAD, markers.DESTROYED, markers.DISABLED, markers.MORTALLY_WOUNDED, markers.UNCONSCIOUS,
    markers.COLLAPSED, markers.STUNNED, markers.SHOCK, markers.BLINDED,
)  # fmt: skip


class ForSeveral(Declaration):
    crowd: tuple[Caught, ...] = ()
    everyone: bool = False
    players: bool = False


class Rest(ForSeveral):
    seconds: float | None = Field(default=None, ge=1)


class ByAnAmount(ForSeveral):
    amount: Annotated[str, AfterValidator(fold)] | None = None
    """A number, or dice."""
    pool: Literal["HP", "FP"] = "HP"


class Heal(ByAnAmount):
    fully: bool = False
    is_a_gift: bool = False
    """It says only `give` or `gets`, which could be of damage too."""

    @model_validator(mode="after")
    def _gives_hp_or_fp(self) -> Self:
        if self.is_a_gift and "pool" not in self.model_fields_set:
            raise Refusal("Say what is given.", "give Ann 3 HP", "3d cr to Ann")
        return self


def _whom(play: Play, declared: ForSeveral, example: str) -> list[int]:
    """Everyone is all who are alive, and the party is the players' characters among them."""
    living = (each for each in play.characters.values() if not (each.sheet.is_inanimate or each.has(markers.DEAD)))
    meant = [each.id for each in living if declared.everyone or (declared.players and each.player)]
    if not (declared.named or meant):
        raise Refusal("Say who: a name, several, the party or everyone.", example)
    return list(dict.fromkeys([*declared.named, *meant]))


def _for_each(
    play: Play, characters: Sequence[int], do: Callable[[Fighter], None], of_one: str, of_several: str
) -> None:
    """With several, each that has anything to tell gets a heading, and a crowd's working goes behind Details."""
    shown = set_the_hidden_apart(play, characters)
    for character in characters:
        play.budget.spend(Work.STAT_CHANGED)
        before, steps = play[character], list[Step]()
        with play.saying_into(steps):
            do(before)
        if shown[1:] and steps:
            heading = Step(label=before.name, key=True, working=_change(before, play[character]), reveals=character)
            steps = [heading.replace(details=tuple(steps))] if shown[IN_FULL:] else [heading, *steps]
        if steps or play[character] != before or (character in shown and (before.markers or not shown[1:])):
            with privately_if_hidden(play, character):
                play.say(*steps)
                play.report.show(character)
    names = listed((play[each].name for each in shown), most=4)
    play.section.headline = f"{names} {of_several if shown[1:] else of_one}"


def _change(before: Fighter, after: Fighter) -> str:
    pools = (("HP", hp_of(before), hp_of(after)), ("FP", fp_of(before), fp_of(after)))
    return (
        ", ".join(f"{name} {figure(old)} → {figure(new)}" for name, old, new in pools if old != new)
        or "HP and FP as they were"
    )


def rest(play: Play, _: None, declared: Rest) -> None:
    if declared.seconds is None:
        raise Refusal("Say how long the rest is.", "Jo rests 30 minutes", "everyone rests 3 days")
    limits.REST.check(declared.seconds / DAY)
    resting, seconds = _whom(play, declared, "everyone rests 30 minutes"), int(declared.seconds)
    if play.fight.order:
        play.forbid("A fight is running, and nobody rests in one.", "/turn end")
    how_long = stretch(seconds)
    _run_down_their_spells(play, resting, seconds)
    if seconds < DAY and any(play[each].condition.injury > 0 for each in resting if each in play.in_sight):
        play.section.footnotes.append("HP come back only by whole days, and shorter rests do not add up")
    _for_each(play, resting, lambda each: _rest(play, each, seconds), f"rests {how_long}", f"rest {how_long}")


def _run_down_their_spells(play: Play, resting: Sequence[int], seconds: int) -> None:
    """Those on characters that are not resting themselves."""
    cast = [each for caster in resting for each in markers_cast_by(play, caster)]
    for bearer, marker in (each for each in cast if each[0] not in resting):
        if marker.turns and marker.turns <= seconds:
            play.unmark(bearer, marker.name)
        elif marker.turns:
            play.mark(bearer, marker.name, turns=marker.turns - seconds, source=marker.source)
        play.report.show(bearer)


def _rest(play: Play, fighter: Fighter, seconds: int) -> None:
    _let_time_pass(play, fighter, seconds)
    fatal = fighter.marker(end_of(fighter.sheet), markers.MORTALLY_WOUNDED)
    if fatal or fighter.sheet.is_inanimate:
        play.say(Step(working=f"{fighter.name} is {fatal.name if fatal else 'not alive'}, and regains nothing"))
        return
    if regained := regain_fp(play, fighter.id, seconds // FOR_EACH_FP):
        play.say(Step(label="Regains", result=f"{regained} FP", note="1 for each 10 minutes", reveals=fighter.id))
    if fighter.condition.injury > 0:
        _regenerate(play, fighter, seconds)
    if seconds >= DAY and play[fighter.id].condition.injury > 0:
        _heal_by_the_day(play, play[fighter.id], seconds // DAY)
    rested = play[fighter.id]
    if rested.has(markers.UNCONSCIOUS) and seconds >= TO_COME_ROUND and hp_of(rested) > 0 and fp_of(rested) >= 0:
        play.unmark(fighter.id, markers.UNCONSCIOUS)
        play.say(Step(label=f"{fighter.name} comes round"))


def _regenerate(play: Play, fighter: Fighter, seconds: int) -> None:
    if rate := regeneration_of(fighter):
        heal(play, fighter.id, rate * seconds, working="Regeneration")
    elif fighter.sheet.has(SLOW_REGENERATION):
        play.say(Step(working="Its Regeneration is not applied, and is the GM’s", reveals=fighter.id))


def _let_time_pass(play: Play, fighter: Fighter, seconds: int) -> None:
    """A turn is a second. Whatever lasts no longer than a fight is over too."""
    held = fighter.condition.held_spell
    kept, ended = [], [f"the {held.spell} that was held"] if held else []
    for marker in fighter.markers:
        kind = play.system.marker_kind(marker.name)
        if (kind and kind.fleeting and seconds >= MINUTE) or (marker.turns and marker.turns <= seconds):
            ended.append(marker.title)
        else:
            kept.append(marker.replace(turns=marker.turns - seconds) if marker.turns else marker)
    over = ("held_spell", "aim", *(["healings"] if seconds >= A_NIGHT else []))
    play.put(fighter.replace(markers=kept, condition=fighter.condition.without(*over)))
    if ended:
        play.say(Step(label="Over", working=listed(ended), reveals=fighter.id))


def _heal_by_the_day(play: Play, fighter: Fighter, days: int) -> None:
    """A HT roll for 1 HP on each day, until nothing is left to heal."""
    health = attribute_number(fighter, "HT")
    needed = ceil(fighter.condition.injury / healing_multiple(fighter.sheet.max_hp))
    rolls, made = list[Step](), 0
    while len(rolls) < days and made < needed:
        roll, outcome = roll_against(play, health)
        made += outcome.success
        rolls.append(Step(label=f"Day {len(rolls) + 1}", roll=roll, outcome=str(outcome), reveals=fighter.id))
    summary = Step(
        label=f"HT on {figure(health.total)}",
        tally=health if health.modifiers else None,
        working=f"made on {made} of {counted(len(rolls), 'day')}",
        reveals=fighter.id,
    )
    play.say(*([summary.replace(details=tuple(rolls))] if rolls[IN_FULL:] else [summary, *rolls]))
    heal(play, fighter.id, made)


def _roll_amount(play: Play, declared: ByAnAmount) -> tuple[int, Roll | None]:
    roll = play.roll(dice.parse(declared.amount or "0"))
    return max(0, roll.total), roll if roll.faces else None


def give_back(play: Play, _: None, declared: Heal) -> None:
    if bool(declared.amount) == declared.fully:
        raise Refusal("Say how much, once.", "heal Ann 2d", "Ann regains 3 FP", "heal Ann fully", "restore Ann")

    def give(fighter: Fighter) -> None:
        lost = fighter.condition.injury if declared.pool == "HP" else fighter.condition.fatigue
        amount, roll = (lost, None) if declared.fully else _roll_amount(play, declared)
        if declared.pool == "FP":
            regained = regain_fp(play, fighter.id, amount)
            play.say(Step(label="Regains", roll=roll, result=f"{regained} FP", reveals=fighter.id))
        elif declared.fully:
            play.set(fighter.id, injury=0)
        else:
            heal(play, fighter.id, amount, roll)
        if out := play.out_of_fight(fighter.id):
            clearing = f"/gm unmark target:{fighter.name} marker:{out.name}"
            play.say(Step(working=f"{fighter.name} is {out.name} until you clear it", command=clearing))

    of_one, of_several = ("is healed", "are healed") if declared.pool == "HP" else ("regains FP", "regain FP")
    _for_each(play, _whom(play, declared, "heal Ann 2d"), give, of_one, of_several)


def restore(play: Play, _: None, declared: ForSeveral) -> None:
    """Full HP and FP, and none of the markers that harm leaves. The Dead must be named."""

    def make_whole(fighter: Fighter) -> None:
        fallen = [PRONE] if play.out_of_fight(fighter.id) else []
        crippled = (marker.name for marker in fighter.markers if marker.name.endswith(" crippled"))
        play.put(
            fighter.replace(condition=fighter.condition.without("injury", "fatigue", "treated", "fright", "healings"))
        )
        play.unmark(fighter.id, *_OF_BEING_HURT, *crippled, *fallen)

    whom = _whom(play, declared, "restore everyone")
    _for_each(play, whom, make_whole, "is restored", "are restored")
    if declared.everyone and (dead := [each.name for each in play.in_sight.values() if each.has(markers.DEAD)]):
        play.section.footnotes.append(f"Still Dead, unless named: {listed(dead)}")


def take_away(play: Play, _: None, declared: ByAnAmount) -> None:
    """Injury with no type, which armour does not stop. It brings shock and rolls as any other does."""
    if not declared.amount:
        raise Refusal("Say how much.", "5 damage to Kay", "Wyn loses 1d FP")

    def take(fighter: Fighter) -> None:
        amount, roll = _roll_amount(play, declared)
        is_major = declared.pool == "HP" and amount * 2 > fighter.sheet.max_hp and not fighter.sheet.is_inanimate
        outcome = "major wound" if is_major else ""
        step = Step(label="Loses", roll=roll, result=f"{amount} {declared.pool}", outcome=outcome, reveals=fighter.id)
        if declared.pool == "HP":
            suffer(play, fighter.id, [Wound(Location(Part.TORSO), "Loses", (step,), injury=amount, major=is_major)])
        elif fighter.sheet.max_fp:
            play.say(step)
            lose_fp(play, fighter.id, amount)
        else:
            play.say(Step(working=f"{fighter.name} has no FP, and never tires", reveals=fighter.id))

    lost = f"{declared.amount} {declared.pool}"
    _for_each(play, _whom(play, declared, "5 damage to Kay"), take, f"loses {lost}", f"lose {lost}")
    if declared.pool == "HP":
        play.section.footnotes.append(f"With no type, DR does not count. For that: {declared.amount} cr")

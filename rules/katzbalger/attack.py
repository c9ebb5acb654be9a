"""An attack: one roll for each target, or suppressive fire, which takes none."""

from dataclasses import dataclass

from rules.core.base.refusal import Refusal, Unmeasured
from rules.core.base.text import counted, figure, listed, signed
from rules.core.combat import ground
from rules.core.combat.attacks import (
    expand_again,
    known_range,
    merge_modifiers,
    moved_to_attack,
    range_between,
    remember,
    target_of,
    weapon_of,
)
from rules.core.combat.gunfire import in_the_area, seconds_aimed, shots_asked
from rules.core.engine.hidden_parts import set_the_hidden_apart
from rules.core.grid.squares import Square
from rules.core.model.characters import Range
from rules.core.model.events import Result
from rules.core.model.game import Switch
from rules.core.model.marker_modifiers import attackers_markers, marker_modifiers, targets_markers
from rules.core.model.markers import SUPPRESSED
from rules.core.model.modifiers import Modifier, Tally, total
from rules.core.model.report import Step
from rules.core.probability import dice
from rules.katzbalger import tables, to_hit, wounds
from rules.katzbalger.bodies import Body, Table
from rules.katzbalger.declarations import Attack
from rules.katzbalger.markers import DAMAGED, OF_A_PLACE
from rules.katzbalger.rolls import DAMAGE, DEFENCE
from rules.katzbalger.sheet import Fighter, Hits, Play, Weapon
from rules.katzbalger.tables import Position, RangeRow, row_for
from rules.katzbalger.vehicles import bring_the_occupant

MELEE_YARDS = 2
IN_FULL = 2
"""With more targets than this, each one's working goes behind Details."""


@dataclass(frozen=True)
class Strike:
    target: Fighter
    yards: float | None
    band: RangeRow
    needs: Tally
    from_tables: tuple[Modifier, ...]
    added: tuple[Modifier, ...]
    """Everything that is added to the roll: L, the sum of `from_tables`, other typed modifiers, and markers."""
    places: Table
    shots: int
    recoil: float
    added_to_damage: tuple[Modifier, ...]

    def margin(self, rolled: int) -> int:
        return rolled + total(self.added) - self.needs.total

    def hits(self, rolled: int) -> int:
        """How many shots hit: one, and another for each full (1 + recoil) in the margin.

        Past the weapon's range, only the band's share of those hit, but always at least one.
        """
        margin = self.margin(rolled)
        on_target = min(self.shots, 1 + int(margin // (1 + self.recoil)))
        return 0 if margin < 0 else max(1, int(on_target * self.band.share_of_hits))


@dataclass(frozen=True)
class Plan:
    attack: Attack
    weapon: Weapon
    shots: int
    strikes: tuple[Strike, ...] = ()
    suppressed: tuple[Fighter, ...] = ()


def plan(play: Play, actor: Fighter, declared: Attack) -> Plan:
    attack, aim = expand_again(play, actor, declared), actor.condition.aim
    start, actor = actor.square, _after_its_move(play, actor, attack)
    if attack.spot and not attack.suppress:
        raise Refusal("Only suppressive fire is aimed at a square. Name a target.", f"suppress at {attack.spot}")
    mapped = [each.id for each in in_the_area(play, actor, attack.spot)] if attack.spot else []
    named = [*attack.named, *mapped] or [aim.target if aim else 0]
    targets: list[Fighter] = [target_of(play, actor, each) for each in dict.fromkeys(named)]
    firing = attack.shooting or attack.shots or attack.fire or attack.suppress or attack.aimed
    by_verb = (firing or attack.striking) and not attack.weapon
    fitting = [weapon for weapon in actor.sheet.weapons if by_verb and weapon.is_ranged == bool(firing)]
    weapon = weapon_of(play, actor, fitting or actor.sheet.weapons, attack.weapon, aim.weapon if aim else None)
    if actor.has_on(weapon, DAMAGED):
        play.forbid(f"The {weapon.name} is Damaged.", "/act description:repair")
    for target in targets:
        if out := play.out_of_fight(target.id):
            play.forbid(f"{target.name} is already {out.name}.")
        _require_within_reach(play, actor, target, weapon, attack)
    if not weapon.is_ranged and (firing or attack.speed or attack.own_speed or attack.load):
        raise Refusal(f"Shots, aim and speed are for ranged attacks, and a blow with {weapon.name} is not one.")
    if attack.grade and not attack.suppress:
        raise Refusal("Say what has that level.", f"suppress, level {attack.grade}", "treacherous ground 3")

    attack = attack.replace(weapon=weapon.name)
    attack = _at_the_speed_of_its_move(play, actor, attack, start) if weapon.is_ranged else attack
    shots = shots_asked(attack.replace(spraying=attack.spraying and not attack.grade), weapon.rate)
    fired = shots * (1 if attack.suppress else len(targets))
    if weapon.rate and actor.condition.fired + fired > weapon.rate:
        after = f" after {actor.condition.fired} in this turn" if actor.condition.fired else ""
        play.forbid(f"The {weapon.name} has RoF {weapon.rate}, so it cannot fire {counted(fired, 'shot')}{after}.")
    if attack.suppress:
        known = (range_between(play, actor, target) for target in targets)
        yards = attack.range or max((each.length for each in known if each), default=0)
        _band(play, weapon, weapon.reach(actor.sheet.level_with(weapon), to_hit.row_as_held(weapon, attack)), yards)
        return Plan(attack, weapon, shots, suppressed=tuple(targets))

    several = max(attack.targets or 0, actor.condition.targets, actor.condition.attacked + len(targets))
    if actor.condition.targets and several > actor.condition.targets:
        play.forbid(f"{actor.name} declared {actor.condition.targets} targets for this turn, and that makes {several}.")
    attack = attack.replace(targets=several)
    return Plan(attack, weapon, shots, tuple(_strike(play, actor, each, weapon, attack, shots) for each in targets))


def _after_its_move(play: Play, actor: Fighter, attack: Attack) -> Fighter:
    if not (attack.own_speed or attack.to):
        return actor
    mover: Fighter = ground.after_moving(play, actor, attack.to)
    return mover.replace(markers=[each for each in mover.markers if each.name not in OF_A_PLACE])


def _at_the_speed_of_its_move(play: Play, actor: Fighter, attack: Attack, start: Square | None) -> Attack:
    """An attack that names a square and no speed is made at the speed that gets there in one turn."""
    if not (start and attack.to) or attack.own_speed is not None:
        return attack
    yards, seconds = play.board.distance(start, attack.to), play.settings.aim_seconds
    speed = round(3 * yards / seconds, 1)
    play.section.assume(f"{figure(speed)} ft/s, for {figure(yards)} yd in {seconds} s")
    return attack.replace(own_speed=speed, in_vehicle=attack.in_vehicle or actor.sheet.body is Body.VEHICLE)


def _require_within_reach(play: Play, actor: Fighter, target: Fighter, weapon: Weapon, attack: Attack) -> None:
    ground.require_sight_of(play, actor, target)
    yards = ground.distance(play, actor.square, target.square) or 0
    if not weapon.is_ranged and attack.range is None and yards > max(MELEE_YARDS, play.board.scale):
        play.forbid(f"{target.name} is {figure(yards)} yd off by the map, and a blow reaches {MELEE_YARDS} yd.")


def _strike(play: Play, actor: Fighter, target: Fighter, weapon: Weapon, attack: Attack, shots: int) -> Strike:
    level, row = actor.sheet.level_with(weapon), to_hit.row_as_held(weapon, attack)
    own, theirs = to_hit.positions(actor, attack.own), to_hit.positions(target, attack.theirs)
    if attack.melee and Position.ENGAGED in theirs:
        theirs = {**theirs, Position.ENGAGED: max(theirs[Position.ENGAGED], _in_melee_with(target, attack))}
    called, places = to_hit.called_shot(target, attack)
    for_size, recoil = to_hit.gun_size(weapon, attack, shots)
    yards, band, known = attack.range, tables.RANGES[0], []
    if weapon.is_ranged:
        yards = _yards(play, actor, target, attack)
        reach = weapon.reach(level, row)
        band = _band(play, weapon, reach, yards)
        seconds = seconds_aimed(play, actor, target, weapon.name, attack, called=bool(called))
        if seconds and Position.BLIND in own:
            seconds = 0
            play.section.footnotes.append("Aim does not count for the Blind")
        known = [
            *to_hit.for_aim(weapon, row, seconds),
            Modifier(label=f"range past {figure(reach)} yd", value=band.to_hit, topic="range"),
            *to_hit.for_firing(weapon, attack, shots),
            *to_hit.for_movement(play, attack, theirs),
        ]
    known += [*called, *for_size, *to_hit.for_positions(own, theirs, level, row.frame)]
    if (several := attack.targets or 1) > 1:
        known.append(Modifier(label=f"{several} targets", value=tables.FOR_EACH_TARGET * several, topic="targets"))

    modifiers = merge_modifiers(known, attack.modifiers)
    from_tables = tuple(each for each in modifiers if each.topic)
    added = (
        Modifier(label="L", value=level),
        Modifier(label="tables", value=total(from_tables)),
        *(each for each in modifiers if not each.topic),
        *attackers_markers(actor, attack.modifiers),
    )
    needs = to_hit.number_to_reach(play, target, theirs, ranged=weapon.is_ranged).plus(
        *marker_modifiers(target, DEFENCE),
        *(each.replace(value=-each.value) for each in targets_markers(target, attack.modifiers)),
    )
    to_damage = tuple(marker_modifiers(actor, DAMAGE))
    return Strike(target, yards, band, needs, from_tables, added, places, shots, recoil, to_damage)


def _in_melee_with(target: Fighter, attack: Attack) -> int:
    """How many are named as fighting the target."""
    own, theirs = (any(each.position is Position.ENGAGED for each in said) for said in (attack.own, attack.theirs))
    if own and theirs and len(set(attack.melee)) > 1:
        raise Refusal("With two melees, give numbers in place of names.", "I'm engaged, target engaged with 2")
    return len(set(attack.melee) - {target.id}) if theirs else 0


def _yards(play: Play, actor: Fighter, target: Fighter, attack: Attack) -> float:
    if attack.range is not None:
        return attack.range
    if known := known_range(
        play, actor, target, moving=bool(attack.own_speed) and not (actor.square and target.square)
    ):
        return known.length
    raise Unmeasured(
        f"Say the range: how far is {target.name} from {actor.name}?", "20 yd", what="range", words="{} yd"
    )


def _band(play: Play, weapon: Weapon, reach: float, yards: float) -> RangeRow:
    rows = tables.RANGES if play.settings.range_rule is Switch.ON else tables.RANGES[:1]
    band = next((row for row in rows if yards <= row.up_to * reach), None)
    if band is None:
        times = f"{rows[-1].up_to} times " if rows[1:] else ""
        play.forbid(f"{figure(yards)} yd is past {times}the {weapon.name}’s range of {figure(reach)} yd.")
    return band or rows[-1]


def perform(play: Play, actor: Fighter, planned: Plan) -> None:
    attack, weapon = planned.attack, planned.weapon
    if attack.own_speed or attack.to:
        moved_to_attack(play, actor, attack.to)
        play.unmark(actor.id, *OF_A_PLACE)
        bring_the_occupant(play, actor.id, actor.square)
    if attack.to:
        # It has arrived, so `again` does not repeat the speed.
        attack = attack.replace(own_speed=None, running=False, in_vehicle=False)
    play.set(actor.id, aim=None)
    fired = [counted(planned.shots, "shot")] if weapon.is_ranged else []
    play.section.subtitle = ", ".join([weapon.name, *fired])
    if attack.suppress:
        _suppress(play, actor, planned)
    else:
        _roll_for_each(play, actor, planned)
    play.set(actor.id, last_attack=attack.replace(range=None, narration=""))


def _roll_for_each(play: Play, actor: Fighter, planned: Plan) -> None:
    if len(planned.strikes) == 1:
        _roll(play, actor, planned, planned.strikes[0])
    else:
        results, shown = set(), set_the_hidden_apart(play, [each.target.id for each in planned.strikes])
        for strike in planned.strikes:
            with play.subsection(folded=len(shown) > IN_FULL):
                play.report.involve(strike.target.id)
                _roll(play, actor, planned, strike)
                results.add(play.section.result)
        names = listed((play[each].name for each in shown), most=4)
        play.section.conclude(Result.HIT if Result.HIT in results else Result.MISSED, f"{actor.name} attacks {names}")
    targets, attacked = planned.attack.targets or 1, actor.condition.attacked + len(planned.strikes)
    fired = actor.condition.fired + planned.shots * len(planned.strikes) if planned.weapon.is_ranged else 0
    play.set(actor.id, targets=targets, attacked=attacked, fired=fired)
    play.section.turn_goes_on = attacked < targets


def _remember_range(play: Play, actor: Fighter, target: Fighter, attack: Attack, yards: float | None) -> None:
    """The range to a moving target is forgotten instead."""
    distance = None if yards is None or attack.speed else Range(length=yards, unit="yd")
    remember(play, actor.id, attack.replace(target=target.id), distance)


def _roll(play: Play, actor: Fighter, planned: Plan, strike: Strike) -> None:
    target = strike.target
    _remember_range(play, actor, target, planned.attack, strike.yards)
    if strike.yards is not None:
        play.section.subtitle = ", ".join(filter(None, [play.section.subtitle, f"{figure(strike.yards)} yd"]))

    roll = play.roll(dice.parse(play.settings.die))
    margin, count = strike.margin(roll.total), strike.hits(roll.total)
    notes = [
        f"recoil {figure(strike.recoil)}" if strike.recoil else "",
        f"after the range’s share of {strike.band.share_of_hits}" if strike.band.share_of_hits < 1 else "",
    ]
    burst = ", ".join(filter(None, [counted(count, "hit"), *notes])) if count and strike.shots > 1 else ""
    play.say(
        Step(label=f"Needs {figure(strike.needs.total)}", key=True, tally=strike.needs, reveals=target.id),
        Step(
            label="Table modifiers",
            working=", ".join(map(str, strike.from_tables)) or "none",
            result=signed(total(strike.from_tables)),
            reveals=actor.id,
        ),
        Step(
            roll=roll,
            added=strike.added,
            outcome=f"hits by {margin}" if margin > 0 else f"misses by {-margin}" if margin else "hits exactly",
            note=burst,
            reveals=target.id if actor.player else actor.id,
        ),
    )
    play.section.conclude(Result.MISSED, f"{actor.name} misses {target.name}")
    if count:
        hits = Hits(
            attacker=play.public_name(actor.id),
            damage=planned.weapon.damage,
            percent=strike.band.percent,
            count=count,
            added=strike.added_to_damage,
        )
        wounds.suffer(play, target.id, hits, strike.places)


def _suppress(play: Play, actor: Fighter, planned: Plan) -> None:
    """Leaves the targets Suppressed, at the stated level or else at the full auto table's figure for the shots."""
    grade = planned.attack.grade or max(1, tables.FULL_AUTO[row_for(planned.shots, tables.FULL_AUTO)])
    if not planned.attack.grade:
        play.section.assume(f"level {grade}, for {counted(planned.shots, 'shot')}")
    elif not (planned.attack.shots or planned.attack.fire):
        play.section.subtitle = planned.weapon.name
    shown = set_the_hidden_apart(play, [each.id for each in planned.suppressed])
    for target in planned.suppressed:
        if planned.attack.range is not None:
            _remember_range(play, actor, target, planned.attack, planned.attack.range)
        old = target.marker(SUPPRESSED)
        if not old or (old.level or 1) <= grade:
            play.mark(target.id, SUPPRESSED, level=grade, until=actor.id)
        play.report.show(target.id)
    play.section.conclude(
        Result.SUCCEEDED, f"{actor.name} suppresses {listed((play[each].name for each in shown), most=4)}"
    )
    play.section.footnotes.append(f"Suppressed until {actor.name}’s next turn")

"""Which defences are open against an attack, and what each needs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.core.model.modifiers import Modifier, Tally
from rules.gurps.basics.markers import (
    ALL_OUT_ATTACK,
    ALL_OUT_DEFENSE,
    GRAPPLED,
    MOVED_AND_ATTACKED,
    PINNED,
    STUNNED,
    SURPRISED,
    Posture,
    posture_of,
)
from rules.gurps.basics.settings import Hands
from rules.gurps.basics.skills import ACROBATICS
from rules.gurps.basics.success import DEFENCES, RollFor
from rules.gurps.basics.traits import ALL_ROUND_VISION, OBJECT, PERIPHERAL_VISION
from rules.gurps.defence.ways import DROP, RETREAT, WAYS, Defence, Way
from rules.gurps.model import parries
from rules.gurps.model.action_declarations import Guard
from rules.gurps.model.declarations import Flank
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.hands import has_a_shield_up
from rules.gurps.model.holds import holder_of_its_weapon_arm
from rules.gurps.model.parries import Parrying
from rules.gurps.model.pending_hits import Blast, Missile, Threat
from rules.gurps.model.play import Play
from rules.gurps.model.target_numbers import defence_number, for_rolls_on

FROM_THE_SIDE = -2
DROPPING, RETREATING, RETREATING_WELL = 3, 1, 3
ACROBATIC = 2
"""What an Acrobatics roll adds to a dodge, or takes off it."""
_PARRYING_A_MISSILE = {Missile.THROWN: -1, Missile.SMALL: -2}


class Option(NamedTuple):
    defence: Defence
    tally: Tally
    """For an acrobatic dodge, before the Acrobatics roll."""
    parrying: Parrying | None = None

    @property
    def way(self) -> Way:
        return WAYS[self.defence]


def why_defenceless(play: Play, defender: Fighter, threat: Threat) -> str | None:
    sheet = defender.sheet
    if threat.critical:
        return "a critical hit allows none"
    if marker := play.out_of_fight(defender.id) or defender.marker(SURPRISED, ALL_OUT_ATTACK, PINNED):
        return f"{defender.name} is marked {marker.name}"
    if sheet.is_inanimate and (sheet.dodge is None or sheet.has(OBJECT)):
        return f"{defender.name} is not alive"
    if threat.behind and not (
        play.settings.table_set.defends_from_behind or sheet.has(PERIPHERAL_VISION, ALL_ROUND_VISION)
    ):
        return "it comes from behind"
    return "as the attack has it" if threat.no_defence else None


def options(play: Play, defender: Fighter, threat: Threat, *, only_plain: bool = False) -> dict[Defence, Option]:
    """The plain defences, best first, and then the others."""
    if why_defenceless(play, defender, threat):
        return {}
    bases = {roll: list(_bases(play, defender, threat, roll)) for roll in DEFENCES}
    found = [
        max((_option(defender, threat, each, *base) for base in bases[way.roll]), key=lambda one: one.tally.total)
        for each, way in WAYS.items()
        if bases[way.roll] and (way.is_plain or not only_plain) and _is_allowed(defender, threat, each)
    ]
    found.sort(key=lambda one: (not one.way.is_plain, -one.tally.total if one.way.is_plain else 0))
    return {one.defence: one for one in found}


def best_plain(open_to: Mapping[Defence, Option], *, other_than: RollFor | None = None) -> Option | None:
    return next((one for one in open_to.values() if one.way.is_plain and one.way.roll is not other_than), None)


def _is_allowed(defender: Fighter, threat: Threat, defence: Defence) -> bool:
    way, posture = WAYS[defence], threat.posture or posture_of(defender)
    can_drop = Posture.LYING not in (posture, posture_of(defender)) and not defender.sheet.is_inanimate
    if isinstance(threat, Blast):
        return can_drop if defence is Defence.DIVE else defence is Defence.DODGE and not threat.explosion.yards_off
    if defender.sheet.is_inanimate:
        return defence is Defence.DODGE
    if way.acrobatic and (defender.condition.tumbled or not defender.sheet.skill(ACROBATICS)):
        return False
    if way.move == DROP:
        return defence is not Defence.DIVE and can_drop and not threat.melee
    return not way.move or (threat.melee and _can_retreat(defender, posture))


def _can_retreat(defender: Fighter, posture: Posture) -> bool:
    is_held_back = defender.has(STUNNED, GRAPPLED, MOVED_AND_ATTACKED) or posture in (Posture.KNEELING, Posture.SITTING)
    return defender.condition.retreated_from is None and not is_held_back


def _bases(play: Play, defender: Fighter, threat: Threat, roll: RollFor) -> Iterator[tuple[Tally, Parrying | None]]:
    """Each figure that this kind of defence could start from: none, one, or one for each thing to parry with."""
    hands = play.settings.hands
    ways: Sequence[Parrying | None] = ()
    if roll is RollFor.DODGE or (roll is RollFor.BLOCK and _can_block(defender, threat, hands)):
        ways = [None]
    elif roll is RollFor.PARRY and _can_parry(defender, threat):
        is_arm_held = holder_of_its_weapon_arm(play, defender)
        ways = [way for way in parries.open_to(defender, hands) if way.is_bare or not is_arm_held]
    for way in ways:
        if tally := defence_number(defender, roll, way, threat.posture):
            yield tally.plus(*_for_the_attack(play, defender, threat, way), *threat.defence), way


def _can_parry(defender: Fighter, threat: Threat) -> bool:
    return (threat.melee or threat.missile in _PARRYING_A_MISSILE) and not defender.has(MOVED_AND_ATTACKED)


def _can_block(defender: Fighter, threat: Threat, hands: Hands) -> bool:
    is_slow = threat.melee or threat.missile is not None
    return is_slow and not (threat.at_item or defender.condition.blocked) and has_a_shield_up(defender, hands)


def _for_the_attack(play: Play, defender: Fighter, threat: Threat, way: Parrying | None) -> Iterator[Modifier]:
    sheet = defender.sheet
    faces_the_shield = not threat.behind and threat.flank is not Flank.WEAPON_SIDE
    if (
        sheet.db
        and (threat.melee or threat.missile)
        and faces_the_shield
        and has_a_shield_up(defender, play.settings.hands)
    ):
        yield Modifier(label="shield", value=sheet.db)
    if threat.flank and not sheet.has(PERIPHERAL_VISION, ALL_ROUND_VISION):
        yield Modifier(label="from the side", value=FROM_THE_SIDE)
    if threat.behind and not (play.settings.table_set.defends_from_behind or sheet.has(ALL_ROUND_VISION)):
        yield Modifier(label="from behind, with Peripheral Vision", value=FROM_THE_SIDE)
    if way and threat.missile:
        yield Modifier(label=f"{threat.missile} weapon", value=_PARRYING_A_MISSILE[threat.missile])
    if way and way.minds_a_swing and threat.swung:
        yield Modifier(label="bare hands against a swing", value=parries.AGAINST_A_SWING)


def _option(defender: Fighter, threat: Threat, defence: Defence, tally: Tally, parrying: Parrying | None) -> Option:
    """A retreat goes on counting against all of that foe's blows."""
    way = WAYS[defence]
    if way.move == RETREAT or (threat.melee and threat.by and defender.condition.retreated_from == threat.by):
        retreats_well = way.roll is RollFor.DODGE or (parrying and parrying.retreats_well)
        tally = tally.plus(Modifier(label=RETREAT, value=RETREATING_WELL if retreats_well else RETREATING))
    elif way.move == DROP:
        tally = tally.plus(Modifier(label=DROP, value=DROPPING))
    return Option(defence, tally, parrying)


def after_taking(defender: Fighter, threat: Threat, option: Option) -> Fighter:
    """The defender with this defence used up, whether or not it works."""
    state, way = defender.condition, option.way
    used: dict[str, object] = {}
    if option.parrying:
        item = option.parrying.item
        used["parried_with"] = state.parried_with | {item: state.parried_with.get(item, 0) + 1}
    if way.roll is RollFor.BLOCK:
        used["blocked"] = True
    if way.acrobatic:
        used["tumbled"] = True
    if way.move == RETREAT:
        used["retreated_from"] = threat.by or 0
    if state.guard is None and defender.has(ALL_OUT_DEFENSE):
        used["guard"] = way.roll.value
    return defender.replace(condition=state.replace(**used)) if used else defender


def second_defence(play: Play, defender: Fighter, threat: Threat, first: Option) -> Option | None:
    """What All-Out Defense (Double) gives if the first fails: the best of another kind."""
    if defender.condition.guard is not Guard.DOUBLE or not defender.has(ALL_OUT_DEFENSE):
        return None
    return best_plain(options(play, after_taking(defender, threat, first), threat), other_than=first.way.roll)


def acrobatics_of(defender: Fighter) -> Tally:
    return Tally(label=ACROBATICS, base=defender.sheet.skill(ACROBATICS)).plus(*for_rolls_on(defender, "DX"))

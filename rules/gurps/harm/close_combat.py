"""What a grapple, a slam, or a blow at a weapon does once it has got past the defence."""

from rules.core.model.events import Result
from rules.core.model.markers import PRONE
from rules.core.model.modifiers import Modifier, Tally
from rules.core.model.report import Step
from rules.core.probability import dice
from rules.gurps.basics.contests import Contender, roll_contest
from rules.gurps.basics.criticals import NORMAL
from rules.gurps.basics.locations import Location, Part
from rules.gurps.basics.markers import DEAD, DISARMED, GRAPPLED
from rules.gurps.harm.hit_placement import Landing
from rules.gurps.harm.injury import suffer
from rules.gurps.harm.knockback import keep_footing
from rules.gurps.harm.unapplied import left_to_the_gm
from rules.gurps.harm.wounding import damage_from, strike
from rules.gurps.model.fighter import Fighter, Grip
from rules.gurps.model.holds import let_go
from rules.gurps.model.pending_hits import Harm, Hits
from rules.gurps.model.play import Play
from rules.gurps.model.target_numbers import for_rolls_on

BOTH_HANDS_ON_IT = 2


def take_hold(play: Play, holder: int, grip: Grip) -> None:
    """In place of any other that it had."""
    let_go(play, holder)
    play.set(holder, grip=grip)
    play.mark(grip.target, GRAPPLED, by=holder)
    play.section.conclude(Result.HIT, f"{play.public_name(holder)} grapples {play[grip.target].name}’s {grip.part}")


def collide(play: Play, one: int, other: int, dealt: Harm, taken: Harm, *, critical: bool = False) -> None:
    """`one` runs into `other`. Each is hurt, and the one that has the worse of it may fall."""
    theirs = strike(play, play[other], dealt, Landing(Location(Part.TORSO)), critical=critical)
    mine = strike(play, play[one], taken, Landing(Location(Part.TORSO)))
    for character, wound in ((other, theirs), (one, mine)):
        line = wound.steps[0].replace(
            label=f"To {play.public_name(character)}", redacted=f"{play.public_name(character)} is hit"
        )
        suffer(play, character, [wound._replace(steps=(line,))])
    if theirs.damage >= 2 * mine.damage and theirs.damage:
        _fall(play, other)
    elif mine.damage >= 2 * theirs.damage and mine.damage:
        _fall(play, one)
    elif theirs.damage >= mine.damage and not play[other].sheet.is_inanimate:
        keep_footing(play, other)
    play.report.show(other, one)


def _fall(play: Play, character: int) -> None:
    if not (play[character].sheet.is_inanimate or play[character].has(PRONE, DEAD)):
        play.say(Step(label=f"{play.public_name(character)} is knocked down", working="by twice the damage or more"))
        play.mark(character, PRONE)


def holding_on(defender: Fighter, item: str) -> Tally:
    """The defender's side of the contest for its weapon."""
    modes = defender.sheet.called(item)
    skills = [mode.skill for mode in modes if mode.is_melee]
    tally = Tally(label="skill", base=max(skills)) if skills else Tally(label="DX", base=defender.sheet.dx)
    both_hands = BOTH_HANDS_ON_IT if any(mode.needs_two_hands for mode in modes) else 0
    return tally.plus(Modifier(label="both hands", value=both_hands), *for_rolls_on(defender, "DX"))


def disarm(play: Play, attacker: Contender, target: int, item: str) -> None:
    assert attacker.character
    defender, name = play[target], play.public_name(attacker.character)
    if roll_contest(play, attacker, Contender(target, holding_on(defender, item))).lead <= 0:
        play.section.conclude(Result.FAILED, f"{defender.name} keeps hold of the {item}")
        return
    play.mark(target, DISARMED, weapon=item)
    held = defender.condition.in_hand
    play.set(target, aim=None, in_hand=held and tuple(each for each in held if each != item))
    play.section.conclude(Result.SUCCEEDED, f"{name} knocks the {item} from {defender.name}’s hand")


def strike_a_weapon(play: Play, target: int, hits: Hits) -> None:
    """A weapon has no HP or DR here, so the damage is rolled for the GM to apply."""
    harm = hits.harm
    for _ in range(0 if harm.damage.is_special else hits.count):
        roll = play.roll(dice.parse(harm.damage.amount))
        damage = str(damage_from(roll.total, harm, NORMAL))
        play.say(Step(label=f"Damage {harm.damage}", roll=roll, result=damage, reveals=hits.by))
    play.say(left_to_the_gm(f"against the DR and HP of the {hits.at_item} (B483)"))
    play.section.conclude(Result.HIT, f"{hits.attacker} hits {play[target].name}’s {hits.at_item}")

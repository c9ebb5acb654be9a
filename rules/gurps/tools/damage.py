"""Damage that nobody rolls to hit with: plain dice, falls and collisions."""

from pydantic import Field

from rules.core.base.refusal import Refusal
from rules.core.base.text import figure, listed
from rules.core.engine.hidden_parts import set_the_hidden_apart
from rules.core.model.declarations import Declaration
from rules.core.model.markers import PRONE
from rules.core.model.report import Step
from rules.gurps.attacks.attack_roll import unnamed_location
from rules.gurps.attacks.to_hit import require_narrow
from rules.gurps.basics.collisions import collision_damage, falling_speed
from rules.gurps.basics.damage import Damage, DamageType
from rules.gurps.basics.locations import Part, Side
from rules.gurps.basics.markers import DEAD
from rules.gurps.harm import close_combat
from rules.gurps.harm.hit_resolution import wound
from rules.gurps.harm.victim_summaries import VictimSummary
from rules.gurps.model.declarations import Caught, Nature
from rules.gurps.model.pending_hits import Harm, Hits
from rules.gurps.model.play import Play


class Placed(Declaration):
    crowd: tuple[Caught, ...] = ()
    part: Part | None = None
    side: Side | None = None
    random_part: bool = False


class Hurt(Placed):
    damage: Damage
    natures: tuple[Nature, ...] = Field(default=(), max_length=20)
    from_behind: bool = False
    ignores_dr: bool = False
    count: int = Field(default=1, ge=1, le=1_000)


def hurt(play: Play, _: None, declared: Hurt) -> None:
    if declared.damage.explosive or any(caught.range is not None for caught in declared.crowd):
        raise Refusal(
            "Only an explosion goes by distance. To set one off, say so.", f"blast {declared.damage}, Ann 4 yd"
        )
    require_dice(declared.damage)
    if not declared.crowd:
        raise Refusal("Say who takes it.", f"{declared.damage} to Ann's leg")
    require_narrow(play, declared.part, declared.damage)
    natures = tuple(nature.name for nature in declared.natures)
    harm = Harm(
        damage=declared.damage, ignores_dr=declared.ignores_dr, from_behind=declared.from_behind, natures=natures
    )
    summary, shown = VictimSummary(play), set_the_hidden_apart(play, declared.named)
    for victim in declared.named:
        with summary.of(victim):
            wound(play, victim, _hits(play, declared, harm, declared.count))
    summary.report()
    play.report.show(*shown)
    names = listed((play[each].name for each in shown), most=4)
    play.section.headline = f"{names} {'take' if shown[1:] else 'takes'} {declared.damage}"
    if declared.damage.type is DamageType.FATIGUE and not declared.ignores_dr:
        play.section.footnotes.append(f"DR counts against it. For tiredness, say “loses {declared.damage.amount} FP”")


def require_dice(damage: Damage) -> None:
    if damage.uses_strength:
        raise Refusal("Thrust and swing need someone's ST. Give the dice.", "2d+1 cut")
    if damage.type is DamageType.UNTYPED:
        raise Refusal("Give the damage a type.", "2d+1 cut")


def _hits(play: Play, declared: Placed, harm: Harm, count: int = 1) -> Hits:
    """Fatigue and knockback that are given no place act on the whole body."""
    is_general = harm.damage.type is DamageType.FATIGUE or not harm.damage.wounds
    by_default = Part.TORSO if is_general else unnamed_location(play.settings)
    part = declared.part or (None if declared.random_part else by_default)
    return Hits(attacker="The GM", harm=harm, count=count, part=part, side=declared.side)


class Fall(Placed):
    target: int | None = None
    """The one who falls or, if there is a crowd, the one whom it falls on."""
    height: float | None = Field(default=None, gt=0)
    soft: bool = False


def fall(play: Play, _: None, declared: Fall) -> None:
    if not (declared.named and declared.height):
        raise Refusal("Say who falls, and how far.", "Ann falls 5 yd", "Ann falls 30 ft into water")
    speed, hardness = falling_speed(declared.height), 1 if declared.soft else 2
    if declared.target and declared.crowd:
        faller = declared.crowd[0].character
        collide(play, None, Collide(crowd=(*declared.crowd, Caught(character=declared.target)), speed=speed))
        play.section.headline = (
            f"{play[faller].name} falls {figure(declared.height)} yd onto {play[declared.target].name}"
        )
        _lay_flat(play, faller)
        if declared.part or declared.random_part or declared.soft:
            play.section.footnotes.append("A fall onto someone is a collision: the place and the ground do not count")
        return
    summary, shown = VictimSummary(play), set_the_hidden_apart(play, declared.named)
    for victim in map(play.__getitem__, declared.named):
        damage = collision_damage(hardness * victim.sheet.max_hp, speed)
        with summary.of(victim.id):
            working = f"{'' if declared.soft else '2 × '}HP {victim.sheet.max_hp} × speed {speed} ÷ 100"
            play.say(Step(working=working, result=str(damage), reveals=victim.id))
            wound(play, victim.id, _hits(play, declared, Harm(damage=damage, is_a_fall=True, pushes=False)))
            _lay_flat(play, victim.id)
    summary.report()
    play.report.show(*shown)
    names = listed((play[each].name for each in shown), most=4)
    play.section.headline = f"{names} {'fall' if shown[1:] else 'falls'} {figure(declared.height)} yd"
    play.section.subtitle = f"onto {'something soft' if declared.soft else 'hard ground'}, at speed {speed}"


def _lay_flat(play: Play, faller: int) -> None:
    if not (play[faller].sheet.is_inanimate or play[faller].has(DEAD)):
        play.mark(faller, PRONE)


class Collide(Declaration):
    crowd: tuple[Caught, ...] = ()
    """The one that strikes, and then the one that is struck."""
    speed: float | None = Field(default=None, gt=0)


def collide(play: Play, _: None, declared: Collide) -> None:
    """With one character named, it runs into something hard that cannot move, as in a fall."""
    if not (declared.speed and 1 <= len(declared.named) <= 2):
        raise Refusal(
            "Say what runs into what, and how fast they close.",
            "Car collides with Ann at speed 20",
            "Car crashes at 40 mph",
        )
    one, *others = map(play.__getitem__, declared.named)
    play.section.subtitle = f"at speed {figure(declared.speed)}"
    if others:
        dealt, taken = (
            Harm(damage=collision_damage(each.sheet.max_hp, declared.speed), pushes=False) for each in (one, *others)
        )
        close_combat.collide(play, one.id, others[0].id, dealt, taken)
        play.section.headline = f"{one.name} collides with {others[0].name}"
    else:
        harm = Harm(damage=collision_damage(2 * one.sheet.max_hp, declared.speed), pushes=False)
        wound(play, one.id, Hits(attacker="The GM", harm=harm, count=1, part=Part.TORSO))
        play.section.headline = f"{one.name} crashes"
        play.report.show(one.id)

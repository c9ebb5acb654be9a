"""What attacking does to the attacker, whatever the dice say."""

from rules.core.combat.attacks import forget_ranges, moved, moved_to_attack, remember
from rules.core.grid.squares import Square
from rules.core.model.characters import Range
from rules.core.model.marker_modifiers import marker_modifiers
from rules.core.model.report import Step
from rules.gurps.attacks.held_spells import is_held
from rules.gurps.basics.markers import ALL_OUT_ATTACK, COVER, MOVED_AND_ATTACKED
from rules.gurps.basics.traits import Occasion
from rules.gurps.harm.losses import spend_effort
from rules.gurps.harm.unapplied import name_unapplied
from rules.gurps.model.declarations import ALONE, Attack, Maneuver, Technique
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.hands import holding_also, is_in_hand
from rules.gurps.model.holds import grip_of, holders_of, let_go
from rules.gurps.model.play import Play
from rules.gurps.model.target_numbers import DAMAGE_DONE
from rules.gurps.model.weapon import Weapon


def commit_to(play: Play, actor: Fighter, weapon: Weapon, attack: Attack, yards: float | None) -> None:
    if not attack.among.is_later:
        _take_the_manoeuvre(play, actor, attack)
    for on, is_used in (("Mighty blow", attack.mighty), ("Flurry of blows", attack.flurry and attack.rapid)):
        if is_used:
            spend_effort(play, actor.id, on)
    if attack.speed and attack.target and attack.technique is not Technique.SLAM:
        forget_ranges(play, attack.target)
    if is_held(actor, weapon) and not attack.technique:
        play.set(actor.id, held_spell=None)
    _remember(play, actor, attack, yards)
    _wield(play, play[actor.id], weapon, attack)
    _free_a_hand(play, play[actor.id], weapon)
    _name_what_else_counts(play, actor, weapon, attack)


def _take_the_manoeuvre(play: Play, actor: Fighter, attack: Attack) -> None:
    if attack.maneuver is Maneuver.MOVE_AND_ATTACK or attack.to:
        move_first(play, play[actor.id], attack.to)
    elif attack.steps:
        step_aside(play, actor)
    if attack.maneuver is not Maneuver.ATTACK:
        play.mark(actor.id, ALL_OUT_ATTACK if attack.maneuver is Maneuver.ALL_OUT else MOVED_AND_ATTACKED)


def move_first(play: Play, actor: Fighter, to: Square | None) -> None:
    """A move that goes with an attack or an action. It leaves any cover, and ends any hold."""
    moved_to_attack(play, actor, to)
    play.unmark(actor.id, COVER)
    let_go(play, actor.id)


def step_aside(play: Play, actor: Fighter) -> None:
    """A step that names no square. It is too short to change a range that is remembered."""
    play.say(Step(label=f"{actor.name} takes a step"))
    let_go(play, actor.id)
    if actor.square:
        moved(play, actor.id)


def _remember(play: Play, actor: Fighter, attack: Attack, yards: float | None) -> None:
    unit = attack.band if attack.band and attack.range is None else "yd"
    remember(
        play, actor.id, to_repeat(attack), None if yards is None or attack.speed else Range(length=yards, unit=unit)
    )


def to_repeat(attack: Attack) -> Attack:
    """The attack as `again` will find it."""
    # With a target, the range is kept where a move by either can wipe it.
    kept: dict[str, object] = {"range": None, "band": None, "point_blank": False} if attack.target else {}
    if attack.to and attack.maneuver is Maneuver.MOVE_AND_ATTACK:
        kept["maneuver"] = Maneuver.ATTACK  # It has arrived, and `again` is from there.
    return attack.replace(among=ALONE, **kept)


def _wield(play: Play, actor: Fighter, weapon: Weapon, attack: Attack) -> None:
    """Takes the weapon in hand, and uses up any aim. A feint that is used in its own turn ends with that turn."""
    state, held = actor.condition, holding_also(actor, weapon)
    is_feinted = state.feint and state.feint.against == attack.target and attack.technique is not Technique.FEINT
    play.set(
        actor.id,
        aim=None,
        in_hand=held,
        attacked_with=(*state.attacked_with, weapon.item) if weapon.parry.unbalanced else state.attacked_with,
        feint=state.feint.replace(is_new=False) if state.feint and is_feinted else state.feint,
    )


def _free_a_hand(play: Play, actor: Fighter, weapon: Weapon) -> None:
    """One who uses a weapon has only one hand left for a hold, or none."""
    grip = grip_of(play, actor)
    if grip and weapon.needs_two_hands:
        let_go(play, actor.id)
        play.section.footnotes.append(f"{actor.name} lets go")
    elif grip and not (weapon.is_natural or grip.one_handed):
        play.set(actor.id, grip=grip.replace(one_handed=True))
        play.section.footnotes.append(f"{actor.name}’s hold is now with one hand")


def _name_what_else_counts(play: Play, actor: Fighter, weapon: Weapon, attack: Attack) -> None:
    if not weapon.damage.is_special:
        play.section.footnotes += (f"{each} to damage" for each in marker_modifiers(actor, DAMAGE_DONE))
    if any(mode.uses_strength for mode in weapon.modes.each):
        play.section.footnotes += (f"{each} to ST" for each in marker_modifiers(actor, "ST"))
    if not (is_in_hand(actor, weapon) or attack.among.has_others or weapon.is_thrown):
        play.section.footnotes.append(f"The {weapon.item} was not in hand, and by the book takes a Ready first")
    if weapon.is_melee and weapon.reach and weapon.reach.least and attack.target in holders_of(actor):
        play.section.footnotes.append("By the book, only a weapon with reach C works in close combat")
    if attack.from_behind and not attack.no_defence and play.settings.table_set.defends_from_behind:
        play.section.footnotes.append("With tables house a target defends from behind, unless you add “no defence”")
    occasions = [Occasion.ATTACKING, *([] if weapon.is_melee else [Occasion.SHOOTING])]
    is_dark = attack.dark or attack.lights or play.settings.lights is not None or play.board.lamps
    name_unapplied(play, actor, *occasions, *([Occasion.IN_THE_DARK] if is_dark else []))
    if attack.target:
        name_unapplied(play, play[attack.target], Occasion.ATTACKED)

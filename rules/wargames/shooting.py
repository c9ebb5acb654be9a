"""The attack that all three games share, given each one's own chain."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from rules.core.base.text import counted, figure
from rules.core.combat.attacks import moved_to_attack, remember
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import Verb
from rules.core.language.vocabulary import Vocabulary
from rules.core.model.events import Result
from rules.core.model.game import Numbers
from rules.core.model.markers import GONE_TO_GROUND
from rules.wargames import actions, chain, units, volley
from rules.wargames.chain import IMPOSSIBLE, Chain, Effect
from rules.wargames.declarations import Attack
from rules.wargames.units import Unit, models_left
from rules.wargames.volley import Volley


@dataclass(frozen=True)
class Fire:
    volley: Volley
    chain: Chain


def attack(
    example: str, vocabulary: Vocabulary, rules: Callable[[AnyPlay, Volley], Chain]
) -> Verb[AnyPlay, Unit, Attack, Fire]:
    def plan(play: AnyPlay, firer: Unit, declared: Attack) -> Fire:
        planned = volley.plan(play, firer, declared)
        fire = Fire(planned, rules(play, planned))
        if (to_hit := fire.chain.tests[0]).needs >= IMPOSSIBLE:
            secret = play.settings.npc_numbers is Numbers.HIDDEN
            play.forbid(f"{firer.name} cannot hit {planned.target.name}{'' if secret else f': {to_hit.why}'}.")
        return fire

    return Verb(example, "Fires a volley", Attack, vocabulary, plan, _fire)


def wounds_from(effects: Counter[Effect], target: Unit) -> int:
    each: int = target.sheet.wounds_each
    return effects[Effect.WOUND] + effects[Effect.KILL] * each


def _fire(play: AnyPlay, firer: Unit, fire: Fire) -> None:
    shot, target = fire.volley, fire.volley.target
    if shot.attack.moving and not firer.condition.moved:
        moved_to_attack(play, firer, shot.attack.to)
        actions.leave_place(play, firer.id)
    remember(play, firer.id, shot.attack.replace(range=None), shot.distance)
    play.unmark(firer.id, GONE_TO_GROUND)
    play.set(firer.id, fired=(*firer.condition.fired, shot.weapon.name))
    has_more_weapons = len(play[firer.id].condition.fired) < len(firer.sheet.weapons)
    play.section.turn_goes_on = shot.attack.more_to_fire and has_more_weapons

    far = f", {figure(shot.distance.length)} in" if shot.distance else ", long range" if shot.long_range else ""
    play.section.subtitle = f"{shot.weapon.name}, {counted(shot.dice, 'shot')}{far}"
    dice = chain.roll(play, fire.chain.tests, shot.dice, reveals=target.id if firer.player else firer.id)
    effects = Counter(map(fire.chain.effect, dice))
    result = Result.MISSED if set(effects) == {Effect.MISS} else Result.HIT
    play.section.conclude(result, f"{firer.name} {_suffer(play, target, effects, fire.chain)}")
    play.report.show(target.id)


def _suffer(play: AnyPlay, target: Unit, effects: Counter[Effect], rules: Chain) -> str:
    """Applies a volley's effects to the target. Returns the rest of the headline, such as `kills 2 of Guards`."""
    wounds = wounds_from(effects, target)
    killed, left_over = units.losses(target, wounds)
    play.set(target.id, wounds=left_over)
    if killed:
        units.set_models_left(play, target.id, models_left(target) - killed)
    if killed and killed == models_left(target):
        play.section.states_the_fall = True
        return f"destroys {target.name}"
    if marker := rules.marker(effects):
        kind = play.system.marker_kind(marker)
        play.mark(target.id, marker, turns=kind.lasts if kind else None)
    if killed:
        return f"kills {killed} of {target.name}"
    if marker or wounds:
        return f"leaves {target.name} {marker}" if marker else f"wounds {target.name}"
    return f"misses {target.name}" if set(effects) == {Effect.MISS} else f"hits {target.name}, to no effect"

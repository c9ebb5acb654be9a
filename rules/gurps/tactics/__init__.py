"""How a GURPS character fights by itself. It never throws a weapon or uses one that catches several."""

from rules.core.engine.system import Tactics
from rules.gurps.tactics import castings, options, outlines

TACTICS = Tactics(
    options.options,
    options.needs_a_range,
    outlines.Outline.of,
    locations=("torso", "vitals", "head", "skull", "face", "eye", "neck", "groin", "arm", "hand", "leg", "foot"),
    ways_to_attack=(
        *("3 shots", "full auto", "all-out", "all-out strong", "all-out double"),
        *("move and attack", "deceptive -2", "telegraphic", "rapid strike", "feint", "takedown", "pin"),
    ),
    suits=lambda weapon, way: way != "full auto" or weapon.rate.shots > 1,
    on_the_move="move and attack",
    has_a_free_step=True,
    castings=castings.castings,
    other_actions=(
        *("aim {weapon} at {target}", "evaluate {target}", "ready {weapon}", "reload {weapon}", "all-out defense"),
        *("take cover", "go prone", "stand up", "open door", "shut door", "break free", "let go", "flee", "wait"),
    ),
)

"""Concentrated fire: others add their shots to one roll."""

from rules.core.base.refusal import Refusal
from rules.core.combat.ground import require_sight_of
from rules.core.model.markers import GONE_TO_GROUND, SHAKEN
from rules.flying_lead.activation import counts_actions, fireteam_of, require_steady
from rules.flying_lead.declarations import Attack
from rules.flying_lead.figures import Figure, Play

_EXAMPLES = "with Bo and Cy", "2 extra shooters"


def helpers_named(play: Play, actor: Figure, attack: Attack) -> list[Figure]:
    return [play[each] for each in dict.fromkeys(attack.helpers) if each != actor.id and each in play.visible]


def extra_shooters(play: Play, actor: Figure, target: Figure, attack: Attack) -> int:
    helpers = helpers_named(play, actor, attack)
    stated = {len(helpers), attack.extra_shooters or 0, (attack.shooters or 1) - 1} - {0}
    if len(stated) > 1:
        raise Refusal("That gives two numbers of shooters. Keep one.", *_EXAMPLES)
    if not stated:
        if attack.concentrated:
            raise Refusal("Say who joins the concentrated fire, or how many.", *_EXAMPLES)
        return 0
    for helper in helpers:
        _require_able_to_help(play, actor, helper)
        require_sight_of(play, helper, target)
    fireteam = fireteam_of(play, actor)
    if not (attack.led or _is_led(play, actor) or (fireteam and all(each in fireteam for each in helpers))):
        play.forbid(
            f"Concentrated fire takes one fireteam or a leader, and no sheet gives {actor.name} either.",
            "under a leader",
            f"/sheet edit name:{actor.name} stats:fireteam Alpha",
        )
    if not helpers and counts_actions(play, actor):
        play.section.assume("the extra shooters have an action to give. Name them for it to be counted")
    return stated.pop()


def _is_led(play: Play, actor: Figure) -> bool:
    leaders = (each for each in (actor, *play.still_fighting) if each.sheet.leader and each.team == actor.team)
    return any(not leader.has(GONE_TO_GROUND, SHAKEN) for leader in leaders)


def _require_able_to_help(play: Play, actor: Figure, helper: Figure) -> None:
    if helper.team != actor.team:
        raise Refusal(f"{helper.name} is not on {actor.name}’s side, so cannot join the fire.", f"at {helper.name}")
    if out := play.out_of_fight(helper.id):
        raise Refusal(f"{helper.name} is {out.name}.")
    require_steady(play, helper)
    if all(map(helper.is_jammed, helper.sheet.weapons)):
        play.forbid(f"{helper.name} has no working weapon to join the fire with.")
    if counts_actions(play, actor) and not helper.condition.actions:
        play.forbid(
            f"Joining the fire takes an action, and {helper.name} has none. Activate them together first.",
            "/act description:activate fireteam with 2 dice",
        )

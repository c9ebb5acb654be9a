"""Overwatch: a figure holds its shot, and fires out of turn when an enemy acts in its view."""

from collections.abc import Sequence

from rules.core.base.budget import Work
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.combat.asking import likely_reaction, reaction_of
from rules.core.combat.attacks import target_of, weapon_of
from rules.core.combat.watching import out_of_turn, watchers_of, why_not
from rules.core.engine.system import Reaction
from rules.core.model.markers import HIDDEN
from rules.core.model.modifiers import Modifier
from rules.core.model.prompts import Choice
from rules.core.model.report import Step
from rules.flying_lead import fire, shot
from rules.flying_lead.activation import require_steady
from rules.flying_lead.declarations import Attack, Seen, SetOverwatch, Sighted, Sighting
from rules.flying_lead.figures import Figure, Play
from rules.flying_lead.markers import OVERWATCH
from rules.flying_lead.quality import roll_quality

WORST_QUALITY = 4
FIRE = Choice(key="fire", label="Fire", aliases=("shoot", "open fire", "fire at will"))
HOLD = Choice(key="hold", label="Hold fire", aliases=("hold", "don't fire", "do not fire"))
REACTION = Reaction("Overwatch", (FIRE, HOLD), "fire at once", asks_players=False)


def plan(play: Play, actor: Figure, declared: SetOverwatch) -> SetOverwatch:
    require_steady(play, actor)
    if actor.sheet.quality > WORST_QUALITY:
        play.forbid(f"Overwatch is closed to Q5 and worse, and {actor.name} is Q{actor.sheet.quality}.")
    weapon = weapon_of(play, actor, actor.sheet.weapons, declared.weapon)
    shot.require_working(play, actor, weapon)
    if declared.select_fire and not weapon.select_fire:
        play.forbid(f"The {weapon.name} has no select fire.", f"/sheet weapon name:{weapon.name} stats:select fire")
    return declared.replace(weapon=weapon.name)


def set_up(play: Play, actor: Figure, declared: SetOverwatch) -> None:
    """Puts the figure on Overwatch. It gives up any actions left, since using one would end the watch."""
    play.mark(actor.id, OVERWATCH, weapon=declared.weapon)
    play.set(actor.id, select_fire=declared.select_fire, actions=actor.condition.actions and 0)
    play.section.headline = f"{actor.name} goes on Overwatch"
    play.section.subtitle = "using select fire" if declared.select_fire else ""
    play.report.show(actor.id)


def provoke(play: Play, enemy: int, declared: Seen) -> None:
    """Lets the figures on Overwatch who see an enemy's deed fire at it.

    The deed may name them, as in `in view of Ann`. If it names none who is on Overwatch, the map decides, and the card
    lists any watchers that the map cannot decide for.
    """
    watching = watchers_of(play, enemy, OVERWATCH)
    seeing = named = [each for each in watching if each.id in declared.watchers]
    if not named and play[enemy].square and not play[enemy].has(HIDDEN):
        seeing = [each for each in watching if each.square and _has_a_shot(play, each, enemy)]
        watching = [each for each in watching if not each.square]
    if seeing:
        play.unmark(enemy, HIDDEN)
        play.record()
    for watcher in seeing:
        if not play.out_of_fight(enemy):
            _react(play, watcher, Sighting(target=enemy, band=declared.seen_at), by_the_map=not named)
    if not named and (others := [each.name for each in watching if not each.has(HIDDEN)]):
        command = f"/gm do description:{play[enemy].name} in view of {others[0]}"
        play.say(Step(working=f"On Overwatch: {listed(others)}. If this was in view", command=command))


def _has_a_shot(play: Play, watcher: Figure, enemy: int) -> bool:
    refused = why_not(play, lambda trial: _shot_at(trial, watcher, Sighting(target=enemy), ()))
    return not (refused or play.prompts_for(watcher.id))


def _react(play: Play, watcher: Figure, sighting: Sighting, *, by_the_map: bool) -> None:
    text = f"{play[sighting.target].name} is in {watcher.name}’s view. Holding fire takes a Quality test."
    if (
        by_the_map
        and watcher.has(HIDDEN)
        and likely_reaction(REACTION, watcher, REACTION.choices, FIRE.key) == HOLD.key
    ):
        # Only the map knows of it, so if it holds its fire the mover's card must not say so.
        held, _ = roll_quality(play, watcher, "Holding fire", 1)
        choice = None if held else FIRE.key
    else:
        choice = reaction_of(play, REACTION, watcher.id, text, REACTION.choices, sighting, FIRE.key)
    if choice:
        with out_of_turn(play, watcher.id, sighting.target, "Overwatch, by the map" if by_the_map else "Overwatch"):
            answer(play, watcher.id, sighting, choice, ())


def answer(play: Play, character: int, sighting: Sighting, choice: str, modifiers: Sequence[Modifier]) -> None:
    watcher = play[character]
    try:
        planned = _shot_at(play, watcher, sighting, modifiers)
    except Refusal as refusal:
        play.section.headline = f"{play.public_name(character)} cannot fire"
        play.say(Step(working=refusal.reason, reveals=character))
        return
    if choice == HOLD.key:
        held, step = roll_quality(play, watcher, "Holding fire", 1)
        play.say(step.replace(outcome="holds" if held else "fails, and fires"))
        if held:
            play.section.headline = f"{watcher.name} holds fire"
            return
    play.unmark(character, HIDDEN)
    fire.fire(play, watcher, planned)
    sustained = planned.weapon.high_rate_of_fire or watcher.condition.select_fire
    if not sustained or play[character].is_jammed(planned.weapon):
        play.unmark(character, OVERWATCH)
    play.report.show(character)


def _shot_at(play: Play, watcher: Figure, sighting: Sighting, modifiers: Sequence[Modifier]) -> shot.Shot:
    play.budget.spend(Work.DEED)
    marker = watcher.marker(OVERWATCH)
    if marker is None or sighting.target not in play.in_sight:
        raise Refusal("The target is gone." if marker else "It is no longer on Overwatch.")
    typed = [dict(modifier) for modifier in modifiers]
    facts = {"target": sighting.target, "weapon": marker.weapon, "band": sighting.band, "rank": 1, "modifiers": typed}
    return shot.plan(play, watcher, Attack.model_validate(facts))


def plan_sighting(play: Play, _: None, declared: Sighted) -> Sighted:
    watchers = [play[each] for each in declared.watchers]
    if not watchers:
        raise Refusal("Say who sees it.", "Rebel in view of Ann")
    target = target_of(play, watchers[0], declared.target)
    for watcher in watchers:
        if not watcher.has(OVERWATCH) or watcher.team == target.team:
            raise Refusal(f"{watcher.name} is not on Overwatch against {target.name}.")
    if out := play.out_of_fight(target.id):
        raise Refusal(f"{target.name} is {out.name}.")
    return declared


def sight(play: Play, _: None, declared: Sighted) -> None:
    assert declared.target
    play.section.headline = f"{play[declared.target].name} is seen"
    provoke(play, declared.target, declared)

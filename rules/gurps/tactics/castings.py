"""The castings that a player's menu offers."""

from collections.abc import Iterator

from rules.core.combat.ground import measured
from rules.core.tactics.situation import Situation
from rules.gurps.basics.spell_figures import resistance_in
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.spell import Spell

_MOST_SPELLS, _MOST_PATIENTS = 4, 2


def castings(situation: Situation, foe: Fighter | None) -> Iterator[tuple[str, str]]:
    """Each as its label and its words. Where the cost is the caster's choice, it is the least."""
    caster: Fighter = situation.actor
    for spell in caster.sheet.spells[:_MOST_SPELLS]:
        cost = spell.energy
        energy = f", {cost.dose} energy" if cost and not cost.is_fixed else ""
        if caster.sheet.attack_of(spell):
            yield f"cast {spell.name}", f"cast {spell.name}{energy}"
            continue
        for subject in _subjects(situation, spell, foe):
            far = situation.range_to_state(subject).get("range") if subject is foe else None
            label = f"cast {spell.name} on {subject.name}"
            yield label, f"{label}{energy}{'' if far is None else f', {measured(situation.play, far)}'}"


def _subjects(situation: Situation, spell: Spell, foe: Fighter | None) -> list[Fighter]:
    """Healing is for the worst hurt of its side. A spell that is not resisted may be a blessing or a curse."""
    caster = situation.actor
    if spell.heals:
        hurt = (each for each in situation.play.in_sight.values() if each.team == caster.team and each.condition.injury)
        return sorted(hurt, key=lambda each: -each.condition.injury)[:_MOST_PATIENTS]
    return [*([] if resistance_in(spell.resist) else [caster]), *([foe] if foe else [])]

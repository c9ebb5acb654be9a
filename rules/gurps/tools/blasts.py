"""Setting off an explosion, and working out a demolition charge."""

from dataclasses import replace

from pydantic import Field, field_validator

from rules.core.base.refusal import Refusal
from rules.core.base.text import counted, figure, fold
from rules.core.combat.ground import require_room
from rules.core.engine.hidden_parts import set_the_hidden_apart
from rules.core.grid.squares import TypedSquare
from rules.core.model.declarations import Declaration
from rules.core.model.report import Step
from rules.gurps.attacks.attack_roll import note_cover_without_dr
from rules.gurps.basics.damage import Damage, DamageType
from rules.gurps.model.declarations import Caught
from rules.gurps.model.pending_hits import Harm
from rules.gurps.model.play import Play
from rules.gurps.ranged import explosions
from rules.gurps.ranged.fragments import fragment_reach
from rules.gurps.tools.damage import require_dice


class SetOff(Declaration):
    damage: Damage | None = None
    spot: TypedSquare | None = None
    crowd: tuple[Caught, ...] = ()

    @field_validator("damage", mode="before")
    @classmethod
    def _crushing_unless_named(cls, damage: str) -> Damage:
        return Damage.read(fold(damage), DamageType.CRUSHING)


def set_off(play: Play, _: None, declared: SetOff) -> None:
    if declared.damage is None or not declared.damage.dice:
        raise Refusal("Say the explosion's dice, and those of any fragments in brackets.", "blast 6dx2 [3d], Ann 4 yd")
    damage = replace(declared.damage, explosive=True)
    require_dice(damage)
    if declared.spot:
        require_room(play, declared.spot)
    explosions.require_distances(play, declared.crowd, declared.spot)
    note_cover_without_dr(play, declared.crowd)
    reach = f"The blast reaches {explosions.blast_reach(damage)} yd"
    play.say(Step(label=reach + (f", and fragments {fragment_reach(damage)} yd" if damage.fragments else "")))
    blasts = explosions.blasts_by_victim(play, declared.crowd, "the GM", Harm(damage=damage), declared.spot)
    set_the_hidden_apart(play, list(blasts))
    injured = explosions.explode(play, blasts)
    play.section.conclude(None, f"An explosion hurts {counted(injured, 'character')}" if injured else "An explosion")
    play.section.subtitle = f"{damage}, at {declared.spot}" if declared.spot else str(damage)


class Demolish(Declaration):
    dr: int = Field(default=0, ge=0)
    hp: int | None = Field(default=None, ge=1)
    relative_force: float = Field(default=1, ge=0.01)


def demolish(play: Play, _: None, declared: Demolish) -> None:
    if declared.hp is None:
        raise Refusal("Say the DR and HP of what is to be breached.", "demolition DR 50, HP 58, REF 0.5")
    charge, force = explosions.demolition(declared.dr, declared.hp, declared.relative_force), declared.relative_force
    play.section.headline = f"It takes 6dx{charge.times}: {figure(charge.pounds)} lb at REF {figure(force)}"
    play.say(
        Step(
            label="Damage",
            working=f"(DR {declared.dr} + HP {declared.hp}) ÷ 21, rounded up",
            result=f"6dx{charge.times}",
        ),
        Step(
            label="Weight", working=f"{charge.times}² ÷ (4 × REF {figure(force)})", result=f"{figure(charge.pounds)} lb"
        ),
        Step(label="Safe beyond", working=f"2 × {6 * charge.times} dice", result=f"{charge.safe_yards} yd"),
    )

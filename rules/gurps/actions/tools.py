"""What `/gm do` does: plain damage, explosions, demolition, light, and asking for checks."""

from dataclasses import replace

from pydantic import Field, field_validator

from rules.core.base.refusal import Refusal
from rules.core.base.text import counted, figure, fold, listed, name_key, signed
from rules.core.combat.ground import require_room
from rules.core.engine.hidden_parts import privately_if_hidden, set_the_hidden_apart
from rules.core.engine.reporting import outcome_for_headline
from rules.core.grid.squares import TypedSquare
from rules.core.model.declarations import Declaration, TypedModifier
from rules.core.model.events import Result
from rules.core.model.markers import HIDDEN
from rules.core.model.prompts import Choice
from rules.core.model.report import Modifier, Step, Tally
from rules.gurps.attacks import explosions
from rules.gurps.attacks.fragments import fragment_reach
from rules.gurps.attacks.to_hit import require_narrow
from rules.gurps.basics import light
from rules.gurps.basics.damage import Damage, DamageType
from rules.gurps.basics.light import Light
from rules.gurps.basics.locations import Part, Side
from rules.gurps.basics.settings import Settings
from rules.gurps.basics.success import check
from rules.gurps.harm.hit_resolution import wound
from rules.gurps.harm.status import check_number, levels
from rules.gurps.harm.victim_summaries import VictimSummary
from rules.gurps.model.declarations import Caught
from rules.gurps.model.pending_hits import ROLL, Check, Harm, Hits
from rules.gurps.model.play import Play
from rules.gurps.model.sheet import Fighter


class Hurt(Declaration):
    damage: Damage
    crowd: tuple[Caught, ...] = ()
    part: Part | None = None
    side: Side | None = None
    random_part: bool = False
    from_behind: bool = False
    ignores_dr: bool = False
    count: int = Field(default=1, ge=1, le=1_000)


def hurt(play: Play, _: None, declared: Hurt) -> None:
    if declared.damage.explosive or any(caught.range is not None for caught in declared.crowd):
        raise Refusal(
            "Only an explosion goes by distance. To set one off, say so.", f"blast {declared.damage}, Ann 4 yd"
        )
    _require_dice(declared.damage)
    if not declared.crowd:
        raise Refusal("Say who takes it.", f"{declared.damage} to Ann's leg")
    require_narrow(play, declared.part, declared.damage)
    harm = Harm(damage=declared.damage, ignores_dr=declared.ignores_dr, from_behind=declared.from_behind)
    hits = Hits(attacker="The GM", harm=harm, count=declared.count, part=declared.part, side=declared.side)
    summary, shown = VictimSummary(play), set_the_hidden_apart(play, declared.named)
    for victim in declared.named:
        with summary.of(victim):
            wound(play, victim, hits)
    summary.report()
    play.report.show(*shown)
    names = listed((play[each].name for each in shown), most=4)
    play.section.headline = f"{names} {'take' if shown[1:] else 'takes'} {declared.damage}"


def _require_dice(damage: Damage) -> None:
    if damage.uses_strength:
        raise Refusal("Thrust and swing need someone's ST. Give the dice.", "2d+1 cut")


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
    _require_dice(damage)
    if declared.spot:
        require_room(play, declared.spot)
    explosions.require_distances(play, declared.crowd, declared.spot)
    reach = f"The blast reaches {explosions.blast_reach(damage)} yd"
    play.say(Step(label=reach + (f", and fragments {fragment_reach(damage)} yd" if damage.fragments else "")))
    blasts = explosions.blasts_by_victim(play, declared.crowd, "the GM", damage, declared.spot)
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


class LightUp(Declaration):
    lights: tuple[Light, ...] = ()
    dark: bool | None = None
    target: int | None = None
    """The character who carries the light that is given no distance."""
    adding: bool = False


def light_up(play: Play, _: None, declared: LightUp) -> None:
    if (declared.dark is None and not declared.lights) or (declared.dark is False and declared.lights):
        raise Refusal("Say what light there is.", "light torch 6 yd", "light -4", "light none", "light daylight")
    if declared.target and sum(source.yards is None for source in declared.lights) != 1:
        raise Refusal("Give a character one light at a time.", "light add candle carried by Bo")
    lights = [*(play.settings.lights or () if declared.adding else ())]
    lights += [source.replace(bearer=declared.target if source.yards is None else None) for source in declared.lights]
    play.settings = play.settings.replace(lights=None if declared.dark is False else lights)
    play.section.headline = "The scene is " + (
        "lit" if lights else "totally dark" if declared.dark else "in full light"
    )
    play.say(*(Step(working=line) for line in describe_scene(play) if lights))


def describe_scene(play: Play) -> list[str]:
    settings: Settings = play.settings
    if settings.lights is None:
        return []
    return [_describe_light(play, source) for source in settings.lights] or ["Total darkness: −10"]


def _describe_light(play: Play, source: Light) -> str:
    reach, bearer = light.light_range(source.at_source), play.in_sight.get(source.bearer or 0)
    facts = [
        f"{source.name.capitalize()}: {signed(min(0, source.at_source))} beside it",
        f"reaches {reach} yd",
        f"seen from {reach * light.SEEN_FROM_TIMES_RANGE} yd",
        source.yards is not None and f"{figure(source.yards)} yd from targets",
        bearer and f"carried by {bearer.name}",
    ]
    return ", ".join(fact for fact in facts if isinstance(fact, str))


class AskFor(Declaration):
    crowd: tuple[Caught, ...] = ()
    everyone: bool = False
    level: str | None = None
    modifiers: tuple[TypedModifier, ...] = ()


def ask_for(play: Play, _: None, declared: AskFor) -> None:
    """Each player gets a button. The GM's characters roll at once."""
    players = [each for each in play.in_sight.values() if each.player and not play.out_of_fight(each.id)]
    asked = {
        each.id: each
        for each in [*(play[c.character] for c in declared.crowd), *(players if declared.everyone else ())]
    }
    if not (asked and declared.level):
        raise Refusal("Say who rolls, and against what.", "ask Ann Stealth-2", "ask everyone Per")
    modifiers = tuple(Modifier(label=typed.label, value=typed.value) for typed in declared.modifiers)
    question = Check(level=declared.level, modifiers=modifiers)
    shown = set_the_hidden_apart(play, list(asked))
    for character in asked.values():
        tally = _tally(character, question)
        if tally is None:
            adding = f"/sheet edit name:{character.name} stats:{question.level} 10"
            raise Refusal(f"{character.name} has no {question.level}. Add it, or ask for an attribute.", adding)
        if character.player and not character.has(HIDDEN):
            roll = Choice(key=ROLL, label="Roll", number=tally.total, aliases=("yes", "ok"))
            play.ask(character.id, f"Roll for {character.name}: {tally}.", [roll], question)
        else:
            with privately_if_hidden(play, character.id):
                roll_check(play, character.id, question)
    play.section.conclude(
        None, f"The GM asks {listed((play[each].name for each in shown), most=6)} for {declared.level}"
    )


def _tally(character: Fighter, question: Check) -> Tally | None:
    found = next((name for name in levels(character.sheet) if name_key(name) == name_key(question.level)), None)
    if found is None:
        return None
    tally = check_number(character, found)
    return tally.replace(label=question.level, modifiers=(*tally.modifiers, *question.modifiers))


def roll_check(play: Play, character: int, question: Check) -> None:
    name, tally = play[character].name, _tally(play[character], question)
    if tally is None:
        play.section.headline = f"{name} no longer has {question.level} to roll"
        return
    passed, step = check(play, tally)
    label, redacted = f"{name} needs {figure(tally.total)}", f"{name} {'passes' if passed else 'fails'}"
    play.say(step.replace(label=label, tally=tally, reveals=character, redacted=redacted))
    outcome = outcome_for_headline(play, play[character], step, passed=passed)
    play.section.conclude(Result.SUCCEEDED if passed else Result.FAILED, f"{name}’s {question.level}: {outcome}")

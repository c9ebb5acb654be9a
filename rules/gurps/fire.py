"""Firing a shot: the attack roll, recoil and ammunition."""

from rules.core.attacks import moved, remember
from rules.core.characters import Range
from rules.core.markers import JAMMED, SUPPRESSED
from rules.core.report import Step, Tally
from rules.core.text import counted, figure
from rules.gurps import defence, locations
from rules.gurps.declarations import Maneuver
from rules.gurps.hits import Hits, Play
from rules.gurps.locations import Location, Part
from rules.gurps.markers import ALL_OUT_ATTACK
from rules.gurps.sheet import Fighter, loaded
from rules.gurps.shot import Shot
from rules.gurps.status import ammunition
from rules.gurps.success import THREE_DICE, judge, resist


def hits_scored(margin: int, recoil: int, projectiles: int) -> int:
    """One hit, and another for each full multiple of Rcl in the margin."""
    return min(projectiles, 1 + margin // recoil)


def fire(play: Play, actor: Fighter, shot: Shot) -> None:
    play.subtitle = _summary(shot)
    will = Tally(label="Will", base=actor.sheet.willpower)
    if actor.has(SUPPRESSED) and not resist(play, actor.id, "Suppressed: Will", will, "dares to fire").success:
        play.headline = f"{actor.name} is too suppressed to fire"
        return
    _commit_to(play, actor, shot)

    play.say(Step(label=f"Needs {figure(shot.tally.total)}", key=True, tally=shot.tally, reveals=actor.id))
    roll, weapon = play.roll(THREE_DICE), shot.weapon
    if weapon.malfunction and roll.total >= weapon.malfunction:
        play.headline = f"{actor.name}’s {weapon.name} jams"
        play.say(Step(roll=roll, outcome=f"Malf {weapon.malfunction}", command="/act description:clear jam"))
        play.mark(actor.id, JAMMED, weapon=weapon.name)
        return
    _spend(play, actor, shot)

    outcome = judge(roll.total, shot.tally.total, fumbles_by_ten=not play.settings.by_the_book)
    step = Step(roll=roll, outcome=str(outcome), reveals=actor.id)
    if outcome.success:
        recoil = weapon.recoil.slug if shot.massed else weapon.recoil.shot
        count = hits_scored(outcome.margin, recoil, shot.projectiles)
        play.say(step.replace(note=f"Rcl {recoil} → {counted(count, 'hit')}") if shot.projectiles > 1 else step)
        defence.face(play, shot.target.id, _hits(actor, shot, count).replace(critical=outcome.critical))
    elif outcome.margin == 1 and roll.total < 17 and locations.near_miss_hits_torso(shot.attack.part, play.settings):
        play.say(step.replace(note="one hits the torso instead"))
        defence.face(play, shot.target.id, _hits(actor, shot, 1).replace(part=Part.TORSO, side=None))
    else:
        play.headline = f"{actor.name} {'critically ' if outcome.critical else ''}misses {shot.target.name}"
        play.say(step.replace(note="the GM says what goes wrong") if outcome.critical else step)


def _summary(shot: Shot) -> str:
    attack, pellets = shot.attack, shot.weapon.rate.pellets
    facts = [
        shot.weapon.name,
        counted(shot.shots, "round") if pellets == 1 else f"{counted(shot.shots, 'shell')} of {pellets}",
        f"{figure(shot.yards)} yd",
        attack.part and f"at the {Location(attack.part, attack.side)}",
        attack.from_behind and "from behind",
        attack.own_posture and f"fired {attack.own_posture.lower()}",
    ]
    return ", ".join(fact for fact in facts if fact)


def _commit_to(play: Play, actor: Fighter, shot: Shot) -> None:
    """What attacking does to the attacker, whatever the dice say."""
    attack = shot.attack
    if attack.maneuver is Maneuver.MOVE_AND_ATTACK:
        moved(play, actor.id)
    if attack.maneuver is Maneuver.ALL_OUT:
        play.mark(actor.id, ALL_OUT_ATTACK)
    if attack.speed:
        moved(play, shot.target.id)
    still_holds = not attack.speed and (attack.range is not None or not attack.band)
    remember(
        play,
        actor.id,
        attack.replace(range=None, point_blank=False),
        Range(length=shot.yards, unit="yd") if still_holds else None,
    )
    play.set(actor.id, aim=None)


def _spend(play: Play, actor: Fighter, shot: Shot) -> None:
    weapon, ready = shot.weapon, loaded(actor, shot.weapon)
    if weapon.magazine and ready is not None:
        spent = weapon.magazine.capacity - max(0, ready - shot.shots)
        play.set(actor.id, spent=actor.condition.spent | {weapon.name: spent}, reloading=None)
        play.footnotes.append(ammunition(play[actor.id], weapon))


def _hits(actor: Fighter, shot: Shot, count: int) -> Hits:
    attack = shot.attack
    return Hits(
        attacker=actor.name,
        count=count,
        damage=shot.weapon.damage.wielded(actor.sheet.st),
        part=attack.part,
        side=attack.side,
        halved=shot.halved,
        massed=shot.weapon.rate.pellets // 2 if shot.massed else 1,
        cover_dr=attack.cover_dr,
        from_behind=attack.from_behind,
        no_defence=attack.no_defence,
        defence=attack.defence,
        posture=attack.posture,
    )

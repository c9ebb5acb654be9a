"""The odds of a shot: each rung of the ladder, and a jam."""

from collections.abc import Iterator, Mapping
from itertools import product

from rules.core.base.text import signed
from rules.core.model.findings import Bar, Figure, Finding, Measure
from rules.core.model.modifiers import total
from rules.core.model.report import Step
from rules.core.probability.chances import gathered
from rules.flying_lead import figures, ladder
from rules.flying_lead.costs import Costed
from rules.flying_lead.declarations import Attack
from rules.flying_lead.fire import MISFIRE, opposed
from rules.flying_lead.quality import added_to_each_die, chance_to_pass, face_needed
from rules.flying_lead.shot import Shot

_FACES = range(1, 7)


def findings(_: figures.Play, actor: figures.Figure, costed: Costed[Shot]) -> Iterator[Finding]:
    shot, target = costed.deed, costed.deed.target
    for roller, adds in ((actor, shot.firer_adds), (target, shot.target_adds)):
        is_the_targets = roller is target or shot.firer_adds_targets_numbers
        label = f"{roller.name}: a die {signed(total(adds))}"
        yield Step(label=label, key=True, added=adds, reveals=target.id if is_the_targets else None)
    if costed.dice:
        yield Step(working="These are its odds once the activation has won enough actions")
    fires = 1.0
    if (harder_by := shot.harder_to_choose_by) is not None:
        fires = chance_to_pass(face_needed(actor) + harder_by)
        marked = ", ".join(map(str, added_to_each_die(actor)))
        yield Step(label="A farther target", working="every figure counts the Quality test", note=marked)
    wins = gathered((opposed(shot, *dice).win, fires / 36) for dice in product(_FACES, repeat=2) if dice[0] != MISFIRE)
    rungs = {win: ladder.result(win, shot.targets_state) for win in ladder.LADDER}
    any_effect, jam = sum(wins.get(win, 0) for win in rungs), fires / 36
    yield Figure("Any effect", any_effect, target.id, measure=Measure.LANDS)
    for win, rung in rungs.items():
        fells = rung in (ladder.Rung.OUT_OF_ACTION, ladder.Rung.KILLED)
        label = f"{win.name.capitalize()}: {target.name} {rung.briefly}"
        yield Figure(label, wins.get(win, 0), target.id, measure=Measure.FELLS if fells else None)
    yield Figure("A jam", jam)
    yield Bar("Jam", jam, target.id)
    yield Bar("No effect", 1 - any_effect - jam, target.id)
    for result, chance in gathered((rung.briefly, wins.get(win, 0)) for win, rung in rungs.items()).items():
        label = result.removeprefix("is ")
        yield Bar(label[0].upper() + label[1:], chance, target.id)


def alternatives(_: figures.Figure, costed: Costed[Shot]) -> Mapping[str, Attack]:
    shot = costed.deed
    attack = shot.attack.replace(dice=None)
    closer = {f"band {shot.band - 1}": attack.replace(band=shot.band - 1, range=None)} if shot.band > 1 else {}
    return {"aimed": attack.replace(aimed=True), "unaimed": attack.replace(aimed=False), **closer}

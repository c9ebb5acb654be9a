"""Who makes an attack or action that a member has typed, and what each of them does."""

from collections.abc import Sequence

from bot.parsing import names
from bot.parsing.sentences import split_fire
from bot.parsing.sentences.deeds import Grammar, as_attack
from bot.parsing.sentences.split_fire import Share
from bot.table import Table
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.engine.effects import audience_of
from rules.core.model.characters import AnyCharacter
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Step
from rules.core.turn_taking.acting import note_presence
from rules.core.turn_taking.groups import Part, act_together


def shares_of_an_attack(table: Table, typed: str, acting: str | None) -> list[Share]:
    """Each attacker with its own description, which differ where a group splits its fire."""
    if clauses := split_fire.by_clauses(typed, table.characters):
        return _as_the_clauses_say(table, clauses, acting)
    actors = without_the_unnamed_hidden(table, table.actors(acting, typed), acting)
    split = split_fire.evenly(typed, actors, table.play.still_fighting) if actors[1:] else []
    if split and (split_fire.asks_for_it(typed) or not _can_attack_them_all(table, typed, actors[0])):
        return split
    return [Share(actor, typed) for actor in actors]


def _as_the_clauses_say(table: Table, shares: Sequence[Share], acting: str | None) -> list[Share]:
    group, speaking = table.actors(acting) if acting else [], [each.actor.id for each in shares]
    for share in shares:
        if speaking.count(table.require_control(share.actor).id) > 1:
            raise Refusal(f"That has {share.actor.name} attacking twice. Give each attacker one target.")
        if group and share.actor not in group:
            raise Refusal(f"{share.actor.name} is not among {acting}. Leave “as” empty, or add it there.")
    idle = [each for each in group if each.id not in speaking]
    table.play.report.set_apart(each.id for each in idle if each.has(HIDDEN))
    if unaimed := [each.name for each in idle if not (each.has(HIDDEN) or table.play.out_of_fight(each.id))]:
        table.play.section.footnotes.append(f"No target was given for {listed(unaimed)}")
    table.play.report.named += speaking
    return list(shares)


def without_the_unnamed_hidden(table: Table, actors: list[AnyCharacter], acting: str | None) -> list[AnyCharacter]:
    """An attack reveals its maker, so a Hidden member of a group holds its fire unless it is named."""
    if not acting or len({each.has(HIDDEN) for each in actors}) < 2:
        return actors
    named, play = names.named_singly(acting, table.characters), table.play
    if holding := [each for each in actors if each.has(HIDDEN) and each.id not in named]:
        play.report.set_apart(each.id for each in holding)
        stays = f"{listed(each.name for each in holding)} {'stay' if holding[1:] else 'stays'} Hidden"
        step = Step(
            label=stays, working="One that is Hidden attacks only if it is named", command=f"as:{holding[0].name}"
        )
        play.say(*play.report.confide([step], audience_of(holding)))
    return [each for each in actors if each not in holding]


def _can_attack_them_all(table: Table, typed: str, actor: AnyCharacter) -> bool:
    """Whether it is one attack on several targets, as suppressive fire is."""
    trial = table.play.trial()
    try:
        verb, declaration = table.read(typed, actor, trial, as_attack)
        trial.section.forced = True
        verb.plan(trial, actor, declaration)
    except Refusal:
        return False
    return True


def carry_out(table: Table, typed: str, shares: Sequence[Share], grammar: Grammar = as_attack) -> None:
    parts = [Part(each.actor.id, *table.read(each.description, each.actor, table.play, grammar)) for each in shares]
    if any(part.declaration.force for part in parts):
        table.require_gm("force an action")
    table.play.section.typed = typed
    act_together(table.play, parts)
    note_presence(table.play, shares[0].actor.id)

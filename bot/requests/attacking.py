"""Who makes an attack or action that a member has typed, and what each of them does."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle

from bot.parsing import names
from bot.parsing.sentences import split_fire
from bot.parsing.sentences.deeds import Grammar, as_attack
from bot.parsing.sentences.split_fire import Share
from bot.refereeing.table import Table
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed, listed_with_verb
from rules.core.engine.effects import audience_of
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Step
from rules.core.turn_taking.acting import note_presence
from rules.core.turn_taking.groups import Part, act_together


def shares_of_an_attack(table: Table, typed: str, acting: str | None) -> list[Share]:
    """Each attacker with its own description, which differ where a group splits its fire."""
    if not acting and (clauses := split_fire.by_clauses(typed, (), table.characters)):
        return _as_the_clauses_say(table, clauses, ())
    return shares_among(table, typed, without_the_unnamed_hidden(table, _named_or_usual(table, typed, acting), acting))


def _named_or_usual(table: Table, typed: str, acting: str | None) -> list[AnyCharacter]:
    """In a group's command, a name that opens a clause is one of its members, and not the only attacker."""
    group = table.actors(acting) if acting else []
    return group if group[1:] else table.actors(acting, typed)


def shares_among(table: Table, typed: str, actors: Sequence[AnyCharacter]) -> list[Share]:
    """Targets are shared out first among those who can attack now."""
    if actors[1:]:
        play = table.play
        ready = {each.id for each in actors if _can_act_now(play, each)}
        able_first = sorted(actors, key=lambda each: each.id not in ready)
        able = [each for each in actors if each.id in ready] or actors
        if clauses := split_fire.by_clauses(typed, able, table.characters):
            return _as_the_clauses_say(table, clauses, actors)
        split = split_fire.by_targets(typed, able_first, play.still_fighting)
        if split and (split_fire.asks_for_it(typed) or not _can_attack_them_all(table, typed, able[0])):
            if left_over := split[len(able) :]:
                play.section.footnotes.append(f"Nobody was left for {listed(f'“{each}”' for each in left_over)}")
            return [Share(*pair) for pair in zip(able_first, cycle(split))]
        table.require_among(actors, typed)
    return [Share(actor, typed) for actor in actors]


def _can_act_now(play: AnyPlay, character: AnyCharacter) -> bool:
    return play.is_able(character.id) and character.id not in play.fight.done


def _as_the_clauses_say(table: Table, shares: Sequence[Share], group: Sequence[AnyCharacter]) -> list[Share]:
    speaking, members = Counter(each.actor.id for each in shares), {each.id for each in group}
    for share in shares:
        if speaking[table.require_control(share.actor).id] > 1:
            raise Refusal(f"That has {share.actor.name} attacking twice. Give each attacker one target.")
        if group and share.actor.id not in members and not share.actor.has(HIDDEN):
            raise Refusal(f"{share.actor.name} is not one of those who attack. Leave “as” empty, or add it there.")
    idle = [each for each in group if each.id not in speaking]
    table.play.report.set_apart(each.id for each in idle if each.has(HIDDEN))
    if unaimed := [each.name for each in idle if not (each.has(HIDDEN) or table.play.out_of_fight(each.id))]:
        table.play.section.footnotes.append(f"No target was given for {listed(unaimed)}")
    table.play.report.named += speaking
    return list(shares)


def able_to_show_themselves(table: Table, actors: list[AnyCharacter], acting: str) -> list[AnyCharacter]:
    """An attack reveals its maker, so a Hidden member of a group holds its fire unless it is named."""
    if len({each.has(HIDDEN) for each in actors}) < 2:
        return actors
    named = names.named_singly(acting, table.characters)
    return [each for each in actors if not each.has(HIDDEN) or each.id in named]


def without_the_unnamed_hidden(table: Table, actors: list[AnyCharacter], acting: str | None) -> list[AnyCharacter]:
    attacking, play = able_to_show_themselves(table, actors, acting) if acting else actors, table.play
    if len(attacking) < len(actors):
        holding = [each for each in actors if each not in attacking]
        play.report.set_apart(each.id for each in holding)
        stays = f"{listed_with_verb((each.name for each in holding), 'stays', 'stay')} Hidden"
        step = Step(
            label=stays, working="One that is Hidden attacks only if it is named", command=f"as:{holding[0].name}"
        )
        play.say(*play.report.confide([step], audience_of(holding)))
    return attacking


def _can_attack_them_all(table: Table, typed: str, actor: AnyCharacter) -> bool:
    """Whether it is one attack on several targets, as suppressive fire is."""
    trial = table.play.trial()
    try:
        verb, declaration = table.read(typed, actor, trial, as_attack)
        trial.section.forced = not getattr(declaration, "further", ())  # Several attacks must be allowed as they are.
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


def keep_secret(table: Table, secret: bool, actors: Sequence[AnyCharacter], deed: str) -> None:
    """The channel is told that a player has a secret, which gives the GM a Details button to see it by."""
    table.play.section.secret = secret
    if secret and not table.me.is_gm and all(actor.id in table.play.in_sight for actor in actors):
        table.play.report.public_notice = f"A secret {deed}, for the GM’s eyes"

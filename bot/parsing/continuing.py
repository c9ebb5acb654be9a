"""Which phrases can come next in a deed that is being typed, the likeliest first."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from bot.parsing.completion import completions
from bot.parsing.sentences.deeds import DeedReader, Grammar, as_attack
from bot.parsing.sentences.pieces import phrases_of
from bot.parsing.sentences.scene import Scene
from rules.core.base.refusal import Question, Refusal, Unclear, Unmeasured
from rules.core.combat.attacks import foes_of
from rules.core.commands.odds import planned
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import AnySystem, AnyVerb
from rules.core.model.characters import AnyCharacter
from rules.core.model.declarations import Attack, Declaration
from rules.core.model.fight import Fight

_MOST_TRIED = 6
"""Phrases that are put to the rules. A phone shows no more."""


@cache
def _fields_by_example(verbs: tuple[AnyVerb, ...]) -> Mapping[str, Collection[str]]:
    """What each phrase says, as the fields of a declaration."""
    phrases = (phrase for verb in verbs for phrase in phrases_of(verb) if phrase.example)
    return {each.example: {*each.sets, *re.findall(r"\{(\w+)", each.pattern)} for each in phrases}


@cache
def _facts_of(system: AnySystem, phrase: str) -> Mapping[str, object]:
    """What a phrase adds to an attack. It is read once, so that a keystroke reads only what was typed."""
    try:
        _, attack = as_attack(f"attack, {phrase}", Scene(system, ()))
    except Refusal:
        return {}
    return {name: getattr(attack, name) for name in attack.model_fields_set}


class _SoFar(NamedTuple):
    declared: Declaration
    settled: set[str]
    """The fields that a further phrase should leave alone."""
    among: AnyPlay
    """A trial with only those whom it concerns, which is quicker."""
    objection: Refusal | None


class Continuations:
    def __init__(self, play: AnyPlay, actor: AnyCharacter, verbs: Sequence[AnyVerb], grammar: Grammar) -> None:
        self._play, self._actor, self._grammar = play, actor, grammar
        self._fields = dict(_fields_by_example(tuple(verbs)))
        self._targets = self._likeliest_targets()
        self._examples, self._tried = set(self._fields), 0
        self._so_far = cache(self._read_so_far)

    def of(self, typed: str, first: Sequence[str]) -> list[str]:
        """`first` are phrases that are likelier than the rest."""
        sheet, targets = self._actor.sheet, list(self._targets)
        is_a_spell = re.match(r"(?i)\s*(?:cast|maintain|cancel)\b", typed)
        weapons = list(sheet.spell_names) if is_a_spell else [each.name for each in sheet.weapons]
        if not typed:
            return completions("", [*first[:1], *targets[:3], *weapons, *targets])
        wants_a_weapon = is_a_spell or re.search(r"(?i)\b(?:with|using|my) \S*$", typed)
        phrases = [*(weapons if wants_a_weapon else ()), *targets, *weapons, *first, *self._fields]
        self._examples.update(first)
        self._fields |= dict.fromkeys(targets, ("target",)) | dict.fromkeys(weapons, ("weapon",))
        return completions(typed, list(dict.fromkeys(phrases)), self._can_follow)

    def _likeliest_targets(self) -> dict[str, int]:
        """The last target, then foes by how near they are, and then anyone else."""
        foes, last = foes_of(self._play, self._actor), self._actor.condition.last_attack
        if here := self._actor.square:
            foes.sort(key=lambda each: each.square.steps_to(here) if each.square else float("inf"))
        likely = [*(each for each in foes if last and each.id == last.target), *foes, *self._play.visible.values()]
        return {each.name: each.id for each in likely if each.id != self._actor.id}

    def _can_follow(self, said: str, phrase: str) -> bool:
        """Not if it says again what has been said, or gives the rules something new to refuse."""
        if phrase in ("force", "again"):
            return self._play.asker.is_gm if phrase == "force" else not said.strip()
        if (so_far := self._so_far(said)) is None:  # Nothing yet, or prose, which is proposed once it is sent.
            return True
        if (fields := self._fields.get(phrase)) and so_far.settled.issuperset(fields):
            return False
        if phrase not in self._examples or not isinstance(so_far.declared, Attack):
            return True
        if self._tried == _MOST_TRIED:
            return False
        self._tried += 1
        before = so_far.objection
        after = self._objection(so_far.among, so_far.declared.model_copy(update=_facts_of(self._play.system, phrase)))
        if after is None or isinstance(after, Unmeasured) or (before and after.reason == before.reason):
            return True
        # More words may answer a question. But one that a phrase raises by itself means that it does not fit.
        return isinstance(after, Question) and isinstance(before, Unclear)

    def _read_so_far(self, said: str) -> _SoFar | None:
        play = self._play
        if not said.strip(" ,;"):
            return None
        try:
            _, declared = DeedReader()(said, self._actor, play, self._grammar)
        except Refusal:
            return None
        concerned = sorted({self._actor.id, *declared.named, *islice(self._targets.values(), 2)})
        among = play.trial(
            play.before.replace(characters=[play[each] for each in concerned], prompts=(), fight=Fight())
        )
        is_a_list = re.search(r"(?i)\b(?:and|with|then|of|from)\s*$", said)
        objection = self._objection(among, declared) if isinstance(declared, Attack) else None
        return _SoFar(declared, set() if is_a_list else declared.model_fields_set, among, objection)

    def _objection(self, among: AnyPlay, attack: Declaration) -> Refusal | None:
        try:
            planned(among, self._actor.id, attack)
        except Refusal as refusal:
            return refusal
        return None

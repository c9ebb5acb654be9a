"""Who acts, where a description says."""

import re
from collections.abc import Sequence

from bot.parsing.name_index import Names, looks_plural
from bot.parsing.sentences import everyday
from bot.parsing.sentences.verb_forms import forms_of
from bot.parsing.tokens import tokenise, word_at
from rules.core.base import limits
from rules.core.base.text import fold, without_quotations
from rules.core.model.characters import AnyCharacter

_OPENS_A_CLAUSE = frozenset(("", ".", ",", ";", "!", "?", "so", "then", "and"))
_DEEDS = "aim reload move wait recover kneel stand double punch kick stab slash thrust lunge toss suppress treat"
_THIRD_PERSON = frozenset(form for form in forms_of(f"{everyday.VERBS} {_DEEDS}") if form.endswith("s"))


def opening_actors(text: str, characters: Sequence[AnyCharacter]) -> list[AnyCharacter]:
    """A guess, for prose: whoever it opens with, if a word follows. `Both squads opened up` has two."""
    tokens, by_name = tokenise(without_quotations(text)), {each.name: each for each in characters}
    start = next((at for at, token in enumerate(tokens) if token.text not in ("the", "both", "all")), 0)
    for match in Names(list(by_name)).at(tokens, start)[:1]:
        is_plural = looks_plural(tokens[match.end - 1].text)
        if match.end < len(tokens) and tokens[match.end].is_word and (is_plural or not match.names[1:]):
            return [by_name[name] for name in match.names]
    return []


def named_actor(text: str, characters: Sequence[AnyCharacter]) -> AnyCharacter | None:
    """The Ann of `Ann fires at the thug`: the one character that opens a clause by doing something."""
    limits.DESCRIPTION.check(len(text))
    if _THIRD_PERSON.isdisjoint(re.findall(r"[^\W\d_]+", fold(text))):
        return None
    tokens, by_name = tokenise(without_quotations(text, leaving=".")), {each.name: each for each in characters}
    if any(token.text in ("i", "im", "ill", "my") for token in tokens):
        return None
    index = Names(list(by_name))
    doers = {
        match.names
        for at in range(len(tokens))
        if word_at(tokens, at - 1 - (word_at(tokens, at - 1) == "the")) in _OPENS_A_CLAUSE
        for match in index.at(tokens, at)
        if word_at(tokens, match.end) in _THIRD_PERSON
    }
    return by_name[doers.pop()[0]] if [len(doer) for doer in doers] == [1] else None

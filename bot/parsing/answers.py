"""Reading `/answer`: a choice by its label or another word for it, and any modifiers after it."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.parsing import names
from bot.parsing.rolls import with_modifiers
from rules.core.base.refusal import Refusal
from rules.core.base.values import Value
from rules.core.model.prompts import Choice, Prompt
from rules.core.model.report import Modifier

_COURTESIES = re.compile(r"^\s*(?:i(?:['’]ll| will| try to)?|try to)\s+|[\s.!]+$", re.IGNORECASE)


def read(typed: str, choices: Sequence[Choice]) -> tuple[Choice, tuple[Modifier, ...]]:
    spellings = {spelling: each for each in choices for spelling in (each.label, str(each), *each.aliases)}
    said = _COURTESIES.sub("", typed).replace("&", "and")
    words, modifiers = (said, ()) if said in spellings else with_modifiers(said) or (said, ())
    found = {spellings[spelling] for spelling in names.matching(words, list(spellings))}
    if len(found) != 1:
        raise Refusal(f"“{typed}” is not one of the answers.", *(f"/answer choice:{each.label}" for each in choices))
    return found.pop(), modifiers


def without_all(typed: str) -> str:
    """`dodge all` is `dodge`, for every question that offers it."""
    return re.sub(r"\s+all\s*$", "", typed, flags=re.IGNORECASE)


def oldest_that_takes(
    typed: str, prompts: Sequence[Prompt[Value]]
) -> tuple[Prompt[Value], Choice, tuple[Modifier, ...]]:
    for prompt in prompts:
        with suppress(Refusal):
            return prompt, *read(typed, prompt.ask.choices)
    return prompts[0], *read(typed, prompts[0].ask.choices)

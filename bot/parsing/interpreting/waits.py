"""Finding the condition and the response of a Wait that is told in prose."""

import re
from collections.abc import Iterator

from bot.parsing.interpreting.guesses import Guess, Guesser
from bot.parsing.interpreting.terms import Belief
from bot.parsing.sentences.scene import Scene
from bot.parsing.tokens import tokenise
from rules.core.engine.system import AnyVerb

_CONDITION = re.compile(
    r'(?i)"[^"]*"|\b(?:if|when(?:ever)?|as soon as|the (?:moment|instant|second(?= the))|should(?= the| any| [A-Z])'
    r"|until|till|once(?= the| he| she| it)|wait(?:s|ing)? for|trigger(?=:)|wait(?=:)|anyone|whoever"
    r"|the first(?= \w+ (?:who|that|to)))\b:?(?P<condition>[^,.;:!()]+)"
)


def guesses(text: str, verb: AnyVerb, scene: Scene, most_doubt: int) -> Iterator[Guess]:
    """Only for a condition that the bot can notice by itself."""
    for found in (each for each in _CONDITION.finditer(text) if each["condition"]):
        signs = Guesser(found["condition"], verb, scene).terms
        trigger = next((each for each in signs if each.is_a_sign), None)
        if trigger is None:
            continue
        end = found.start("condition") + tokenise(found["condition"])[trigger.end - 1].end
        before, after = text[: found.start()], text[end:]
        response = Guesser(f"{before}, {after}", scene.system.attack, scene)
        named = [each for each in (*signs, *response.terms) if each.is_a_character and each.belief > Belief.UNLIKELY]
        who = named[0].words.removeprefix("at ") if named else "anyone"
        for guess in response.guesses(most_doubt):
            deed = f"wait: if {who} {trigger.words}, {guess.deed or 'attack'}"
            yield guess._replace(
                deed=deed, terms=[*guess.terms, *(each._replace(belief=Belief.PLAIN) for each in signs)]
            )
        return

"""Mending a description before anything is guessed from it: a forum's markup, and slips of the thumb."""

import re

from bot.parsing.sentences import descriptions, misspelling
from bot.parsing.sentences.pieces import Kind, patterns_of
from bot.parsing.sentences.scene import Scene
from bot.parsing.tokens import may_begin_number
from rules.core.base.text import name_key, plain

_MARKUP = re.compile(r"(?i)\[/?(?:[biu]|ooc|colou?r[^]]*)\]|^/me\b|\booc\b:?")
_LONG_WORD = 6


def without_markup(text: str) -> str:
    return " ".join(re.sub(r"[][]", ",", _MARKUP.sub(" ", plain(text))).split()).strip(" ,")


def corrected(text: str, scene: Scene, *, boldly: bool = False) -> str:
    """With each unknown word mended that is one slip from a name or a phrase.

    It may be good English, as `swell` is beside `shell`. So unless `boldly`, it is mended only into a name, by putting
    its own letters in order, or by a letter more or less in a long word.
    """
    assert scene.actor
    sheet, system = scene.actor.sheet, scene.system
    names = [*(each.name for each in scene.characters if each is not scene.actor), *sheet.items, *sheet.spell_names]
    of_names = {word for name in names for word in name_key(name)}
    patterns = [patterns_of(verb) for verb in (system.attack, *system.actions)]
    spellings = misspelling.spellings(patterns, names)
    sentence = descriptions.in_pieces(text, system.attack, scene)
    for piece in reversed(sentence.pieces):
        token = sentence.tokens[piece.start]
        word = token.text
        is_known = may_begin_number(token) or any(each.knows(word) for each in patterns)
        if piece.kind is not Kind.UNKNOWN or not token.is_word or is_known:
            continue
        for meant in misspelling.near(word, spellings):
            is_a_slip = sorted(meant) == sorted(word) or len(meant) != len(word) >= _LONG_WORD
            if boldly or meant in of_names or is_a_slip:
                text = text[: token.start] + meant + text[token.end :]
                break
    return text

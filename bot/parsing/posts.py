"""Finding the mechanics in a post, which forum players put in square brackets."""

import re
from typing import NamedTuple

from bot.parsing.sentences import descriptions, everyday, plain_senses
from bot.parsing.sentences.pieces import Kind, Sentence
from bot.parsing.sentences.scene import Scene
from rules.core.base import limits

READ_AS = "→"
"""In a bracket, what comes before this is the writer's words, and what follows is the reading that they confirmed."""
_NOT_SAID = re.compile(r"(?im)\[ooc\][\s\S]*?\[/ooc\]|\[quote\b[\s\S]*?\[/quote\]|~~.+?~~|^>.*")
_NOT_MECHANICS = re.compile(
    r"(?is)\W*(?:ooc|edit)\b.*|/?(?:[biu]|colou?r|quote|spoiler|size|url|img)(?:=.*)?|sic|[\W\d]{0,3}"
    r"|(?:hp|fp|round|turn)\W*\d[\d\W]*(?:[hf]p[\d\W]*)?"
)
_COMMAND = re.compile(
    r"(?i)(?:/(attack|act|roll|answer)\s+(?:description:|expression:|choice:)?|(roll)(?:ing(?= vs| \d))?\b:?)\s*"
)
_MODIFIER = re.compile(r"[-+−–]\d")
_LABELLED = re.compile(r"[^\W\d]+(?: [^\W\d]+)?: ")


class Bracket(NamedTuple):
    start: int
    end: int
    """With its brackets."""
    text: str
    command: str
    """The one that it says it is for, if it does."""

    def own_words(self, post: str) -> str:
        """Without any reading that has been added to them."""
        return post[self.start + 1 : self.end - 1].partition(READ_AS)[0].strip()

    def read_as(self, post: str, deed: str) -> str:
        typed = re.sub(r"\]\s*\[", ", ", self.own_words(post))
        return self.replaced(post, f"[{typed} {READ_AS} {deed}]")

    def as_story(self, post: str) -> str:
        return self.replaced(post, f"[{self.own_words(post)}]".replace("[", "(").replace("]", ")"))

    def replaced(self, post: str, words: str) -> str:
        return post[: self.start] + words + post[self.end :]


def in_character(post: str) -> str:
    """With blanks for what is quoted, struck out or out of character."""
    return _NOT_SAID.sub(lambda found: " " * len(found[0]), post)


def brackets_in(post: str) -> list[Bracket]:
    """The outermost ones, but for remarks, a forum's own tags, and links. `[swing] [+4 all-out]` is one."""
    limits.POST.check(len(post))
    text, found = in_character(post), list[Bracket]()
    for start, end in _outermost(text):
        bracket = _read(text, start, end)
        follows = found and not text[found[-1].end : start].strip() and not bracket.command
        is_a_modifier = follows and _MODIFIER.match(bracket.text)
        if text.startswith("(http", end) or (_NOT_MECHANICS.fullmatch(bracket.text) and not is_a_modifier):
            continue
        if is_a_modifier or (follows and _LABELLED.match(bracket.text)):
            found[-1] = found[-1]._replace(end=end, text=f"{found[-1].text}, {bracket.text}")
        else:
            found.append(bracket)
        limits.BRACKETS.check(len(found))
    return found


def _outermost(text: str) -> list[tuple[int, int]]:
    """One that is never closed does not swallow those after it."""
    found: list[tuple[int, int]] = []
    opened = []
    for mark in re.finditer(r"[][]", text):
        if mark[0] == "[":
            opened.append(mark.start())
        elif opened:
            start = opened.pop()
            while found and found[-1][0] > start:
                found.pop()
            found.append((start, mark.end()))
    return found


def _read(post: str, start: int, end: int) -> Bracket:
    inner = " ".join(post[start + 1 : end - 1].rpartition(READ_AS)[2].split())
    if re.fullmatch(r"\[[^][]*\]", inner):
        inner = inner[1:-1]
    named = _COMMAND.match(inner)
    return Bracket(
        start, end, inner[named.end() :] if named else inner, (named[1] or named[2]).lower() if named else ""
    )


def is_mere_talk(text: str, scene: Scene) -> bool:
    """`laughs`, `ok, sorry`, or a name alone, which says who is speaking."""
    sentence = _in_pieces(text, scene)
    characters = {each.name for each in scene.characters}
    if len(sentence.pieces) == 1 and characters & set(sentence.pieces[0].names):
        return True
    is_filler = all(each.kind not in (Kind.NAME, Kind.UNKNOWN) for each in sentence.pieces)
    return is_filler and plain_senses.is_no_attack(sentence)


def opens_with_an_attack(text: str, scene: Scene) -> bool:
    """With a weapon or a way to attack, or with whoever is attacked."""
    actor = (scene.actor.name,) if scene.actor else None
    said = [each for each in _in_pieces(text, scene).pieces if each.names != actor][:1]
    return any(each.says_something or each.exact or each.is_a(everyday.A_KIND_OF_WEAPON) for each in said)


def _in_pieces(text: str, scene: Scene) -> Sentence:
    return descriptions.in_pieces(text, scene.system.attack, scene)

"""Reading how a character is to fight by itself: `auto, cautious, target the orc, flee below half HP`."""

import re

from bot.parsing import names
from bot.parsing.sentences.scene import Scene
from rules.core.base.refusal import Refusal
from rules.core.base.text import fold, name_key
from rules.core.model.standing_orders import Auto, Temper

EXAMPLES = ("auto", "auto, cautious", "auto, reckless", "auto, hold this position", "auto, flee below half HP")
_AUTO = re.compile(
    r"(?i)\s*(?:(?:go |put (?:me|him|her|it|them) )?on |go |play |fight )?"
    r"(?:auto(?:matic|matically|pilot|-pilot|play)?(?: on)?|by (?:my|your|it|him|her)self|by themselves|for me)\b"
)
_SHARES = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4, "two thirds": 2 / 3, "three quarters": 3 / 4}
_FLEE = r"(?:flees?|runs?(?: away)?|retreats?|withdraws?|escapes?)"
_FLIGHT = re.compile(
    rf"\b{_FLEE} (?:(?:if|when|once) )?(?:(?:i'm|i am|i drop|i fall|it is|they are|hp is|hp drops|hp) )?"
    r"(?:(?:below|under|at|down to|less than|<) ?(?:an? |one )?"
    rf"(?P<amount>{'|'.join(_SHARES)}|\d{{1,3}} ?/ ?[1-9]\d?|\d{{1,3}} ?%|\d{{1,6}})"
    r"(?: of)?(?: (?:my|its|their|his|her))? ?(?:hp|hit points|health|strength|models)?"
    r"|(?P<badly>badly )?(?:hurt|wounded|injured))(?!\w)"
)
_RANGE = re.compile(r"\b(?:(?:at|from|range) )?(\d{1,6}(?:\.\d)?) ?(yd|yds|yards?|inch(?:es)?|in|cm)\b(?: away| off)?")
_TARGETING = (
    r"(?:target(?:ing)?|focus(?: fire)?(?: on)?|concentrate on|go (?:for|after)|attack|kill|shoot(?: at)?|at|on)"
)
_AT_A_TARGET = re.compile(rf"^{_TARGETING}\b:? ?")
_PHRASES: dict[str, tuple[str, object]] = {
    r"(?:never|don't|do not|no) (?:flee(?:ing)?|run(?:ning)?(?: away)?)|(?:fight )?to the death": ("flees_below", None),
    r"hold(?: (?:this|the|your|my|their|its))? (?:position|ground|line)|stay (?:put|here|there)"
    r"|stand (?:your |my |their )?ground|(?:don't|do not|never) move": ("holds_position", True),
    r"(?:may|can|free to) move|move freely|advance": ("holds_position", False),
    r"(?:any|no) target|target any(?:one|body)?": ("target", None),
    r"cautious(?:ly)?|careful(?:ly)?|defensive(?:ly)?|(?:play it )?safe": ("temper", Temper.CAUTIOUS),
    r"reckless(?:ly)?|aggressive(?:ly)?|berserk": ("temper", Temper.RECKLESS),
    r"steady|normal(?:ly)?": ("temper", Temper.STEADY),
}
"""Each with the field of `Auto` that it sets, and the value."""


def after_auto(typed: str) -> str | None:
    """What follows the word, or None if the text does not open with it."""
    found = _AUTO.match(typed)
    return typed[found.end() :].strip(" ,;:.") if found else None


def steers(typed: str) -> bool:
    """Whether it has words that only auto has a use for. A name or a range could as well be an attack's."""
    said = fold(typed)
    return any(re.search(rf"\b(?:{each})\b", said) for each in (*_PHRASES, _FLIGHT.pattern, "target|focus"))


def is_a_range(typed: str) -> bool:
    return _RANGE.fullmatch(fold(typed)) is not None


def read(typed: str, auto: Auto, scene: Scene) -> tuple[Auto, str]:
    """`auto` with whatever the text changes, and the rest of the text."""
    said = fold(typed)
    for name in (each.name for each in sorted(scene.characters, key=lambda each: -len(each.name))):
        # First, so that no word of a name such as Berserk Orc is taken for steering.
        if fold(name) in said and (
            named := re.search(rf"\b{_TARGETING}:? (?:the )?{re.escape(fold(name))}(?: first)?(?!\w)", said)
        ):
            auto, said = auto.replace(target=_target(f"target {name}", scene)), said.replace(named[0], ",")
    if flight := _FLIGHT.search(said):
        auto, said = auto.replace(flees_below=_share(flight, scene)), said.replace(flight[0], ",")
    auto, said = _with_its_phrases(auto, said)
    if far := _RANGE.search(said):
        auto, said = auto.replace(range=_range(far, scene)), said.replace(far[0], ",")
    rest = []
    for piece in (
        re.sub(r"^(?:and|but|then)\b|\b(?:and|but)$", "", each.strip(" .!")) for each in re.split("[,;]", said)
    ):
        if target := _target(piece.strip(), scene):
            auto = auto.replace(target=target)
        elif re.match(rf"{_FLEE}\b(?! or)", piece.strip()) and piece.strip() != "retreat":
            raise Refusal("Say when it is to flee.", "auto, flee below half HP", "auto, flee if hurt")
        elif piece.strip():
            rest.append(piece.strip())
    return auto, ", ".join(rest)


def _with_its_phrases(auto: Auto, said: str) -> tuple[Auto, str]:
    settled: dict[str, str] = {}
    for pattern, (field, value) in _PHRASES.items():
        phrase = re.compile(rf"\b(?:(?:be|fight|play) )?(?:{pattern})\b")
        if found := phrase.search(said):
            if settled.setdefault(field, found[0]) != found[0]:
                raise Refusal(f"“{settled[field]}” and “{found[0]}” disagree. Keep one.")
            auto, said = auto.replace(**{field: value}), phrase.sub(",", said)
    return auto, said


def _share(flight: re.Match[str], scene: Scene) -> float:
    assert scene.actor
    amount = flight["amount"]
    if not amount:
        return 1 / 2 if flight["badly"] else 1
    if amount in _SHARES:
        return _SHARES[amount]
    whole = next((each.most for each in scene.system.reserves(scene.actor).values()), 0)
    part, _, of = amount.replace("%", "/100").partition("/")
    if not 0 < int(part) <= int(of or whole):
        raise Refusal(f"{scene.actor.name} cannot flee below {amount}. Give a share.", "auto, flee below half HP")
    return int(part) / int(of or whole)


def _range(far: re.Match[str], scene: Scene) -> float:
    unit = scene.system.ground.unit
    if far[2][0] != unit[0]:
        raise Refusal(f"This game measures in {unit}.", f"auto, {far[1]} {unit}")
    return float(far[1])


def _target(piece: str, scene: Scene) -> int | None:
    assert scene.actor
    name, is_marked = _AT_A_TARGET.subn("", piece)
    name = re.sub(r"^the | first$", "", name)
    is_an_answer = any(name_key(name)[:1] == name_key(each.label)[:1] for each in scene.system.orderable)
    if (is_an_answer and not is_marked) or not (
        name and (is_marked or names.matching(name, [each.name for each in scene.characters]))
    ):
        return None
    target = names.character(name, scene.characters)
    if target.team == scene.actor.team:
        raise Refusal(f"{target.name} is on {scene.actor.name}’s own side, and auto attacks only foes.")
    return target.id

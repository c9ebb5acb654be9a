"""Light and darkness."""

from dataclasses import replace

from rules.core.base.text import listed
from rules.core.language.vocabulary import Phrase
from rules.gurps.basics.light import SOURCES

_ALSO_CALLED = {
    "torch": "torches|torchlight",
    "candle": "candles|candlelight",
    "lighter": "cigarette lighter",
    "kerosene lantern": "lantern|[kerosene|oil] lamp",
    "bull's-eye lantern": "(bull's eye|bulls eye|bullseye) [lantern]",
    "mini-flashlight": "[mini] (flashlight|flash light)",
    "headlamp": "head (lamp|light|torch)|headlight|headtorch",
    "micro-light": "microlight|(key chain|keychain) light",
}
_NAMES = {name: f"({name}|{_ALSO_CALLED[name]})" for name in SOURCES}
_OTHERS = "light|darkness|campfire|bonfire|moonlight|starlight|streetlight|flare|glowstick|spell"
_BY_NUMBER = f"({_OTHERS}) [of|at] {{penalty}}|{{penalty}} light|({_OTHERS}) [of|with] range {{reach?}}|{{reach}} light"
_BESIDE = "(at|beside|by|on|next to) (target|him|her|them)"


def sources(how_far: str) -> tuple[Phrase, ...]:
    """A phrase for each named light, and one for any other by its penalty or range. Each ends with `how_far`."""
    named = [
        Phrase(
            f"{_NAMES[name]} {how_far}",
            {"name": name, "penalty": penalty},
            topic="light",
            adds_to="lights",
        )
        for name, penalty in SOURCES.items()
    ]
    return *named, Phrase(f"({_BY_NUMBER}) {how_far}", adds_to="lights")


DARK = Phrase(
    "(total|complete|pitch|utter) (darkness|dark|black)|no light",
    {"dark": True},
    "total darkness",
    "−10",
    topic="light",
)
BRIGHT = Phrase("daylight|(full|good|bright|normal) light|well lit", {"dark": False}, "daylight")


def _other_ways_to_place(name: str) -> tuple[Phrase, ...]:
    words, lit = _NAMES[name], {"name": name, "penalty": SOURCES[name]}
    held = f"(he's|she's|he is|target) (holding|carrying) {words}"
    meaning = "One that you carry" if name == "torch" else ""
    return (
        Phrase(f"{{yards}} [away] from {words}", lit, adds_to="lights"),
        Phrase(f"{words} {_BESIDE}|{held}", lit | {"yards": 0}, adds_to="lights"),
        Phrase(
            f"(my|holding|carrying|wearing) {words}", lit | {"carried": True}, f"my {name}", meaning, adds_to="lights"
        ),
        Phrase(words, lit, topic="light", adds_to="lights"),
    )


_placed = sources("[is|at] {yards} [away] (from|behind|of) (target|him|her|them|it)")
LIGHTS = (
    replace(
        _placed[0],
        example="torch 6 yd from target",
        meaning=f"Or {listed(list(SOURCES)[1:], 'or')}; or light -4; or light of range 30. The best counts",
    ),
    *_placed[1:],
    *(phrase for name in SOURCES for phrase in _other_ways_to_place(name)),
    Phrase(
        "{from_light} [away] from light",
        example="6 yd from the light",
        meaning="How far the target is from the scene's light",
    ),
    Phrase("light", topic="light"),
    DARK,
    BRIGHT,
)

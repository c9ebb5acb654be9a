"""Reading `/orders`: `dodge and drop`, `at deadline: shoot Thug`, `next: reload`, `auto`, `clear`."""

import re
from collections.abc import Mapping, Sequence

from bot.parsing import answers, steering
from bot.parsing.sentences.scene import Scene
from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import name_key
from rules.core.engine.system import Reaction
from rules.core.model.standing_orders import ASK_ME, Auto, StandingOrders

EXAMPLES = (
    *steering.EXAMPLES,
    *("at deadline: auto", "at deadline: ", "next: ", "show", "clear", "clear auto", "clear next", "clear deadline"),
)
_ACTIONS = ("deadline", "next")
_DEFENCE = ("defence", "defense")
_LABEL = re.compile(r"(?:\b(?:at|on) (?:the |a )?)?\b(deadline|next|defen[cs]e)(?: turn)?\s*:", re.IGNORECASE)
_WITHOUT_A_COLON = re.compile(
    r"^\s*(?:(next)(?: turn)?|(?:at|on|if i miss) (?:the |a |my )?(deadline)),?\s+(?![\s:]|turn\s*:)", re.IGNORECASE
)
_DEADLINE_LAST = re.compile(r"(?i)^\s*(auto),? (?:at|on|if i miss) (?:the |a |my )?deadlines?\b(?!\s*:)")


def is_a_question(typed: str) -> bool:
    return name_key(typed) in (("show",), ("list",), ())


def read(typed: str, old: StandingOrders, scene: Scene) -> StandingOrders:
    """The old orders, with each part that the typed text gives replaced or cleared."""
    limits.DESCRIPTION.check(len(typed))
    system = scene.system
    reactions = {each.name.lower(): each for each in system.reactions}
    # Whatever a system calls its first reaction, `defence` means that one.
    reactions |= dict.fromkeys(_DEFENCE, system.reactions[0]) if system.reactions else {}
    match name_key(typed):
        case ("clear" | "none" | "cancel",) | ("clear", "all"):
            return StandingOrders()
        case ("clear" | "cancel" | "stop" | "no" | "end" | "off", "auto") | ("auto", "off") | ("manual",):
            return old.replace(auto=None)
        case ("clear" | "cancel", *words) if words and words[-1] in (*_ACTIONS, *reactions, *_DEFENCE, "auto"):
            return _cleared(old, words, reactions, scene)
    typed = _WITHOUT_A_COLON.sub(lambda found: f"{found[1] or found[2]}: ", _DEADLINE_LAST.sub(r"deadline: \1", typed))
    unlabelled, said = _by_label(typed)
    orders, unlabelled = _with_auto(old, unlabelled, scene)
    for label in filter(_ACTIONS.__contains__, said):
        orders = _with_action(orders, label, said[label], scene)
    defence = said.get("defence")
    if unlabelled and defence is not None:
        raise _twice("defence")
    if defence == "":
        return _without(orders, reactions.get("defence"))
    if defence or unlabelled:
        meant = system.reactions[:1] if defence else system.reactions
        return orders.replace(answers=old.answers | _standing_answers(defence or unlabelled, meant))
    return orders


def _by_label(typed: str) -> tuple[str, dict[str, str]]:
    """The words before any label, and those after each of `deadline:`, `next:` and `defence:`."""
    unlabelled, *labelled = (piece.strip(" ,;.") for piece in _LABEL.split(typed))
    said: dict[str, str] = {}
    for spelling, words in zip(labelled[::2], labelled[1::2], strict=True):
        label = spelling.lower().replace("defense", "defence")
        if label in said:
            raise _twice(label)
        said[label] = words
    return unlabelled, said


def _twice(label: str) -> Refusal:
    return Refusal(f"That gives two orders for “{label}”. Keep one.")


def _cleared(
    orders: StandingOrders, words: Sequence[str], reactions: Mapping[str, Reaction], scene: Scene
) -> StandingOrders:
    for word in words:
        if word in _ACTIONS:
            orders = _with_action(orders, word, "", scene)
        elif word in reactions:
            orders = _without(orders, reactions[word])
        elif word == "auto":
            orders = orders.replace(auto=None)
        elif owner := next((each for each in reactions.values() if _labels(word, each)), None):
            orders = _without(orders, owner)
    return orders


def asks_for_auto(typed: str) -> bool:
    return steering.after_auto(typed) is not None and name_key(typed) != ("auto", "off")


def _with_auto(orders: StandingOrders, typed: str, scene: Scene) -> tuple[StandingOrders, str]:
    """And the words that are not about auto."""
    if (words := steering.after_auto(typed)) is not None:
        auto = (orders.auto or Auto()).replace(only_at_deadline=False)
    elif not (steering.steers(typed) or (orders.auto and steering.is_a_range(typed))):
        return orders, typed
    elif orders.auto:
        auto, words = orders.auto, typed
    else:
        raise Refusal(
            "That steers a character which fights by itself.", f"auto, {typed}", f"at deadline: auto, {typed}"
        )
    auto, rest = steering.read(words, auto, scene)
    if rest and not any(_labels(rest, each) for each in scene.system.reactions) and name_key(rest)[:1] != ("ask",):
        raise _unknown_to_auto(rest)
    return orders.replace(auto=auto), rest


def _unknown_to_auto(words: str) -> Refusal:
    return Refusal(f"Auto cannot be told “{words}”.", *steering.EXAMPLES[1:], "auto, target …")


def _with_action(orders: StandingOrders, label: str, typed: str, scene: Scene) -> StandingOrders:
    """At a deadline, `auto at Thug` is a burst of fire, so auto is meant only if it stands alone or is steered."""
    if label == "next":
        return orders.replace(next=typed or None)
    words = steering.after_auto(typed)
    if words is None or (words and not steering.steers(words)):
        is_replaced = orders.auto and orders.auto.only_at_deadline
        return orders.replace(at_deadline=typed or None, auto=None if is_replaced else orders.auto)
    auto, rest = steering.read(words, (orders.auto or Auto()).replace(only_at_deadline=True), scene)
    if rest:
        raise _unknown_to_auto(rest)
    return orders.replace(at_deadline=None, auto=auto)


def _without(orders: StandingOrders, reaction: Reaction | None) -> StandingOrders:
    kept = {name: labels for name, labels in orders.answers.items() if not (reaction and name == reaction.name)}
    return orders.replace(answers=kept)


def _standing_answers(typed: str, reactions: Sequence[Reaction]) -> dict[str, tuple[str, ...]]:
    """Reads standing answers, by the name of their reaction.

    The reaction is the one that the text names, or else the first that has those choices. A bare `ask` applies to every
    reaction.
    """
    names = "|".join(each.name for each in reactions) or "defence"
    meant = [each for each in reactions if each.name.lower() in name_key(typed)] or reactions
    naming = rf"\s*(?:(?:when |while )?on )?\b(?:{names})\b[\s:,]*"
    typed = re.sub(naming, " ", typed, flags=re.IGNORECASE).strip() or typed
    if meant and name_key(typed) in (("ask",), ("ask", "me")):
        return {each.name: (ASK_ME,) for each in meant}
    for reaction in meant:
        if labels := _labels(typed, reaction):
            return {reaction.name: labels}
    choices = [choice.label.lower() for each in meant for choice in each.choices[:4]]
    raise Refusal(
        f"“{typed}” is not a standing answer here. For an action, say when.",
        *choices,
        f"at deadline: {typed}",
        f"next: {typed}",
        "auto",
    )


def _labels(typed: str, reaction: Reaction) -> tuple[str, ...]:
    """The labels of the choices in `parry or dodge`. Empty if any is not one of the reaction's, or has a modifier."""
    alternatives = re.split(r"(?i)^always |,|\bor(?: else)?\b", typed)
    try:
        read = [answers.read(each, reaction.choices) for each in alternatives if each.strip()]
    except Refusal:
        return ()
    return () if any(modifiers for _, modifiers in read) else tuple(choice.label for choice, _ in read)

"""Reading `/orders`: `dodge and drop`, `at deadline: shoot Thug`, `next: reload`, `clear`."""

import re

from bot.parsing import answers
from rules.core.base import limits
from rules.core.base.refusal import Refusal
from rules.core.base.text import name_key
from rules.core.engine.system import AnySystem
from rules.core.model.fight import ASK_ME, StandingOrders

EXAMPLES = ("at deadline: ", "next: ", "show", "clear", "clear next", "clear deadline")
_FIELDS = {"deadline": "at_deadline", "next": "next", "defence": "defence", "defense": "defence"}
_LABEL = re.compile(r"(?:\b(?:at|on) (?:the |a )?)?\b(deadline|next|defen[cs]e)(?: turn)?\s*:", re.IGNORECASE)
_WITHOUT_A_COLON = re.compile(
    r"^\s*(?:(next)(?: turn)?|(?:at|on|if i miss) (?:the |a |my )?(deadline)),?\s+(?![\s:]|turn\s*:)", re.IGNORECASE
)


def is_a_question(typed: str) -> bool:
    return name_key(typed) in (("show",), ("list",), ())


def read(typed: str, old: StandingOrders, system: AnySystem) -> StandingOrders:
    """The orders with what this says in place of what they said."""
    limits.DESCRIPTION.check(len(typed))
    match name_key(typed):
        case ("clear" | "none" | "cancel",) | ("clear", "all"):
            return StandingOrders()
        case ("clear" | "cancel", *_, what) if what in _FIELDS:
            return old.replace(**{_FIELDS[what]: getattr(StandingOrders(), _FIELDS[what])})
        case ("clear" | "cancel", *_, what) if system.reaction and what == system.reaction.name.lower():
            return old.replace(defence=())
    typed = _WITHOUT_A_COLON.sub(lambda found: f"{found[1] or found[2]}: ", typed)
    unlabelled, *labelled = (piece.strip(" ,;.") for piece in _LABEL.split(typed))
    said = {_FIELDS[label.lower()]: text for label, text in zip(labelled[::2], labelled[1::2], strict=True)}
    changes: dict[str, object] = {field: text or None for field, text in said.items()}
    if defence := said.get("defence", unlabelled):
        changes["defence"] = _reaction(defence, system)
    elif "defence" in said:
        changes["defence"] = ()
    return old.replace(**changes)


def _reaction(typed: str, system: AnySystem) -> list[str]:
    defences, name = system.orderable, system.reaction.name.lower() if system.reaction else "defence"
    typed = re.sub(rf"\s*(?:(?:when |while )?on )?\b{name}\b[\s:,]*", " ", typed, flags=re.IGNORECASE).strip() or typed
    if defences and name_key(typed) in (("ask",), ("ask", "me")):
        return [ASK_ME]
    try:
        read = [answers.read(each, defences) for each in re.split(r",|\bor(?: else)?\b", typed.removeprefix("always "))]
    except Refusal:
        read = []
    if not read or any(modifiers for _, modifiers in read):
        examples = (*(each.label.lower() for each in defences[:4]), f"at deadline: {typed}", f"next: {typed}")
        raise Refusal(f"“{typed}” is not a standing answer here. For an action, say when.", *examples)
    return [choice.label for choice, _ in read]

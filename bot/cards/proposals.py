"""The private reply to words that were not carried out: a proposal, a question or a refusal, and the ways on."""

from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import NamedTuple

from discord import ButtonStyle

from bot.cards import buttons, echoes
from bot.cards.markdown import bold, code, dotted, quoted, small, text
from bot.cards.messages import Button, Menu, Message
from bot.cards.reports import line
from bot.parsing.interpreting.suggestions import Outcome, Suggestion, Suggestions
from bot.parsing.interpreting.wordings import Wording
from rules.core.base.refusal import Question, Refusal
from rules.core.base.text import listed

DO_IT = "Do it"
_MOST_BUTTONS, _LONGEST_LABEL = 8, 70


class Option(NamedTuple):
    label: str
    press: buttons.Choose


class Offering(NamedTuple):
    """`options` are the suggested choices as presses, with any others after them."""

    sent: buttons.ForWords
    typed: str
    suggestions: Suggestions
    options: Sequence[Option] = ()
    actor: str = ""
    preface: str = ""
    measure: buttons.Measure | None = None


def messages(reply: Offering) -> list[Message]:
    """The last has the buttons, and gives back what was typed."""
    pressing, menu = _buttons(reply)
    if not all(map(buttons.fits, [*pressing, *menu])):
        pressing, menu = [], []
    *first, last = echoes.giving_back([*filter(None, [text(reply.preface)]), *_lines(reply)], reply.typed)
    return [*first, last.replace(buttons=pressing, menus=[Menu(choices=tuple(menu))] if menu else [])]


def kept_as_story(wording: Wording) -> str:
    return f"Kept as story: {wording.left_out}" if wording.left_out else ""


def _lines(reply: Offering) -> Iterator[str]:
    found, refusal = reply.suggestions, reply.suggestions.refusal
    if found.outcome is Outcome.PROPOSAL:
        yield from _proposal(reply.actor, found.choices[0])
        return
    yield text(refusal.reason)
    if found.outcome is Outcome.NO_RULE and found.choices:
        yield f"{bold('Record it')} spends the turn on it as typed, for the GM to judge."
    if refusal.examples and not (isinstance(refusal, Question) and (reply.options or reply.measure)):
        yield "Try " + dotted(*map(code, refusal.examples[: 4 if found.outcome is Outcome.NO_RULE else None]))
    if found.asked_of and found.asked_of.deed != reply.typed:
        yield small(dotted(f"Read as {code(found.asked_of.deed)}", text(kept_as_story(found.asked_of))))


def _proposal(actor: str, choice: Suggestion) -> Iterator[str]:
    wording, preview = choice.wording, choice.preview
    assert preview
    at = f" at {listed(preview.named, most=6)}" if preview.named and preview.lines else ""
    yield dotted(bold("Is this it?"), text(actor + at), code(f"/{wording.command} {wording.deed}"))
    yield from quoted(map(line, preview.lines))
    assumed = "Assumed: " + "; ".join(preview.assumed) if preview.assumed else ""
    yield from (small(text(each)) for each in (preview.action, kept_as_story(wording), assumed) if each)


def _buttons(reply: Offering) -> tuple[list[Button], list[Button]]:
    """Those shown as buttons, and those in a menu."""
    sent, labels = dict(reply.sent), dict[buttons.Choose, str]()
    for label, press in reply.options:
        labels.setdefault(press, label)
    choices = [press.button(shorten(label, _LONGEST_LABEL, placeholder="…") or "…") for press, label in labels.items()]
    first = []
    if reply.suggestions.outcome is Outcome.PROPOSAL:
        first, choices = [reply.options[0].press.button(DO_IT, ButtonStyle.success)], choices[1:]
    elif reply.measure:
        first = [reply.measure.button(f"Give the {reply.measure.what}", ButtonStyle.primary)]
    last = [buttons.AskTheGM(**sent).button("Ask the GM")] if reply.suggestions.is_for_a_ruling else []
    last.append(buttons.Edit(**sent).button("Edit"))
    return ([*first, *last], choices) if choices[_MOST_BUTTONS:] else ([*first, *choices, *last], [])


class Answerable(Refusal):
    """A refusal that comes with its own reply, which has ways on from it."""

    def __init__(self, reply: Offering) -> None:
        super().__init__(reply.suggestions.refusal.reason)
        self.messages = messages(reply)

"""An attack's odds, with a chart and a button to make it."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.cards import buttons, echoes
from bot.cards.bar_charts import bar_chart
from bot.cards.markdown import bold, dotted, quoted, small, text
from bot.cards.messages import File, Message, paged, pages
from bot.cards.reports import line
from rules.core.base.text import listed
from rules.core.commands.odds import Odds
from rules.core.model.findings import Bar, Figure, Measure
from rules.core.model.report import Step

_ROUNDING_ERROR = 1e-12
_MOST_CAUGHT = 6
_MOST_IN_FULL, _MOST_LISTED = 2, 8


def percent(chance: float) -> str:
    """Nothing that is possible reads as 0, and nothing that is uncertain as 100."""
    if _ROUNDING_ERROR < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - _ROUNDING_ERROR else f"{abs(chance) + _ROUNDING_ERROR:.1%}"


def whole_percent(chance: float) -> str:
    if _ROUNDING_ERROR < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - _ROUNDING_ERROR else f"{abs(chance):.0%}"


def _value(figure: Figure) -> str:
    return f"{abs(figure.value):.2f}" if figure.is_mean else percent(figure.value)


def _in_full(finding: Step | Figure) -> str:
    return f"{text(finding.label)}: {bold(_value(finding))}" if isinstance(finding, Figure) else line(finding)


def in_brief(odds: Odds) -> str:
    """One line, for a list of attacks."""
    needs = [
        text(each.label.rpartition(": ")[2].capitalize())
        for each in odds.lines[:1]
        if isinstance(each, Step) and each.tally
    ]
    caught = [*odds.names.values()]
    if odds.is_redacted:
        own = _with_its_value(odds.first) if odds.first and odds.first in odds.lines else ""
        return dotted(*needs, own, f"the GM hides the {'other ' if own else ''}odds", _also(caught))
    figures = [each for each in odds.lines if isinstance(each, Figure)]
    first_victim = [each for each in figures if each.reveals == next(iter(odds.names), None)]
    outcomes = _outcomes(first_victim) or dotted(*map(_with_its_value, figures[:1]))
    return dotted(*needs, outcomes, _also(caught[1:]))


def _with_its_value(figure: Figure) -> str:
    return f"{text(figure.label)} {_value(figure)}"


def _also(caught: Sequence[str]) -> str:
    return bold(f"also catches {listed(caught, most=_MOST_CAUGHT)}") if caught else ""


def _outcomes(figures: Sequence[Figure]) -> str:
    """Of one victim."""
    by_measure = {measure: [each for each in figures if each.measure is measure] for measure in Measure}
    lands, harm, fells = (by_measure[each] for each in (Measure.LANDS, Measure.HARM, Measure.FELLS))
    falling = "down" if lands else "a kill"  # In the wargames, of one model.
    parts = [f"hit {whole_percent(each.value)}" for each in lands]
    parts += [f"{text(each.label.lower())} {each.value:.1f}" for each in harm]
    return ", ".join([*parts, *([f"{falling} {whole_percent(sum(each.value for each in fells))}"] if fells else [])])


def _for_each_victim(odds: Odds) -> Iterator[str]:
    """A line for all who fare alike, the worst first."""
    yield from (_in_full(each) for each in odds.lines if each.reveals not in odds.names or _is_the_roll(each, odds))
    figures = {victim: list[Figure]() for victim in odds.names}
    for each in odds.lines:
        if isinstance(each, Figure) and each.reveals in figures:
            figures[each.reveals].append(each)
    alike: dict[str, list[str]] = {}
    for victim in sorted(figures, key=lambda each: [-figure.value for figure in reversed(figures[each])]):
        alike.setdefault(_outcomes(figures[victim]), []).append(odds.names[victim])
    for outcomes, names in list(alike.items())[:_MOST_LISTED]:
        yield dotted(bold(listed(names, most=4)), outcomes)
    if others := sum(map(len, list(alike.values())[_MOST_LISTED:])):
        yield f"… and {others:,} more, who are safer"


def _is_the_roll(finding: Step | Figure, odds: Odds) -> bool:
    return finding is odds.lines[0] or (finding is odds.first and not finding.measure)


def card(odds: Odds, typed: str, attack: buttons.Press, remark: str = "") -> list[Message]:
    findings = _for_each_victim(odds) if len(odds.names) > _MOST_IN_FULL else map(_in_full, odds.lines)
    lines = [bold(f"{odds.attacker}’s odds"), *quoted(findings)]
    if odds.first and odds.alternatives:
        others = dotted(*(f"{text(each.label)} {bold(_value(each))}" for each in odds.alternatives))
        lines.append(f"{text(odds.first.label)}, instead: {others}")
    if odds.is_cut_short:
        lines.append("The other figures are past the budget of work for one reckoning, so these are the cheap ones.")
    if odds.is_redacted:
        lines.append("The GM keeps the target’s numbers hidden, and so the odds that follow from them.")
    if odds.assumed:
        lines.append(small(text("Assumed: " + "; ".join(odds.assumed))))
    if remark:
        lines.append(small(text(remark)))
    echo = echoes.echo(typed)
    attacking = [attack.button("Attack", ButtonStyle.danger)] if len(pages([echo])) == 1 else []
    return paged([*lines, echo], attacking, _chart(odds.charted, odds.bars) if odds.bars else None)


def _chart(target: str, bars: Sequence[Bar]) -> File:
    rows = [(bar.label, bar.chance, percent(bar.chance)) for bar in bars]
    return bar_chart("odds.png", target[:40], f"outcomes for {target}", rows)

"""What a deed would be, for a player to confirm. Nothing is rolled or changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple
from zlib import crc32

from rules.core.commands import odds
from rules.core.engine.hidden_numbers import shows_numbers
from rules.core.engine.play import AnyPlay
from rules.core.engine.system import AnyVerb
from rules.core.model.declarations import Attack, Declaration
from rules.core.model.findings import Finding
from rules.core.model.report import Step
from rules.core.probability.chances import PastBudget


class Preview(NamedTuple):
    action: str
    """Which action it is, as the help has it. Empty for an attack."""
    named: Sequence[str]
    """Its targets."""
    lines: Sequence[Step]
    """For an attack, the number that it needs."""
    assumed: Sequence[str]
    fingerprint: int
    """It changes if the deed would."""
    findings: Callable[[], object]
    """All of its odds, which take some work."""

    def is_like(self, other: "Preview") -> bool:
        return self.fingerprint == other.fingerprint and self.findings() == other.findings()


def preview(play: AnyPlay, actor: int, verb: AnyVerb, declaration: Declaration) -> Preview:
    """It refuses what the rules would, but for its being out of turn."""
    trial, plan = odds.planned(play, actor, declaration, verb)

    @cache
    def findings() -> list[Finding]:
        with suppress(PastBudget):
            return list(play.system.odds(trial, trial[actor], plan)) if isinstance(declaration, Attack) else []
        return []

    opening = odds.opening_lines(play.system.odds(trial, trial[actor], plan)) if isinstance(declaration, Attack) else ()
    lines = [each for each in opening if not each.reveals or shows_numbers(play, play[each.reveals])]
    named = [play[each].name for each in dict.fromkeys([*trial.report.involved, *declaration.named]) if each != actor]
    said = () if lines else declaration.model_dump_json(exclude={"narration"})
    facts = [actor, verb.example, named, [each.model_dump_json() for each in lines], said]
    action = f"{verb.name}: {verb.meaning}" if verb.name and not isinstance(declaration, Attack) else ""
    return Preview(
        action, named, lines, [*trial.section.assumed, *trial.section.footnotes], crc32(repr(facts).encode()), findings
    )

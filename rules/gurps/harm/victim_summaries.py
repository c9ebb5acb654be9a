"""Putting several victims on one card."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.base.text import counted, listed
from rules.core.engine.hidden_numbers import has_hidden_numbers
from rules.core.engine.hidden_parts import privately_if_hidden
from rules.core.model.report import Step
from rules.gurps.model.play import Play

_IN_FULL, _A_LINE_EACH = 2, 8


class VictimSummary:
    """Gathers each victim's working. The more victims there are, the more of it goes behind Details."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._victims: list[Step] = []
        self._injuries: list[int] = []

    @contextmanager
    def of(self, victim: int, where: str = "") -> Iterator[None]:
        """A Hidden victim that the deed is not about is reported privately, and is not counted."""
        play, working = self._play, list[Step]()
        was, asked = play[victim], len(play.prompts)
        with privately_if_hidden(play, victim) as is_private:
            if is_private:
                play.section.subtitle = where
                yield
                play.report.show(victim)
                return
            with play.saying_into(working):
                yield
        injury, waiting = play[victim].condition.injury - was.condition.injury, len(play.prompts) > asked
        fatigue = play[victim].condition.fatigue - was.condition.fatigue
        lost = listed(f"{amount} {unit}" for amount, unit in ((injury, "HP"), (fatigue, "FP")) if amount)
        summary = Step(
            label=play[victim].name,
            key=True,
            working=where,
            outcome="is asked" if waiting else f"loses {lost}" if lost else "unhurt",
            details=tuple(working),
            reveals=victim,
            redacted=f"{play[victim].name}: {'is asked' if waiting else 'hurt' if lost else 'unhurt'}",
        )
        self._victims.append(summary)
        self._injuries.append(injury + fatigue)

    @property
    def hurt(self) -> int:
        return sum(map(bool, self._injuries))

    def report(self) -> None:
        victims = self._victims
        if len(victims) <= _IN_FULL:
            for victim in victims:
                heading = [victim.replace(details=())] if victim.working or victims[1:] else []
                self._play.say(*heading, *victim.details)
        elif len(victims) <= _A_LINE_EACH:
            self._play.say(*victims)
        else:
            working = f"{self.hurt} of {counted(len(victims), 'character')} hurt"
            # The sum would give away what any one of them lost, if it is the only one hurt.
            characters = (self._play[each.reveals] for each in victims if each.reveals)
            hidden = next((each.id for each in characters if has_hidden_numbers(self._play, each)), None)
            total = Step(label="In all", working=working, result=str(sum(self._injuries)), details=tuple(victims))
            self._play.say(total.replace(reveals=hidden, redacted=working))

"""What is said of a change while it is being made. `reporting` turns it into a report."""

from dataclasses import dataclass, field, replace
from typing import Self

from rules.core.engine.stage import Stage
from rules.core.model.events import Deed, Event, Result
from rules.core.model.report import Offer, Step
from rules.core.model.unfinished import Answer

IN_FULL = 3
"""With more deeds than this on a card, their working goes behind Details."""


@dataclass(eq=False)
class Section:
    """One attack, action or answer: its part of the card, and how it is being done. A change may have several."""

    headline: str = ""
    subtitle: str = ""
    narration: str = ""
    typed: str = ""
    steps: list[Step] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    footnotes: list[str] = field(default_factory=list)

    forced: bool = False
    """The GM has set aside whatever rule forbids it."""
    secret: bool = False
    by_order: bool = False
    """A standing order is doing it, so nobody is there to put a mistake right."""
    turn_goes_on: bool = False
    """It leaves its character more to do in this turn of a fight."""
    stages: list[Stage] = field(default_factory=list)
    """What `play.then` has left to do."""
    answers: dict[int, Answer] = field(default_factory=dict)
    """For the first of those stages."""

    # These go into its event.
    deed: Deed = Deed.OTHER
    actor: int | None = None
    involved: dict[int, None] = field(default_factory=dict)
    result: Result | None = None
    critical: bool = False
    omit_from_summary: bool = False
    states_the_fall: bool = False
    is_recorded: bool = False

    def conclude(self, result: Result | None, headline: str, *, critical: bool = False) -> None:
        self.result, self.headline, self.critical = result, headline, critical

    def assume(self, fact: str) -> None:
        if fact not in self.assumed:
            self.assumed.append(fact)

    def copy(self) -> Self:
        return replace(
            self,
            steps=[*self.steps],
            assumed=[*self.assumed],
            footnotes=[*self.footnotes],
            involved={**self.involved},
            stages=[*self.stages],
            answers={**self.answers},
        )


@dataclass(eq=False)
class ReportDraft:
    """Its dictionaries of ids are sets that keep their order."""

    sections: list[Section] = field(default_factory=lambda: [Section()])
    """The whole card's section, and then each that is open within it."""
    public_notice: str = ""
    """What the channel is told of a secret."""
    gm_only_working: bool = False
    offers: list[Offer] = field(default_factory=list)
    actors: list[int] = field(default_factory=list)
    involved: dict[int, None] = field(default_factory=dict)
    shown: dict[int, None] = field(default_factory=dict)

    events: list[Event] = field(default_factory=list)
    newly_asked: dict[int, None] = field(default_factory=dict)
    """The characters that have been put a question since the last event."""

    # What follows by itself, which is never secret.
    is_settling: bool = False
    afterwards: list[Step] = field(default_factory=list)
    needs_gm: bool = False
    shown_afterwards: dict[int, None] = field(default_factory=dict)

    def involve(self, *characters: int) -> None:
        """Notes whom the change is about. If any is Hidden, so is the change."""
        self.involved |= dict.fromkeys(characters)
        self.sections[-1].involved |= dict.fromkeys(characters)

    def begin(self, deed: Deed, actor: int | None, *named: int) -> None:
        """Says what the open section is. Whoever attacks or acts counts among the card's actors."""
        self.sections[-1].deed, self.sections[-1].actor = deed, actor
        self.involve(*filter(None, [actor]), *named)
        if actor and deed in (Deed.ATTACK, Deed.ACTION):
            self.actors.append(actor)

    def show(self, *characters: int) -> None:
        """Ends the card with how these characters stand once the change is made."""
        self.shown |= dict.fromkeys(characters)
        if self.is_settling and not self.sections[-1].secret:
            self.shown_afterwards |= dict.fromkeys(characters)

    def copy(self) -> Self:
        """One that can be changed without changing this."""
        return replace(
            self,
            sections=[section.copy() for section in self.sections],
            offers=[*self.offers],
            actors=[*self.actors],
            involved={**self.involved},
            shown={**self.shown},
            events=[*self.events],
            newly_asked={**self.newly_asked},
            afterwards=[*self.afterwards],
            shown_afterwards={**self.shown_afterwards},
        )

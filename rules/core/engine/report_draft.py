"""What is said of a change while it is being made. `reporting` turns it into a report."""

from dataclasses import dataclass, field, replace
from typing import Self

from rules.core.model.report import Offer, Step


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
    omit_from_summary: bool = False
    by_order: bool = False
    """A standing order is doing it, so nobody is there to put a mistake right."""
    turn_goes_on: bool = False
    """It leaves its character more to do in this turn of a fight."""

    def assume(self, fact: str) -> None:
        if fact not in self.assumed:
            self.assumed.append(fact)

    def copy(self) -> Self:
        return replace(self, steps=[*self.steps], assumed=[*self.assumed], footnotes=[*self.footnotes])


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

    story: list[str] = field(default_factory=list)
    # Since the story was last told: who has left the fight, by which marker, and whether anyone was asked.
    fallen: dict[int, str] = field(default_factory=dict)
    undecided: bool = False

    # What follows by itself, which is never secret. There is no sequel until that has begun.
    afterwards: list[Step] = field(default_factory=list)
    needs_gm: bool = False
    sequel: list[str] | None = None
    shown_afterwards: dict[int, None] = field(default_factory=dict)

    def involve(self, *characters: int, acting: bool = False) -> None:
        """Notes whom the change is about. If any is Hidden, so is the change. With `acting`, the first is acting."""
        self.involved |= dict.fromkeys(characters)
        if acting:
            self.actors += characters[:1]

    def show(self, *characters: int) -> None:
        """Ends the card with how these characters stand once the change is made."""
        self.shown |= dict.fromkeys(characters)
        if self.sequel is not None:
            self.shown_afterwards |= dict.fromkeys(characters)

    def begin_sequel(self) -> None:
        self.sequel, self.fallen, self.undecided = [], {}, False

    def copy(self) -> Self:
        """One that can be changed without changing this."""
        return replace(
            self,
            sections=[section.copy() for section in self.sections],
            offers=[*self.offers],
            actors=[*self.actors],
            involved={**self.involved},
            shown={**self.shown},
            story=[*self.story],
            fallen={**self.fallen},
            afterwards=[*self.afterwards],
            sequel=None if self.sequel is None else [*self.sequel],
            shown_afterwards={**self.shown_afterwards},
        )

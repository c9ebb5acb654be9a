"""What is said of a change while it is being made. `reporting` turns it into a report."""

from dataclasses import dataclass, field

from rules.core.model.report import Offer, Step


@dataclass(eq=False)
class Section:
    """What belongs to one attack, action or answer, where a change has several."""

    forced: bool = False
    secret: bool = False
    omit_from_summary: bool = False
    """It is not for a summary to tell."""
    by_order: bool = False
    """Nobody is there to put it right."""
    turn_goes_on: bool = False
    """It leaves its character more to do in this turn of a fight."""
    headline: str = ""
    subtitle: str = ""
    narration: str = ""
    typed: str = ""
    steps: list[Step] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    footnotes: list[str] = field(default_factory=list)

    def say(self, *steps: Step) -> None:
        self.steps += steps

    def assume(self, fact: str) -> None:
        if fact not in self.assumed:
            self.assumed.append(fact)


@dataclass(eq=False)
class ReportDraft(Section):
    """Its dictionaries of ids are sets that keep their order."""

    cover: str = ""
    discreet: bool = False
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
    postponed: bool = False
    """The budget ran out with standing orders or default answers still to do, which a timer will carry on with."""
    sequel: list[str] | None = None
    shown_afterwards: dict[int, None] = field(default_factory=dict)

    def involve(self, *characters: int, acting: bool = False) -> None:
        """Notes whom the change is about. If any is Hidden, so is the change."""
        self.involved |= dict.fromkeys(characters)
        self.actors += characters[:1] if acting else ()

    def show(self, *characters: int) -> None:
        """Ends the card with how these characters stand once the change is made."""
        self.shown |= dict.fromkeys(characters)
        if self.sequel is not None:
            self.shown_afterwards |= dict.fromkeys(characters)

    def begin_sequel(self) -> None:
        self.sequel, self.fallen, self.undecided = [], {}, False

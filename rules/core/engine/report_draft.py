"""What is said of a change while it is being made. `reporting` turns it into a report."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from rules.core.engine.stage import Stage
from rules.core.model.events import Audience, Deed, Effect, Event, Result
from rules.core.model.report import AnswerAgain, Step, TriggerButton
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
    shown: dict[int, None] = field(default_factory=dict)

    forced: bool = False
    """The GM has set aside whatever rule forbids it."""
    secret: bool = False
    """It was asked to be. It is secret too if it involves someone who is Hidden."""
    follows: bool = False
    """It happens by itself, so it shares none of the secrecy of the sections round it."""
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
    round: int | None = None
    """If it belongs to an earlier one than the fight is in."""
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
            shown={**self.shown},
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
    offers: list[AnswerAgain] = field(default_factory=list)
    triggers: tuple[TriggerButton, ...] = ()
    actors: list[int] = field(default_factory=list)
    involved: dict[int, None] = field(default_factory=dict)
    """Those of every section."""
    named: list[int] = field(default_factory=list)
    """Those that the typed words name."""
    shown_privately: dict[int, Audience] = field(default_factory=dict)
    confided_to: Audience = None
    """The audiences of its private sections together, if it has any."""

    events: list[Event] = field(default_factory=list)
    newly_asked: dict[int, None] = field(default_factory=dict)
    """The characters that have been put a question since the last event."""

    # What follows by itself.
    afterwards: list[Step] = field(default_factory=list)
    needs_gm: bool = False
    called: dict[int, None] = field(default_factory=dict)
    """Characters whose players are called although their turn is not new."""
    shown_afterwards: dict[int, None] = field(default_factory=dict)

    @property
    def sections_of_this_deed(self) -> list[Section]:
        """The open ones whose secrecy the innermost shares."""
        return self.sections[max((nth for nth, each in enumerate(self.sections) if each.follows), default=0) :]

    def involve(self, *characters: int) -> None:
        """Notes whom the open section is about. If any is Hidden, the section is secret."""
        self.involved |= dict.fromkeys(characters)
        self.sections[-1].involved |= dict.fromkeys(characters)

    def begin(self, deed: Deed, actor: int | None, *named: int) -> None:
        """Says what the open section is. Whoever attacks or acts counts among the card's actors."""
        self.sections[-1].deed, self.sections[-1].actor = deed, actor
        self.involve(*filter(None, [actor]), *named)
        self.named += named
        if actor and deed in (Deed.ATTACK, Deed.ACTION):
            self.actors.append(actor)

    def show(self, *characters: int) -> None:
        """Ends the card with how these characters stand once the change is made."""
        self.sections[-1].shown |= dict.fromkeys(characters)

    def set_apart(self, characters: Iterable[int]) -> None:
        """The open sections are no longer about these characters, so any that is Hidden does not make them secret."""
        for character in characters:
            for section in self.sections:
                section.involved.pop(character, None)

    def add_event(
        self, effects: tuple[Effect, ...], in_round: int, audience: Audience, *, only_for_its_effects: bool = False
    ) -> None:
        """For the open section."""
        section = self.sections[-1]
        event = Event(
            text=section.headline,
            deed=section.deed,
            actor=section.actor,
            targets=tuple(each for each in section.involved if each != section.actor),
            result=section.result,
            critical=section.critical,
            asked=tuple(self.newly_asked),
            effects=effects,
            round=in_round,
            is_the_card=len(self.sections) == 1,
            followed=any(each.follows for each in self.sections),
            audience=audience,
            omit_from_summary=only_for_its_effects or section.omit_from_summary,
            states_the_fall=section.states_the_fall,
        )
        self.events.append(event)
        self.newly_asked = {}

    def close(self, *, note: str, folded: bool, name: str, audience: Audience) -> None:
        """Adds the open section to the card, under its headline. An audience makes it private.

        With no headline it goes under `name`, unless each of its lines says whom it is about.
        """
        deed = self.sections.pop()
        outer, steps = self.sections[-1], deed.steps
        outer.stages += deed.stages
        outer.answers |= deed.answers
        facts = " · ".join(filter(None, [note, deed.subtitle, *deed.footnotes]))
        assumed = (Step(working=f"Assumed: {'; '.join(deed.assumed)}"),) if deed.assumed else ()
        if label := deed.headline or (name if any(not step.about for step in steps) else ""):
            heading = Step(
                label=label,
                key=True,
                working=facts,
                details=(*steps, *assumed) if folded else assumed,
                about=tuple(deed.involved),
                reveals=deed.actor if facts and deed.deed is not Deed.ANSWER else None,
                redacted=label,
            )
            steps = [heading] if folded else [heading, *steps]
        if audience is None:
            outer.shown |= deed.shown
            self.shown_afterwards |= deed.shown if deed.follows else {}
        else:
            steps = self.confide(steps, audience)
            self.shown_privately |= dict.fromkeys(deed.shown, audience)
            self.actors = [each for each in self.actors if each != deed.actor]
        (self.afterwards if deed.follows else outer.steps).extend(steps)

    def confide(self, steps: Iterable[Step], audience: tuple[int, ...]) -> list[Step]:
        """The steps, for this audience alone."""
        private = [step.replace(audience=audience) if step.audience is None else step for step in steps]
        if private:
            self.confided_to = tuple(dict.fromkeys([*(self.confided_to or ()), *audience]))
        return private

    def copy(self) -> Self:
        """One that can be changed without changing this."""
        return replace(
            self,
            sections=[section.copy() for section in self.sections],
            offers=[*self.offers],
            actors=[*self.actors],
            named=[*self.named],
            involved={**self.involved},
            shown_privately={**self.shown_privately},
            called={**self.called},
            events=[*self.events],
            newly_asked={**self.newly_asked},
            afterwards=[*self.afterwards],
            shown_afterwards={**self.shown_afterwards},
        )

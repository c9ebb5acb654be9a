"""A body plan other than the human one: `[3-4 skull -7; 5-8 foreleg as leg -2; 9-18 torso 0; vitals -3]`."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from rules.core.base.refusal import Refusal
from rules.core.probability.dice import Pool
from rules.gurps.basics import locations
from rules.gurps.basics.armour import SplitDR
from rules.gurps.basics.locations import Location, Part, Side
from rules.gurps.basics.notation import Notation

_ROW = (
    rf"(?:(\d{{1,3}})(?:-(\d{{1,3}}))? )?(?:([a-z][a-z ]*) as )?(?:(left|right) )?({'|'.join(Part)})"
    r"(?: ([+-]?\d{1,2}))?(?: dr (\d{1,6})( ?[/(*].*)?)?"
)
_BELONGS_TO = {Part.HAND: Part.ARM, Part.FOOT: Part.LEG, **dict.fromkeys(locations.OF_THE_HEAD, Part.HEAD)}


class Row(NamedTuple):
    rolls: range
    location: Location
    to_hit: int
    dr: int | SplitDR | None = None
    """The row's own DR, if that differs from the sheet's DR for the part."""

    def __str__(self) -> str:
        part, side, name = self.location
        rolls = "-".join(map(str, dict.fromkeys([*self.rolls[:1], *self.rolls[-1:]])))
        words = (rolls, name and f"{name} as", side, part, str(self.to_hit), self.dr is not None and f"DR {self.dr}")
        return " ".join(word for word in words if word)


@dataclass(frozen=True)
class Body(Notation):
    rows: tuple[Row, ...]
    dice: Pool = Pool(3, 6)  # noqa: RUF009

    PATTERN = r"\[(?:([1-9])d([1-9]\d?)?: )?([^][]+)\]"
    FORM = (
        "A body is its locations in square brackets, each with its roll, what it counts as, and its penalty.",
        "body plan [3-5 skull -7; 6-8 foreleg as leg -2; 9-18 torso; vitals]",
    )

    @classmethod
    def read(cls, text: str) -> Self:
        count, sides, listed = cls.parts(text)
        return cls(tuple(map(cls._row, listed.split(";"))), Pool(int(count or 3), int(sides or 6)))

    @classmethod
    def _row(cls, text: str) -> Row:
        found = re.fullmatch(_ROW, text.strip())
        if not found or found[5] == Part.HEAD or (found[2] and int(found[2]) < int(found[1])):
            raise Refusal(*cls.FORM)
        first, last, name, side, part, to_hit, dr, split = found.groups()
        return Row(
            rolls=range(int(first), int(last or first) + 1) if first else range(0),
            location=Location(Part(part), Side(side) if side else None, name or ""),
            to_hit=int(to_hit) if to_hit else locations.TO_HIT[Part(part)],
            dr=SplitDR.read(dr + split) if split else int(dr) if dr else None,
        )

    def __str__(self) -> str:
        dice = "" if self.dice == Pool(3, 6) else f"{self.dice.count}d{self.dice.sides}: "
        return f"[{dice}{'; '.join(map(str, self.rows))}]"

    def row_of(self, part: Part) -> Row | None:
        """The first row for a part, if the body has that part. For the head, a face or a skull will do."""
        wanted = (Part.FACE, Part.SKULL) if part is Part.HEAD else (part,)
        return next((row for row in self.rows if row.location.part in wanted), None)

    @property
    def main_location(self) -> Location:
        """Where a hit lands if the body lacks the part: the torso, or else the row with the most rolls."""
        return (self.row_of(Part.TORSO) or max(self.rows, key=lambda row: len(row.rolls))).location

    @property
    def random(self) -> dict[int, Location]:
        totals = range(self.dice.count, self.dice.count * self.dice.sides + 1)
        return {
            total: next((row.location for row in self.rows if total in row.rolls), self.main_location)
            for total in totals
        }

    def own(self, location: Location) -> Location:
        """The matching location on this body, by the body's own name.

        A missing hand is its arm, a missing foot its leg, and a missing face the skull. Any other is `main_location`.
        """
        if any(row.location == location for row in self.rows):
            return location
        row = self.row_of(location.part)
        if row is None:
            whole = self.row_of(_BELONGS_TO.get(location.part, location.part))
            return self.own(Location(whole.location.part, location.side)) if whole else self.main_location
        return row.location if row.location.name and location.part not in locations.PAIRED else location

    def dr_at(self, location: Location) -> int | SplitDR | None:
        """The DR that its row gives a location, if any. A row for `arm` or `pincer as arm` serves the left arm."""
        part, side, name = location
        exact = [row.dr for row in self.rows if row.location == location]
        if exact or (part in locations.PAIRED and not side):
            return next((dr for dr in exact if dr is not None), None)
        alike = [
            row for row in self.rows if row.location.part is part and (not side or row.location.side in (None, side))
        ]
        return min(alike, key=lambda row: row.location.name != name).dr if alike else None

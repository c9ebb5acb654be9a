"""When a game's summaries come."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError
from pydantic import AwareDatetime

from rules.core.base.values import Value

LEAST_GAP = timedelta(hours=1)


class Schedule(Value):
    typed: str
    zone: str = "UTC"
    cron: str | None = None
    every: int | None = None
    """The interval in seconds from `start`, for a schedule that does not go by the clock."""
    start: AwareDatetime

    def check(self) -> None:
        """Raises `ValueError` if a schedule from an imported file cannot be used."""
        if self.every and self.every < LEAST_GAP.total_seconds():
            raise ValueError(self.typed)
        try:
            next(self.after(self.start.astimezone(ZoneInfo(self.zone))), None)
        except (CronSimError, OSError) as error:
            raise ValueError(self.typed) from error

    def after(self, moment: datetime) -> Iterator[datetime]:
        """The times due after `moment`. Any missed before it are skipped, so an outage ends in only one summary."""
        if self.every:
            step = timedelta(seconds=self.every)
            return (self.start + step * nth for nth in count((moment - self.start) // step + 1))
        # From inside the repeated autumn hour, cronsim can offer that hour's first run again.
        times = (time.astimezone(UTC) for time in CronSim(self.cron or "", moment.astimezone(ZoneInfo(self.zone))))
        return (time for time in times if time > moment)

"""When a game's summaries come."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from cronsim import CronSim

from rules.core.values import Value


class Schedule(Value):
    typed: str
    zone: str = "UTC"
    cron: str | None = None
    every: int | None = None
    """Seconds, where it goes by an interval from `start` rather than by the clock."""
    start: datetime

    def after(self, moment: datetime) -> Iterator[datetime]:
        """However many were missed before it, so that an outage ends in one summary."""
        if self.every:
            step = timedelta(seconds=self.every)
            return (self.start + step * nth for nth in count((moment - self.start) // step + 1))
        # From inside the repeated autumn hour, cronsim can offer that hour's first run again.
        times = (time.astimezone(UTC) for time in CronSim(self.cron or "", moment.astimezone(ZoneInfo(self.zone))))
        return (time for time in times if time > moment)

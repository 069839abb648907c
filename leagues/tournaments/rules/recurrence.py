"""When a daily or weekly event happens. An occurrence is a local date, so a change of the clocks can't double it."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Recurrence:
    zone: tzinfo
    at: time
    weekday: int | None = None
    """0 is Monday. None is every day."""

    def moment(self, day: date) -> datetime:
        """In UTC. A time that the clocks skip comes that much later; one that they repeat counts the first time."""
        return datetime.combine(day, self.at, self.zone).replace(fold=0).astimezone(UTC)

    def first_from(self, day: date) -> date:
        return day if self.weekday is None else day + (self.weekday - day.weekday()) % 7 * DAY

    def first_after(self, now: datetime) -> date:
        # From yesterday, because a skipped 23:30 happens on the next date.
        day = self.first_from(now.astimezone(self.zone).date() - DAY)
        while self.moment(day) <= now:
            day = self.first_from(day + DAY)
        return day

    def latest_by(self, now: datetime) -> date:
        """The one occurrence to make up for, however many were missed."""
        return self.first_after(now) - (DAY if self.weekday is None else 7 * DAY)

"""What an entry can aim at: the guards and the leaders, a seat, and its own best."""

from dataclasses import dataclass, field

from leagues.models import Climb, Entry, HistoryPoint, Standing
from leagues.models.summit_table import SummitTable
from leagues.summit.opponents import Meeting, leaders_of, meetings
from leagues.summit.prospects import Prospect, prospect_of
from robots.engine import Weight


@dataclass(frozen=True)
class Wall:
    """All of it comes from the table that gave the entry its `place`. Only a summit's has more than the best."""

    personal_best: HistoryPoint | None
    place: Standing | None = None
    weight_rank: int | None = None
    """In the table of its own weight."""
    guards: list[Meeting] = field(default_factory=list)
    leaders: list[Meeting] = field(default_factory=list)
    prospect: Prospect | None = None
    changing: bool = False

    @property
    def guards_beaten(self) -> int:
        return sum(meeting.beaten for meeting in self.guards)

    @property
    def other_leaders(self) -> list[Meeting]:
        """A leader meets itself too, but can't beat itself."""
        ours = self.place.contender_id if self.place else None
        return [meeting for meeting in self.leaders if meeting.opponent.contender != ours or not self._is_leader]

    @property
    def leaders_beaten(self) -> int:
        return sum(meeting.beaten for meeting in self.other_leaders)

    @property
    def _is_leader(self) -> bool:
        return self.place is not None and self.place.leader


def wall_of(entry: Entry) -> Wall:
    best, place = personal_best(entry), entry.place
    climb = Climb.objects.filter(entry=entry, contender=entry.contender_id).first() if entry.league.is_summit else None
    if not (place and climb and isinstance(place.table, SummitTable)):
        return Wall(best)
    summit = place.table.summit
    leaders, changing = leaders_of(summit), entry.league.summits.coming() is not None
    [met] = meetings([place], leaders)
    own_table = [place] if place.weight is Weight.HEAVY else summit.table(place.weight).rows_of([entry.pk])
    weight_rank = own_table[0].rank if own_table else None
    prospect = prospect_of(climb, leaders, changing=changing)
    return Wall(best, place, weight_rank, met.guards, met.leaders, prospect, changing)


def personal_best(entry: Entry) -> HistoryPoint | None:
    """Under the league's present scoring. On a summit it goes by trial, which no other player can move."""
    on_a_summit = entry.league.is_summit
    points = entry.history.filter(trial__isnull=not on_a_summit, entries__gt=0 if on_a_summit else 1)
    return points.order_by("-trial" if on_a_summit else "-score", "entered_at", "day").first()

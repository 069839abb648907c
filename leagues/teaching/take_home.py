"""What a pupil takes home: their first and latest bot, their stars and their trophies."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from leagues.models import League, Membership, Trophy
from leagues.teaching.chapters import by_chapter, title_of
from leagues.teaching.shelf import missions_for
from robots.engine import Program
from robots.missions import CHAPTERS, BuiltIn
from tablebots.accounts.models import User
from tablebots.bots.models import BotVersion
from tablebots.missions.models import Progress

# What can still be read in a bot's frame on the page, measured on paper.
MOST_ROWS, MOST_IN_A_ROW = 8, 6
MOST_STARS_DRAWN = 18  # A whole chapter's.
IDEAS = Program.from_text("enemy 1 2 3\n yes: attack\n no: edge 1\n  yes: turn-left\n  no: forward")


@dataclass(frozen=True)
class Piece:
    """A saved bot, or an answer to a mission."""

    name: str
    program: Program
    made_at: datetime
    mission: str | None = None

    @property
    def rows(self) -> list[list[Program]]:
        """As they lie on the table, from the top, for as long as they fit the frame."""
        rows = [[self.program]]
        while below := [child for card in rows[-1] for child in card.children]:
            rows.append(below)
        return list(takewhile(lambda row: len(row) <= MOST_IN_A_ROW, rows[:MOST_ROWS]))

    @property
    def cards_left_out(self) -> int:
        return self.program.size - sum(map(len, self.rows))


@dataclass(frozen=True)
class ChapterStars:
    slug: str
    title: str
    stars: int
    passed: int

    @property
    def picture(self) -> str:
        return next((f"missions/chapter-{each.number}.svg" for each in CHAPTERS if each.slug == self.slug), "")

    @property
    def drawn_stars(self) -> range:
        """A class's own missions can give more than there is room for. Then one is drawn, with their number."""
        return range(self.stars if self.stars <= MOST_STARS_DRAWN else 1)


@dataclass(frozen=True)
class TakeHome:
    pupil: Membership
    first: Piece | None
    latest: Piece | None
    """None until they have made a second."""
    chapters: list[ChapterStars]
    """Only those with a star: the page never counts what a pupil hasn't done."""
    tries: int
    trophies: list[Trophy]
    """The best first."""

    @property
    def stars(self) -> int:
        return sum(chapter.stars for chapter in self.chapters)

    @property
    def passed(self) -> int:
        return sum(chapter.passed for chapter in self.chapters)

    @property
    def ideas(self) -> list[Program]:
        """Loose cards to copy, under the frame in which a pupil with no second bot draws one."""
        return sorted(IDEAS.walk(), key=lambda card: card.card.is_action)


def take_homes(league: League, pupils: Sequence[Membership]) -> list[TakeHome]:
    """For class accounts of this league, with the same number of queries for one as for all."""
    users, missions = [pupil.user_id for pupil in pupils], missions_for(league)
    progress: dict[int | None, list[Progress]] = defaultdict(list)
    for row in Progress.objects.filter(owner__in=users, mission__in=missions):
        progress[row.owner_id].append(row)
    trophies = defaultdict(list)
    for trophy in league.trophies.filter(player__in=users).order_by("place", "-awarded_at", "pk"):
        trophies[trophy.player_id].append(trophy)
    saved, groups, pages = _first_and_last_saved(users), by_chapter(missions.values()), []
    for pupil in pupils:
        done = progress[pupil.user_id]
        won = {row.mission: row.stars for row in done if row.passed}
        chapters = [
            ChapterStars(group.slug, group.title, sum(stars), len(stars))
            for group in groups
            if (stars := [won[each.slug] for each in group.missions if each.slug in won])
        ]
        first, latest = _first_and_latest(saved[pupil.user_id], done, missions)
        tries = sum(row.tries for row in done)
        pages.append(TakeHome(pupil, first, latest, chapters, tries, trophies[pupil.user_id]))
    return pages


def _first_and_last_saved(users: Sequence[int]) -> dict[int | None, list[Piece]]:
    working = BotVersion.objects.filter(status=BotVersion.Status.OK)
    own = working.filter(bot__owner=OuterRef("pk")).order_by("created_at", "number").values("pk")
    ends = User.objects.filter(pk__in=users).values_list(Subquery(own[:1]), Subquery(own.reverse()[:1]))
    versions = working.filter(pk__in=[id for pair in ends for id in pair if id]).select_related("bot")
    saved = defaultdict(list)
    for version in versions.order_by("created_at", "number"):
        saved[version.bot.owner_id].append(Piece(version.bot.name, version.program, version.created_at))
    return saved


def _first_and_latest(
    saved: list[Piece], done: list[Progress], missions: dict[str, BuiltIn]
) -> tuple[Piece | None, Piece | None]:
    """Answers to missions stand in for a pupil who has saved fewer than two bots."""
    pieces = list(saved)
    if len(saved) < 2:
        passes = sorted((row.passed_at, row.mission, row.best_json) for row in done if row.passed_at and row.best_json)
        for when, slug, program in passes[:1] + passes[1:][-1:]:
            name = _("My answer to “%(title)s”") % {"title": title_of(missions[slug])}
            pieces.append(Piece(name, Program.from_json(program), when, slug))
        pieces.sort(key=lambda piece: piece.made_at)
    if not pieces:
        return None, None
    # A bot of their own is never left out for a mission that they passed afterwards.
    latest = saved[-1] if saved and saved[-1] is not pieces[0] else pieces[-1]
    return pieces[0], latest if latest is not pieces[0] else None

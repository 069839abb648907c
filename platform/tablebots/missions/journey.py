"""How far someone has come through the built-in missions, and what is next."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from robots.missions import CHAPTERS, MAX_STARS, MISSIONS, Chapter
from tablebots.accounts.models import Maker
from tablebots.kit.wording import say
from tablebots.missions.added import Added, Playable
from tablebots.missions.models import Progress


@dataclass(frozen=True)
class Stop:
    """A mission, and what one maker has done with it. The progress is unsaved if they have done nothing."""

    built_in: Playable
    progress: Progress

    @property
    def title(self) -> str:
        return say(self.built_in.mission.title)

    @property
    def story(self) -> str:
        return say(self.built_in.mission.story)

    @property
    def lit_stars(self) -> list[bool]:
        return [star < self.progress.stars for star in range(MAX_STARS)]

    @property
    def url(self) -> str:
        return reverse("missions:play", args=[self.built_in.slug])


@dataclass(frozen=True)
class Stage:
    chapter: Chapter
    stops: list[Stop]

    @property
    def title(self) -> str:
        return say(self.chapter.title)

    @property
    def story(self) -> str:
        return say(self.chapter.story)

    @property
    def picture(self) -> str:
        return f"missions/chapter-{self.chapter.number}.svg"

    @property
    def stars(self) -> int:
        return sum(stop.progress.stars for stop in self.stops)

    @property
    def most_stars(self) -> int:
        return MAX_STARS * len(self.stops)

    @property
    def passed(self) -> bool:
        return all(stop.progress.passed for stop in self.stops)


class Journey:
    """It makes one query, when it is first read."""

    def __init__(self, maker: Maker) -> None:
        self.maker = maker

    @cached_property
    def stops(self) -> dict[str, Stop]:
        """By slug, in order."""
        done = {row.mission: row for row in Progress.objects.visible_to(self.maker).filter(mission__in=MISSIONS)}
        return {slug: Stop(one, done.get(slug) or Progress(mission=slug)) for slug, one in MISSIONS.items()}

    def stop_at(self, mission: Playable) -> Stop:
        """One that is not on the map takes a query of its own."""
        if not isinstance(mission, Added):
            return self.stops[mission.slug]
        progress = Progress.objects.visible_to(self.maker).filter(mission=mission.slug).first()
        return Stop(mission, progress or Progress(mission=mission.slug))

    @cached_property
    def stages(self) -> list[Stage]:
        return [Stage(chapter, [self.stops[one.slug] for one in chapter.missions]) for chapter in CHAPTERS]

    @property
    def has_begun(self) -> bool:
        return any(stop.progress.tries for stop in self.stops.values())

    @property
    def stars(self) -> int:
        return sum(stage.stars for stage in self.stages)

    @property
    def most_stars(self) -> int:
        return MAX_STARS * len(MISSIONS)

    @cached_property
    def next(self) -> Stop | None:
        """Where they left off, or else the first after it that isn't passed. Nothing once all are."""
        tried = [stop for stop in self.stops.values() if stop.progress.tries]
        last = max(tried, key=lambda stop: stop.progress.tried_at, default=None)
        return self._first_open(last.built_in.number if last else 1)

    def after(self, mission: Playable) -> Stop | None:
        """The next that isn't passed, going round to the start if need be. Off the map, there is none."""
        if isinstance(mission, Added):
            return None
        stop = self._first_open(mission.number + 1)
        return stop if stop and stop.built_in.slug != mission.slug else None

    def _first_open(self, number: int) -> Stop | None:
        waiting = [stop for stop in self.stops.values() if not stop.progress.passed]
        return min(waiting, key=lambda stop: (stop.built_in.number < number, stop.built_in.number), default=None)

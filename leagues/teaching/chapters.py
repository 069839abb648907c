"""A class's missions, grouped as its pages list them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from robots.missions import CHAPTERS, BuiltIn
from tablebots.kit.wording import say


@dataclass(frozen=True)
class Group:
    slug: str
    title: str
    missions: list[BuiltIn] = field(default_factory=list)


def by_chapter(missions: Iterable[BuiltIn]) -> list[Group]:
    titles = {chapter.slug: say(chapter.title) for chapter in CHAPTERS}
    groups: dict[str, Group] = {}
    for each in missions:
        title = titles.get(each.chapter) or _("Our own missions")
        groups.setdefault(each.chapter, Group(each.chapter, title)).missions.append(each)
    return list(groups.values())


def title_of(mission: BuiltIn) -> str:
    return say(mission.mission.title)

"""The built-in missions. Each is a file in `data`, and `data/chapters.json` puts them in order."""

import json
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any

from robots.engine.program import Program
from robots.messages import Message, Sentence
from robots.missions.mission import Mission


@dataclass(frozen=True)
class BuiltIn:
    slug: str
    """Progress is stored under it, so it never changes."""
    number: int
    """From 1, through all the chapters."""
    chapter: str
    """Its chapter's slug."""
    mission: Mission
    solution: Program
    """The smallest known. Not for a player who has yet to pass."""
    par_proven: bool
    """Whether a search has shown that nothing smaller passes. If not, the par is the best known."""

    @property
    def par(self) -> int:
        return self.solution.size

    def to_json(self) -> dict[str, Any]:
        """With the solution."""
        return {
            "slug": self.slug,
            "mission": self.mission.to_json(),
            "par": self.par,
            "par_proven": self.par_proven,
            "solution": self.solution.to_json(),
        }


@dataclass(frozen=True)
class Chapter:
    slug: str
    number: int
    title: Message
    story: Message
    missions: tuple[BuiltIn, ...]


def read_data(name: str) -> Any:
    return json.loads((files(__package__) / "data" / f"{name}.json").read_bytes())


def _built_in(slug: str, number: int, chapter: str) -> BuiltIn:
    data = read_data(slug)
    mission = Mission.from_json(data["mission"])
    mission = replace(
        mission,
        title=Sentence(f"missions.{slug}.title", mission.title)(),
        story=Sentence(f"missions.{slug}.story", mission.story)(),
        hints=tuple(Sentence(f"missions.{slug}.hint-{n}", hint)() for n, hint in enumerate(mission.hints, 1)),
    )
    return BuiltIn(slug, number, chapter, mission, Program.from_text(data["solution"]), data["par_proven"])


def _chapters() -> tuple[Chapter, ...]:
    chapters: list[Chapter] = []
    for number, data in enumerate(read_data("chapters"), 1):
        slug, first = data["slug"], 1 + sum(len(chapter.missions) for chapter in chapters)
        title, story = (Sentence(f"missions.chapter.{slug}.{key}", data[key])() for key in ("title", "story"))
        missions = tuple(_built_in(name, place, slug) for place, name in enumerate(data["missions"], first))
        chapters.append(Chapter(slug, number, title, story, missions))
    return tuple(chapters)


CHAPTERS = _chapters()
MISSIONS: dict[str, BuiltIn] = {one.slug: one for chapter in CHAPTERS for one in chapter.missions}
"""By slug, in order."""

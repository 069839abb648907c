"""What the cards alone show, with no game played."""

from collections.abc import Iterator

from robots.engine.likeness import TELLING_CARDS
from robots.engine.program import Program
from robots.missions.mistakes import messages
from robots.missions.mistakes.findings import Finding, Kind


def unreached(program: Program) -> Iterator[Finding]:
    """The first card that no senses and no memory lead to."""
    from robots.engine.idle import reachable_places  # It needs NumPy.

    for place in sorted(set(range(program.size)) - reachable_places(program))[:1]:
        card = program.at(place).label
        yield Finding(Kind.UNREACHED, place, messages.UNREACHED(card=card), messages.ASK_UNREACHED(card=card))


def twin_of(program: Program) -> str | None:
    """The built-in bot that it plays just like, unless that is so small that anyone could come up with it."""
    from robots.engine import BOSSES, GUARDS, HOUSE_BOTS, built_in_twin

    name = built_in_twin(program)
    return name if name and (GUARDS | HOUSE_BOTS | BOSSES)[name].size >= TELLING_CARDS else None


def copy_of_built_in(name: str) -> Finding:
    return Finding(Kind.COPY, 0, messages.BUILT_IN(name=name), messages.ASK_COPY())


def copy_of_classmates(program: Program) -> Finding:
    return Finding(Kind.COPY, 0, messages.CLASSMATES(size=program.size), messages.ASK_COPY())

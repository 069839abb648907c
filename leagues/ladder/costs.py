"""Guesses at the processor seconds that a ladder's work will take. They only decide who stands where in line."""

from django.db.models import QuerySet

from leagues.models import Entry
from robots.engine import Program

LEAST_SECONDS = 0.1  # Two dozen duels of small bots, and the queries around them.
CARDS_FOR_A_SECOND = 50  # The cost grows with about the square: the same duels can take half a minute at 255 cards.


def of_ranking(entries: QuerySet[Entry], *, among: int) -> float:
    """Each of the `among` who wait in one league bears the cost of as many, so a crowd holds up no other league."""
    sizes = (Program.from_json(cards).size for cards in entries.values_list("version__program_json", flat=True))
    return among * sum(LEAST_SECONDS + (size / CARDS_FOR_A_SECOND) ** 2 for size in sizes)


def of_new_leaders(*, waiting: int) -> float:
    """More than any ordinary newcomer's. Those who wait may take the seats, and the work would be for nothing."""
    return float(waiting)

"""Single elimination. The byes go to the best seeds, and the top two can meet only in the final."""

from leagues.tournaments.rules.results import Draw, Progress


def round_count(size: int) -> int:
    return (size - 1).bit_length()


def bracket_order(rounds: int) -> list[int]:
    """The seedings from the top of the bracket to its foot: 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [1]
    for _ in range(rounds):
        order = [seeding for entrant in order for seeding in (entrant, 2 * len(order) + 1 - entrant)]
    return order


def draw(progress: Progress, number: int) -> Draw:
    """The winners of slots 2n - 1 and 2n meet in slot n."""
    if number == 1:
        order = bracket_order(progress.rounds)
        feeders = {place: entrant for place, entrant in enumerate(order, 1) if entrant <= progress.size}
    else:
        feeders = {result.slot: result.order[0] for result in progress.results_of(number - 1)}
    slots = range(1, 2 ** (progress.rounds - number) + 1)
    return progress.without_gone(
        [tuple(feeders[place] for place in (2 * slot - 1, 2 * slot) if place in feeders) for slot in slots]
    )

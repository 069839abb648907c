"""Swiss pairing: like scores meet, nobody meets twice, and the byes go round.

Each round is a cheapest perfect matching. By Dirac's theorem, one without a repeat exists while everyone has yet to
meet at least half of the field. That one fact keeps both large fields and long events safe: see `BLOCK` and `_planned`.
"""

from collections import Counter
from itertools import combinations, groupby

from leagues.tournaments.rules import round_robin, tiebreaks
from leagues.tournaments.rules.results import Draw, Lineup, Progress

MOST_ROUNDS = 15
BLOCK = 2 * (MOST_ROUNDS + 1)
"""Matching takes cubic time, so a field is matched in blocks of this many, in which everyone still has half to meet."""
BYE = 0
"""The opponent that makes an odd field even."""

Pair = tuple[int, int]
# Each cost outweighs any sum of those below it.
SECOND_BYE, REPEAT, POINT_GAP = 10**18, 10**14, 10**6


def round_count(size: int, wanted: int | None = None) -> int:
    """By default, enough to leave at most one entrant who won every match. Never more than a round robin has."""
    return min(wanted or (size - 1).bit_length(), round_robin.round_count(size), MOST_ROUNDS)


def draw(progress: Progress, number: int) -> Draw:
    """The leaders' match comes first, and the bye last."""
    if len(progress.active) < 2:
        return {}
    costs = _Costs(progress)
    pairs = _planned(progress, costs) or [pair for block in _blocks(costs.order) for pair in _matched(block, costs)]
    lineups: list[Lineup] = [tuple(sorted(set(pair) - {BYE}, key=costs.standing)) for pair in pairs]
    return dict(enumerate(sorted(lineups, key=lambda lineup: (-len(lineup), costs.standing(lineup[0]))), 1))


class _Costs:
    def __init__(self, progress: Progress) -> None:
        self.points = {line.entrant: line.points for line in tiebreaks.table(progress.size, progress.results, ())}
        self.points[BYE] = -1
        self.met = Counter(_pair(result.lineup) for result in progress.results)
        self.order = self._ideal_order(sorted(progress.active, key=self.standing))
        self.board = {entrant: index // 2 for index, entrant in enumerate(self.order)}

    def standing(self, entrant: int) -> tuple[int, int]:
        return -self.points[entrant], entrant

    def of(self, pair: Pair) -> int:
        a, b = pair
        again = self.met[_pair(pair)] * (SECOND_BYE if BYE in pair else REPEAT)
        return again + POINT_GAP * (self.points[a] - self.points[b]) ** 2 + (self.board[a] - self.board[b]) ** 2

    def _ideal_order(self, field: list[int]) -> list[int]:
        """Neighbours would meet but for repeats: in each score group, its top half against its bottom half."""
        order: list[int] = []
        for _points, entrants in groupby(field, key=self.points.__getitem__):
            group = list(entrants)
            if len(order) % 2:  # The odd one out of the group above meets the best of this one.
                order.append(group.pop(0))
            half = len(group) // 2
            order += [entrant for index in range(half) for entrant in (group[index], group[half + index])]
            order += group[2 * half :]
        return [*order, BYE] if len(order) % 2 else order


def _pair(lineup: Lineup) -> Pair:
    return (BYE, lineup[0]) if len(lineup) == 1 else (min(lineup), max(lineup))


def _planned(progress: Progress, costs: _Costs) -> list[Pair]:
    """In an event of more rounds than half the field, a free choice now could force a repeat later.

    Such an event takes whole rounds from a round robin's plan: each time, the unused one that fits the scores best.
    """
    if 2 * progress.rounds <= progress.size + progress.size % 2 or progress.gone:
        return []
    numbers = range(1, round_robin.round_count(progress.size) + 1)
    plan = [[_pair(lineup) for lineup in round_robin.lineups(progress.size, number)] for number in numbers]
    return min(plan, key=lambda pairs: sum(map(costs.of, pairs)))


def _blocks(order: list[int]) -> list[list[int]]:
    """The last block takes the remainder, so that none is short."""
    last = max(len(order) // BLOCK - 1, 0) * BLOCK
    return [*(order[start : start + BLOCK] for start in range(0, last, BLOCK)), order[last:]]


def _matched(block: list[int], costs: _Costs) -> list[Pair]:
    import networkx  # Slow to load, and only workers need it.

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*pair, costs.of(pair)) for pair in combinations(block, 2))
    return list(networkx.min_weight_matching(graph))

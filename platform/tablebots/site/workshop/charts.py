"""The shapes of the simulator's charts."""

from itertools import accumulate
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from robots.engine import Forecast
    from robots.engine.outlook import SquareMap

_SHOWN_SHARE = 0.99  # The chart of lengths stops once this much of the games that end has ended.
_HEAT_STEPS = 5
_LEAST_SPREAD = 0.06  # A map whose squares differ by less looks nearly even, as it should.


def lengths(forecast: "Forecast") -> dict[str, Any] | None:
    """A bar, at most 100 high, for each turn on which games end. Games that run out of time would dwarf them."""
    ended = [*forecast.lengths[:-1], max(0.0, forecast.lengths[-1] - forecast.out_of_time)]
    if (total := sum(ended)) < 1e-9:
        return None
    last = next(turn for turn, so_far in enumerate(accumulate(ended), 1) if so_far >= _SHOWN_SHARE * total)
    last = min(len(ended), -(-last // 10) * 10)
    heights = [100 * chance / max(ended) for chance in ended[:last]]
    return {
        "last": last,
        "middle": last // 2,
        "median": next(turn for turn, so_far in enumerate(accumulate(forecast.lengths), 1) if so_far >= 0.5),
        "bars": [
            {"turn": turn, "chance": ended[turn - 1], "y": f"{100 - height:.1f}", "height": f"{height:.1f}"}
            for turn, height in enumerate(heights, 1)
        ],
    }


def heat(squares: "SquareMap") -> list[list[dict[str, Any]]]:
    """Each square with its shade, from 0 for the map's worst to 4 for its best."""
    known = [chance for row in squares for chance in row if chance is not None]
    low, spread = min(known), max(max(known) - min(known), _LEAST_SPREAD)
    return [
        [
            {"x": x, "y": y, "chance": chance, "shade": round((_HEAT_STEPS - 1) * ((chance or low) - low) / spread)}
            for x, chance in enumerate(row)
        ]
        for y, row in enumerate(squares)
    ]

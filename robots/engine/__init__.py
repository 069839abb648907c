"""The rules of the arena: cards, programs, games, odds and the coach. See docs/engine.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from robots.engine.arena import Placement
from robots.engine.cards import ACTIONS, NUMBER_CARDS, RULES_VERSION, Card
from robots.engine.game import Crash, Game, Move, Shot, play
from robots.engine.guards import GUARDS
from robots.engine.house import BOSSES, HOUSE_BOTS
from robots.engine.luck import random_start
from robots.engine.program import MAX_CARDS, MAX_ROWS, Program, ProgramError
from robots.engine.scoring import UNIT, Odds, Scoring, Standing, Tally, standings
from robots.engine.text_form import parse_program
from robots.engine.weights import Weight

# These need NumPy, which takes longer to load than all the rest, so they load on first use.
_LAZY = {
    "analysis": ("LifeLost", "forecast", "life_lost"),
    "breeding": ("breed",),
    "coaching": ("Advice", "Hint", "Matchup", "coach"),
    "duel": ("odds", "odds_many"),
    "idle": ("IdleCard", "idle_cards"),
    "mistakes": ("Mistake",),
    "outlook": ("Forecast",),
    "round_robin": ("tally_round_robin",),
    "sampling": ("find_game", "sample"),
    "summit": ("Summit", "built_in_twin", "tally_summit", "trial"),
}

if TYPE_CHECKING:
    from robots.engine.analysis import LifeLost, forecast, life_lost
    from robots.engine.breeding import breed
    from robots.engine.coaching import Advice, Hint, Matchup, coach
    from robots.engine.duel import odds, odds_many
    from robots.engine.idle import IdleCard, idle_cards
    from robots.engine.mistakes import Mistake
    from robots.engine.outlook import Forecast
    from robots.engine.round_robin import tally_round_robin
    from robots.engine.sampling import find_game, sample
    from robots.engine.summit import Summit, built_in_twin, tally_summit, trial
else:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "ACTIONS",
    "BOSSES",
    "GUARDS",
    "HOUSE_BOTS",
    "MAX_CARDS",
    "MAX_ROWS",
    "NUMBER_CARDS",
    "RULES_VERSION",
    "UNIT",
    "Advice",
    "Card",
    "Crash",
    "Forecast",
    "Game",
    "Hint",
    "IdleCard",
    "LifeLost",
    "Matchup",
    "Mistake",
    "Move",
    "Odds",
    "Placement",
    "Program",
    "ProgramError",
    "Scoring",
    "Shot",
    "Standing",
    "Summit",
    "Tally",
    "Weight",
    "breed",
    "built_in_twin",
    "coach",
    "find_game",
    "forecast",
    "idle_cards",
    "life_lost",
    "odds",
    "odds_many",
    "parse_program",
    "play",
    "random_start",
    "sample",
    "standings",
    "tally_round_robin",
    "tally_summit",
    "trial",
]

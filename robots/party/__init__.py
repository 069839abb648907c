"""The rules of Robots, the party game about judging time, and twelve boards to play it on."""

from robots.party.game import Game, Outcome, outcome_of
from robots.party.rules import Guess, Mode, Round, RuleError, Setup, Side, Speed, Verdict, chips_for, verdict_for
from robots.party.stack import Board, Deal, Task, boards, deal

__all__ = [
    "Board",
    "Deal",
    "Game",
    "Guess",
    "Mode",
    "Outcome",
    "Round",
    "RuleError",
    "Setup",
    "Side",
    "Speed",
    "Task",
    "Verdict",
    "boards",
    "chips_for",
    "deal",
    "outcome_of",
    "verdict_for",
]

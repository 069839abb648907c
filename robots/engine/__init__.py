"""The rules of the arena: cards, programs, games, odds and the coach. See docs/engine.md."""

from robots.engine.arena import Placement
from robots.engine.cards import ACTIONS, NUMBER_CARDS, RULES_VERSION, Card
from robots.engine.game import Crash, Game, Move, Shot, play
from robots.engine.house import BOSSES, HOUSE_BOTS
from robots.engine.luck import random_start
from robots.engine.program import MAX_CARDS, MAX_ROWS, Program, ProgramError
from robots.engine.text_form import parse_program

__all__ = [
    "ACTIONS",
    "BOSSES",
    "HOUSE_BOTS",
    "MAX_CARDS",
    "MAX_ROWS",
    "NUMBER_CARDS",
    "RULES_VERSION",
    "Card",
    "Crash",
    "Game",
    "Move",
    "Placement",
    "Program",
    "ProgramError",
    "Shot",
    "parse_program",
    "play",
    "random_start",
]

"""How the guards were bred: each from a sketch of its style, without the cards that would spoil that style.

`make bench ONLY=guards` breeds them all again.
"""

from dataclasses import dataclass

from robots.engine import HOUSE_BOTS, Card, Program, breed

ATTACK = Program.from_text("attack")
LOOKOUT = Program.from_text("enemy 1-3\n  yes: attack\n  no: turn-left")
PATROL = Program.from_text("enemy 1-3\n  yes: attack\n  no: edge 1\n    yes: turn-left\n    no: forward")
# Two light bots whose trial earns a seat, which patrol's just misses. The second's is the higher.
CLIMBER = PATROL.replace(3, Program(Card.TURN_RIGHT))
RESTER = PATROL.replace(2, Program(Card.LIFE, (1, 2, 3, 4), (Program(Card.REST), PATROL.at(2))))
STANDING_STILL = (ATTACK, ATTACK, ATTACK, Program.from_text("rest"), LOOKOUT)  # `attack` is the hardest to punish.


@dataclass(frozen=True)
class Recipe:
    sketch: str
    """The cards in order of place, such as `edge:12 turn-left forward`."""
    without: str
    steps: int
    max_cards: int
    against: tuple = STANDING_STILL

    def bred(self):
        cards, without = iter(self.sketch.split()), [Card(name) for name in self.without.split()]
        *_, (program, _) = breed(
            _tree(cards), self.against, steps=self.steps, max_cards=self.max_cards, seed=1, without=without
        )
        return program


def _tree(cards):
    name, _, numbers = next(cards).partition(":")
    return Program(Card(name), tuple(map(int, numbers)), tuple(_tree(cards) for _ in Card(name).branches))


RECIPES = {
    "lighthouse": Recipe("enemy:123 attack edge:1 turn-right forward", "coin life threatened", 1, 5, against=(ATTACK,)),
    "hedgehog": Recipe(
        "threatened step-left enemy:123 attack turn-right", "forward coin life", 2, 7, against=(ATTACK,)
    ),
    "gambler": Recipe(
        "enemy:123 attack edge:1 coin turn-left turn-right coin forward turn-right", "life rest face-to-face", 2, 11
    ),
    "moonwalker": Recipe("enemy:123 attack edge:5 turn-right step-back", "forward step-left step-right rest", 3, 9),
    "crab": Recipe("enemy:123 attack coin step-left turn-right", "forward step-back rest", 4, 9),
    "squid": Recipe(
        "enemy:123 attack threatened step-back edge:1 turn-right forward", "rest coin step-left step-right", 4, 13
    ),
    "medic": Recipe(
        "enemy:123 attack life:123 rest edge:1 turn-left forward", "coin step-left step-right step-back", 3, 11
    ),
    "elephant": Recipe("enemy:123 attack if:1 turn-right edge:12 set:1 turn-right forward", "coin", 3, 12),
    "boxer": Recipe(
        "enemy:1 attack enemy:234 forward edge:1 turn-right forward", "coin rest", 3, 11, against=(ATTACK,)
    ),
    "mole": Recipe("edge:1 turn-left coin attack forward", "enemy", 4, 11),
    "dancer": Recipe(
        "enemy:12 attack face-to-face step-right edge:12 coin turn-left turn-right forward", "threatened", 3, 13
    ),
    "warden": Recipe(
        "enemy:123 attack edge:1 turn-left forward", "", 6, 15, against=(*STANDING_STILL, HOUSE_BOTS["dodger"])
    ),
}

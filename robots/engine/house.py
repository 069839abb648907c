"""The bots that come with the game."""

from robots.engine.program import Program

_RULEBOOK = {
    "wall-walker": """
edge 1
  yes: turn-right
  no: forward
""",
    "dodger": """
enemy 1 2 3
  yes: attack
  no: threatened
    yes: coin
      yes: step-left
      no: step-right
    no: edge 1
      yes: turn-left
      no: forward
""",
    "duelist": """
enemy 1 2 3
  yes: face-to-face
    yes: life 1 2
      yes: coin
        yes: step-right
        no: step-left
      no: attack
    no: attack
  no: enemy 4
    yes: forward
    no: edge 1
      yes: coin
        yes: turn-left
        no: turn-right
      no: forward
""",
    "veteran": """
enemy 1 2 3
  yes: face-to-face
    yes: life 1 2
      yes: coin
        yes: step-right
        no: step-left
      no: attack
    no: attack
  no: enemy 4
    yes: forward
    no: threatened
      yes: step-back
      no: edge 1
        yes: coin
          yes: turn-left
          no: turn-right
        no: forward
""",
}

HOUSE_BOTS: dict[str, Program] = {name: Program.from_text(text) for name, text in _RULEBOOK.items()}
"""The four example bots of the rulebook, simplest first."""

BOSSES: dict[str, Program] = {}
"""Stronger bots to practise against. They play in no league."""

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

# Grown with `breed`: ambusher from dodger, against the house bots; champion from veteran, against a wider field.
# That took 23 steps against the house bots, ambusher and 15 bots of the benchmark field.
_BRED = {
    "ambusher": """
life 2
  yes: rest
  no: enemy 1
    yes: attack
    no: threatened
      yes: life 3 4 5
        yes: step-left
        no: step-right
      no: edge 1
        yes: turn-left
        no: edge 3 4 5
          yes: forward
          no: attack
""",
    "champion": """
enemy 1 2 3
  yes: enemy 3 4
    yes: forward
    no: face-to-face
      yes: life 1 2
        yes: step-left
        no: attack
      no: attack
  no: life 1 2 3
    yes: threatened
      yes: edge 1
        yes: step-right
        no: forward
      no: rest
    no: edge 5
      yes: forward
      no: coin
        yes: turn-left
        no: life 1 2 3 4
          yes: threatened
            yes: turn-left
            no: rest
          no: threatened
            yes: edge 1 2
              yes: turn-left
              no: step-left
            no: edge 1 2
              yes: attack
              no: step-right
""",
}

HOUSE_BOTS: dict[str, Program] = {name: Program.from_text(text) for name, text in _RULEBOOK.items()}
"""The four example bots of the rulebook, simplest first."""

BOSSES: dict[str, Program] = {name: Program.from_text(text) for name, text in _BRED.items()}
"""Stronger bots to practise against, the strongest last. They play in no league."""

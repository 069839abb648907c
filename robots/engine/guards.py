"""The twelve guards of summit scoring. Every trial rests on them, so their cards and names never change.

`tests/robots/engine/guard_recipes.py` has the way that each was bred.
"""

from robots.engine.program import Program
from robots.messages import Message, Sentence, gettext_noop

_GUARDS = {
    "lighthouse": (
        gettext_noop("Walks to the middle, then turns round and round and shoots what it sees."),
        """
enemy 1 2 3
  yes: attack
  no: edge 1 2 3
    yes: turn-right
    no: forward
""",
    ),
    "hedgehog": (
        gettext_noop("Turns on the spot, and backs away when you take aim at it."),
        """
edge 2 3 4 5
  yes: threatened
    yes: step-back
    no: enemy 1 2 3
      yes: attack
      no: turn-right
  no: step-back
""",
    ),
    "gambler": (
        gettext_noop("Wanders wherever its coin says, and runs up close before it shoots."),
        """
enemy 3 4 5
  yes: forward
  no: enemy 1 2 3
    yes: attack
    no: edge 1
      yes: turn-right
      no: coin
        yes: forward
        no: turn-right
""",
    ),
    "moonwalker": (
        gettext_noop("Walks backwards. After a hit, it spins round to find you."),
        """
enemy 1 2 3
  yes: attack
  no: life 3 4
    yes: turn-left
    no: coin
      yes: turn-right
      no: edge 5
        yes: turn-left
        no: step-back
""",
    ),
    "crab": (
        gettext_noop("Never walks forwards. It turns, and scuttles sideways."),
        """
enemy 1 2 3
  yes: attack
  no: life 1
    yes: turn-left
    no: coin
      yes: edge 1 2
        yes: turn-left
        no: step-left
      no: turn-right
""",
    ),
    "squid": (
        gettext_noop("Walks along the walls. Once it is hurt, it darts off backwards."),
        """
enemy 1 2
  yes: attack
  no: life 2 3 4
    yes: step-back
    no: life 1 2
      yes: attack
      no: edge 1
        yes: turn-right
        no: forward
""",
    ),
    "medic": (
        gettext_noop("Walks along the walls, and stops to rest when it is hurt."),
        """
enemy 1 2
  yes: attack
  no: life 1 2 3 4
    yes: life 2
      yes: forward
      no: rest
    no: edge 1
      yes: turn-left
      no: forward
""",
    ),
    "elephant": (
        gettext_noop("Remembers that it has just turned, and then steps back or to the side."),
        """
enemy 1 2
  yes: attack
  no: if 1
    yes: edge 4 5
      yes: step-left
      no: step-back
    no: edge 1 2
      yes: set 1
        then: turn-right
      no: forward
""",
    ),
    "boxer": (
        gettext_noop("Charges at you, and only hits from the very next square."),
        """
enemy 1
  yes: attack
  no: life 4
    yes: turn-right
    no: enemy 2 3 4
      yes: forward
      no: edge 1
        yes: turn-right
        no: edge 5
          yes: step-right
          no: forward
""",
    ),
    "mole": (
        gettext_noop("Runs along the walls without hunting you. When it is hurt, it shoots blindly."),
        """
edge 1
  yes: life 1 2
    yes: attack
    no: turn-left
  no: face-to-face
    yes: step-left
    no: life 3
      yes: rest
      no: life 4
        yes: attack
        no: forward
""",
    ),
    "dancer": (
        gettext_noop("Twirls and side-steps, and slips away if you stare at it from afar."),
        """
enemy 1 2
  yes: attack
  no: face-to-face
    yes: step-right
    no: edge 1 2 3
      yes: coin
        yes: turn-left
        no: life 1
          yes: turn-right
          no: life 4
            yes: rest
            no: step-left
      no: forward
""",
    ),
    "warden": (
        gettext_noop("Runs when you take aim, rests when it is hurt, and hunts you the rest of the time."),
        """
enemy 1 2 3
  yes: life 1
    yes: step-left
    no: attack
  no: edge 1
    yes: turn-left
    no: threatened
      yes: forward
      no: coin
        yes: forward
        no: life 5
          yes: edge 1 2 3 4
            yes: turn-left
            no: step-right
          no: rest
""",
    ),
}

GUARDS: dict[str, Program] = {name: Program.from_text(text) for name, (_, text) in _GUARDS.items()}
"""By name, the smallest first."""

GUARD_LINES: dict[str, Message] = {name: Sentence(f"guard-{name}", line)() for name, (line, _) in _GUARDS.items()}
"""How each guard fights, in words for a child."""

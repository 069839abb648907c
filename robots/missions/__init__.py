"""Missions: small tasks for one bot, judged over every start and every coin flip. See docs/missions.md.

    built_in = MISSIONS["first-steps"]        # A `BuiltIn`. `CHAPTERS` has the same ones, by chapter.
    mission = built_in.mission                # Or `Mission.from_json(data)`, or `parse_mission(a file's bytes)`.
    verdict = judge(mission, program)         # A `Verdict`.
    verdict.passed, verdict.stars, verdict.summary, verdict.shown.game

| Name | Holds |
|---|---|
| `Chapter` | `slug`, `number`, `title`, `story`, `missions` |
| `BuiltIn` | `slug`, `number`, `chapter` (a slug), `mission`, `par`, `par_proven`, `solution` |
| `Mission` | `title`, `story`, `hints`, `turns`, `start`, `rivals`, `goal`, `cards`, `max_cards`, `pass_chance`, |
| | `starter`, `opener`, `stars`; and `robots`, `lives`, `starts`, `tasks`, `check(program)`, `to_json()` |
| `Verdict` | `chance`, `exact`, `passed`, `stars`, `starts`, `starts_passed`, `summary`; |
| | and `failure`, `success` and `shown`, each a `Showing` |
| `Showing` | A `game`, the `turn` to stop at, a `reason` and its `message` |
| `Smallest` | From `search.smallest_bot(mission)`: a `program`, and the size that is `ruled_out` |
| `Opener` | "What will this robot do next?": `program`, `start`, `turn`, `choices`. `ask(mission)` gives the answer. |

The player's robot is always seat 0, and rivals follow in order. Robots start a game with `mission.lives`.
Every text is a `Message`, to be worded for its reader. A bad mission raises `MissionError`, and a program that breaks
`cards` or `max_cards` raises `ProgramError`; both have `.message`. NumPy loads when something is first judged.
"""

from robots.missions.catalogue import CHAPTERS, MISSIONS, BuiltIn, Chapter
from robots.missions.games import Question, Reason, Showing, ask
from robots.missions.json_form import parse_mission
from robots.missions.mission import MAX_STARS, Goal, Mission, MissionError, Opener, Rival, Star, Start
from robots.missions.verdict import Verdict, judge

__all__ = [
    "CHAPTERS",
    "MAX_STARS",
    "MISSIONS",
    "BuiltIn",
    "Chapter",
    "Goal",
    "Mission",
    "MissionError",
    "Opener",
    "Question",
    "Reason",
    "Rival",
    "Showing",
    "Star",
    "Start",
    "Verdict",
    "ask",
    "judge",
    "parse_mission",
]

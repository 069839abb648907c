"""Names what a program's author has misunderstood. Each claim is checked first. See docs/missions.md.

    for finding in in_answer(mission, program):        # Or `in_bot(program)`.
        finding.kind, finding.place, finding.message, finding.question
        telling_game(mission, program, finding)        # A `Showing`. For a bot, ask `telling_duel`.

Causes come before their signs, in the order of `Kind`. NumPy loads when something is first looked into.
"""

from robots.missions.mistakes.answers import in_answer, telling_game
from robots.missions.mistakes.bots import in_bot, telling_duel
from robots.missions.mistakes.findings import Finding, Kind

__all__ = ["Finding", "Kind", "in_answer", "in_bot", "telling_duel", "telling_game"]

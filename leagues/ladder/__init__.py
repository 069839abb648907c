"""The ladder: pairings, the standings that are summed from them, and what pages read from both."""

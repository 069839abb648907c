"""Groups who play the party game Robots, and their games."""

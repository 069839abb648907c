"""Our own pictures for the party game, each drawn once for both the pages and the printed boards."""

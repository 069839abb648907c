"""Teaching a term: assignments, the grid, misunderstandings, a class's own missions, and lessons."""

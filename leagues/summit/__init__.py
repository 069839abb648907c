"""Keeping a summit league's table: `trials` for newcomers, `seats` for leaders, and `succession` when those change."""

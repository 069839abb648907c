"""Bots, their versions and their photos."""

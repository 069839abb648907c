"""Tournaments: single games from stored seeds."""

"""Leagues, ladders, seasons and tournaments."""

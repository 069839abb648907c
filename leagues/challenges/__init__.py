"""Challenges: a link by which friends try to beat one version of a bot, and never see its cards."""

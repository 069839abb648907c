"""The staff's pages: the site's health, failed work, and moderation. They show no photo and no program."""

from tablebots.site.operations.admin import events, names, players, reports, work
from tablebots.site.operations.admin.base import site

__all__ = ["events", "names", "players", "reports", "site", "work"]

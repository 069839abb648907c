"""What a player can do with a version in a league, for the buttons that enter it."""

from dataclasses import dataclass

from django.db.models import OuterRef, Q, Subquery

from leagues.models import OPEN_SLUG, Entry, League
from leagues.services.entries import card_count
from tablebots.accounts.models import User
from tablebots.bots.models import BotVersion


@dataclass(frozen=True)
class Offer:
    league: League
    version: BotVersion
    held: list[Entry]  # All the player's entries in the league.

    @property
    def entry(self) -> Entry | None:
        """This bot's entry, with this version or another."""
        return next((entry for entry in self.held if entry.bot_id == self.version.bot_id), None)

    @property
    def is_entered(self) -> bool:
        return self.entry is not None and self.entry.version_id == self.version.pk

    @property
    def is_waiting(self) -> bool:
        return self.entry is not None and self.entry.place is None

    @property
    def is_too_big(self) -> bool:
        return self.league.card_limit is not None and card_count(self.version) > self.league.card_limit

    @property
    def needs_a_swap(self) -> bool:
        return self.entry is None and len(self.held) >= self.league.entries_per_player


def offers_for_version(version: BotVersion, player: User) -> list[Offer]:
    """The player's own leagues, newest first, and the Open League."""
    theirs = Q(pk__in=player.memberships.values("league")) | Q(slug=OPEN_SLUG)
    held = list(Entry.objects.owned_by(player).with_places().best_first())
    return [
        Offer(league, version, [entry for entry in held if entry.league_id == league.pk])
        for league in League.objects.visible_to(player).filter(theirs).order_by("-pk")
    ]


def offers_in_league(league: League, player: User) -> list[Offer]:
    """The newest working version of each of the player's bots."""
    working = BotVersion.objects.filter(bot=OuterRef("pk"), status=BotVersion.Status.OK).order_by("-number")
    newest = player.bots.annotate(newest=Subquery(working.values("pk")[:1])).values("newest")
    held = list(league.entries.owned_by(player).with_places().best_first())
    versions = BotVersion.objects.filter(pk__in=newest).select_related("bot").order_by("-created_at")
    return [Offer(league, version, held) for version in versions]

"""What a player can do with a version in a league, for the buttons that enter it."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import OuterRef, Q, Subquery

from leagues.models import OPEN_SLUG, SUMMIT_SLUG, Entry, League
from leagues.services.entries import card_count, twin_message
from robots.engine import built_in_twin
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

    @cached_property
    def twin_note(self) -> str:
        """Why a summit would refuse it. A big program takes a moment to compare, so a list of bots doesn't ask."""
        may_enter = not self.is_entered and not self.league.frozen
        twin = may_enter and self.league.is_summit and built_in_twin(self.version.program)
        return twin_message(twin) if twin else ""

    @property
    def needs_a_swap(self) -> bool:
        return self.entry is None and len(self.held) >= self.league.entries_per_player


def offers_for_version(version: BotVersion, player: User) -> list[Offer]:
    """The Summit, the player's own leagues, newest first, and the Open League."""
    theirs = Q(pk__in=player.memberships.values("league")) | Q(slug__in=[SUMMIT_SLUG, OPEN_SLUG])
    held = list(Entry.objects.owned_by(player).with_places().best_first())
    leagues = list(League.objects.visible_to(player).filter(theirs))
    leagues.sort(key=lambda league: (league.slug != SUMMIT_SLUG, league.is_open_league, -league.pk))
    return [Offer(league, version, [entry for entry in held if entry.league_id == league.pk]) for league in leagues]


def next_offer(offers: list[Offer]) -> Offer | None:
    """What to do with a version that is on no ladder yet: best with one press, and among people whom one knows."""
    if any(offer.entry and offer.entry.version.number >= offer.version.number for offer in offers):
        return None
    possible = [offer for offer in offers if not (offer.league.frozen or offer.is_too_big or offer.twin_note)]
    return min(
        possible, key=lambda offer: (offer.league.is_built_in, offer.needs_a_swap, offer.entry is None), default=None
    )


def offers_in_league(league: League, player: User) -> list[Offer]:
    """The newest working version of each of the player's bots."""
    working = BotVersion.objects.filter(bot=OuterRef("pk"), status=BotVersion.Status.OK).order_by("-number")
    newest = player.bots.annotate(newest=Subquery(working.values("pk")[:1])).values("newest")
    held = list(league.entries.owned_by(player).with_places().best_first())
    versions = BotVersion.objects.filter(pk__in=newest).select_related("bot").order_by("-created_at")
    return [Offer(league, version, held) for version in versions]

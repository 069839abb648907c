"""The names of seasons, tournaments, past results and party teams."""

from typing import TypeVar

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy, pgettext_lazy

from leagues.models import FinalStanding, Season
from leagues.tournaments.models import Entrant, Schedule, Tournament
from leagues.tournaments.services import cancel_tournament
from tablebots.bots.naming import suggest_name
from tablebots.party.models import Team
from tablebots.site.operations import takedowns
from tablebots.site.operations.admin.base import StaffAdmin, site
from tablebots.site.operations.admin.names import NameAdmin
from tablebots.site.operations.models import GONE_NAME

Event = TypeVar("Event", bound=Season | Tournament | Schedule)
PastResult = TypeVar("PastResult", bound=FinalStanding | Entrant)


class EventAdmin(NameAdmin[Event]):
    def rename(self, row: Event, name: str) -> None:
        takedowns.take_down_event_name(event=row, name=name)


@admin.register(Season, site=site)
class SeasonAdmin(EventAdmin[Season]):
    list_display = ["__str__", "league", "started_at", "closed_at"]
    fields = ["name", "league", "number"]
    list_select_related = ["league"]
    search_fields = ["name", "league__name"]
    ordering = ["-started_at"]


@admin.register(Tournament, site=site)
class TournamentAdmin(EventAdmin[Tournament]):
    list_display = ["name", "league", "format", "status", "starts_at"]
    fields = ["name", "league", "format", "status", "failed", "starts_at"]
    list_select_related = ["league"]
    list_filter = ["status", "failed"]
    search_fields = ["name", "league__name"]
    ordering = ["-starts_at"]
    actions = ["cancel"]

    @admin.action(description=pgettext_lazy("admin", "Cancel"))
    def cancel(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        self.apply(
            request,
            tournaments,
            lambda row: cancel_tournament(tournament=row),
            pgettext_lazy("admin: done", "Cancelled"),
        )


@admin.register(Schedule, site=site)
class ScheduleAdmin(EventAdmin[Schedule]):
    list_display = ["name", "league", "format", "next_on"]
    fields = ["name", "league"]
    list_select_related = ["league"]
    search_fields = ["name", "league__name"]
    ordering = ["-created_at"]


class PastResultAdmin(NameAdmin[PastResult]):
    """A bot's name stays in past results when the bot is deleted."""

    name_field = "kept_bot_name"
    list_display = ["kept_bot_name", "player", "rank"]
    fields = ["kept_bot_name", "player", "rank"]
    list_select_related = ["player"]
    search_fields = ["kept_bot_name", "kept_player_name"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PastResult]:
        return super().get_queryset(request).exclude(player=None)

    def rename(self, row: PastResult, name: str) -> None:
        takedowns.take_down_past_name(row=row, name=name or suggest_name())


site.register([FinalStanding, Entrant], PastResultAdmin)


@admin.register(Team, site=site)
class TeamAdmin(StaffAdmin[Team]):
    """A team that is not on the site's table is its family's own business. A barred one's new name is too."""

    list_display = ["listed_as", "named_by", "barred"]
    fields = ["listed_as", "named_by", "barred"]
    list_filter = ["barred"]
    list_select_related = ["named_by"]
    ordering = ["barred", "name"]
    search_fields = ["name"]
    actions = ["unlist", "allow"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Team]:
        return super().get_queryset(request).filter(Q(listed=True) | Q(barred=True))

    def offers(self, action: str, team: Team) -> bool:
        return (action == "allow") == team.barred

    @admin.display(description=gettext_lazy("Name"))
    def listed_as(self, team: Team) -> str:
        return team.name if team.listed else GONE_NAME

    @admin.action(description=pgettext_lazy("admin", "Take off the table of best teams"))
    def unlist(self, request: HttpRequest, teams: QuerySet[Team]) -> None:
        self.apply(
            request, teams, lambda row: takedowns.take_down_team(team=row), pgettext_lazy("admin: done", "Unlisted")
        )

    @admin.action(description=pgettext_lazy("admin", "Let it be listed again"))
    def allow(self, request: HttpRequest, teams: QuerySet[Team]) -> None:
        self.apply(request, teams, lambda row: takedowns.allow_team(team=row), pgettext_lazy("admin: done", "Allowed"))

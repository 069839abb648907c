"""The names of seasons, tournaments and party teams."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from leagues.models import Season
from leagues.tournaments.models import Schedule, Tournament
from leagues.tournaments.services import cancel_tournament
from tablebots.party.models import Team
from tablebots.site.operations.admin.base import StaffAdmin, site
from tablebots.site.operations.admin.names import NameAdmin


@admin.register(Season, site=site)
class SeasonAdmin(NameAdmin[Season]):
    list_display = ["__str__", "league", "started_at", "closed_at"]
    fields = ["name", "league", "number"]
    list_select_related = ["league"]
    search_fields = ["name", "league__name"]
    ordering = ["-started_at"]

    def rename(self, row: Season, name: str) -> None:
        super().rename(row, name)
        row.league.trophies.filter(link=row.get_absolute_url()).retitle(row.trophy_title)


@admin.register(Tournament, site=site)
class TournamentAdmin(NameAdmin[Tournament]):
    list_display = ["name", "league", "format", "status", "starts_at"]
    fields = ["name", "league", "format", "status", "failed", "starts_at"]
    list_select_related = ["league"]
    list_filter = ["status", "failed"]
    search_fields = ["name", "league__name"]
    ordering = ["-starts_at"]
    actions = ["cancel"]

    def rename(self, row: Tournament, name: str) -> None:
        super().rename(row, name)
        row.league.trophies.filter(link=row.get_absolute_url()).retitle(row.trophy_title)

    @admin.action(description="Cancel")
    def cancel(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        self.apply(request, tournaments, lambda row: cancel_tournament(tournament=row), "Cancelled")


@admin.register(Schedule, site=site)
class ScheduleAdmin(NameAdmin[Schedule]):
    list_display = ["name", "league", "format", "next_on"]
    fields = ["name", "league"]
    list_select_related = ["league"]
    search_fields = ["name", "league__name"]
    ordering = ["-created_at"]


@admin.register(Team, site=site)
class TeamAdmin(StaffAdmin[Team]):
    """A team that is not on the site's table is its family's own business."""

    list_display = ["name"]
    list_display_links = None
    fields = ["name"]
    search_fields = ["name"]
    ordering = ["name"]
    actions = ["unlist"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Team]:
        return super().get_queryset(request).filter(listed=True)

    @admin.action(description="Take off the table of best teams")
    def unlist(self, request: HttpRequest, teams: QuerySet[Team]) -> None:
        self.apply(request, teams, lambda row: Team.objects.filter(pk=row.pk).update(listed=False), "Unlisted")

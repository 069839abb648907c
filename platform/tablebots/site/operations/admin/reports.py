"""Names that people have reported."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from tablebots.accounts.visitors import signed_in
from tablebots.kit.refusals import Refusal
from tablebots.site.operations import moderation
from tablebots.site.operations.admin.base import StaffAdmin, site
from tablebots.site.operations.models import Report

PAGES = {
    Report.Kind.ENTRY: "admin:leagues_entry_change",
    Report.Kind.LEAGUE: "admin:leagues_league_change",
    Report.Kind.PLAYER: "admin:accounts_user_change",
}


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("open", "To check"), ("closed", "Dealt with")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(closed_at__isnull=self.value() == "open") if self.value() else queryset


@admin.register(Report, site=site)
class ReportAdmin(StaffAdmin[Report]):
    list_display = ["name", "note", "rename", "whose", "created_at", "closed_at"]
    fields = ["name", "note", "rename", "whose", "created_at", "closed_at"]
    list_filter = [StateFilter, "kind"]
    list_select_related = ["player"]
    search_fields = ["name", "note"]
    ordering = ["-created_at"]
    actions = ["close", "suspend"]

    @admin.display(description="change it")
    def rename(self, report: Report) -> str:
        if report.kind == Report.Kind.TEAM:  # It is unlisted from the list.
            return format_html(
                '<a href="{}?id={}">Open the team</a>', reverse("admin:party_team_changelist"), report.target
            )
        page = PAGES.get(Report.Kind(report.kind))
        return _link(page, report.target, f"Open the {report.kind}") if page else "Search for it"

    @admin.display(description="player")
    def whose(self, report: Report) -> str:
        return _link(PAGES[Report.Kind.PLAYER], report.player.pk, report.player.name) if report.player else ""

    @admin.action(description="Mark as dealt with")
    def close(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.apply(request, reports, _close, "Dealt with")

    @admin.action(description="Suspend the player, and withdraw their entries")
    def suspend(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        def suspend_player(report: Report) -> None:
            if report.player is None:
                raise Refusal("This report names no player. Find them under Users.")
            moderation.suspend(player=report.player, by=signed_in(request))
            _close(report)

        self.apply(request, reports, suspend_player, "Player suspended")


def _close(report: Report) -> None:
    Report.objects.filter(pk=report.pk, closed_at=None).update(closed_at=timezone.now())


def _link(page: str, key: object, text: str) -> str:
    return format_html('<a href="{}">{}</a>', reverse(page, args=[key]), text)

"""Names that people have reported."""

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from leagues.models import Entry, FinalStanding, League, Membership, Season
from leagues.tournaments.models import Entrant, Schedule, Tournament
from tablebots.accounts.models import User
from tablebots.accounts.visitors import signed_in
from tablebots.bots.models import Bot
from tablebots.party.models import Team
from tablebots.site.operations import takedowns
from tablebots.site.operations.admin.base import StaffAdmin, site
from tablebots.site.operations.models import Report

SEARCHED = [User, Bot, League, Entry, Membership, Team, Tournament, Schedule, Season, FinalStanding, Entrant]


class StateFilter(admin.SimpleListFilter):
    title = gettext_lazy("Status")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("open", pgettext("admin", "To check")), ("closed", pgettext("admin", "Dealt with"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(closed_at__isnull=self.value() == "open") if self.value() else queryset


@admin.register(Report, site=site)
class ReportAdmin(StaffAdmin[Report]):
    list_display = ["quote", "kind", "note", "now_called", "whose", "created_at", "closed_at"]
    fields = ["quote", "kind", "note", "now_called", "whose", "created_at", "closed_at"]
    list_filter = [StateFilter, "kind"]
    list_select_related = ["player", "alias_of"]
    search_fields = ["name", "note"]
    ordering = ["-created_at"]
    actions = ["take_down", "take_down_player", "suspend", "close"]

    def offers(self, action: str, report: Report) -> bool:
        return report.closed_at is None and {
            "take_down": takedowns.subject_of(report) is not None,
            "take_down_player": report.kind == Report.Kind.ENTRY and report.player is not None,
            "suspend": report.player is not None and report.alias_of is None,
        }.get(action, True)

    @admin.display(description=gettext_lazy("Name"), ordering="name")
    def quote(self, report: Report) -> str:
        return str(report)

    @admin.display(description=pgettext_lazy("admin", "Now called"))
    def now_called(self, report: Report) -> str:
        if subject := takedowns.subject_of(report):
            if isinstance(subject, Team) and not subject.listed:
                return _("It is off the table of best teams.")
            return _link(subject)
        if report.closed_at:
            return ""
        typed = urlencode({"q": report.name.partition(", by ")[0]})
        lists = [(_address(model, "changelist"), typed, model._meta.verbose_name_plural) for model in SEARCHED]
        # Translators: Links to the staff's lists, such as "users, bots, leagues".
        return format_html(_("Search in: {lists}"), lists=format_html_join(", ", '<a href="{}?{}">{}</a>', lists))

    @admin.display(description=pgettext_lazy("admin", "Chosen by"))
    def whose(self, report: Report) -> str:
        player = _link(report.player) if report.player else ""
        if report.alias_of is None:
            return player
        organisers = report.alias_of.memberships.filter(role=Membership.Role.ORGANISER).select_related("user")
        links = format_html_join(", ", "{}", [[_link(organiser.user)] for organiser in organisers])
        if report.kind == Report.Kind.ENTRY:  # It has two names, and the other may be the player's own.
            sentence = _("An organiser of {league}: {organisers}. Entered by {player}")
        else:
            sentence = _("An organiser of {league}: {organisers}")
        return format_html(sentence, league=_link(report.alias_of), organisers=links, player=player)

    @admin.action(description=pgettext_lazy("admin", "Take down the name"))
    def take_down(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        by = signed_in(request)
        self.apply(
            request,
            reports,
            lambda row: takedowns.take_down_reported(report=row, by=by),
            pgettext_lazy("admin: done", "Taken down"),
        )

    @admin.action(description=pgettext_lazy("admin", "Take down the player's name"))
    def take_down_player(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        by = signed_in(request)
        self.apply(
            request,
            reports,
            lambda row: takedowns.take_down_reported_player(report=row, by=by),
            pgettext_lazy("admin: done", "Taken down"),
        )

    @admin.action(description=pgettext_lazy("admin", "Suspend the player, and hide the name"))
    def suspend(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        by = signed_in(request)
        self.apply(
            request,
            reports,
            lambda row: takedowns.suspend_reported(report=row, by=by),
            pgettext_lazy("admin: done", "Player suspended"),
        )

    @admin.action(description=pgettext_lazy("admin", "Mark as dealt with"))
    def close(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.apply(
            request, reports, lambda row: takedowns.close(report=row), pgettext_lazy("admin: done", "Dealt with")
        )


def _link(row: League | Team | Entry | Bot | User) -> str:
    return format_html('<a href="{}">{}</a>', _address(type(row), "change", row.pk), row.name)


def _address(model: type[Model], view: str, *args: object) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)

"""The admin site, and what its pages have in common."""

import json
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.views import redirect_to_login
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from tablebots.accounts.visitors import signed_in
from tablebots.jobs.models import Queue
from tablebots.kit.refusals import Refusal
from tablebots.kit.rows import GONE
from tablebots.kit.search import matching
from tablebots.site.operations import figures, readiness
from tablebots.site.operations.models import Report

Row = TypeVar("Row", bound=models.Model)


class StaffSite(admin.AdminSite):
    site_header = site_title = "Tablebots staff"
    index_title = "How the site is doing"
    index_template = "operations/overview.html"
    final_catch_all_view = False

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Staff log in where everyone does, so that guesses are throttled in one place."""
        guarded = super().admin_view(view, cacheable)

        @wraps(guarded)
        def staff_only(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if not self.has_permission(request):
                raise Http404
            if "\0" in request.path or any("\0" in value for value in request.GET.values()):
                raise Http404  # PostgreSQL can't be asked about such a text.
            return guarded(request, *args, **kwargs)

        return staff_only

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        response: HttpResponse = self.admin_view(lambda request: redirect("admin:index"))(request)
        return response

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("accounts:password")

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        overview = {
            "parts": readiness.findings(),
            "queues": [figures.queue_figures(queue) for queue in Queue],
            "readings": [figures.read_figures(period) for period in figures.PERIODS],
            "open_reports": Report.objects.filter(closed_at=None).count(),
        }
        return super().index(request, overview)


site = StaffSite()
site.disable_action("delete_selected")  # Rows go through the services, which keep the ladders right.


class StaffAdmin(admin.ModelAdmin[Row]):
    """Open to all staff, with no permissions to hand out. Nothing is added or deleted by hand."""

    show_facets = admin.ShowFacets.NEVER
    change_form_template = "operations/row.html"

    def offers(self, action: str, row: Row, /) -> bool:
        """Whether the row's own page has a button for one of the list's actions."""
        return True

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any) -> Any:
        choices = self.get_action_choices(request, default_choices=[])
        context["buttons"] = [(action, label) for action, label in choices if self.offers(action, context["original"])]
        return super().render_change_form(request, context, *args, **options)

    def log_change(self, request: HttpRequest, obj: Row, message: Any) -> LogEntry:
        """The history goes by numbers, so that it keeps no name that is taken down or deleted later."""
        return LogEntry.objects.create(
            user=signed_in(request),
            content_type=ContentType.objects.get_for_model(obj),
            object_id=str(obj.pk),
            object_repr=f"{obj._meta.model_name} {obj.pk}",
            action_flag=CHANGE,
            change_message=json.dumps(message) if isinstance(message, list) else message,
        )

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django lets a link filter on any column, which would spell out a join code or a program letter by letter."""
        offered = {name if isinstance(name, str) else getattr(name, "parameter_name", "") for name in self.list_filter}
        return lookup.partition("__")[0] in {"id", *offered} and super().lookup_allowed(lookup, value, request)

    def get_search_results(
        self, request: HttpRequest, queryset: models.QuerySet[Row], search_term: str
    ) -> tuple[models.QuerySet[Row], bool]:
        words = search_term.replace('"', " ").split()
        return matching(queryset, *words, within=list(self.search_fields)), False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.has_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return self.admin_site.has_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def apply(self, request: HttpRequest, rows: Iterable[Row], act: Callable[[Row], object], done: str) -> None:
        """Carry out an action row by row, recording who did it, and showing any refusal."""
        count = 0
        for row in rows:
            try:
                act(row)
            except Refusal as refusal:
                self.message_user(request, f"{row}: {refusal.message}", messages.ERROR)
            except GONE:
                self.message_user(request, "One of these has just been deleted.", messages.WARNING)
            else:
                self.log_change(request, row, done)
                count += 1
        if count:
            self.message_user(request, f"{done}: {count}.", messages.SUCCESS)

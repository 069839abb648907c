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
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from tablebots.accounts.visitors import signed_in
from tablebots.jobs.models import Queue
from tablebots.kit.refusals import Refusal
from tablebots.kit.rows import GONE
from tablebots.kit.search import matching
from tablebots.site.operations import figures, readiness
from tablebots.site.operations.admin import labels
from tablebots.site.operations.models import Report

Row = TypeVar("Row", bound=models.Model)


class StaffSite(admin.AdminSite):
    site_header = site_title = pgettext_lazy("admin", "Tablebots staff")
    index_title = pgettext_lazy("admin", "How the site is doing")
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
            "faults": readiness.faults(),
            "queues": [figures.queue_figures(queue) for queue in Queue],
            "readings": [figures.read_figures(days) for days in figures.PERIODS],
            "open_reports": Report.objects.filter(closed_at=None).count(),
        }
        return super().index(request, overview)


site = StaffSite()
site.disable_action("delete_selected")  # Rows go through the services, which keep the ladders right.


class StaffAdmin(admin.ModelAdmin[Row]):
    """Open to all staff, with no permissions to hand out. Nothing is added or deleted by hand."""

    show_facets = admin.ShowFacets.NEVER
    change_form_template = "operations/row.html"

    def __init__(self, model: type[Row], admin_site: admin.AdminSite) -> None:
        super().__init__(model, admin_site)
        labels.label(model, [*self.list_display, *self.list_filter, *(self.fields or ())])

    def get_form(self, request: HttpRequest, obj: Row | None = None, change: bool = False, **options: Any) -> Any:
        return super().get_form(request, obj, change, help_texts=labels.HINTS, **options)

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
            object_repr=f"#{obj.pk}",
            action_flag=CHANGE,
            change_message=json.dumps(message) if isinstance(message, list) else message,
        )

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        """Actions are recorded in English. Django words a change of fields, which is JSON, by itself."""
        response = super().history_view(request, object_id, extra_context)
        if isinstance(response, TemplateResponse) and response.context_data:
            for entry in response.context_data["action_list"]:
                if not entry.change_message.startswith("["):
                    entry.change_message = pgettext("admin: done", entry.change_message)
        return response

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

    def apply(
        self, request: HttpRequest, rows: Iterable[Row], act: Callable[[Row], object], done: StrOrPromise
    ) -> None:
        """Carry out an action row by row, recording who did it, and showing any refusal."""
        with translation.override(None):
            english = str(done)
        count = 0
        for row in rows:
            try:
                act(row)
            except Refusal as refusal:
                # Translators: The name of anything that staff may act on, and a sentence that says why they can't.
                refused = _("%(subject)s: %(reason)s") % {"subject": row, "reason": refusal.message}
                self.message_user(request, refused, messages.ERROR)
            except GONE:
                self.message_user(request, _("One of these has just been deleted."), messages.WARNING)
            else:
                self.log_change(request, row, english)
                count += 1
        if count:
            # Translators: What staff did, from the context "admin: done", and to how many things.
            self.message_user(request, _("%(done)s: %(count)d.") % {"done": done, "count": count}, messages.SUCCESS)

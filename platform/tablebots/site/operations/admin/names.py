"""Names that a player types and strangers can see. Staff can change each of them."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy, pgettext_lazy

from leagues import services
from leagues.models import Entry, League, Membership
from leagues.services.renaming import take_down_bot_name
from tablebots.bots.models import Bot
from tablebots.kit.names import clean_name
from tablebots.kit.refusals import Refusal
from tablebots.site.operations import takedowns
from tablebots.site.operations.admin.base import Row, StaffAdmin, site


class NameAdmin(StaffAdmin[Row]):
    """A page on which only the name can be changed."""

    name_field = "name"
    view_on_site = False  # Staff see no more of a private league than anyone else.

    def rename(self, row: Row, name: str) -> None:
        """The row is as it is stored, with its old name."""
        raise NotImplementedError

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return self.has_view_permission(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Row | None = None) -> list[str]:
        return [str(name) for name in self.fields or () if name != self.name_field]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == self.name_field:
            options["form_class"] = NameField
        return super().formfield_for_dbfield(db_field, request, **options)

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        if self.name_field in form.changed_data:
            name = form.cleaned_data[self.name_field]
            self.rename(self.model._default_manager.get(pk=obj.pk), name)


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        try:
            return clean_name(text) if text else ""
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


@admin.register(League, site=site)
class LeagueAdmin(NameAdmin[League]):
    list_display = ["name", "slug", "visibility", "founder", "created_at"]
    fields = ["name", "slug", "visibility", "founder", "created_at"]
    list_select_related = ["founder"]
    list_filter = ["visibility"]
    search_fields = ["name", "slug"]
    ordering = ["-created_at"]
    actions = ["make_private", "move", "rebuild"]

    def rename(self, row: League, name: str) -> None:
        takedowns.take_down_league_name(league=row, name=name)

    @admin.action(description=pgettext_lazy("admin", "Put the present name in the address"))
    def move(self, request: HttpRequest, leagues: QuerySet[League]) -> None:
        self.apply(
            request,
            leagues,
            lambda row: services.change_league(league=row, new_address=True),
            pgettext_lazy("admin: done", "Moved"),
        )

    @admin.action(description=pgettext_lazy("admin", "Make private"))
    def make_private(self, request: HttpRequest, leagues: QuerySet[League]) -> None:
        self.apply(
            request, leagues, lambda row: takedowns.hide_league(league=row), pgettext_lazy("admin: done", "Hidden")
        )

    @admin.action(description=pgettext_lazy("admin", "Rebuild the standings"))
    def rebuild(self, request: HttpRequest, leagues: QuerySet[League]) -> None:
        self.apply(
            request,
            leagues,
            lambda row: services.rebuild_standings(league=row),
            pgettext_lazy("admin: done", "Queued to be rebuilt"),
        )


@admin.register(Entry, site=site)
class EntryAdmin(NameAdmin[Entry]):
    name_field = "alias"
    list_display = ["__str__", "player", "league", "entered_at"]
    fields = ["alias", "bot", "membership", "league", "entered_at"]
    list_select_related = ["bot", "membership__user", "league"]
    search_fields = ["alias", "bot__name", "bot__owner__username", "league__name"]
    ordering = ["-entered_at"]
    actions = ["withdraw"]

    def rename(self, row: Entry, name: str) -> None:
        takedowns.take_down_shown_name(row=row, name=name)

    @admin.display(description=gettext_lazy("Player"))
    def player(self, entry: Entry) -> str:
        return entry.player_name

    @admin.action(description=pgettext_lazy("admin", "Take off the ladder"))
    def withdraw(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        self.apply(
            request, entries, lambda row: services.remove_entry(entry=row), pgettext_lazy("admin: done", "Withdrawn")
        )


@admin.register(Bot, site=site)
class BotAdmin(NameAdmin[Bot]):
    list_display = ["name", "owner", "created_at"]
    fields = ["name", "owner", "created_at"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username"]
    ordering = ["-created_at"]
    actions = ["unpublish"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Bot]:
        return super().get_queryset(request).exclude(owner=None)  # The house bots are found by their names.

    def rename(self, row: Bot, name: str) -> None:
        take_down_bot_name(bot=row, name=name)

    @admin.action(description=pgettext_lazy("admin", "Unpublish"))
    def unpublish(self, request: HttpRequest, bots: QuerySet[Bot]) -> None:
        self.apply(
            request, bots, lambda row: row.versions.update(published=False), pgettext_lazy("admin: done", "Unpublished")
        )


@admin.register(Membership, site=site)
class MembershipAdmin(NameAdmin[Membership]):
    name_field = "alias"
    list_display = ["__str__", "user", "league", "role"]
    fields = ["alias", "user", "league", "role"]
    list_select_related = ["user", "league"]
    search_fields = ["alias", "user__username", "league__name"]
    ordering = ["-joined_at"]

    def rename(self, row: Membership, name: str) -> None:
        takedowns.take_down_shown_name(row=row, name=name)

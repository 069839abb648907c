"""Accounts: renaming, suspension, reset links and who is staff."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from leagues.services.renaming import take_down_player_name
from tablebots.accounts.models import User
from tablebots.accounts.visitors import signed_in
from tablebots.kit.sharing import link_to_share
from tablebots.site.operations import moderation
from tablebots.site.operations.admin.base import site
from tablebots.site.operations.admin.names import NameAdmin


@admin.register(User, site=site)
class PlayerAdmin(NameAdmin[User]):
    name_field = "nickname"
    list_display = ["username", "nickname", "is_active", "is_pupil", "is_staff", "date_joined", "last_login"]
    list_filter = ["is_active", "is_pupil", "is_staff"]
    search_fields = ["username", "nickname"]
    fields = ["username", "nickname", "is_active", "is_pupil", "is_staff", "date_joined", "last_login"]
    ordering = ["-date_joined"]
    actions = ["suspend", "reinstate", "reset_link"]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        allowed = super().has_change_permission(request, obj)
        return allowed and (obj is None or moderation.may_manage(signed_in(request), obj))

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        staff = signed_in(request)
        may_appoint = staff.is_superuser and obj is not None and obj != staff and not obj.is_pupil
        return [name for name in super().get_readonly_fields(request, obj) if name != "is_staff" or not may_appoint]

    def offers(self, action: str, player: User) -> bool:
        return (action == "reinstate") != player.is_active

    def rename(self, row: User, name: str) -> None:
        take_down_player_name(player=row, nickname=name)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "is_staff" in form.changed_data:
            User.objects.filter(pk=obj.pk).update(is_staff=obj.is_staff)

    @admin.action(description=pgettext_lazy("admin", "Suspend, and withdraw their entries"))
    def suspend(self, request: HttpRequest, players: QuerySet[User]) -> None:
        self.apply(
            request,
            players,
            lambda row: moderation.suspend(player=row, by=signed_in(request)),
            pgettext_lazy("admin: done", "Suspended"),
        )

    @admin.action(description=pgettext_lazy("admin", "Lift the suspension"))
    def reinstate(self, request: HttpRequest, players: QuerySet[User]) -> None:
        self.apply(
            request,
            players,
            lambda row: moderation.reinstate(player=row, by=signed_in(request)),
            pgettext_lazy("admin: done", "Reinstated"),
        )

    @admin.action(description=pgettext_lazy("admin", "Make a reset link"))
    def reset_link(self, request: HttpRequest, players: QuerySet[User]) -> None:
        def show_link(player: User) -> None:
            link = link_to_share(request, moderation.reset_link_path(player=player, by=signed_in(request)))
            warning = _(
                "For %(username)s: %(link)s Whoever opens it takes over the account, so be sure who is asking. "
                "It works once, for three days."
            )
            self.message_user(request, warning % {"username": player.username, "link": link.url}, messages.WARNING)
            if link.is_local:
                self.message_user(request, _("The link works on this computer only."), messages.WARNING)

        self.apply(request, players, show_link, pgettext_lazy("admin: done", "Reset links made"))

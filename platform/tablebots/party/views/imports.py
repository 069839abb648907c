"""Importing a file: choose it, see what it would add, and say yes."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tablebots.accounts.visitors import signed_in
from tablebots.kit.refusals import Refusal
from tablebots.party import quotas
from tablebots.party.access import shared_group
from tablebots.party.imports import read_archive
from tablebots.party.imports.archive import Archive, bad_file, packed, unpacked
from tablebots.party.imports.plan import plan_import
from tablebots.party.models import Group
from tablebots.party.services.imports import import_archive

GAMES_SHOWN = 5


@login_required
def import_games(request: HttpRequest, id: UUID) -> HttpResponse:
    group = shared_group(request, id)
    try:
        if request.method != "POST":
            return render(request, "party/import.html", {"group": group})
        quotas.IMPORTS.spend(signed_in(request))
        if "archive" in request.POST:
            return _confirmed(request, group, unpacked(request.POST["archive"], salt=str(group.pk)))
        if not (files := request.FILES.getlist("file")):
            raise bad_file(_("Choose a file first."))
        return _preview(request, group, read_archive(files[0]))
    except Refusal as refusal:
        return render(request, "party/import.html", {"group": group, "errors": [refusal.message]})


def _confirmed(request: HttpRequest, group: Group, archive: Archive) -> HttpResponse:
    try:
        plan = import_archive(group=group, archive=archive, by=signed_in(request), dates=request.POST.get("dates", ""))
    except Refusal as refusal:
        return _preview(request, group, archive, refusal.message)
    messages.success(request, _("All of that was here already.") if plan.is_empty else _("The file is imported."))
    return redirect("party:history", group.pk)


def _preview(request: HttpRequest, group: Group, archive: Archive, error: str = "") -> HttpResponse:
    plan = plan_import(group, archive)
    context = {
        "group": group,
        "plan": plan,
        "latest": plan.arrivals[: -GAMES_SHOWN - 1 : -1],
        "archive": "" if plan.is_empty else packed(archive, salt=str(group.pk)),
        "error": error,
    }
    return render(request, "party/import_preview.html", context)

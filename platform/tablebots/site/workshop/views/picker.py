"""Choosing a bot for a seat, which may mean sending a photo."""

from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from leagues.ladder.tables import with_places
from leagues.models import Entry, League
from leagues.models.leagues import BUILT_IN_NAMES
from robots.engine import GUARDS
from robots.engine.arena import MAX_ROBOTS
from tablebots.accounts.returning import own_page
from tablebots.accounts.visitors import maker_of, spender
from tablebots.bots.models import BotVersion
from tablebots.bots.photos import jpeg_response
from tablebots.kit.given_names import built_in_name
from tablebots.kit.paging import page_of
from tablebots.kit.refusals import Refusal
from tablebots.kit.search import first_filled, matching, searched, translated
from tablebots.site.workshop import drafts
from tablebots.site.workshop.lineups import (
    PRACTICE_BOTS,
    built_in_kind,
    draft_ticket,
    entry_ticket,
    handed_back,
    keeping_seat,
    link,
    version_ticket,
)
from tablebots.site.workshop.models import Draft
from tablebots.site.workshop.views.simulator import whole_number
from vision.deck import program_svg

ENTRIES_A_PAGE = 18
DRAFTS_SHOWN = 6


class Vacancy:
    """The seat to fill, among the tickets of an address, unless `back` is another page that wants the bot."""

    def __init__(self, request: HttpRequest) -> None:
        self.tickets = request.GET.getlist("bot")[:MAX_ROBOTS]
        self.back = own_page(request, request.GET.get("back", ""))
        seat = whole_number(request, "seat", below=MAX_ROBOTS)
        self.seat = min(len(self.tickets), MAX_ROBOTS - 1 if seat is None else seat)

    def filled_by(self, ticket: str) -> str:
        if self.back:
            return handed_back(self.back, ticket)
        return link("simulator", [*self.tickets[: self.seat], ticket, *self.tickets[self.seat + 1 :]])

    def link(self, route: str, *args: object) -> str:
        return link(route, self.tickets, *args, seat=self.seat, back=self.back or None)

    def editor_link(self, **start: object) -> str:
        return link("editor", [], **start, back=self.back or keeping_seat(self.tickets, self.seat))


@require_safe
def pick(request: HttpRequest) -> HttpResponse:
    vacancy = Vacancy(request)
    search = searched(request)
    page = page_of(request, _entries(request, search), size=ENTRIES_A_PAGE)
    recent = Draft.objects.visible_to(maker_of(request)).exclude(digest="").order_by("-made_at")[:DRAFTS_SHOWN]
    context = {
        "vacancy": vacancy,
        "search": search,
        "page": page,
        "back_url": link("simulator", vacancy.tickets),
        "photo_url": vacancy.link("send-photo"),
        "editor_url": vacancy.editor_link(),
        "house": [(built_in_name(name), built_in_kind(name), vacancy.filled_by(name)) for name in PRACTICE_BOTS],
        "guards": [(built_in_name(name), vacancy.filled_by(name)) for name in GUARDS],
        "versions": [(version, vacancy.filled_by(version_ticket(version))) for version in _own_versions(request)],
        "drafts": [(draft, vacancy.filled_by(draft_ticket(draft))) for draft in recent],
        "entries": [(entry, vacancy.filled_by(entry_ticket(entry, entry.version))) for entry in with_places(page)],
    }
    return render(request, "workshop/simulator/pick.html", context)


@require_POST
def send_photo(request: HttpRequest) -> HttpResponse:
    vacancy = Vacancy(request)
    if "photo" not in request.FILES:
        raise Refusal(_("Choose a photo first."), code="no-photo")
    photo = request.FILES.getlist("photo")[0]
    draft = drafts.keep_photo(maker=maker_of(request, making=True), photo=photo, who=spender(request))
    return redirect(vacancy.link("draft", draft.pk))


@require_safe
def draft(request: HttpRequest, id: UUID) -> HttpResponse:
    """Waits for a photo to be read. A sure reading goes straight into the arena."""
    vacancy, draft = Vacancy(request), _own_draft(request, id)
    if "HX-Request" in request.headers:
        return HttpResponse(status=204, headers={} if draft.status == "reading" else {"HX-Refresh": "true"})
    play_url = vacancy.filled_by(draft_ticket(draft))
    if draft.status == BotVersion.Status.OK:
        return redirect(play_url)
    context = {
        "draft": draft,
        "tree": mark_safe(program_svg(draft.program, translation)) if draft.digest else "",
        "play_url": play_url,
        "editor_url": vacancy.editor_link(draft=draft.pk),
        "photo_url": vacancy.link("send-photo"),
    }
    return render(request, "workshop/simulator/draft.html", context)


@require_safe
def draft_photo(request: HttpRequest, id: UUID) -> FileResponse:
    return jpeg_response(_own_draft(request, id).marked_photo)


def _own_draft(request: HttpRequest, id: UUID) -> Draft:
    return get_object_or_404(Draft.objects.visible_to(maker_of(request)), pk=id)


def _own_versions(request: HttpRequest) -> QuerySet[BotVersion]:
    """Each bot's current version, and the one before it, to see whether a change helped."""
    working = BotVersion.objects.owned_by(request.user).filter(status=BotVersion.Status.OK)
    newest = BotVersion.objects.filter(bot=OuterRef("bot"), status=BotVersion.Status.OK).order_by("-number")
    return working.filter(pk__in=Subquery(newest.values("pk")[:2])).select_related("bot").order_by("-created_at")


def _entries(request: HttpRequest, search: str) -> QuerySet[Entry]:
    """The viewer's own leagues come first. A name that an organiser has replaced finds nothing."""
    entries = Entry.objects.visible_to(request.user).exclude(membership=None)
    joined = Q(league__in=League.objects.joined_by(request.user).values_list("pk", flat=True))
    ordered = entries.best_first()
    if request.user.is_authenticated:
        ordered = ordered.alias(joined=joined).order_by("-joined", *ordered.query.order_by)
    names = (first_filled("alias", "bot__name"), "league__name", translated("league__slug", BUILT_IN_NAMES))
    found = matching(ordered, search, within=names)
    return found.with_names().select_related("league", "version", "standing")

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from tablebots.accounts.models import User
from tablebots.accounts.visitors import signed_in
from tablebots.bots import photos, services
from tablebots.bots.access import own_bot, own_version, visible_version
from tablebots.bots.forms import VersionForm
from tablebots.bots.models import Bot, BotVersion
from tablebots.bots.naming import suggest_name
from tablebots.kit.looks import look_form, look_from
from tablebots.kit.portraits import look_for, own_look
from tablebots.kit.refusals import shown_on
from vision.samples import SAMPLES

USUAL_READING_TIME = timedelta(seconds=3)


@login_required
@require_safe
def bot_list(request: HttpRequest) -> HttpResponse:
    return render(request, "bots/list.html", {"bots": Bot.objects.visible_to(request.user).as_tiles()})


@login_required
def add_version(request: HttpRequest, id: UUID | None = None) -> HttpResponse:
    """A new version of a bot, or a new bot."""
    bot = own_bot(request, id) if id else None
    if request.method == "POST":
        form = VersionForm(request.POST, request.FILES)
        if form.is_valid():
            with shown_on(form):
                return redirect(_save_version(signed_in(request), bot, form.cleaned_data))
    else:
        current = bot.current_version if bot else None
        typed = current.program.to_text(translation) if current else ""
        form = VersionForm(initial={"name": suggest_name(), "program": typed})
    context = {"form": form, "bot": bot, "samples": SAMPLES.values()}
    return render(request, "bots/add_version.html", context)


def _save_version(owner: User, bot: Bot | None, data: dict[str, Any]) -> BotVersion:
    name = data["name"] or suggest_name()
    if (photo := data["photo"]) is not None:
        via = BotVersion.Via.SAMPLE if data["sample"] else BotVersion.Via.PAGE
        if bot:
            return services.add_photo(bot=bot, photo=photo, via=via)
        return services.create_bot_from_photo(owner=owner, name=name, photo=photo, via=via)
    program = services.program_from(data["program"])
    if bot:
        return services.add_program(bot=bot, program=program)
    return services.create_bot_from_program(owner=owner, name=name, program=program)


@login_required
@require_safe
def bot_page(request: HttpRequest, id: UUID) -> HttpResponse:
    bot = own_bot(request, id)
    version = bot.current_version or bot.versions.filter(dismissed=False).order_by("-number").first()
    return _owners_page(request, bot, version)


@require_safe
def version_page(request: HttpRequest, id: UUID) -> HttpResponse:
    version = visible_version(request, id)
    if version.bot.owner != request.user:
        return render(request, "bots/published.html", {"bot": version.bot, "version": version})
    return _owners_page(request, version.bot, version)


def _owners_page(request: HttpRequest, bot: Bot, version: BotVersion | None) -> HttpResponse:
    versions = list(bot.versions.order_by("-number").defer("program_json", "problems", "found_cards"))
    later = (other for other in versions if version and other.number > version.number)
    also_public = [other for other in versions if other.published and other != version]
    context = {
        "bot": bot,
        "version": version,
        "versions": versions,
        "newest": next((other for other in later if not other.dismissed), None),
        "also_public": also_public,
        "has_public_twin": version and any(other.digest == version.digest for other in also_public),
    }
    return render(request, "bots/bot.html", context)


@require_safe
def reading_progress(request: HttpRequest, id: UUID) -> HttpResponse:
    """Polled by the page while a photo is read. A long wait means a busy site, so the page is told to ask less."""
    version = own_version(request, id)
    if version.status != BotVersion.Status.READING:
        return HttpResponseClientRefresh()
    if "queued" in request.GET or timezone.now() < version.created_at + USUAL_READING_TIME:
        return HttpResponse(status=204)
    return render(request, "bots/status/reading.html", {"version": version, "queued": True})


@require_safe
def photo(request: HttpRequest, id: UUID, marked: bool = False) -> FileResponse:
    return photos.photo_response(own_version(request, id), marked=marked)


@require_safe
@cache_control(public=True, max_age=86400)
def sample(request: HttpRequest, name: str) -> FileResponse:
    if name not in SAMPLES:
        raise Http404
    picture = SAMPLES[name].path_in(request.GET.get("language", ""))  # In the address, as any cache may keep it.
    return FileResponse(picture.open("rb"), content_type="image/jpeg")


@login_required
def look(request: HttpRequest, id: UUID) -> HttpResponse:
    bot = own_bot(request, id)
    if request.method == "POST":
        return redirect(services.change_look(bot=bot, look=look_from(request.POST)))
    worn = own_look(bot.name, bot.look) or look_for(bot.name)
    return render(request, "site/look.html", {"title": bot.name, **look_form(worn)})


@login_required
@require_POST
def rename(request: HttpRequest, id: UUID) -> HttpResponse:
    return redirect(services.rename_bot(bot=own_bot(request, id), name=request.POST.get("name", "")))


@login_required
@require_POST
def delete(request: HttpRequest, id: UUID) -> HttpResponse:
    bot = own_bot(request, id)
    services.delete_bot(bot=bot)
    # Translators: The name is a bot's.
    messages.success(request, _("%(name)s is deleted.") % {"name": bot.name})
    return redirect("bots:list")


@login_required
@require_POST
def confirm(request: HttpRequest, id: UUID) -> HttpResponse:
    return redirect(services.confirm_version(version=own_version(request, id)))


@login_required
@require_POST
def dismiss(request: HttpRequest, id: UUID) -> HttpResponse:
    version = services.dismiss_version(version=own_version(request, id))
    messages.success(request, _("Version %(number)d is put aside.") % {"number": version.number})
    return redirect(version.bot)


@login_required
@require_POST
def publish(request: HttpRequest, id: UUID) -> HttpResponse:
    version = services.set_published(version=own_version(request, id), published="publish" in request.POST)
    if version.published:
        messages.success(request, _("Version %(number)d is public now.") % {"number": version.number})
        return redirect(f"{version.get_absolute_url()}#share")
    taken_back = _("Version %(number)d is secret again. Anyone who has copied it keeps their copy.")
    messages.success(request, taken_back % {"number": version.number})
    return redirect(version)


@login_required
@require_POST
def copy(request: HttpRequest, id: UUID) -> HttpResponse:
    version = services.copy_version(version=visible_version(request, id), player=signed_in(request))
    messages.success(request, _("This copy is yours. Change it as you like."))
    return redirect(version)


@login_required
@require_POST
def delete_photo(request: HttpRequest, id: UUID) -> HttpResponse:
    version = own_version(request, id)
    services.delete_photo(version=version)
    messages.success(request, _("The photo is deleted."))
    return redirect(version)

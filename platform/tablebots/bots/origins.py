"""Whose work a version is: how it reached the site, and which other bot it is close to."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from robots.engine import BOSSES, GUARDS, HOUSE_BOTS, Program
from robots.engine.likeness import based_on, closeness, is_close
from tablebots.accounts.models import Viewer
from tablebots.bots.models import Bot, BotVersion
from tablebots.kit.given_names import built_in_name

Source, Via = BotVersion.Source, BotVersion.Via


@dataclass(frozen=True)
class Original:
    program: Program
    name: str = ""
    """Empty if the viewer may not see it, or it has gone."""
    url: str = ""


def way_in(version: BotVersion) -> str:
    match version.source, version.via:
        case Source.PHOTO, Via.API:
            return _("From a photo, sent through the API")
        case Source.PHOTO, Via.SAMPLE:
            return _("From a sample picture")
        case Source.TEXT, Via.API:
            return _("Sent through the API")
        case Source.TEXT, Via.PAGE:
            return _("Typed or pasted as text")
        case Source.TEXT, _:
            return _("Typed, or sent through the API")
    return version.get_source_display()


def original_of(version: BotVersion, viewer: Viewer) -> Original | None:
    """It tells of the version's cards, so it is only for those who may see them."""
    if not version.digest:
        return None
    program, built_in = version.program, HOUSE_BOTS | BOSSES | GUARDS
    originals = [Original(built_in[name], built_in_name(name))] if (name := based_on(program, built_in)) else []
    # Here we know that there was a copy, so even a tiny tree is no chance likeness.
    if (copied := _copied_by(version.bot, viewer)) and is_close(program, copied.program):
        originals.append(copied)
    return max(originals, key=lambda original: closeness(program, original.program), default=None)


def _copied_by(bot: Bot, viewer: Viewer) -> Original | None:
    first = bot.versions.order_by("number").first()
    if first is None:
        return None
    copied = BotVersion.objects.filter(pk=first.copied_from) if first.copied_from else BotVersion.objects.none()
    if shown := copied.visible_to(viewer).select_related("bot").first():
        return Original(shown.program, shown.bot.name, shown.get_absolute_url())
    same_cards = first if first.source == Source.COPY else copied.first()
    return Original(same_cards.program) if same_cards else None

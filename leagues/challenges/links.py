"""Ways into the workshop. Its editor and its photo reader hand the bot back to the challenge."""

from urllib.parse import urlencode

from django.urls import reverse

from leagues.challenges.models import Challenge


def editor_url(challenge: Challenge, **start: object) -> str:
    return _link("editor", **start, rival=challenge.ticket, back=reverse("workshop:challenger", args=[challenge.pk]))


def photo_url(challenge: Challenge) -> str:
    return _link("send-photo", back=reverse("workshop:challenger", args=[challenge.pk]))


def simulator_url(tickets: list[str], **more: object) -> str:
    return _link("simulator", bot=tickets, **more)


def _link(route: str, **query: object) -> str:
    return f"{reverse(f'workshop:{route}')}?{urlencode(query, doseq=True)}"

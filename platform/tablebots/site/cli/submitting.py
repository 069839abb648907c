"""The steps from a bot on this computer to a rank on a site. Each first looks whether it has been done already."""

import re

from tablebots.kit.names import name_key, tidied
from tablebots.site.cli.bots import Bot, printable
from tablebots.site.cli.errors import BadInputError
from tablebots.site.cli.remote import Json, RefusedError, Remote

SETTLING_SECONDS = 10
"""How long to wait for a change of leaders that the entry may have caused. A busy ladder is never quite settled."""


def find_league(site: Remote, slug: str) -> Json:
    if re.fullmatch(r"[-\w]+", slug, re.ASCII):
        try:
            return site.get(f"leagues/{slug}/")
        except RefusedError as refusal:
            if refusal.status != 404:
                raise
    joined = [league["slug"] for league in site.listed("leagues/", joined="true")]
    advice = f"Yours are: {', '.join(joined)}." if joined else "Give the last part of its address, such as summit."
    raise BadInputError(printable(f'You can see no league "{slug}" on this site. {advice}'))


def own_entries(site: Remote, league: Json) -> list[Json]:
    entries = site.listed(f"players/{site.get('account/')['id']}/entries/")
    return [entry for entry in entries if entry["league"] == league["slug"]]


def entry_called(name: str, entries: list[Json]) -> Json | None:
    return next((entry for entry in entries if _is_same_name(entry["bot_name"], name)), None)


def upload(site: Remote, bot: Bot, *, name: str, seconds: float) -> Json:
    """The working version that has these cards, of the player's newest bot of this name."""
    namesakes = [own for own in site.listed("bots/") if _is_same_name(own["name"], name)]
    kept = namesakes[-1] if namesakes else site.post("bots/", json={"name": name})
    if kept["current_version"]:
        current = site.get(f"versions/{kept['current_version']}/")
        if current["program"] == bot.program.to_json():
            return current
    path = f"bots/{kept['id']}/versions/"
    if bot.photo is None:
        return site.post(path, json={"program": bot.program.to_json()})
    sent = site.post(path, files={"photo": ("photo", bot.photo.read_bytes())})
    version = site.awaited(f"versions/{sent['id']}/", lambda version: version["status"] != "reading", seconds=seconds)
    page = f"{site.address}/versions/{sent['id']}/"
    if version is None:
        raise BadInputError(f"The site is still reading the photo. Run this again once it is done: {page}")
    if version["status"] != "ok":
        problems = printable(" ".join(problem["message"] for problem in version["problems"]))
        raise BadInputError(f"The site could not read the photo for sure. {problems} See {page}")
    return version


def enter(site: Remote, version: Json, league: Json, *, replacing: Json | None) -> Json:
    swap = {"replacing": replacing["id"]} if replacing else {}
    try:
        return site.post(f"leagues/{league['slug']}/entries/", json={"version": version["id"], **swap})
    except RefusedError as refusal:
        message = f"The bot is uploaded, but not entered. {refusal}"
        if refusal.code == "too-many-entries":
            names = ", ".join(entry["bot_name"] for entry in own_entries(site, league))
            message += f" Or add --replacing with one of: {printable(names)}."
        raise BadInputError(message) from None


def ranked(site: Remote, entry: Json, *, seconds: float) -> Json:
    """The entry once it has a rank, with the address of its page."""
    path, page = f"entries/{entry['id']}/", f"{site.address}/leagues/entries/{entry['id']}/"

    def scored() -> Json:
        if found := site.awaited(path, lambda entry: entry["rank"] is not None, seconds=seconds):
            return found | {"url": page}
        raise BadInputError(f"The bot is entered, but has no rank yet. Run this again, or see {page}")

    scored()
    table = f"leagues/{entry['league']}/standings/"
    site.awaited(table, lambda rows: not rows["pending"], seconds=min(seconds, SETTLING_SECONDS))
    return scored()


def _is_same_name(first: str, second: str) -> bool:
    return name_key(tidied(first)) == name_key(tidied(second))

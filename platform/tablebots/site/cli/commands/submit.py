"""`tablebots submit`."""

import json
from contextlib import closing
from typing import Annotated, Any

import typer

from tablebots.site.cli.bots import BOT_HELP, load_bot, printable
from tablebots.site.cli.terminal import JsonOption, say


def submit(
    argument: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    site: Annotated[str, typer.Option(metavar="URL", envvar="TABLEBOTS_SITE", help="The site's home page.")],
    token: Annotated[str, typer.Option(envvar="TABLEBOTS_TOKEN", help="From your account's page there.")] = "",
    league: Annotated[str, typer.Option(metavar="SLUG", help="The last part of the league's address.")] = "summit",
    name: Annotated[str | None, typer.Option(help="The bot's name on the site. Default: the file's.")] = None,
    replacing: Annotated[
        str | None, typer.Option(metavar="NAME", help="An entry of yours to withdraw, to make room for a new one.")
    ] = None,
    wait: Annotated[int, typer.Option(min=0, metavar="SECONDS", help="For a photo's reading, and for the rank.")] = 300,
    as_json: JsonOption = False,
) -> None:
    """Upload a bot, enter it in a league, and print its rank. Your bot of the same name gets a new version."""
    from tablebots.site.cli import submitting
    from tablebots.site.cli.remote import Remote

    with closing(Remote(site, token)) as remote:
        bot = load_bot(argument)
        ladder = submitting.find_league(remote, printable(league))
        # If there is no such entry, an earlier run has withdrawn it. Should the place be needed, the site says so.
        leaving = submitting.entry_called(replacing, submitting.own_entries(remote, ladder)) if replacing else None
        version = submitting.upload(remote, bot, name=bot.name if name is None else printable(name), seconds=wait)
        entry = submitting.ranked(remote, submitting.enter(remote, version, ladder, replacing=leaving), seconds=wait)
    for line in [json.dumps(entry)] if as_json else _in_words(entry, ladder["name"]):
        say(printable(line))


def _in_words(entry: dict[str, Any], league: str) -> list[str]:
    bot = f"{entry['bot_name']}, version {entry['version_number']}"
    size = f" of {entry['out_of']}" if "out_of" in entry else ""  # A site that runs 0.1.0 doesn't say.
    figures = [f"{key.title()}: {entry[key]:.1%}." for key in ("score", "trial") if entry.get(key) is not None]
    seat = ["It holds a seat among the leaders."] if entry.get("leader") else []
    return [" ".join([f"{bot}: rank {entry['rank']}{size} in {league}.", *figures, *seat]), entry["url"]]

"""Leagues and tournaments on a live site, through its API."""

from tests.fixtures.servers import wait_for

PAST = "2001-01-01T00:00:00Z"


def league_of(organiser, programs, **settings):
    """The slug of a private league, in which the organiser has entered each of these programs, by its name."""
    settings = {"name": "Robot Club", "visibility": "private", **settings}
    slug = organiser.call("POST", "leagues/", settings)["slug"]
    organiser.call("PATCH", f"leagues/{slug}/", {"entries_per_player": len(programs)})
    for name, program in programs.items():
        organiser.enter(organiser.add_bot(name, program=program.to_json()), slug)
    organiser.settled_standings(slug)
    return slug


def hold(organiser, slug, format, **plan):
    """The tournament's path in the API."""
    plan = {"name": "Spring Cup", "format": format, "starts_at": PAST, **plan}
    return f"tournaments/{organiser.call('POST', f'leagues/{slug}/tournaments/', plan)['id']}/"


def ended(player, path):
    wait_for(lambda: player.call("GET", path)["ended_at"], seconds=300, what="the tournament to end")
    return player.call("GET", path)


def every(player, path):
    page = player.call("GET", path)
    return page["results"] + (every(player, page["next"]) if page["next"] else [])

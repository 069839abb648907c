"""`tablebots missions`."""

import json

from tablebots.site.cli.terminal import JsonOption, say


def missions(as_json: JsonOption = False) -> None:
    """List the built-in missions. With --json, their solutions too."""
    from robots.missions import CHAPTERS, MISSIONS  # Other commands need not wait for the catalogue.

    if as_json:
        print(json.dumps([one.to_json() for one in MISSIONS.values()]))
        return
    slugs, titles = max(map(len, MISSIONS)), max(len(one.mission.title) for one in MISSIONS.values())
    for chapter in CHAPTERS:
        say(chapter.title)
        for one in chapter.missions:
            par = f"par {one.par}, {'proven' if one.par_proven else 'best known'}"
            say(f"{one.number:4}  {one.slug:{slugs}}  {one.mission.title:{titles}}  {par}")

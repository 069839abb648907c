"""What a finished game's picture shows. `poster.js` draws it, as only the browser has a font for every name."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from robots.party import Verdict
from tablebots.kit.formats import written_date
from tablebots.party.art.sprite import PICTURES
from tablebots.party.models import Game
from tablebots.party.state import Json, player_json
from tablebots.party.words import Variant
from vision.deck.svg import svg_paths

EMBLEMS = dict(zip(Verdict, ("robot", "star", "crown", "rocket"), strict=True))


def poster_json(game: Game) -> Json:
    """`named` and `nameless` are the words with and without whatever tells who played, and where."""
    outcome, day = game.outcome, written_date(game.played_on, "j F Y")
    assert outcome
    players = [player_json(player) for player in game.players]
    kind = [game.get_mode_display(), game.variant != Variant.STANDARD and str(game.variant.label)]
    if outcome.verdict:
        title = plain_title = game.verdict_label
        score = ngettext("%(chips)s of %(most)s chip", "%(chips)s of %(most)s chips", game.setup.most_chips) % {
            "chips": game.totals[0],
            "most": game.setup.most_chips,
        }
    else:
        alone = len(game.winners) == 1
        plain_title = _("We have a winner!") if alone else _("A shared win!")
        title = _("%(name)s wins!") % {"name": game.winners[0].name} if alone else plain_title
        score = ngettext("%(chips)d chip", "%(chips)d chips", max(game.totals)) % {"chips": max(game.totals)}
        for seat, player in enumerate(players):
            player |= {"chips": game.totals[seat], "won": seat in outcome.winners}
        players.sort(key=lambda player: -player["chips"])
    return {
        "heading": _("Robots, the party game"),
        "emblem": EMBLEMS[outcome.verdict] if outcome.verdict else "crown",
        "art": {name: svg_paths(PICTURES[name]) for name in (*EMBLEMS.values(), *(p.picture for p in game.players))},
        "score": score,
        "players": players,
        "named": {"title": title, "foot": [_line(game.team and game.team.name, *kind), _line(day, game.place)]},
        "nameless": {"title": plain_title, "foot": [_line(*kind), day]},
        "file": f"robots-{game.played_on}.png",
    }


def _line(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)

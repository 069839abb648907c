"""A consultation as its player gets it, in two parts: explanations, and ready-made changes.

`explanation` and `teachings` say what is wrong, and never which card to play instead. Whatever does say so comes from
`changes`: the panel's answers, Try it, Keep it, the API and the player's download. So a league withholds it there.
"""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from django.utils.translation import gettext as _

from leagues.access import coach_changes_offered
from leagues.models import Entry
from robots.engine import GUARDS, Game, Odds, Program, play
from robots.engine.mistakes import Mistake, mistake_in
from tablebots.accounts.models import User
from tablebots.kit.given_names import built_in_name
from tablebots.kit.story import Seat
from tablebots.kit.wording import worded
from tablebots.site.workshop.lineups import BUILT_IN_BOTS
from tablebots.site.workshop.models import Consultation


@dataclass(frozen=True)
class Changes:
    hints: list[dict[str, Any]]
    """`Hint.to_json()`, best first."""
    removals: dict[int, str]
    """By the place of a card that does nothing: the branch that can take its place."""
    withheld: bool = False


@dataclass(frozen=True)
class Teaching:
    """A card that exact odds have shown to be weak, and a game that it spoils, if one can be shown."""

    place: int
    mistake: Mistake | None = None
    game: Game | None = None
    opponent: Seat | None = None


def changes(consultation: Consultation) -> Changes:
    if not coach_changes_offered(consultation.version):
        return Changes([], {}, withheld=True)
    advice = consultation.advice or {"hints": [], "idle_cards": []}
    return Changes(
        worded(advice["hints"]), {idle["place"]: idle["keep"] for idle in advice["idle_cards"] if idle["keep"]}
    )


def explanation(consultation: Consultation, player: User) -> dict[str, Any] | None:
    """The opponents have their names as they are now, so that a rename or a deletion reaches them."""
    advice = consultation.advice
    if advice is None or consultation.status != Consultation.Status.DONE:
        return None
    entries = _entries(consultation, player)
    matchups = [
        matchup
        | {"name": entries[rival].name if rival in entries else _name_without_entry(rival)}
        | {"entry": rival if rival in entries else None}
        for rival, matchup in zip(consultation.rivals, advice["matchups"], strict=True)
    ]
    trial = [
        Odds(**row["odds"]).score() for rival, row in zip(consultation.rivals, matchups, strict=True) if rival in GUARDS
    ]
    return {
        **{part: advice[part] for part in ("score", "exact", "complete", "tried", "life_lost")},
        "trial": fmean(trial) if trial else None,
        "matchups": matchups,
        "idle_cards": [idle | {"keep": None} for idle in worded(advice["idle_cards"])],
        "weak_cards": [hint["place"] for hint in advice["hints"]],
        "mistakes": advice.get("mistakes", []),
    }


def looks(consultation: Consultation, player: User) -> list[str]:
    """Of the opponents, in the order of the matchups."""
    known = {name: name for name in GUARDS} | {id: entry.look for id, entry in _entries(consultation, player).items()}
    return [known.get(rival, "") for rival in consultation.rivals]


def in_full(consultation: Consultation, player: User) -> dict[str, Any] | None:
    """Both parts, in the form of `Advice.to_json()`."""
    if (explained := explanation(consultation, player)) is None:
        return None
    offered = changes(consultation)
    idle_cards = [idle | {"keep": offered.removals.get(idle["place"])} for idle in explained["idle_cards"]]
    return explained | {"hints": offered.hints, "idle_cards": idle_cards}


def teaching(consultation: Consultation, player: User, number: int) -> Teaching:
    """For the weak card of that index. Its game is played again both ways, as the rival may have new cards by now."""
    assert consultation.advice is not None
    hint = consultation.advice["hints"][number]
    place, program = hint["place"], consultation.version.program
    kept = next((row for row in consultation.advice.get("mistakes", []) if row["place"] == place), None)
    if kept and (opponent := _opponent(consultation, player, kept["opponent"])):
        game, mended = (
            play([one, opponent.program], seed=kept["seed"]) for one in (program, Program.from_json(hint["program"]))
        )
        if mistake := mistake_in(game, mended, place, kept["opponent"]):
            return Teaching(place, mistake, game, opponent)
    return Teaching(place)


def _name_without_entry(rival: str) -> str:
    return built_in_name(rival) if rival in BUILT_IN_BOTS else _("A retired bot")


def _opponent(consultation: Consultation, player: User, index: int) -> Seat | None:
    rival = consultation.rivals[index]
    if rival in BUILT_IN_BOTS:
        return Seat(built_in_name(rival), BUILT_IN_BOTS[rival], shown=True)
    entry = _entries(consultation, player).get(rival)
    return Seat(entry.name, entry.version.program, entry.shows_cards_to(player), entry.look) if entry else None


def _entries(consultation: Consultation, player: User) -> dict[str, Entry]:
    ids = [rival for rival in consultation.rivals if rival and rival not in BUILT_IN_BOTS]
    return {str(entry.pk): entry for entry in Entry.objects.visible_to(player).with_names().filter(pk__in=ids)}

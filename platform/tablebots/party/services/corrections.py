"""Putting a game's record right."""

from collections.abc import Mapping
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from tablebots.kit.refusals import Refusal
from tablebots.party import tallies
from tablebots.party.dates import check_date
from tablebots.party.models import Game
from tablebots.party.remarks import clean_note, clean_place
from tablebots.party.services.games import checked_totals, set_abandoned
from tablebots.party.services.guards import lock_game
from tablebots.party.services.rounds import copy_result


@transaction.atomic
def correct_game(
    *,
    game: Game,
    abandoned: bool | None = None,
    played_on: date | None = None,
    today: date | None = None,
    place: str | None = None,
    note: str | None = None,
    chips: int | None = None,
    scores: Mapping[str, int] | None = None,
) -> Game:
    """What isn't given stays. This is no play, so it revives neither an abandoned game nor a second screen's link."""
    game = lock_game(game.pk)
    if played_on is not None:
        check_date(played_on, today=today)
        game.played_on = played_on
    game.place = game.place if place is None else clean_place(place)
    game.note = game.note if note is None else clean_note(note)
    if chips is not None or scores is not None:
        if not game.typed_totals:
            message = _("This game's chips come from its rounds. Correct a round instead.")
            raise Refusal(message, code="has-rounds", status=409)
        game.typed_totals = checked_totals(game, chips=chips, scores=scores, others=game.typed_totals)
        copy_result(game)
        tallies.store([game])
    game.revision += abandoned is None
    game.save()
    return game if abandoned is None else set_abandoned(game=game, abandoned=abandoned)

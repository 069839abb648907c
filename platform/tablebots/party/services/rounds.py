"""Scoring, correcting and undoing rounds, and the steps of a round without the box."""

from collections.abc import Mapping
from typing import TypeVar

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from robots.party import Guess, Mode, Round, Side, Speed
from tablebots.kit.names import clean_name, name_key
from tablebots.kit.refusals import Refusal
from tablebots.party import changes, paces, tallies
from tablebots.party.changes import ANYONE, START, Sender
from tablebots.party.models import Game, Status
from tablebots.party.services.guards import by_the_rules, lock_game
from tablebots.party.services.players import player_called

T = TypeVar("T")


@transaction.atomic
def score_round(
    *,
    game: Game,
    number: int,
    off: int | None = None,
    side: str | None = None,
    pick: str | None = None,
    guesses: Mapping[str, int] | None = None,
    sides: Mapping[str, str | None] | None = None,
    picks: Mapping[str, str] | None = None,
    speed: str | None = None,
    only_if_new: bool = False,
    sender: Sender = ANYONE,
) -> Game:
    """Score the next round, or replace one that has a score.

    A team gives `off`, and versus `guesses` by player. Without the box, `pick` and `picks` name the guessed objects
    instead. With `only_if_new`, a different score that another phone gave first is kept.
    """
    game = _lock_for_rounds(game, number, sender)
    with by_the_rules():
        game.play.check_open(number)
        joint = _guess(game, number, off, side, pick)
        offs, leanings, objects = by_seat(game, guesses or {}), by_seat(game, sides or {}), by_seat(game, picks or {})
        given = {
            seat: guess
            for seat in {*offs, *leanings, *objects}
            if (guess := _guess(game, number, offs.get(seat), leanings.get(seat), objects.get(seat)))
        }
        played = Round(joint, given, Speed(speed) if speed else game.set_speed(number))
        scored = game.play.with_round(number, played)
    if game.without_box and played.speed != game.set_speed(number):
        raise Refusal(_("Without the box, the boards decide the speed."), field="speed")
    if only_if_new and game.play.rounds.get(number, played) != played:
        message = _("Round %(number)d was already scored on another phone, and that score is kept.")
        raise Refusal(message % {"number": number}, code="round-taken", status=409)
    if number not in game.play.rounds:
        _note_usual(game, number)
    game.rounds.update_or_create(number=number, defaults=game.rounds.model.columns_for(played))
    changes.stamp(game, number, changes.differences(game.play.rounds.get(number, Round()), played), sender)
    game.secret_picks.pop(str(number), None)
    game.play = scored
    return save_change(game)


@transaction.atomic
def undo_round(*, game: Game, number: int, sender: Sender = ANYONE) -> Game:
    """Take a round's score away, so that it is played again. Later rounds keep theirs."""
    game = _lock_for_rounds(game, number, sender)
    with by_the_rules():
        undone = game.play.without_round(number)
    if number not in game.play.rounds:
        return game
    game.rounds.filter(number=number).delete()
    game.play = undone
    return _deal_again(game, number, sender)


def peek(*, game: Game, number: int, sender: Sender = ANYONE) -> str:
    """The target, for the robot player's eyes. After the beeps the guessers hold the phone, so it is withheld."""
    require_turn(game, number, sender)
    if str(number) in game.beeps:
        raise Refusal(_("The robot has already arrived. Guess now!"), code="arrived", status=409)
    return game.deal(number).task.target


@transaction.atomic
def record_beeps(*, game: Game, number: int, seconds: float | None, sender: Sender = ANYONE) -> Game:
    """The robot player has arrived. The time, if it was taken, is kept for the records and never scored."""
    game = lock_game(game.pk)
    require_turn(game, number, sender)
    game.beeps[str(number)] = seconds and round(seconds, 2)
    return save_change(game)


@transaction.atomic
def replay_round(*, game: Game, number: int, sender: Sender = ANYONE) -> Game:
    """Start a botched round again, with a new target."""
    game = lock_game(game.pk)
    require_turn(game, number, sender)
    return _deal_again(game, number, sender)


def by_seat(game: Game, given: Mapping[str, T]) -> dict[int, T]:
    """Players are given by name, in any letter case, or by id, which a renaming leaves alone."""
    seats = {str(player.pk): seat for seat, player in enumerate(game.players)}
    found: dict[int, T] = {}
    for typed, value in given.items():
        name = clean_name(typed, field="players")
        player = player_called(name, game.players)
        if (seat := seats.get(str(player.pk) if player else name_key(name))) is None:
            raise Refusal(_("%(name)s isn't playing in this game.") % {"name": name}, code="unknown-player")
        if seat in found:
            raise Refusal(_("%(name)s is there twice.") % {"name": name}, code="repeated-player")
        found[seat] = value
    return found


def save_change(game: Game, *, abandoned: bool = False) -> Game:
    """Any play takes an abandoned game up again. The caller holds its lock."""
    copy_result(game, abandoned=abandoned)
    game.revision += 1
    game.changed_at = timezone.now()
    game.save()
    tallies.store([game])
    return game


def copy_result(game: Game, *, abandoned: bool = False) -> None:
    finished = game.next_round is None
    game.status = Status.FINISHED if finished else Status.ABANDONED if abandoned else Status.PLAYING
    game.chips = game.totals[0] if finished and game.mode == Mode.TEAM else None


def _guess(game: Game, number: int, off: int | None, side: str | None, pick: str | None) -> Guess | None:
    if pick is None:
        if off is None and side:
            raise Refusal(_("Say how far off the guess was, as well as whether it was short or past."))
        return None if off is None else Guess(off, Side(side) if side else None)
    if not game.without_box:
        raise Refusal(_("This game uses the boards of the box. Say how far off the guess was."))
    if off is not None or side:
        raise Refusal(_("Give either the guessed object or how far off it was, not both."))
    return game.deal(number).judge(pick)


def _note_usual(game: Game, number: int) -> None:
    """Before the round is stored, so that a trip is not compared with itself."""
    if (seconds := game.beeps.get(str(number))) and (speed := game.set_speed(number)):
        robot = game.players[game.setup.robot(number)]
        if pace := paces.usual_paces([robot])[robot].get(speed):
            game.usual[str(number)] = paces.reached(game.deal(number).shown, seconds=seconds, pace=pace)


def _deal_again(game: Game, number: int, sender: Sender) -> Game:
    changes.stamp_start(game, number, sender)
    if game.without_box:
        game.replays[str(number)] = game.replays.get(str(number), 0) + 1
        for by_round in (game.dealt, game.beeps, game.usual, game.secret_picks):
            by_round.pop(str(number), None)
    return save_change(game)


def _lock_for_rounds(game: Game, number: int, sender: Sender) -> Game:
    game = lock_game(game.pk)
    if game.typed_totals:
        raise Refusal(_("This game was entered as totals, so it has no rounds."), code="no-rounds", status=409)
    changes.require_unchanged(game, number, sender)
    return game


def require_turn(game: Game, number: int, sender: Sender) -> None:
    """A step of a round without the box holds for one deal, whoever else has guessed meanwhile."""
    if not game.without_box:
        raise Refusal(_("This game uses the boards of the box."), code="with-box", status=409)
    changes.require_unchanged(game, number, sender, only=START)
    if number != game.next_round:
        message = _("Round %(number)d isn't being played now.") % {"number": number}
        raise Refusal(message, code="not-this-round", status=409)

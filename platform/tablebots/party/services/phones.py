"""Versus on the players' own phones. A seat belongs to one browser, and the table's phone plays for all the others."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from robots.party import Mode, RuleError, messages
from tablebots.kit import rows
from tablebots.kit.refusals import Refusal
from tablebots.party import changes
from tablebots.party.changes import ANYONE, Sender
from tablebots.party.models import Game, Seat, Status
from tablebots.party.services.guards import by_the_rules, lock_game
from tablebots.party.services.rounds import by_seat, require_turn, save_change, score_round

THE_TABLES_PHONE = ""  # In place of a browser's mark.


@transaction.atomic
def take_seat(*, game: Game, player: UUID, phone: str) -> Game:
    game = lock_game(game.pk)
    seat = _seat_of(game, player)
    if seat.phone not in (THE_TABLES_PHONE, phone):
        message = _("%(name)s is already on another phone. The phone that started the game can change that.")
        raise Refusal(message % {"name": seat.player.name}, code="seat-taken", status=409)
    if (held := game.seat_on(phone)) != seat:
        if held:
            _move(game, held, THE_TABLES_PHONE)
        _move(game, seat, phone)
    return save_change(game, abandoned=game.status == Status.ABANDONED)


@transaction.atomic
def free_seat(*, game: Game, player: UUID) -> Game:
    game = lock_game(game.pk)
    if (seat := _seat_of(game, player)).phone:
        _move(game, seat, THE_TABLES_PHONE)
    return save_change(game, abandoned=game.status == Status.ABANDONED)


@transaction.atomic
def guess_in_secret(*, game: Game, number: int, picks: Mapping[str, str], phone: str, sender: Sender = ANYONE) -> Game:
    """Keep some players' guesses, which are final. The last one scores the round."""
    game = lock_game(game.pk)
    require_turn(game, number, sender)
    if game.mode != Mode.VERSUS:
        raise Refusal(_("A team agrees on one guess, so it is no secret."), code="not-versus", status=409)
    if str(number) not in game.beeps:
        raise Refusal(_("Wait for the second beep."), code="not-arrived", status=409)
    kept = game.secret_picks.setdefault(str(number), {})
    for seat, pick in by_seat(game, picks).items():
        name = game.players[seat].name
        require_seat(game, seat, phone)
        with by_the_rules():
            game.deal(number).judge(pick)
            if seat == game.setup.robot(number):
                raise RuleError(messages.ROBOT_GUESSED(name=name, round=number))
        if kept.setdefault(str(seat), pick) != pick:
            raise Refusal(_("%(name)s has already guessed.") % {"name": name}, code="already-guessed", status=409)
        changes.stamp(game, number, [str(seat)], sender)
    if len(kept) < len(game.setup.guessers(number)):
        return save_change(game)
    by_id = {str(game.players[int(seat)].pk): pick for seat, pick in kept.items()}
    return score_round(game=game, number=number, picks=by_id, sender=Sender(by=sender.by))


def require_robot(game: Game, number: int, phone: str) -> None:
    with by_the_rules():
        require_seat(game, game.setup.robot(number), phone)


def require_seat(game: Game, position: int, phone: str) -> None:
    if (seat := game.seats.all()[position]).phone != phone:
        message = _("%(name)s plays on another phone.") % {"name": seat.player.name}
        raise Refusal(message, code="other-phone", status=409)


def _seat_of(game: Game, player: UUID) -> Seat:
    if seat := next((seat for seat in game.seats.all() if seat.player_id == player), None):
        return seat
    raise rows.Gone


def _move(game: Game, seat: Seat, phone: str) -> None:
    """Its guess is dropped, or whoever takes the seat could read it."""
    for picks in game.secret_picks.values():
        picks.pop(str(seat.position), None)
    rows.update(seat, phone=phone)

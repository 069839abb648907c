"""Starting, entering, abandoning and deleting games."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from robots.party import Mode, Setup, outcome_of
from tablebots.accounts.models import User, Visitor
from tablebots.kit.names import clean_name, name_key
from tablebots.kit.refusals import Refusal
from tablebots.kit.renaming import erase
from tablebots.party import quotas, tallies
from tablebots.party.dates import check_date
from tablebots.party.models import Game, Group, Player, Seat, Status, new_code
from tablebots.party.remarks import clean_note, clean_place
from tablebots.party.services.groups import home_group, visitors_group
from tablebots.party.services.guards import by_the_rules, lock_game, lock_group
from tablebots.party.services.players import player_called, players_named, team_of
from tablebots.party.services.rounds import by_seat, save_change

SAME_SITTING = timedelta(minutes=30)  # A rematch within this time keeps the place, and each player's own phone.


@transaction.atomic
def start_game(
    *,
    by: User | Visitor,
    group: Group | None = None,
    mode: str,
    players: Sequence[str],
    normal_speed_only: bool = False,
    fixed_robot: bool = False,
    without_box: bool = False,
    played_on: date | None = None,
    today: date | None = None,
    place: str = "",
    note: str = "",
) -> Game:
    """`players` are names, clockwise from the first robot player. New names join the group. `today` is theirs."""
    played_on = played_on or today or timezone.localdate()
    check_date(played_on, today=today)
    group = group or (home_group(user=by) if isinstance(by, User) else visitors_group(visitor=by))
    group = lock_group(group.pk)
    names = _spelled_alike(group, [clean_name(name, field="players") for name in players])
    with by_the_rules():
        Setup(Mode(mode), names, normal_speed_only, fixed_robot)
    (quotas.VISITORS_GAMES if group.visitor_id else quotas.GAMES).check(group.games.count() + 1)
    seated = players_named(group=group, names=names)
    game = group.games.create(
        mode=mode,
        team=team_of(group=group, players=seated) if mode == Mode.TEAM else None,
        normal_speed_only=normal_speed_only,
        fixed_robot=fixed_robot,
        without_box=without_box,
        played_on=played_on,
        place=clean_place(place),
        note=clean_note(note),
        phone_code=new_code() if without_box and mode == Mode.VERSUS else None,
    )
    Seat.objects.bulk_create(Seat(game=game, player=player, position=seat) for seat, player in enumerate(seated))
    tallies.store([game])
    return game


@transaction.atomic
def start_rematch(*, game: Game, by: User | Visitor, played_on: date | None = None, bring_back: bool = True) -> Game:
    """The same players and options. Asked for twice, or from two phones, it is one game."""
    group = lock_group(game.group_id)
    game = lock_game(game.pk)
    if running := game.rematches.filter(status=Status.PLAYING).first():
        return running
    if not bring_back and (removed := next((player for player in game.players if player.retired), None)):
        message = _("%(name)s has been removed from the group. Bring them back, or start a game without them.")
        raise Refusal(message % {"name": removed.name}, code="player-removed", status=409)
    same_sitting = game.changed_at > timezone.now() - SAME_SITTING
    rematch = start_game(
        by=by,
        group=group,
        mode=game.mode,
        players=game.setup.players,
        normal_speed_only=game.normal_speed_only,
        fixed_robot=game.fixed_robot,
        without_box=game.without_box,
        played_on=played_on,
        place=game.place if same_sitting and not game.typed_totals else "",
    )
    rematch.rematch_of = game
    rematch.save(update_fields=["rematch_of"])
    if same_sitting:
        for seat in game.seats.exclude(phone=""):
            rematch.seats.filter(player=seat.player_id).update(phone=seat.phone)
        rematch = lock_game(rematch.pk)
    return rematch


@transaction.atomic
def enter_past_game(
    *,
    by: User,
    group: Group | None = None,
    mode: str,
    players: Sequence[str],
    normal_speed_only: bool = False,
    fixed_robot: bool = False,
    played_on: date,
    today: date | None = None,
    place: str = "",
    note: str = "",
    chips: int | None = None,
    scores: Mapping[str, int] | None = None,
) -> Game:
    """A game of which only the date and the totals are known: a team's `chips`, or in versus `scores` by name."""
    game = start_game(
        by=by,
        group=group,
        mode=mode,
        players=players,
        normal_speed_only=normal_speed_only,
        fixed_robot=fixed_robot,
        played_on=played_on,
        today=today,
        place=place,
        note=note,
    )
    game.typed_totals = checked_totals(game, chips=chips, scores=scores)
    return save_change(game)


def checked_totals(
    game: Game, *, chips: int | None, scores: Mapping[str, int] | None, others: Sequence[int] = ()
) -> list[int]:
    """In versus, a player whom `scores` leaves out keeps their total in `others`."""
    if game.mode == Mode.TEAM and (chips is None or scores):
        raise Refusal(_("Say how many chips the team won altogether."), field="chips")
    if game.mode == Mode.VERSUS and chips is not None:
        raise Refusal(_("In versus, say how many chips each player won."), field="scores")
    by_player = dict(enumerate(others)) | by_seat(game, scores or {})
    totals = [chips] if chips is not None else [total for _seat, total in sorted(by_player.items())]
    with by_the_rules():
        outcome_of(game.setup, totals)
    return totals


@transaction.atomic
def set_abandoned(*, game: Game, abandoned: bool) -> Game:
    """An abandoned game is kept, sets no record, and can be taken up again."""
    game = lock_game(game.pk)
    if abandoned and game.status == Status.FINISHED:
        raise Refusal(_("This game is already finished."), code="finished", status=409)
    return save_change(game, abandoned=abandoned)


@transaction.atomic
def delete_game(*, game: Game) -> None:
    group = lock_group(game.group_id)
    erase([lock_game(game.pk)])
    erase(list(group.teams.filter(games=None)))


def _spelled_alike(group: Group, names: Sequence[str]) -> tuple[str, ...]:
    """One spelling for each person, so that the rules notice someone who is there twice."""
    known: dict[str, list[Player]] = defaultdict(list)
    for player in group.players.all():
        known[player.name_key].append(player)
    new: dict[str, str] = {}
    found = ((name, player_called(name, known[name_key(name)])) for name in names)
    return tuple(player.name if player else new.setdefault(name_key(name), name) for name, player in found)

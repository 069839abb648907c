"""Adding what an export holds to a group."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from robots import party as rules
from tablebots.accounts.models import User
from tablebots.kit import rows
from tablebots.kit.refusals import Refusal
from tablebots.party import quotas
from tablebots.party.dates import check_date
from tablebots.party.imports.archive import Archive
from tablebots.party.imports.plan import Arrival, Plan, plan_import
from tablebots.party.models import Game, Group, Player, Round, Seat, Status, Tally, Team, new_code
from tablebots.party.services.guards import GAMES_AT_ONCE, lock_group, short_turn
from tablebots.party.services.players import team_key
from tablebots.party.services.rounds import copy_result
from tablebots.party.tallies import tally_of

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
TICK = timedelta(microseconds=1)  # Between the new rows, which keeps them in the file's order.


def import_archive(*, group: Group, archive: Archive, by: User, dates: str = "") -> Plan:
    """It writes a few games at a time, so that others can play on. If it is cut off, a second try adds the rest."""
    plan = plan_import(group, archive)
    if plan.unclear_date and dates not in (DAY_FIRST, MONTH_FIRST):
        message = _("This file's dates can be read in two ways. Say whether the day or the month comes first.")
        raise Refusal(message, code="unclear-dates", field="dates")
    days = [date.fromisoformat(new.filed.dates[-1 if dates == MONTH_FIRST else 0]) for new in plan.arrivals]
    for new, day in zip(plan.arrivals, days, strict=True):
        if not new.fills:
            check_date(day)
    now = timezone.now()
    with short_turn():
        _add_players(lock_group(group.pk), plan.new_players, now)
    for id, warm_up in plan.warm_ups.items():
        with short_turn():
            if player := rows.locked_or_none(group.players.filter(pk=id)):
                rows.update(player, warm_up=warm_up | player.warm_up)
    for start in range(0, len(plan.arrivals), GAMES_AT_ONCE):
        some = range(start, min(start + GAMES_AT_ONCE, len(plan.arrivals)))
        games = [(plan.arrivals[i], _game(group, plan.arrivals[i], days[i], now + i * TICK)) for i in some]
        tallies = [tally_of(game) for _arrival, game in games]
        with short_turn():
            _add_games(lock_group(group.pk), games, tallies)
    keys = list(plan.team_names)
    for start in range(0, len(keys), GAMES_AT_ONCE):
        with short_turn():
            unnamed = lock_group(group.pk).teams.filter(name="", barred=False)
            for key in keys[start : start + GAMES_AT_ONCE]:
                unnamed.filter(key=key).update(name=plan.team_names[key], named_by=by)
    return plan


def _changed_meanwhile() -> Refusal:
    message = _("Someone changed the group during the import. Import the file again, to add whatever is missing.")
    return Refusal(message, code="changed-meanwhile", status=409)


def _add_players(group: Group, players: Sequence[Player], now: datetime) -> None:
    if not players:
        return
    if {*group.players.values_list("name_key", "namesake")} & {(new.name_key, new.namesake) for new in players}:
        raise _changed_meanwhile()
    quotas.PLAYERS.check(group.players.count() + len(players))
    for index, player in enumerate(players):
        player.created_at = now + index * TICK
    Player.objects.bulk_create(players)


def _game(group: Group, arrival: Arrival, played_on: date, created_at: datetime) -> Game:
    """Not saved yet. One that gains its rounds is made anew, with all that it had."""
    filed, old = arrival.filed, arrival.fills
    own: dict[str, Any]
    if old:
        kept = ("id", "normal_speed_only", "fixed_robot", "played_on", "place", "note", "created_at", "changed_at")
        own = {name: getattr(old, name) for name in kept} | {"revision": old.revision + 1}
    else:
        own = {name: getattr(filed, name) for name in ("normal_speed_only", "fixed_robot", "place", "note")}
        # It was last played on its own day, so it doesn't push today's games off the front page.
        began = min(timezone.make_aware(datetime.combine(played_on, time())), created_at - timedelta(days=1))
        own |= {"played_on": played_on, "created_at": created_at, "changed_at": began}
    dealt = [played for played in filed.rounds if played.boards]
    game = Game(
        group=group,
        origin=UUID(filed.origin),
        mode=filed.mode,
        without_box=filed.without_box,
        phone_code=new_code() if filed.without_box and filed.mode == rules.Mode.VERSUS else None,
        typed_totals=filed.totals,
        dealt={str(played.number): played.boards for played in dealt},
        beeps={str(played.number): played.seconds for played in dealt},
        usual={str(played.number): played.usual for played in dealt if played.usual},
        **own,
    )
    game.players = arrival.players
    game.play = rules.Game(game.setup, {played.number: played.played for played in filed.rounds})
    copy_result(game, abandoned=old.status == Status.ABANDONED if old else filed.abandoned)
    return game


def _add_games(group: Group, games: list[tuple[Arrival, Game]], tallies: list[Tally]) -> None:
    ids, players = [game.origin for _new, game in games], {player.pk for new, _game in games for player in new.players}
    here = group.games.filter(Q(origin__in=ids) | Q(pk__in=ids)).select_for_update().order_by("pk")
    replaced = {new.fills.pk: new.fills.revision for new, _game in games if new.fills}
    if dict(here.values_list("pk", "revision")) != replaced or group.players.filter(pk__in=players).count() < len(
        players
    ):
        raise _changed_meanwhile()
    if len(games) > len(replaced):
        quotas.GAMES.check(group.games.count() + len(games) - len(replaced))
    Game.objects.filter(pk__in=replaced).delete()
    _give_teams(group, [game for _new, game in games if game.mode == rules.Mode.TEAM])
    Game.objects.bulk_create(game for _new, game in games)
    Tally.objects.bulk_create(tallies)
    Seat.objects.bulk_create(
        Seat(game=game, player=player, position=seat)
        for _new, game in games
        for seat, player in enumerate(game.players)
    )
    Round.objects.bulk_create(
        Round(game=game, number=number, **Round.columns_for(played))
        for _new, game in games
        for number, played in game.play.rounds.items()
    )


def _give_teams(group: Group, games: list[Game]) -> None:
    keys = [team_key(player.pk.hex for player in game.players) for game in games]
    teams = {team.key: team for team in group.teams.filter(key__in=keys)}
    new = {key: Team(group=group, key=key) for key in keys if key not in teams}
    Team.objects.bulk_create(new.values())
    member = Team.players.through
    member.objects.bulk_create(member(team=team, player_id=id) for key, team in new.items() for id in key.split())
    for game, key in zip(games, keys, strict=True):
        game.team = teams.get(key) or new[key]

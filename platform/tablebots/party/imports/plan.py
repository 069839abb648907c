"""What an archive would change in a group. A preview shows it, and `services.imports` does it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from robots import party as rules
from tablebots.kit.names import name_key
from tablebots.party import quotas
from tablebots.party.imports.archive import Archive, FiledGame, FiledPlayer, bad_file
from tablebots.party.models import Game, Group, Player, Seat
from tablebots.party.services.players import least_used_look, player_called, team_key


@dataclass(frozen=True)
class Arrival:
    filed: FiledGame
    players: list[Player]
    fills: Game | None = None  # The game that is here already, but without its rounds.

    @property
    def played_on(self) -> date:
        return self.fills.played_on if self.fills else date.fromisoformat(self.filed.dates[0])


@dataclass
class Plan:
    arrivals: list[Arrival] = field(default_factory=list)
    new_players: list[Player] = field(default_factory=list)  # Not saved yet.
    team_names: dict[str, str] = field(default_factory=dict)  # By the key of a team that has none.
    warm_ups: dict[UUID, dict[str, float]] = field(default_factory=dict)  # By the id of a player who is here.
    already_here: int = 0
    left_out: int = 0
    notes: list[str] = field(default_factory=list)

    @property
    def new_games(self) -> int:
        return sum(not arrival.fills for arrival in self.arrivals)

    @property
    def filled_games(self) -> int:
        return len(self.arrivals) - self.new_games

    @property
    def is_empty(self) -> bool:
        return not (self.arrivals or self.new_players or self.team_names)

    @property
    def unclear_date(self) -> list[date]:
        """Both readings of a date, if someone has to say whether the file has the day or the month first."""
        unclear = (new.filed.dates for new in self.arrivals if not new.fills and len(new.filed.dates) > 1)
        return [date.fromisoformat(day) for day in next(unclear, [])]


class _Cast:
    """Who is meant by each name in the file."""

    def __init__(self, group: Group, archive: Archive) -> None:
        self.group = group
        self.by_id = {player.pk: player for player in group.players.all()}
        self.listed = {filed.name: filed for filed in archive.players}
        self.by_key: dict[str, list[Player]] = defaultdict(list)
        for player in self.by_id.values():
            self.by_key[player.name_key].append(player)
        self.known: dict[str, Player] = {}
        self.new: list[Player] = []
        self.looks = Counter(look for p in self.by_id.values() if not p.retired for look in (p.colour, p.picture))
        self.faces = {(player.colour, player.picture) for player in self.by_id.values()}
        names = {*self.listed, *(name for game in archive.games for name in game.players)}
        quotas.PLAYERS.check(len(set(map(name_key, names))))
        for name in names:
            if found := self._called(name):
                self.known[name] = found

    def follow_renamings(self, names: list[str], seated: list[Player]) -> None:
        """A name that nobody has now belongs to whoever has its seat in a game that is here, if they have no other."""
        if strangers := [name for name in names if name not in self.known]:
            named = set(self.known.values())
            if len(unnamed := [player for player in seated if player not in named]) == len(strangers):
                self.known.update(zip(strangers, unnamed, strict=True))

    def player(self, name: str) -> Player:
        if name not in self.known:
            self.known[name] = self._called(name) or self._add(self.listed.get(name, FiledPlayer(name)))
        return self.known[name]

    def _called(self, name: str) -> Player | None:
        """Two whom the file lists apart stay apart, even if their names are too alike to be typed in today."""
        player = player_called(name, self.by_key[name_key(name)])
        is_another = player and player.name != name and {player.name, name} <= self.listed.keys()
        return None if is_another else player

    def _add(self, filed: FiledPlayer) -> Player:
        namesakes = self.by_key[name_key(filed.name)]
        colour, picture = least_used_look(self.looks)
        if (filed.colour, filed.picture) not in self.faces:  # Or two would look the same.
            colour, picture = filed.colour or colour, filed.picture or picture
        player = Player(
            group=self.group,
            name=filed.name,
            name_key=name_key(filed.name),
            namesake=max((other.namesake + 1 for other in namesakes), default=0),
            colour=colour,
            picture=picture,
            retired=filed.retired,
            warm_up=filed.warm_up or {},
        )
        self.looks.update((player.colour, player.picture))
        namesakes.append(player)
        self.new.append(player)
        return player


def plan_import(group: Group, archive: Archive) -> Plan:
    """A game is known by its id. One that is here keeps what it has, and can only gain its rounds."""
    cast, plan = _Cast(group, archive), Plan(notes=list(archive.notes))
    here = {str(game.first_id): game for game in group.games.defer("beeps", "usual", "dealt")}
    roundless = set(group.games.filter(rounds=None).values_list("pk", flat=True))
    seated: dict[UUID, list[Player]] = defaultdict(list)
    for game_id, player_id in Seat.objects.filter(game__group=group).values_list("game", "player"):
        if player_id in cast.by_id:
            seated[game_id].append(cast.by_id[player_id])
    for filed in archive.games:
        if game := here.get(filed.origin):
            cast.follow_renamings(filed.players, seated[game.pk])
    _add_listed(cast, archive, here={*here})
    named = set(group.teams.exclude(name="", barred=False).values_list("key", flat=True))
    for filed in archive.games:
        if game := here.get(filed.origin):
            players = [cast.known[name] for name in filed.players if name in cast.known] or seated[game.pk]
            if game.pk in roundless and {*players} == {*seated[game.pk]} and _fits(filed, game, players):
                plan.arrivals.append(Arrival(filed, players, game))
            else:
                plan.already_here += 1
            players = seated[game.pk]
        elif filed.can_stand_alone:
            plan.arrivals.append(Arrival(filed, players := _seated(cast, filed)))
        else:
            plan.left_out += 1
            continue
        is_team = (game or filed).mode == rules.Mode.TEAM
        if filed.team and is_team and (key := team_key(player.pk.hex for player in players)) not in named:
            plan.team_names[key] = filed.team
    plan.new_players = cast.new
    for listed in archive.players:
        if listed.warm_up and (same := cast.known.get(listed.name)) and listed.warm_up.keys() - same.warm_up.keys():
            plan.warm_ups[same.pk] = listed.warm_up
    if plan.new_players:
        quotas.PLAYERS.check(len(cast.by_id) + len(plan.new_players))
    if plan.new_games:
        quotas.GAMES.check(len(here) + plan.new_games)
    plan.notes += _notes(plan)
    return plan


def _add_listed(cast: _Cast, archive: Archive, *, here: set[str]) -> None:
    """In the file's order. Someone whose games are all here has been merged since, and must not come back."""
    in_old = {name for game in archive.games if game.origin in here for name in game.players}
    in_new = {name for game in archive.games if game.origin not in here for name in game.players}
    by_id = {str(id): player for id, player in cast.by_id.items()}
    for filed in archive.players:
        if same := by_id.get(filed.id):
            cast.known[filed.name] = same
        elif filed.name in in_new or filed.name not in in_old:
            cast.player(filed.name)


def _seated(cast: _Cast, filed: FiledGame) -> list[Player]:
    players = [cast.player(name) for name in filed.players]
    if twice := next((player for player in players if players.count(player) > 1), None):
        message = _("%(name)s is in the game of %(date)s twice.")
        raise bad_file(message % {"name": twice.name, "date": filed.dates[0]})
    return players


def _fits(filed: FiledGame, game: Game, players: list[Player]) -> bool:
    """Whether these are the rounds of an imported game that nobody has played on in, or corrected."""
    if not filed.rounds or not game.origin or game.changes or game.mode != filed.mode:
        return False
    if len(players) != len({*players}) or len(players) != len(filed.players or players):
        return False
    names = tuple(player.name for player in players)
    setup = rules.Setup(rules.Mode(game.mode), names, game.normal_speed_only, game.fixed_robot)
    play = rules.Game(setup, {played.number: played.played for played in filed.rounds})
    if game.normal_speed_only and any(played.speed not in (None, rules.Speed.NORMAL) for played in filed.rounds):
        return False
    return not game.typed_totals or (play.next_round is None and sorted(play.totals) == sorted(game.typed_totals))


def _notes(plan: Plan) -> list[str]:
    notes = []
    if plan.left_out:
        message = ngettext(
            "This file says too little about %(count)d game. To add it, import games.csv, and then this file again.",
            "This file says too little about %(count)d games. To add them, import games.csv, and then this file again.",
            plan.left_out,
        )
        notes.append(message % {"count": plan.left_out})
    if any(not new.filed.rounds for new in plan.arrivals) and not any(new.filed.rounds for new in plan.arrivals):
        notes.append(_("These games come without their rounds. If you have rounds.csv, import it next."))
    return notes

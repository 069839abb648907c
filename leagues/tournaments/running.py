"""A tournament's course: pin the field, draw a round, record its results, and so on to the placings.

Each step reads what is due from the database and is safe to repeat. All but `play_some` need the league's lock.
"""

import time
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone

from leagues.ladder.tables import waiting_entries
from leagues.models import League
from leagues.services.entries import ranked_entries
from leagues.tournaments.models import Entrant, Match, Tournament
from leagues.tournaments.rules import formats, matches
from leagues.tournaments.rules.matches import Outcome
from leagues.tournaments.rules.results import Lineup, Progress, Result
from leagues.trophies import award_trophy, fill_podium
from robots.engine import Weight
from tablebots.kit import rows

CHUNK_SECONDS = 1.0
MOST_MATCHES_IN_A_CHUNK = 100
LADDER_WAIT = timedelta(seconds=4)
"""How long a start waits for fresh entries to be ranked. With the workers' delay, it stays within 10 s."""


def locked(id: object) -> Tournament | None:
    """The tournament, read afresh under its league's lock. None if either has been deleted."""
    tournaments = Tournament.objects.filter(pk=str(id))
    rows.locked_or_none(League.objects.filter(pk__in=tournaments.values("league")))
    return tournaments.select_related("league").first()


def start_if_ready(tournament: Tournament) -> None:
    """Pin the top of the ladder as it stands, and draw the first round."""
    if tournament.status != Tournament.Status.SCHEDULED or not tournament.is_due:
        return
    if timezone.now() < tournament.starts_at + LADDER_WAIT and waiting_entries(tournament.league).exists():
        return
    field = ranked_entries(tournament.league, most=tournament.most_entrants, weight=Weight(tournament.weight))
    entrants = Entrant.objects.bulk_create(
        Entrant(
            tournament=tournament,
            seeding=seeding,
            player=entry.player,
            entry=entry,
            membership=entry.membership,
            version=entry.version,
            is_house=entry.is_house,
            program_json=entry.version.program_json,
            kept_bot_name=entry.name,
            kept_player_name=entry.player_name,
        )
        for seeding, entry in enumerate(field, 1)
    )
    tournament.status, tournament.size = Tournament.Status.RUNNING, len(entrants)
    tournament.rounds = formats.round_count(tournament.rules, tournament.size, tournament.swiss_rounds)
    _move_on(tournament)


def play_some(tournament: Tournament) -> dict[int, Outcome]:
    """About a second's worth of the waiting matches, by their ids. It writes nothing, so it needs no lock."""
    waiting = list(_waiting(tournament).order_by("slot")[:MOST_MATCHES_IN_A_CHUNK])
    needed = tournament.entrants.filter(seeding__in=[seeding for match in waiting for seeding in match.lineup])
    entrants = {entrant.seeding: entrant for entrant in needed}
    deadline = time.monotonic() + CHUNK_SECONDS
    outcomes = {}
    for match in waiting if entrants else ():  # Without entrants, it has just been deleted.
        programs = [entrants[seeding].program for seeding in match.lineup]
        outcomes[match.pk] = matches.play_match(tournament.rules, tuple(match.lineup), programs, match.seeds)
        if time.monotonic() > deadline:
            break
    return outcomes


def record(tournament: Tournament, outcomes: Mapping[int, Outcome]) -> None:
    """Keep the results that are still awaited, and go on if they complete the round."""
    if tournament.status == Tournament.Status.RUNNING:
        for id, outcome in outcomes.items():
            _waiting(tournament).filter(pk=id).update(**_columns(outcome))
        _move_on(tournament)


def cancel(tournament: Tournament, *, failed: bool = False) -> None:
    """Nobody is placed, and a match that wasn't played counts for nobody."""
    if not tournament.is_over:
        _waiting(tournament).delete()
        tournament.status, tournament.failed, tournament.ended_at = Tournament.Status.CANCELLED, failed, timezone.now()
        tournament.save()


def announce(tournament: Tournament) -> None:
    """Once it is finished and not secret, it is news, and its trophies are awarded."""
    if tournament.status != Tournament.Status.FINISHED or tournament.secret or tournament.announced_at:
        return
    tournament.announced_at = timezone.now()
    tournament.save()
    # A trophy is for finishing ahead of somebody, or for moving up to the podium in place of a house bot.
    last_rank = tournament.entrants.aggregate(last=Max("rank", default=1))["last"]
    podium = tournament.entrants.with_names().exclude(podium_place=None)
    for entrant in podium.filter(Q(rank__lt=last_rank) | Q(podium_place__lt=F("rank"))):
        award_trophy(
            league=tournament.league,
            player=None if entrant.is_gone else entrant.player,
            place=entrant.podium_place or 0,
            title=tournament.trophy_title,
            bot_name=entrant.bot_name,
            link=tournament.get_absolute_url(),
            key=f"{trophy_prefix(tournament)}{entrant.seeding}/{entrant.entry_id}",
            weight=tournament.weight_limit,
        )


def trophy_prefix(tournament: Tournament) -> str:
    return f"tournament/{tournament.pk}/"


def _waiting(tournament: Tournament) -> QuerySet[Match]:
    return tournament.matches.filter(round=tournament.round, decider="")


def _results(tournament: Tournament) -> list[Result]:
    return [match.result for match in tournament.matches.defer("seeds", "winners", "outlasted", "odds")]


def _move_on(tournament: Tournament) -> None:
    """Draw rounds until one has a match to play, or finish."""
    while not _waiting(tournament).exists():
        if tournament.round == tournament.rounds:
            _finish(tournament)
            return
        tournament.round += 1
        gone = frozenset(tournament.entrants.gone().values_list("seeding", flat=True))
        progress = Progress(tournament.size, tournament.rounds, _results(tournament), gone)
        draw = formats.draw(tournament.rules, progress, tournament.round)
        Match.objects.bulk_create(_new_match(tournament, slot, lineup) for slot, lineup in draw.items())
    tournament.save()


def _new_match(tournament: Tournament, slot: int, lineup: Lineup) -> Match:
    seeds = matches.seeds_for(tournament.seed, tournament.round, slot, seats=len(lineup), games=tournament.games)
    result = _columns(matches.BYE) if len(lineup) == 1 else {}
    return Match(tournament=tournament, round=tournament.round, slot=slot, lineup=lineup, seeds=seeds, **result)


def _columns(outcome: Outcome) -> dict[str, Any]:
    return vars(outcome) | {"odds": outcome.odds and outcome.odds.to_json()}


def _finish(tournament: Tournament) -> None:
    ranks = formats.ranks(tournament.rules, tournament.size, _results(tournament))
    entrants = list(tournament.entrants.only("seeding", "tournament", "is_house", "podium_place"))
    for entrant in entrants:
        entrant.rank = ranks[entrant.seeding]
    fill_podium(tournament.league, entrants)
    Entrant.objects.bulk_update(entrants, ["rank", "podium_place"], batch_size=200)
    tournament.status, tournament.ended_at = Tournament.Status.FINISHED, timezone.now()
    tournament.save()
    announce(tournament)

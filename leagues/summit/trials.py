"""A newcomer's duels: twelve against the guards, and one for each leader. No lock is held meanwhile."""

import time

from django.db.models import QuerySet

from leagues.ladder import pairings
from leagues.models import Climb, Summit
from leagues.summit import duels
from robots.engine import GUARDS
from robots.engine.summit import behaviour_digest


def climbs_of(player: int, stage: Climb.Stage) -> QuerySet[Climb]:
    return Climb.objects.unsettled().filter(player_id=player, stage=stage, entry__isnull=False)


def try_out(player: int) -> bool:
    """Work for about a second on the player's climbs that are being tried. Say whether there may be more."""
    until = time.monotonic() + pairings.CHUNK_SECONDS
    guards = {contender: GUARDS[name] for name, contender in duels.guard_contenders().items()}
    for climb in climbs_of(player, Climb.Stage.TRYING).select_related("entry__version").order_by("pk"):
        assert climb.entry
        version = climb.entry.version
        summit = Summit.objects.filter(league=climb.league_id).current()
        opponents = guards | (summit.leaders() if summit else {})
        found = duels.worked_out({climb.contender_id: version.program_json}, opponents, until=until)
        if not found:
            return True
        against_guards = found[climb.contender_id][: len(guards)]
        trial = duels.tally_of(against_guards)
        Climb.objects.filter(pk=climb.pk, stage=Climb.Stage.TRYING).update(
            stage=Climb.Stage.TRIED,
            cards=version.program.size,
            digest=version.digest,
            behaviour=behaviour_digest(version.program),
            trial_points=trial.points,
            trial_wins=trial.wins,
            trial_draws=trial.draws,
            trial_estimates=duels.estimates_in(against_guards),
        )
        if time.monotonic() > until:
            return True
    return False

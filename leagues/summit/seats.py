"""Who should hold the seats, by the engine's rule. All of it needs the league's lock."""

from django.utils import timezone

from leagues.models import Climb, League, Seat, Summit
from robots.engine import Weight
from robots.engine.summit import SEAT_POINTS, Candidate, Seating, built_in_behaviours


def reseat(league: League, current: Summit) -> None:
    """If other programs should lead, make them the coming summit, in place of any that is no longer right."""
    wanted = _rightful_seats(league)
    coming = league.summits.coming()
    if _reseated(current, wanted):
        if coming:
            retire(coming)
    elif not (coming and _reseated(coming, wanted)):
        if coming:
            retire(coming)
        _seat(league.summits.create(state=Summit.State.COMING), wanted)


def retire(summit: Summit) -> None:
    """Its rows stay a little longer, for whoever is reading them."""
    Summit.objects.filter(pk=summit.pk).update(state=Summit.State.PAST, passed_at=timezone.now())


def _rightful_seats(league: League) -> list[Seat]:
    """A bot that is passed over can never sit later, so each seat goes to the best claim among those who still may."""
    claims = league.climbs.filter(stage=Climb.Stage.RANKED, entry__isnull=False, trial_points__gte=SEAT_POINTS)
    claims = claims.order_by("-trial_points", "cards", "digest", "pk").exclude(behaviour__in=built_in_behaviours())
    seating, contenders = Seating[int](), {}
    while open_to := [weight for weight in Weight if seating.free_seat(weight)]:
        seated = [leader for leader, _weight in seating.seats]
        unseated = claims.exclude(player_id__in=[leader.player for leader in seated])
        unlike = unseated.exclude(behaviour__in=[leader.behaviour for leader in seated])
        if not (best := unlike.filter(cards__lte=open_to[-1].most_cards).first()):
            break
        was_seated = seating.offer(
            Candidate(best.pk, best.player_id, best.trial_points, best.cards, best.digest, best.behaviour)
        )
        assert was_seated
        contenders[best.pk] = best.contender_id
    programs = dict(Climb.objects.filter(pk__in=contenders).values_list("pk", "entry__version__program_json"))
    if None in programs.values():  # One was deleted just now.
        return _rightful_seats(league)
    return [
        Seat(climb_id=leader.key, contender_id=contenders[leader.key], program_json=programs[leader.key], weight=weight)
        for leader, weight in seating.seats
    ]


def _reseated(summit: Summit, wanted: list[Seat]) -> bool:
    """If these are its very programs, its scores hold, whichever entries bring them and whichever seats they take."""
    held = list(summit.seats.all())
    if {seat.contender_id for seat in held} != {seat.contender_id for seat in wanted}:
        return False
    if [(seat.climb_id, seat.weight) for seat in held] != [(seat.climb_id, seat.weight) for seat in wanted]:
        summit.seats.all().delete()
        _seat(summit, wanted)
    return True


def _seat(summit: Summit, seats: list[Seat]) -> None:
    for seat in seats:
        seat.summit = summit
    Seat.objects.bulk_create(seats)

"""The page that explains summit scoring, with the guards and the seats."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.access import home_league, visible_league
from leagues.summit.opponents import Leader, leaders_of
from robots.engine import GUARDS, Weight
from robots.engine.guards import GUARD_LINES
from robots.engine.summit import SEATS_PER_WEIGHT
from tablebots.kit.wording import say


def guards(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    summit = league.summits.current()
    leaders = leaders_of(summit) if summit else []
    context = {
        "league": league,
        "tab": "guards",
        "guards": [(name, program.size, say(GUARD_LINES[name])) for name, program in GUARDS.items()],
        "benches": [(weight, _bench(leaders, weight)) for weight in Weight],
        "changing": league.summits.coming() is not None,
        "mine": league.entries.owned_by(request.user).best_first().first(),
    }
    return render(request, "leagues/guards.html", context)


def home_guards(request: HttpRequest) -> HttpResponse:
    """One address that any page can link to, for a pupil too."""
    if league := home_league(request.user):
        return redirect("leagues:guards", league.slug)
    raise Http404


def _bench(leaders: list[Leader], weight: Weight) -> list[Leader | None]:
    """A weight's seats, with None for each free one."""
    taken = [leader for leader in leaders if leader.seat is weight]
    return [*taken, *[None] * (SEATS_PER_WEIGHT - len(taken))]

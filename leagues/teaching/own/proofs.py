"""Showing that a mission can be passed: by an organiser's own attempt, or by the search.

The smallest program that has passed is its solution. A pupil's never is.
"""

import time

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.teaching.models import OwnMission
from leagues.teaching.own.services import offer_solution
from leagues.teaching.quotas import SEARCH_SECONDS
from robots.engine import MAX_ROWS, Program
from robots.missions import Verdict
from tablebots.accounts.models import Maker, User
from tablebots.accounts.quotas import lock_account
from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import job
from tablebots.kit import rows
from tablebots.kit.refusals import Refusal
from tablebots.missions.added import rules_changed

SECONDS = 10  # Of processor time: about what the search's usual effort takes.


def note_attempt(own: OwnMission, maker: Maker, program: Program, verdict: Verdict) -> None:
    """An organiser's pass is a proof. A pupil's never becomes the solution, which classmates would get to see."""
    judged = own.mission.rules
    rows.lock(own)
    if own.mission.rules != judged:
        raise rules_changed()
    if verdict.passed and maker.user and own.league.is_organiser(maker.user):
        offer_solution(own, program)


@transaction.atomic
def ask_search(*, own: OwnMission, organiser: User) -> OwnMission:
    """For any answer to a draft, or for a shorter one. An organiser has one search at a time, so each is paid for."""
    lock_account(organiser)
    rows.lock(own)
    if own.is_searching or own.par_proven:
        return own
    if OwnMission.objects.filter(searcher=organiser).exists():
        message = _("The search is still busy with another of your missions. Try again in a moment.")
        raise Refusal(message, code="search-busy", status=409)
    SEARCH_SECONDS.check(organiser)
    rows.update(own, searcher=organiser)
    search.request(own.pk)
    return own


def _give_up(id: str) -> None:
    OwnMission.objects.filter(pk=id, ruled_out=None).exclude(searcher=None).update(ruled_out=0)
    OwnMission.objects.filter(pk=id).update(searcher=None)


@job("search-mission", seconds=90, on_give_up=_give_up)
def search(claim: Claim) -> None:
    from robots.missions.search import smallest_bot  # It needs NumPy, which a web process loads late.

    asked = OwnMission.objects.select_related("searcher").filter(pk=claim.key).first()
    if asked is None or asked.searcher is None:
        return
    started = time.thread_time()
    found = smallest_bot(asked.mission, up_to=asked.par and asked.par - 1, seconds=SECONDS)
    SEARCH_SECONDS.record(asked.searcher, time.thread_time() - started)
    with claim.finish():
        own = rows.locked_or_none(OwnMission.objects.filter(pk=claim.key))
        if own and own.mission.rules == asked.mission.rules:
            rows.update(own, searcher=None, ruled_out=max(found.ruled_out, own.ruled_out or 0))
            if found.program:
                offer_solution(own, found.program)


def is_hopeless(own: OwnMission) -> bool:
    """Whether the search has been through every size that it ever tries."""
    return (own.ruled_out or 0) >= min(own.mission.max_cards, MAX_ROWS)


def proof_in_words(own: OwnMission) -> str:
    """How far the proof has got, and what to do next."""
    par, ruled_out = own.par, own.ruled_out
    if par and own.par_proven:
        shortest = ngettext("It can be passed with %d card.", "It can be passed with %d cards, and with no fewer.", par)
        return shortest % par
    if par and ruled_out is None:
        return ngettext("It can be passed with %d card.", "It can be passed with %d cards.", par) % par
    if par:
        return (
            ngettext(
                "It can be passed with %d card. The search stopped without finding a shorter answer.",
                "It can be passed with %d cards. The search stopped without finding a shorter answer.",
                par,
            )
            % par
        )
    if ruled_out is None:
        return _("Nobody has passed this mission yet. Pass it yourself, or let the search try. Then it can be set.")
    if not ruled_out:
        return _("This mission is too big for the search. Pass it yourself, or allow fewer starts or rivals.")
    if is_hopeless(own):
        none = ngettext(
            "No program of %d card can pass this mission. Allow more turns or cards, or make the goal easier.",
            "No program of up to %d cards can pass this mission. Allow more turns or cards, or make the goal easier.",
            ruled_out,
        )
    else:
        none = ngettext(
            "The search found no answer. None has just %d card, but a longer one may pass. "
            "Pass it yourself, or make it easier.",
            "The search found no answer. None has %d cards or fewer, but a longer one may pass. "
            "Pass it yourself, or make it easier.",
            ruled_out,
        )
    return none % ruled_out

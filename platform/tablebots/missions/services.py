"""Judging a program, and counting it for its maker."""

from django.db import transaction

from robots.engine import Program, ProgramError
from robots.missions import MISSIONS, Verdict, judge
from robots.missions.budget import is_light
from tablebots.accounts.metering import charged, metered
from tablebots.accounts.models import Maker, User
from tablebots.accounts.quotas import lock_maker
from tablebots.bots.models import BotVersion
from tablebots.bots.news import announce_work
from tablebots.kit.refusals import Refusal
from tablebots.missions import quotas
from tablebots.missions.added import Added, Playable
from tablebots.missions.models import Attempt, Progress

QUICK_CARDS = 15  # A program this small is judged within half a second, so a whole class's need not queue.


def judge_program(*, mission: Playable, program: Program, who: User | str) -> Verdict:
    """Nothing is stored. One that breaks the mission's limits on cards is refused."""
    try:
        mission.mission.check(program)
    except ProgramError as error:
        raise Refusal(error.message, code="bad-program", field="program") from None
    rate = quotas.MISSION_SECONDS if isinstance(who, User) else quotas.VISITORS_MISSION_SECONDS
    is_quick = program.size <= QUICK_CARDS and (mission.slug in MISSIONS or is_light(mission.mission, program))
    with (charged if is_quick else metered)(who, rate):
        return judge(mission.mission, program)


@transaction.atomic
def record_attempt(
    *, maker: Maker, mission: Playable, program: Program, verdict: Verdict, source: str = BotVersion.Source.EDITOR
) -> Attempt:
    """A later, worse attempt takes no star away."""
    lock_maker(maker)
    if isinstance(mission, Added):
        mission.on_attempt(maker, program, verdict)
    progress, _created = Progress.objects.get_or_create(**maker.columns, mission=mission.slug)
    attempt = progress.attempts.create(
        program_json=program.to_json(), source=source, chance=verdict.chance, stars=verdict.stars
    )
    news = Progress(tries=1, stars=attempt.stars, tried_at=attempt.made_at)
    if attempt.passed:
        news.best_json, news.passed_at = attempt.program_json, attempt.made_at
    add_up(progress, news)
    announce_work(maker.user)
    return attempt


def add_up(progress: Progress, more: Progress) -> None:
    """Count more work, whose attempts `progress` already holds. The caller holds the maker's lock."""
    progress.tries += more.tries
    progress.tried_at = max(progress.tried_at, more.tried_at)
    progress.passed_at = min(filter(None, [progress.passed_at, more.passed_at]), default=None)
    if _merit(more) >= _merit(progress):
        progress.stars, progress.best_json = more.stars, more.best_json
    progress.best_json = progress.best_json or more.best_json  # Stars that were won under earlier rules have none.
    progress.save()
    if progress.tries > quotas.ATTEMPTS.limit:
        ids = list(progress.attempts.values_list("pk", flat=True))
        progress.attempts.filter(pk__in=ids[1 : 1 + max(0, len(ids) - quotas.ATTEMPTS.limit)]).delete()


def _merit(progress: Progress) -> tuple[int, int]:
    best = progress.best
    return progress.stars, -best.size if best else 0

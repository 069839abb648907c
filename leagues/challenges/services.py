"""Starting, ending and answering a challenge."""

from secrets import randbelow

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from leagues.challenges import quotas
from leagues.challenges.models import Answer, Challenge
from robots import engine
from robots.engine import Odds, Program
from tablebots.accounts.metering import metered
from tablebots.accounts.models import Maker, User
from tablebots.accounts.quotas import lock_account
from tablebots.bots.models import Bot, BotVersion
from tablebots.bots.services import require_ok
from tablebots.kit import rows
from tablebots.kit.refusals import Refusal

ANSWERS_EACH = 8  # Of one sender to one challenge: the best, and the latest.


@transaction.atomic
def start_challenge(*, version: BotVersion, owner: User) -> Challenge:
    """The version's open challenge. A new one has a new link, and may push out the one that ended longest ago."""
    require_ok(version)
    lock_account(owner)
    rows.lock(version)
    own = Challenge.objects.owned_by(owner)
    if running := own.open().filter(version=version).first():
        return running
    running_count = own.open().count() + 1
    quotas.CHALLENGES.check(running_count)
    spare = own.exclude(ended_at=None).order_by("-ended_at")[quotas.CHALLENGES.limit - running_count :]
    Challenge.objects.filter(pk__in=list(spare.values_list("pk", flat=True))).delete()
    return Challenge.objects.create(version=version)


@transaction.atomic
def end_challenge(*, challenge: Challenge) -> Challenge:
    """For good. Its owner still sees who beat it."""
    rows.lock(challenge)
    if challenge.ended_at is None:
        rows.update(challenge, ended_at=timezone.now())
    return challenge


def answer_challenge(
    *, challenge: Challenge, maker: Maker, program: Program, who: User | str, bot: Bot | None = None
) -> Answer:
    """Work out the odds, and keep them. The same cards from the same sender are the same answer."""
    _require_open(challenge)
    same = challenge.answers.given_by(maker).filter(digest=program.digest)
    if known := same.first():
        if bot and known.bot != bot:  # The cards have been saved since.
            rows.update(known, bot=bot)
        return known
    quotas.ANSWERS.spend(who)
    with metered(who):
        odds = engine.odds(program, challenge.version.program)
        seed = _telling_seed([program, challenge.version.program], odds)
    with transaction.atomic():
        for row in filter(None, [maker.user, maker.visitor, bot, challenge]):
            rows.lock(row)
        _require_open(challenge)
        if known := same.first():
            return known
        _make_room(challenge, maker)
        if maker.user != challenge.owner:
            Challenge.objects.filter(pk=challenge.pk).update(tries=F("tries") + 1)
        return challenge.answers.create(
            **maker.columns,
            bot=bot,
            program_json=program.to_json(),
            digest=program.digest,
            win=odds.wins[0],
            loss=odds.wins[1],
            exact=odds.exact,
            seed=seed,
        )


@transaction.atomic
def remove_winner(*, answer: Answer) -> None:
    """The challenge's owner takes someone off its list, with every answer of theirs that won."""
    answer.challenge.answers.given_by(answer.sender).winning().delete()


def _require_open(challenge: Challenge) -> None:
    if challenge.ended_at:
        raise Refusal(_("This challenge has ended."), code="challenge-ended", status=409)


def _telling_seed(programs: list[Program], odds: Odds) -> int:
    """So that the first game which is shown doesn't contradict the verdict above it."""
    first_seed, (win, loss) = randbelow(10**9), odds.wins
    if win == loss:
        return first_seed
    game = engine.find_game(programs, 0, "win" if win > loss else "lose", first_seed=first_seed, games=256)
    return game.seed if game else first_seed


def _make_room(challenge: Challenge, maker: Maker) -> None:
    """For one more answer. Nobody's win is pushed out by someone else. The caller holds the challenge's lock."""
    own = challenge.answers.given_by(maker)
    if best := own.best_first().first():
        older = own.exclude(pk=best.pk).order_by("-created_at")[ANSWERS_EACH - 2 :]
        own.filter(pk__in=list(older.values_list("pk", flat=True))).delete()
    surplus = challenge.answers.count() + 1 - quotas.KEPT_ANSWERS.limit
    if surplus > 0:
        losing = challenge.answers.filter(win__lte=F("loss")).order_by("created_at")[:surplus]
        challenge.answers.filter(pk__in=list(losing.values_list("pk", flat=True))).delete()
        quotas.KEPT_ANSWERS.check(challenge.answers.count() + 1)

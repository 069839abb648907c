"""A lively site to look around in, made through the same services as a real one."""

import datetime as dt
import random
import time
from collections.abc import Callable

from django.core.files import File
from django.utils import timezone

from leagues import services as leagues
from leagues.ladder.standings import pending
from leagues.models import OPEN_SLUG, SUMMIT_SLUG, League
from leagues.tournaments import services as tournaments
from robots.engine import ACTIONS, BOSSES, GUARDS, HOUSE_BOTS, Program, built_in_twin, trial
from tablebots.accounts.models import User
from tablebots.bots import services as bots
from tablebots.bots.models import BotVersion
from tablebots.jobs import worker
from tablebots.jobs.models import Queue
from tablebots.party.models import Game
from tablebots.party.services import games, groups, players, rounds
from vision.samples import SAMPLES

ORGANISER = "demo"
BOT_OF = {
    "Sprocket": "Tin Tornado",
    "Widget": "Sir Clanks-a-Lot",
    "Gizmo": "Wobbles",
    "Pixel": "Laser Llama",
    "Rivet": "Nutcracker",
    "Dynamo": "Turbo Toaster",
    "Cog": "Sneaky Spanner",
    "Zap": "Rusty Rocket",
    "Fuse": "Captain Crunchgear",
    "Piston": "Beep Boop",
    "Magnet": "The Hoover",
}
# A second bot for some of the players, and the built-in one that it began as.
CLIMBERS = {
    "Peak Performer": BOSSES["champion"],
    "Avalanche": GUARDS["warden"],
    "Yeti": GUARDS["boxer"],
    "Snowplough": GUARDS["medic"],
    "Yodeller": GUARDS["gambler"],
}
TRIES_OF_A_CLIMBER = 3
LIGHT_CLIMBERS = {
    "Mountain Goat": "enemy 1-3\n yes: attack\n no: edge 1\n  yes: turn-right\n  no: forward",
    "Ice Pick": "enemy 1-3\n yes: attack\n no: life 1-4\n  yes: rest\n  no: edge 1\n   yes: turn-left\n   no: forward",
}
FAMILY = ["Mum", "Grandpa", "Bean", "Pickle"]
PARTY_WEEKS = 10
LONGEST_WAIT_SECONDS = 300
MODELS = [*HOUSE_BOTS.values(), *(sample.program for sample in SAMPLES.values())]


def fill_demo(*, password: str) -> League:
    """Only the organiser can log in. The work is done here, so the site need not be running."""
    luck = random.Random(7)
    organiser = User.objects.create_user(ORGANISER, password=password)
    club = _club(organiser, luck)
    _cups(club, organiser)
    _summit(club, organiser, luck)
    _party(organiser, luck)
    return club


def variant(program: Program, luck: random.Random) -> Program:
    """The program with one of its actions swapped for another, as a player might try."""
    place, card = luck.choice([(place, part.card) for place, part in enumerate(program.walk()) if part.card in ACTIONS])
    return program.replace(place, Program(luck.choice([action for action in ACTIONS if action != card])))


def _club(organiser: User, luck: random.Random) -> League:
    """One closed season, and a second in which some players have changed their bots."""
    club = leagues.found_league(founder=organiser, name="Demo Robot Club", visibility="public", house_bots=True)
    with SAMPLES["hunter"].path.open("rb") as photo:
        versions = [bots.create_bot_from_photo(owner=organiser, name="Hunter", photo=File(photo))]
    _work_until(lambda: BotVersion.objects.get(pk=versions[0].pk).status != BotVersion.Status.READING)
    bots.confirm_version(version=versions[0])
    for number, (name, bot_name) in enumerate(BOT_OF.items()):
        player = User.objects.create_user(f"{ORGANISER}-{name.lower()}", nickname=name)
        program = variant(MODELS[number % len(MODELS)], luck)
        versions.append(bots.create_bot_from_program(owner=player, name=bot_name, program=program))
    _enter(club, versions)
    season = leagues.plan_season(season=club.seasons.get(), name="First Sparks", closes_at=None)
    leagues.close_season(season=season, organiser=organiser)
    newer = [bots.add_program(bot=old.bot, program=variant(luck.choice(MODELS), luck)) for old in versions[1::3]]
    _enter(club, newer)
    for version in newer:
        bots.set_published(version=version, published=True)
    _enter(League.objects.get(slug=OPEN_SLUG), versions)
    return club


def _summit(club: League, organiser: User, luck: random.Random) -> None:
    """The club's bots, leaders of each weight, and each weight's cup."""
    summit = League.objects.get(slug=SUMMIT_SLUG)
    versions = [entry.version for entry in club.entries.exclude(membership=None).order_by("created_at")]
    programs = {name: Program.from_text(text) for name, text in LIGHT_CLIMBERS.items()}
    for name, model in CLIMBERS.items():
        tries = [variant(model, luck) for _ in range(TRIES_OF_A_CLIMBER)]
        programs[name] = max((program for program in tries if not built_in_twin(program)), key=trial)
    players = [version.bot.owner for version in versions if version.bot.owner]
    for (name, program), player in zip(programs.items(), players, strict=False):
        versions.append(bots.create_bot_from_program(owner=player, name=name, program=program))
    _enter(summit, [version for version in versions if not built_in_twin(version.program)])
    for cup in summit.schedules.order_by("time"):
        tournaments.create_tournament(league=summit, organiser=organiser, **cup.plan)
    _work_until(lambda: not summit.tournaments.unfinished().exists())


def _enter(league: League, versions: list[BotVersion]) -> None:
    for version in versions:
        assert version.bot.owner is not None
        leagues.enter_league(league=league, version=version, player=version.bot.owner)
    _work_until(lambda: not pending(league))


def _cups(club: League, organiser: User) -> None:
    for name, format in [("Swiss Roll", "swiss"), ("Scrapyard Scramble", "melee"), ("Golden Gear", "knockout")]:
        tournaments.create_tournament(league=club, organiser=organiser, name=name, format=format)
    _work_until(lambda: not club.tournaments.unfinished().exists())
    tournaments.create_schedule(league=club, name="Friday Fight", format="knockout", time=dt.time(16), weekday=4)


def _party(keeper: User, luck: random.Random) -> None:
    """Weekly games in which the family slowly gets better, and one that is still going."""
    group = groups.create_group(keeper=keeper, name="Demo Family")
    for week in range(PARTY_WEEKS + 1):
        mode = "versus" if week % 3 == 2 else "team"
        game = games.start_game(by=keeper, group=group, mode=mode, players=luck.sample(FAMILY, len(FAMILY)))
        chances = [3 + week, 5, 3, 1]  # Of a guess being 0, 1, 2 or 3 off.
        for number in range(1, 4 if week == PARTY_WEEKS else game.setup.rounds + 1):
            offs = {
                game.setup.players[seat]: luck.choices(range(4), chances)[0] for seat in game.setup.guessers(number)
            }
            if mode == "team":
                rounds.score_round(game=game, number=number, off=offs.popitem()[1])
            else:
                rounds.score_round(game=game, number=number, guesses=offs)
        Game.objects.filter(pk=game.pk).update(played_on=timezone.localdate() - dt.timedelta(weeks=PARTY_WEEKS - week))
    players.change_team(team=group.teams.get(), by=keeper, name="The Loose Screws", listed=True)


def _work_until(done: Callable[[], bool]) -> None:
    """Be a worker. If the site is running, its own workers may take some of the jobs."""
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while not done():
        if time.monotonic() > deadline:
            raise RuntimeError("The demo's work did not finish. The admin's list of jobs says why.")
        if not sum(worker.work(queue) for queue in Queue):
            time.sleep(0.1)

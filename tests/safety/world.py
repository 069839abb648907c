"""One small site with one of everything, and the six kinds of people who might come to it.

The organiser runs a private league, in which the owner, the member and the pupil play. The owner keeps a party group
and shares it with the member. The outsider has an account and nothing else.
"""

import datetime as dt
from dataclasses import dataclass
from urllib.parse import urlencode

from django.core.files.base import ContentFile
from django.test import RequestFactory
from django.utils import timezone

from leagues import services as leagues
from leagues.challenges import services as challenges
from leagues.classes.services import add_pupils
from leagues.teaching.assignments import set_work
from leagues.teaching.comments import write_comment
from leagues.teaching.mistakes.examples import show_example
from leagues.teaching.own.services import write_mission
from leagues.tournaments import services as tournaments
from leagues.tournaments.models import Entrant, Match
from robots.engine import Program
from robots.missions import MISSIONS, judge
from tablebots.accounts.models import Maker
from tablebots.accounts.recovery import reset_path
from tablebots.accounts.tablets import tablet_of
from tablebots.accounts.tokens import issue_token
from tablebots.bots import photos
from tablebots.bots.services import set_published
from tablebots.kit.names import LONGEST_NAME
from tablebots.missions.services import record_attempt
from tablebots.party.imports.archive import Archive, FiledPlayer, packed
from tablebots.party.services import games, groups, phones, players, rounds
from tablebots.site.seeding import seed_site
from tablebots.site.workshop.coaching import ask_coach
from tablebots.site.workshop.lineups import entry_ticket
from tablebots.site.workshop.models import Draft
from tests.fixtures.cast import PASSWORD, make_user, make_version, run_jobs
from tests.fixtures.photos import bare_table, jpeg
from tests.leagues.cast import enter, make_league, open_league, the_summit
from tests.robots.engine.guard_recipes import CLIMBER
from vision.samples import SAMPLES

ROLES = ("visitor", "outsider", "member", "pupil", "owner", "organiser")
SEATED_COOKIE = "tablet=seated"  # Its browser has a seat in two party games.
MARKUP = "<xmp>"
OWNERS_PROGRAM = Program.from_json({"card": "edge", "numbers": [1], "yes": {"card": "rest"}, "no": {"card": "forward"}})
LEADERS_PROGRAM = CLIMBER  # It holds a seat on The Summit, and its player has no role.
PUPILS_PROGRAM = Program.from_json(
    {"card": "edge", "numbers": [1], "yes": {"card": "turn-left"}, "no": {"card": "attack"}}
)


@dataclass(frozen=True)
class World:
    users: dict  # By role. The visitor's is None.
    values: dict  # What the table's $names stand for.


def awkward(word):
    """As long as a name may be, with markup in it and nowhere to break the line."""
    return f"{word}{MARKUP}".ljust(LONGEST_NAME, "w")


def build_world():
    seed_site()
    users = {role: make_user(awkward(role)) for role in ("outsider", "member", "organiser")}
    users |= {"visitor": None, "owner": make_user(awkward("owner"), email="owner@example.invalid")}
    league = make_league(users["organiser"], name=awkward("PrivateLeague"), entries_per_player=2)
    [slip] = add_pupils(league=league, organiser=users["organiser"], names=[awkward("PupilsName")])
    users["pupil"] = slip.membership.user
    values = {"league": league.slug, "join_code": league.join_code, "pupil": slip.pk, "slip_code": slip.spaced_code}
    values |= _ladder(league, users)
    values |= _tournaments(league, users["organiser"], users["owner"])
    values |= _own_missions(league, users["organiser"])
    values |= _challenges(users)
    values |= _set_work(league, slip.membership, users)
    values |= _example(league, slip.membership)
    values |= _party(users["owner"], users["member"])
    issue_token(user=users["owner"], name=awkward("Token"))
    values |= {f"{role}_id": user.public_id for role, user in users.items() if user}
    values |= {
        "token": users["owner"].tokens.get().pk,
        "username": users["owner"].username,
        "password": PASSWORD,
        "reset_link": reset_path(user=make_user(awkward("Forgetful"))),
        "sample": next(iter(SAMPLES)),
    }
    return World(users, {name: str(value) for name, value in values.items()})


def _photo():
    return photos.store(photos.COPIES, ContentFile(jpeg(bare_table())), ".jpg")


def _photographed(version, **fields):
    for name, value in {"photo": _photo(), "marked_photo": _photo(), "source": "photo", **fields}.items():
        setattr(version, name, value)
    version.save()
    return version


def _ladder(league, users):
    owner, organiser = users["owner"], users["organiser"]
    entry = enter(league, owner, OWNERS_PROGRAM, name=awkward("PrivateBot"))
    rival = enter(league, users["member"], "forward", name=awkward("RivalBot"))
    pupils = enter(league, users["pupil"], PUPILS_PROGRAM, name=awkward("PupilsBot"))
    published = set_published(version=make_version(owner, "turn-right", name=awkward("Published")), published=True)
    public = enter(open_league(), owner, OWNERS_PROGRAM, name=awkward("PublicBot"))
    climber = enter(the_summit(), owner, OWNERS_PROGRAM, name=awkward("Climber"))
    leader = enter(the_summit(), make_user(awkward("Leading")), LEADERS_PROGRAM, name=awkward("Leader"))
    banned = make_user(awkward("Banned"))
    leagues.remove_member(membership=leagues.join(league=league, player=banned), block=True)
    run_jobs()
    leagues.close_season(season=league.seasons.get(), organiser=organiser)
    consultation = ask_coach(player=owner, version=entry.version, league=None)
    run_jobs()
    consultation.refresh_from_db()
    hint = consultation.advice["hints"][0]
    doubt = [{"code": "unsure-card", "message": f"Doubt{MARKUP}", "card": 0}]
    cards = {"program_json": OWNERS_PROGRAM.to_json(), "digest": OWNERS_PROGRAM.digest, "problems": doubt}
    return {
        "bot": entry.bot_id,
        "version": _photographed(entry.version).pk,
        "unsure": _photographed(make_version(owner, bot=entry.bot), status="unsure", **cards).pk,
        "spare": make_version(owner, name=awkward("Spare")).pk,
        "published": _photographed(published).pk,
        "pupils_version": _photographed(pupils.version).pk,
        "entry": entry.pk,
        "ticket": entry_ticket(entry, entry.version),
        "rival": rival.pk,
        "rival_ticket": entry_ticket(rival, rival.version),
        "public_entry": public.pk,
        "public_ticket": entry_ticket(public, public.version),
        "climber": climber.pk,
        "leader": leader.pk,
        "membership": rival.membership_id,
        "banned_id": banned.public_id,
        "consultation": consultation.pk,
        "weak_card": hint["place"],
        "hint": urlencode({"advice": consultation.pk, "hint": f"{hint['place']} {hint['after']}"}),
        "draft": Draft.objects.create(owner=owner, source="photo", status="unsure", marked_photo=_photo(), **cards).pk,
    }


def _own_missions(league, organiser):
    def write(word, **more):
        texts = {"title": awkward(word), "story": awkward("Story"), "hints": [awkward("Hint")]}
        rival = {"program": "rest", "squares": [[0, 0]], "headings": "S", "name": awkward("Rival")}
        rules = {"turns": 4, "start": {"squares": [[2, 4]], "headings": "N"}, "goal": {"visit": [[2, 2]]}}
        return write_mission(league=league, organiser=organiser, given=texts | rules | {"rivals": [rival]} | more).slug

    return {"own_mission": write("OwnMission", solution="forward"), "draft_mission": write("DraftMission")}


def _challenges(users):
    owner, pupil = users["owner"], users["pupil"]
    challenge = challenges.start_challenge(
        version=make_version(owner, OWNERS_PROGRAM, name=awkward("Dare")), owner=owner
    )
    answer = challenges.answer_challenge(challenge=challenge, maker=Maker(pupil), program=PUPILS_PROGRAM, who=pupil)
    assert answer.beaten
    return {
        "challenge": challenge.pk,
        "answer": answer.pk,
        "challenge_ticket": challenge.ticket,
        "answer_ticket": answer.ticket,
        "class_challenge": challenges.start_challenge(version=pupil.bots.get().current_version, owner=pupil).pk,
    }


def _set_work(league, pupil, users):
    """The owner has tried a mission that nobody set, which the organiser must not see."""
    mission = MISSIONS["the-champion"]

    def attempt(role, program):
        verdict = judge(mission.mission, program)
        return record_attempt(maker=Maker(users[role]), mission=mission, program=program, verdict=verdict).pk

    set_work(league=league, missions=[mission.slug], pupils=[pupil.pk])
    comment = write_comment(pupil=pupil, mission=mission, author=users["organiser"], text=awkward("Remark"))
    return {
        "assignment": set_work(league=league, chapters=["moving"], due=league.today + dt.timedelta(days=3)).pk,
        "comment": comment.pk,
        "attempt": attempt("pupil", PUPILS_PROGRAM),
        "owners_attempt": attempt("owner", OWNERS_PROGRAM),
        "owners_membership": league.memberships.get(user=users["owner"]).pk,
    }


def _example(league, pupil):
    run_jobs()
    diagnosis = pupil.diagnoses.get(mission="the-champion").pk
    show_example(league=league, diagnosis=diagnosis, kind="blind-shots")
    return {"diagnosis": diagnosis}


def _tournaments(league, organiser, owner):
    def hold(name, format, **plan):
        return tournaments.create_tournament(
            league=league, organiser=organiser, name=awkward(name), format=format, games=2, **plan
        ).pk

    def weekly(name):
        return tournaments.create_schedule(
            league=league,
            name=awkward(name),
            format="swiss",
            time=dt.time(12),
            weekday=(timezone.now().weekday() + 3) % 7,
        )

    held = {"cup": hold("Cup", "round-robin"), "knockout": hold("Knockout", "knockout")}
    held["secret_cup"] = hold("SecretCup", "swiss", secret=True)
    run_jobs()

    def match_of_the_owner(id):
        [seeding] = Entrant.objects.filter(tournament=id, player=owner).values_list("seeding", flat=True)
        played = Match.objects.filter(tournament=id).order_by("round", "slot")
        return next(f"{row.round}/{row.slot}" for row in played if seeding in row.lineup and len(row.lineup) > 1)

    return held | {
        "match": match_of_the_owner(held["cup"]),
        "secret_match": match_of_the_owner(held["secret_cup"]),
        "next_cup": hold("NextCup", "melee", starts_at=timezone.now() + dt.timedelta(days=2)),
        "schedule": weekly("Weekly").pk,
        "paused_schedule": tournaments.change_schedule(schedule=weekly("Paused"), paused=True).pk,
    }


def _party(keeper, guest):
    group = groups.create_group(keeper=keeper, name=awkward("Family"))
    groups.join_group(code=group.invite_code, user=guest)
    seated = [awkward("Grandma"), f"Bean{MARKUP}", f"Pickle{MARKUP}"]
    finished, game, boxless = [
        games.start_game(by=keeper, group=group, mode="team", players=seated, without_box=without_box)
        for without_box in (False, False, True)
    ]
    for number in range(1, finished.setup.rounds + 1):
        rounds.score_round(game=finished, number=number, off=number % 3)
    rounds.score_round(game=game, number=1, off=1)
    browser = tablet_of(RequestFactory(headers={"Cookie": SEATED_COOKIE}).get("/"))
    versus, robots = [
        games.start_game(by=keeper, group=group, mode="versus", players=seated, without_box=True) for _game in range(2)
    ]
    phones.take_seat(game=versus, player=versus.players[2].pk, phone=browser)
    phones.take_seat(game=robots, player=robots.players[0].pk, phone=browser)
    rounds.record_beeps(game=versus, number=1, seconds=None)
    team = players.change_team(team=group.teams.get(), by=keeper, name=awkward("Team"), listed=True)
    return {
        "group": group.pk,
        "invite_code": group.invite_code,
        "game": game.pk,
        "finished_game": finished.pk,
        "boxless_game": boxless.pk,
        "versus_game": versus.pk,
        "phone_code": versus.phone_code,
        "phone_code_of_robot": robots.phone_code,
        "thing": versus.deal(1).shown.track.things[0],
        "screen_code": boxless.screen_code,
        "player": group.players.get(name=seated[1]).pk,
        "team": team.pk,
        "archive": packed(Archive([FiledPlayer(f"Imported{MARKUP}")], [], []), salt=str(group.pk)),
        "twin": players.add_player(group=group, name=awkward("Twin")).pk,
    }

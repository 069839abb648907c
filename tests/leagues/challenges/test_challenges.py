import html
import io
import json
import re
import zipfile

import pytest

from leagues import services as leagues
from leagues.challenges import services
from leagues.challenges.models import Answer, Challenge
from robots.engine import HOUSE_BOTS, Program, odds
from tablebots.bots.services import delete_bot, rename_bot, set_published
from tablebots.site.operations import moderation, takedowns
from tablebots.site.operations.models import Report
from tests.fixtures.cast import PASSWORD, api, delete_user, make_user, make_version, markup, pages
from tests.leagues.cast import make_league, make_pupil, refusal
from tests.tablebots.site.workshop.visits import embedded, shown_seats, watch

pytestmark = pytest.mark.django_db
SECRET = Program.from_text("set 2 3 4\n then: edge 1\n  yes: turn-right\n  no: forward")
WINNER, BETTER, LOSER = "attack", HOUSE_BOTS["veteran"].to_text(), "forward"


def dare(owner, program=SECRET, name="Zappy"):
    return services.start_challenge(version=make_version(owner, program, name=name), owner=owner)


def send(client, challenge, program=WINNER):
    return client.post(f"/beat/{challenge.pk}/answers/", {"program": program}, follow=True)


def winners(challenge):
    listed = api(challenge.owner).get(f"/api/v1/challenges/{challenge.pk}/winners/").json()["results"]
    return [row["player_name"] for row in listed]


def link(response, label):
    return html.unescape(re.search(rf'href="([^"]+)">(?:<svg(?:(?!</svg>).)*</svg>)?{label}', markup(response))[1])


def test_a_visitor_gets_the_exact_odds_and_a_game_that_agrees_with_them(owner):
    challenge = dare(owner)
    for program, winner, verdict in (WINNER, 0, "You beat"), (LOSER, 1, "Not yet!"):
        page, exact = send(pages(), challenge, program), odds(Program.from_text(program), SECRET)
        assert verdict in page.text
        assert f"wins<b>{exact.wins[0]:.1%}</b>" in markup(page)
        assert embedded(page)["winner"] == winner
    assert "You are level" in send(pages(), challenge, SECRET.to_text()).text
    assert winners(challenge) == [None]
    assert "3 bots have tried" in pages(owner).get(challenge.get_absolute_url()).text


def test_no_page_or_route_gives_either_side_the_others_cards(owner, outsider):
    challenge, friend = dare(owner), pages(outsider)
    set_published(version=challenge.version, published=True)
    result = send(friend, challenge)
    answer = Answer.objects.get()
    assert shown_seats(friend.get(challenge.get_absolute_url())) == []
    assert shown_seats(result) == shown_seats(watch(friend, bot=[answer.ticket, challenge.ticket])[0]) == [0]
    assert shown_seats(pages(owner).get(answer.get_absolute_url())) == [1]
    assert shown_seats(watch(pages(owner), bot=[answer.ticket, challenge.ticket])[0]) == [1]
    assert pages(owner).get(f"/editor/?answer={answer.pk}").status_code == 404
    assert friend.get(f"/simulator/challenger/{challenge.pk}/?bot={challenge.ticket}").status_code == 404
    assert str(challenge.version_id) not in result.text + api().get(f"/api/v1/challenges/{challenge.pk}/").text
    run = api().post("/api/v1/editor/run/", {"program": WINNER, "against": challenge.ticket}).json()
    assert ["path" in move for move in run["story"]["frames"][1]] == [True, False]
    assert f"Zappy in {100 * answer.win:.0f} of 100" in run["summary"]
    games = [
        api().post(f"/api/v1/challenges/{challenge.pk}/answers/", {"program": WINNER}).json()["game"],
        api().post("/api/v1/games/", {"bots": [{"program": WINNER}, {"challenge": challenge.pk}]}).json(),
        api(outsider).get(f"/api/v1/answers/{answer.pk}/").json()["game"],
    ]
    for game in games:
        assert ["path" in move or "stored" in move for move in game["turns"][0]] == [True, False]


def test_the_owner_sees_each_winner_once_by_player_name_and_never_their_bots_name(owner, teammate, outsider):
    challenge = dare(owner)
    message = make_version(teammate, BETTER, name="Meet me at the gate")
    send(pages(teammate), challenge)
    assert (
        "Meet me" in pages(teammate).post(f"/beat/{challenge.pk}/answers/", {"bot": message.bot_id}, follow=True).text
    )
    send(pages(outsider), challenge, LOSER)
    send(pages(owner), challenge)
    assert winners(challenge) == ["theo"]
    best = Answer.objects.get(bot=message.bot)
    for address in "/", challenge.get_absolute_url(), best.get_absolute_url():
        page = pages(owner).get(address).text
        assert ("theo" in page, "Meet me" in page, "otto" in page) == (True, False, False)
    assert pages(owner).get(Answer.objects.get(owner=outsider).get_absolute_url()).status_code == 404

    pages(owner).post(f"/answers/{best.pk}/remove/")
    assert winners(challenge) == []


def test_a_visitors_win_takes_their_name_when_they_join(owner):
    challenge, visitor = dare(owner), pages()
    address = send(visitor, challenge).redirect_chain[-1][0]
    assert pages().get(address).status_code == 404
    visitor.post("/account/register/", {"username": "newcomer", "password": PASSWORD})
    assert winners(challenge) == ["newcomer"]
    assert "Zappy" in visitor.get("/challenges/").text


def test_an_ended_link_never_works_again_but_its_owner_keeps_the_list(owner, outsider):
    challenge, friend = dare(owner), pages(outsider)
    edit = link(send(friend, challenge), "Keep this bot")
    assert services.start_challenge(version=challenge.version, owner=owner) == challenge
    for _twice in range(2):
        assert api(owner).delete(f"/api/v1/challenges/{challenge.pk}/").status_code == 204
    assert services.start_challenge(version=challenge.version, owner=owner) != challenge
    gone = [
        challenge.get_absolute_url(),
        Answer.objects.get().get_absolute_url(),
        f"/simulator/?bot={challenge.ticket}",
    ]
    assert {friend.get(address).status_code for address in gone} == {404}
    assert "has ended" in send(friend, challenge, LOSER).text
    assert send(pages(owner), challenge).status_code == 409
    assert winners(challenge) == ["otto"]
    assert embedded(friend.get(edit))["program"] == {"card": "attack"}


def test_a_class_has_walls_in_both_directions(owner, outsider):
    league = make_league(owner)
    pia, pat, stranger = make_pupil(league, "Pia"), make_pupil(league, "Pat"), make_pupil(make_league(outsider), "Sam")
    pias, strangers = dare(pia), dare(outsider)
    people = [None, outsider, stranger, pat, owner]
    assert [send(pages(who), pias).status_code for who in people] == [404, 404, 404, 200, 200]
    assert "log in first" in pages().get(pias.get_absolute_url()).text
    assert winners(pias) == ["Pat", "olive"]
    assert [pages(pia).get(one.get_absolute_url()).status_code for one in (strangers, dare(owner))] == [404, 200]

    send(pages(), strangers)
    strangers.answers.update(owner=pia, visitor=None)  # As when the visitor signs in with a slip.
    assert winners(strangers) == [None]
    assert "Pia" not in pages(outsider).get(strangers.answers.get().get_absolute_url()).text
    assert pages(outsider).get(f"/report/?answer={strangers.answers.get().pk}").status_code == 404


def test_names_follow_renaming_reports_suspension_and_deletion(owner, outsider):
    challenge, staff = dare(owner), make_user("boss", is_staff=True)
    send(pages(outsider), challenge)
    rename_bot(bot=challenge.version.bot, name="Rude word")
    pages().post(f"/report/?challenge={challenge.pk}")
    pages(owner).post(f"/report/?answer={Answer.objects.get().pk}")
    assert [report.name for report in Report.objects.order_by("pk")] == ["Rude word, by olive", "otto"]
    for report in Report.objects.all():
        takedowns.take_down_reported(report=report, by=staff)
    assert "Rude word" not in pages().get(challenge.get_absolute_url()).text
    assert winners(challenge)[0].startswith("Player ")

    moderation.suspend(player=outsider, by=staff)
    assert winners(challenge) == []
    moderation.suspend(player=owner, by=staff)
    assert pages().get(challenge.get_absolute_url()).status_code == 404
    delete_user(outsider)
    assert not Answer.objects.exists()
    delete_bot(bot=challenge.version.bot)
    assert not Challenge.objects.exists()


def test_a_classs_own_name_for_a_member_is_the_one_that_is_shown(owner, teammate):
    league = make_league(owner)
    challenge = dare(make_pupil(league, "Pia"))
    leagues.rename_member(membership=leagues.join(league=league, player=teammate), name="Helper")
    send(pages(teammate), challenge)
    assert winners(challenge) == ["Helper"]


def test_a_changed_bot_goes_from_the_editor_to_the_challenge_and_stays_that_bot(owner, outsider):
    challenge, friend, bot = dare(owner), pages(outsider), make_version(outsider, LOSER).bot
    lost = friend.post(f"/beat/{challenge.pk}/answers/", {"bot": bot.pk}, follow=True)
    editor = friend.get(link(lost, "Change my cards"))
    assert editor.text.count(f'<option value="{challenge.ticket}">') == 1
    setup = embedded(editor)
    ready = friend.post("/editor/try/", {"program": WINNER, "bot": setup["bot"], "back": setup["back"]}, follow=True)
    assert Answer.objects.count() == 1
    fields = dict(re.findall(r'name="(program|bot)" value="([^"]*)"', ready.text))
    won = friend.post(f"/beat/{challenge.pk}/answers/", fields, follow=True)
    setup = embedded(friend.get(link(won, "Change my cards")))
    assert (setup["bot"], setup["laid"]) == (str(bot.pk), {"card": "attack"})


def test_what_is_kept_is_bounded_and_a_best_answer_stays(owner, outsider, settings, monkeypatch):
    monkeypatch.setattr(services, "ANSWERS_EACH", 3)
    challenge, friend = dare(owner), pages(outsider)
    for program in (WINNER, WINNER, "forward", "step-left", "step-right"):
        send(friend, challenge, program)
    kept = [answer.program.label for answer in challenge.answers.order_by("created_at")]
    assert (kept, Challenge.objects.get().tries) == (["attack", "step-left", "step-right"], 4)

    settings.QUOTAS = {"kept-answers": 3, "challenges": 1}
    assert [send(pages(), challenge).status_code for _ in range(3)] == [200, 200, 409]
    assert winners(challenge) == ["otto", None, None]
    with refusal("too-many-challenges"):
        dare(owner)
    services.end_challenge(challenge=challenge)
    assert [dare(owner)] == list(Challenge.objects.all())
    settings.QUOTAS = {"answers": 0}
    assert send(friend, Challenge.objects.get()).status_code == 429


def test_bad_answers_are_refused_with_the_cause(owner):
    challenge = dare(owner)
    route = f"/api/v1/challenges/{challenge.pk}/answers/"
    assert "attack" in api().post(route, {"program": "atack"}).json()["detail"]
    assert "exactly one" in api().post(route, {}).json()["detail"]
    assert api().post(route, {"version": challenge.version_id}).status_code == 404
    assert pages().post(f"/beat/{challenge.pk}/answers/", {"bot": "junk"}).status_code == 404
    assert not Answer.objects.exists()


def test_the_download_has_a_players_own_side(owner, outsider):
    send(pages(outsider), dare(owner))

    def download(player):
        archive = zipfile.ZipFile(io.BytesIO(b"".join(pages(player).get("/account/data.zip"))))
        return json.loads(archive.read("data.json"))

    [challenge], [answer] = download(owner)["challenges"], download(outsider)["answers"]
    assert [set(row) - {"created_at"} for row in challenge["beaten_by"]] == [{"player_name", "win", "draw", "loss"}]
    assert (answer["program"], answer["win"]) == ({"card": "attack"}, challenge["beaten_by"][0]["win"])

import json
from statistics import fmean

import pytest
from hypothesis import given

from robots.engine import BOSSES, HOUSE_BOTS, Program, breed, coach, idle_cards, odds, play, search
from robots.engine.changes import one_card_changes
from tests.robots.engine.programs import any_program, random_programs

WALKER, DODGER, DUELIST, VETERAN = HOUSE_BOTS.values()


def score(program, opponents):
    return fmean(odds(program, opponent).score() for opponent in opponents)


def findings(text):
    return [(card.place, card.kind) for card in idle_cards(Program.from_text(text))]


@pytest.mark.slow
def test_each_hint_for_veteran_changes_one_card_and_gains_what_it_says():
    advice = coach(VETERAN, seconds=600)
    assert (len(advice.hints), advice.complete, advice.exact) == (5, True, True)
    assert advice.score == pytest.approx(score(VETERAN, HOUSE_BOTS.values()), abs=1e-12)
    for hint in advice.hints:
        cards = enumerate(zip(VETERAN.walk(), hint.program.walk(), strict=True))
        changed = [(place, old.label, new.label) for place, (old, new) in cards if old.label != new.label]
        assert changed == [(hint.place, hint.before, hint.after)]
        assert hint.score == pytest.approx(score(hint.program, HOUSE_BOTS.values()), abs=1e-12)
        assert hint.gain == pytest.approx(hint.score - advice.score, abs=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize("program", [DODGER, *random_programs(2, seed=5, cards=9)], ids=["dodger", "one", "two"])
def test_the_hints_are_those_that_trying_everything_exactly_finds(program):
    opponents, best = {"walker": WALKER, "veteran": VETERAN}, {}
    for change in one_card_changes(program):
        best[change.place] = max(best.get(change.place, 0), score(change.program, opponents.values()))
    advice = coach(program, opponents, hints=3, seconds=600)
    expected = [value for value in sorted(best.values(), reverse=True)[:3] if value > advice.score + 1e-4]
    assert expected
    assert [hint.score for hint in advice.hints] == pytest.approx(expected, abs=1e-12)


def test_a_bot_that_always_wins_gets_no_hints():
    survivor, crasher = Program.from_text("rest"), Program.from_text("forward")
    advice = coach(survivor, {"crasher": crasher})
    assert (advice.score, advice.hints, advice.tried) == (1, (), 7)


def test_progress_only_grows_and_reaches_its_total():
    reports = []
    coach(WALKER, {"dodger": DODGER}, progress=lambda done, total: reports.append((done, total)))
    assert reports == sorted(set(reports))
    assert len(reports) > 3
    assert reports[-1] == (100, 100)


def test_without_time_the_coach_still_gives_the_matchups_and_says_so():
    advice = coach(VETERAN, seconds=0)
    assert not advice.complete
    assert [matchup.odds for matchup in advice.matchups] == [odds(VETERAN, bot) for bot in HOUSE_BOTS.values()]


def test_short_stints_add_up_to_the_advice_of_one_long_one():
    opponents, stored, reports, stints = {"dodger": DODGER, "walker": WALKER}, "{}", [], []
    while not stints or not stints[-1].complete:
        known = json.loads(stored)
        stints.append(coach(WALKER, opponents, seconds=0, known=known, progress=lambda done, _: reports.append(done)))
        stored = json.dumps(known, sort_keys=True)
        assert len(stints) < 200
    assert len(stints) > 3
    assert stints[-1] == coach(WALKER, opponents, seconds=600)
    assert (reports, reports[-1]) == (sorted(set(reports)), 100)


def test_what_is_known_about_another_program_is_not_used():
    known, opponents = {}, {"dodger": DODGER}
    coach(Program.from_text("rest"), opponents, known=known)
    assert coach(Program.from_text("attack"), opponents, known=known) == coach(Program.from_text("attack"), opponents)


def test_advice_from_sampled_duels_is_called_an_estimate(monkeypatch):
    monkeypatch.setattr(search, "MAX_TRANSITIONS", 1000)
    advice = coach(Program.from_text("forward"), {"dodger": DODGER})
    assert (advice.exact, advice.hints[0].exact) == (False, False)


def test_advice_as_json_holds_no_card_of_an_opponent():
    data = json.dumps(coach(Program.from_text("forward"), [("rival", VETERAN), ("rival", DODGER)]).to_json())
    assert [matchup["name"] for matchup in json.loads(data)["matchups"]] == ["rival", "rival"]
    assert "enemy" not in data


def test_the_coach_needs_an_opponent():
    with pytest.raises(ValueError, match="opponent"):
        coach(VETERAN, {})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (DODGER.to_text(), []),
        ("enemy 5\n yes: coin\n  yes: rest\n  no: forward\n no: attack", [(0, "no-difference"), (1, "unreachable")]),
        (
            "edge 1\n yes: enemy 1-4\n  yes: attack\n  no: rest\n no: forward",
            [(1, "no-difference"), (2, "unreachable")],
        ),
        ("if 2\n yes: set 2\n  then: rest\n no: attack", [(0, "no-difference"), (1, "unreachable")]),
        ("coin\n yes: rest\n no: rest", [(0, "no-difference")]),
        ("set 1\n then: attack", [(0, "no-difference")]),
        ("if 1\n yes: attack\n no: set 1\n  then: turn-left", []),
    ],
)
def test_cards_that_do_nothing_are_named(text, expected):
    assert findings(text) == expected


def test_a_card_that_only_matters_in_a_melee_is_told_apart():
    [card] = idle_cards(Program.from_text("enemy 4\n yes: threatened\n  yes: rest\n  no: attack\n no: forward"))
    assert (card.label, card.keep) == ("threatened", "no")
    assert "three or more robots" in card.message


@given(any_program())
def test_no_game_walks_through_an_unreachable_card(program):
    never = {card.place for card in idle_cards(program) if card.kind == "unreachable"}
    game = play([program, program, VETERAN, DODGER], seed=program.size)
    assert never.isdisjoint(place for turn in game.turns for move in turn[:2] for place in move.path)


@given(any_program())
def test_taking_away_a_card_that_makes_no_difference_leaves_the_odds_alone(program):
    for card in idle_cards(program):
        if card.keep:
            without = program.replace(card.place, dict(program.at(card.place).branches)[card.keep])
            assert odds(without, DODGER) == odds(program, DODGER)


def test_every_other_card_of_the_same_shape_is_tried():
    # 7 other actions for each of two; and 3 plain conditions and 4 with 15 number cards, less the one that is there.
    assert len({change.program for change in one_card_changes(WALKER)}) == 2 * 7 + 3 + 4 * 15 - 1


@pytest.mark.slow
def test_breeding_climbs_within_its_limit_of_cards():
    climb = list(breed(WALKER, [DODGER], steps=3, max_cards=5))
    scores = [score(WALKER, [DODGER]), *(claimed for _, claimed in climb)]
    assert len(climb) >= 2
    assert scores == sorted(set(scores))
    assert climb[-1][0].size <= 5
    assert scores[-1] == pytest.approx(score(climb[-1][0], [DODGER]))


def test_each_boss_beats_every_bot_that_came_before_it():
    earlier = list(HOUSE_BOTS.values())
    assert len(BOSSES) == 2
    for boss in BOSSES.values():
        for bot in earlier:
            wins, losses = odds(boss, bot).wins
            assert wins > max(0.6, 10 * losses)
        earlier.append(boss)


@pytest.mark.slow
@pytest.mark.parametrize("program", [WALKER, *random_programs(3, seed=11, cards=7)], ids=["walker", "a", "b", "c"])
def test_each_mistake_is_a_game_that_its_hint_alone_turns_round(program):
    opponents = [DODGER, DUELIST]
    advice = coach(program, [("", opponent) for opponent in opponents], seconds=600)
    hints, points = {hint.place: hint for hint in advice.hints}, {1: 0, None: 1, 0: 2}
    assert advice.mistakes[0].place == advice.hints[0].place
    for mistake in advice.mistakes:
        changed, opponent = hints[mistake.place].program, opponents[mistake.opponent]
        went, goes = (play([one, opponent], seed=mistake.seed) for one in (program, changed))
        assert points[went.winner] < points[goes.winner]
        assert [mistake.result, mistake.could] == [["lose", "draw", "win"][points[g.winner]] for g in (went, goes)]
        actions = [[turn[0].action for turn in game.turns[: mistake.turn]] for game in (went, goes)]
        assert actions[0][:-1] == actions[1][:-1]
        assert actions[0][-1] != actions[1][-1]
        assert odds(changed, opponent).score() > odds(program, opponent).score()

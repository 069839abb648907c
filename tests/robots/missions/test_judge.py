import random
from functools import cache
from itertools import product
from statistics import fmean

import pytest

from robots.engine import BOSSES, HOUSE_BOTS, Card, Move, Placement, Program, ProgramError, odds, play
from robots.engine.game import play_turn
from robots.missions import Reason, exact, judge
from robots.missions.games import play_mission
from robots.missions.rare import NO_SEED, rare_failing_game
from robots.missions.table import Table, start_poses
from tests.robots.engine.programs import random_program, random_programs
from tests.robots.missions.cases import CORNERS, DUEL, LINE_OF_FIRE, MIDDLE, SPINNER, bot, mission_of, random_mission

MIDDLE_NORTH = {"squares": [[2, 2]], "headings": "N"}


def every_start(mission):
    each = [[Placement(*at, heading) for at in one.squares for heading in one.headings] for one in mission.robots]
    return [start for start in product(*each) if len({at[:2] for at in start}) == len(start)]


def outcome(mission, moves, visited, turn):
    """The rules of a mission, read afresh: True, False, or None while it goes on."""
    goal, me = mission.goal, moves[0]
    if me.life == 0 or (goal.unharmed and (me.crash or any(move.shot and move.shot.target == 0 for move in moves))):
        return False
    parts = [visited >= set(goal.visit), me.life >= goal.life, turn == mission.turns or not goal.survive]
    if all(parts) and not (goal.defeat and any(move.life for move in moves[1:])):
        return True
    return False if turn == mission.turns else None


def chance_by_plain_turns(mission, program):
    programs = mission.programs(program)
    flips = [sum(node.card is Card.COIN for node in one.walk()) for one in programs]
    draws = list(product(*([bits << 64 - count for bits in range(2**count)] for count in flips)))

    @cache
    def chance(before, visited, turn):
        def after(coins):
            moves = play_turn(programs, before, coins)
            now = visited | {(moves[0].x, moves[0].y)}
            if (ended := outcome(mission, moves, now, turn)) is not None:
                return ended
            return chance(tuple(Move(None, m.x, m.y, m.heading, m.life, (), m.stored) for m in moves), now, turn + 1)

        return fmean(map(after, draws))

    def from_start(start):
        before = tuple(Move(None, *at, life) for at, life in zip(start, mission.lives, strict=True))
        return chance(before, frozenset({start[0][:2]}), 1)

    return [from_start(start) for start in every_start(mission)]


def check_game(mission, shown, *, succeeds):
    game = shown.game
    assert game.start in every_start(mission)
    visited, ends = {game.start[0][:2]}, []
    for turn, moves in enumerate(game.turns, 1):
        visited.add((moves[0].x, moves[0].y))
        ends.append(outcome(mission, moves, visited, turn))
    assert ends == [None] * (len(ends) - 1) + [succeeds]
    assert (shown.succeeded, game.winner == 0) == (succeeds, succeeds)
    assert shown.turn == len(game.turns) or shown.reason is Reason.LOOP


def check_verdict(mission, program):
    verdict, chances = judge(mission, program), chance_by_plain_turns(mission, program)
    assert verdict.chance == pytest.approx(fmean(chances), abs=1e-12)
    assert (verdict.exact, verdict.starts, verdict.starts_passed) == (True, len(chances), chances.count(1))
    assert (verdict.failure is None) == (verdict.success is not None) == verdict.passed == (min(chances) == 1)
    check_game(mission, verdict.shown, succeeds=verdict.passed)
    return verdict


@pytest.mark.parametrize(
    ("mission", "text", "chance"),
    [
        (LINE_OF_FIRE, "threatened\n yes: step-left\n no: rest", 2 / 3),
        (CORNERS, "wall-walker", 1),
        (CORNERS, "edge 1\n yes: coin\n  yes: turn-left\n  no: turn-right\n no: forward", 0.608136292),
        (MIDDLE, "wall-walker", 0.12),
        (MIDDLE, "edge 3\n yes: turn-left\n no: edge 4 5\n  yes: forward\n  no: step-back", 1),
        (SPINNER, "enemy 1-3\n yes: attack\n no: turn-left", 1 / 3),
        (SPINNER, "dodger", 7 / 12),
        (DUEL, "dodger", 0.585172526),
    ],
)
def test_the_known_answers_hold(mission, text, chance):
    verdict = judge(mission_of(mission), bot(text))
    assert verdict.chance == pytest.approx(chance, abs=1e-9)
    assert (verdict.exact, verdict.passed, verdict.failure is None) == (True, chance == 1, chance == 1)
    assert verdict.shown.succeeded == verdict.passed


@pytest.mark.slow
def test_without_coins_the_chance_is_that_of_playing_every_start():
    rng = random.Random(1)
    verdicts = [check_verdict(random_mission(rng), random_program(rng, 11, coins=False)) for _ in range(150)]
    assert sum(0 < verdict.chance < 1 for verdict in verdicts) > 30
    assert {verdict.shown.reason for verdict in verdicts} >= set(Reason) - {Reason.LIFE}


@pytest.mark.slow
def test_with_coins_it_is_that_of_trying_every_flip_and_a_failing_game_can_be_built_without_a_seed():
    rng, lucky = random.Random(2), 0
    for _ in range(80):
        mission = random_mission(rng, coins=True, turns=4)
        program = Program(Card.COIN, (), (random_program(rng, 5), random_program(rng, 3)))
        verdict = check_verdict(mission, program)
        lucky += verdict.chance * verdict.starts > verdict.starts_passed + 1e-9
        if verdict.passed:
            assert rare_failing_game(mission, program) is None
        else:
            check_game(mission, rare_failing_game(mission, program), succeeds=False)
    assert lucky > 25


@pytest.mark.slow
def test_a_duel_has_the_chance_that_odds_gives_and_its_failing_game_is_the_one_that_play_gives():
    programs = random_programs(12, seed=3, cards=9)
    for mine, rival in [*zip(programs[:6], programs[6:], strict=True), (BOSSES["champion"], HOUSE_BOTS["dodger"])]:
        duel = DUEL | {"rivals": [{"program": rival.to_text()}]}
        # A goal that adds nothing takes the mission off the engine's chain for duels.
        for mission in (mission_of(duel), mission_of(duel, goal={"defeat": True, "life": 1})):
            verdict = judge(mission, mine)
            assert verdict.chance == pytest.approx(odds(mine, rival).wins[0], abs=1e-12)
            game = verdict.shown.game
            assert game == play([mine, rival], game.start, game.seed)
            assert (game.winner == 0) == (verdict.chance == 1) == (verdict.failure is None)


def test_a_short_duel_has_the_same_chance_from_each_start_on_either_chain():
    either = [mission_of(DUEL, turns=7, goal={"defeat": True} | more) for more in ({}, {"life": 1})]
    first, second = (exact.chances_by_start(mission, bot("dodger")) for mission in either)
    assert 0 < first.mean() < 0.5
    assert first == pytest.approx(second)


def test_six_robots_with_many_flags_are_judged_though_a_state_fits_no_integer():
    rivals = [{"program": "wall-walker", "squares": [[x, 0]], "headings": "E"} for x in range(5)]
    flags = [[x, y] for x in range(5) for y in (2, 3, 4) if (x, y) not in ((1, 3), (2, 3), (3, 3))]
    program = bot("edge 1\n yes: turn-right\n no: life 1\n  yes: rest\n  no: forward")
    mission = mission_of(
        MIDDLE, turns=30, rivals=rivals, start={"squares": [[2, 2], [0, 2]]}, goal={"visit": flags[:9]}
    )
    table = Table.of(mission, program)
    assert table.keys(table.starting(start_poses(mission))).dtype.kind == "S"
    check_verdict(mission, program)
    assert len(exact.explore(table).states) > 50


def test_a_failure_of_one_game_in_a_million_is_shown():
    program = Program(Card.FORWARD)
    for _ in range(20):
        program = Program(Card.COIN, (), (Program(Card.REST), program))
    start = {"squares": [[2, 0]], "headings": "N"}
    mission = mission_of(MIDDLE, turns=1, start=start, goal={"survive": True, "unharmed": True})
    verdict = judge(mission, program)
    assert (verdict.chance, verdict.passed, verdict.summary) == (1 - 2**-20, False, "It works in 99 of 100 games.")
    assert (verdict.failure.reason, verdict.failure.game.seed) == (Reason.WALL, NO_SEED)


def test_a_program_that_takes_a_mission_past_the_budget_is_sampled_and_says_so(monkeypatch):
    mission, program = mission_of(SPINNER, **{"pass": 0.5}), bot("dodger")
    monkeypatch.setattr(exact, "MAX_TRANSITIONS", 1000)
    verdict = judge(mission, program)
    assert (verdict.exact, verdict.passed, verdict.starts_passed) == (False, True, None)
    assert verdict.chance == pytest.approx(7 / 12, abs=0.01)
    assert "estimate" in verdict.summary
    check_game(mission, verdict.failure, succeeds=False)
    check_game(mission, verdict.success, succeeds=True)
    assert verdict == judge(mission, program)


def test_the_failing_game_is_the_one_that_goes_wrong_soonest():
    mission, program = mission_of(MIDDLE), bot("edge 2\n yes: turn-left\n no: step-left")
    games = [play_mission(mission, program, start) for start in every_start(mission)]
    turns = [len(shown.game.turns) for shown in games if not shown.succeeded]
    assert judge(mission, program).failure.turn == min(turns) < max(turns)


def test_a_lost_duel_is_not_one_that_a_bad_start_ended_at_once():
    assert judge(mission_of(DUEL, rivals=[{"program": "duelist"}], **{"pass": 0.9}), bot("dodger")).failure.turn == 5


@pytest.mark.parametrize(
    ("changes", "text", "turn", "message"),
    [
        ({}, "forward", 3, "Turn 3: your robot crashes into the wall."),
        ({"goal": {"life": 5, "survive": True}}, "forward", 7, "crashes into the wall, and has no life left."),
        ({}, "turn-left", 4, "Turn 4: your robot is stuck."),
        ({}, "coin\n yes: rest\n no: rest", 12, "Time is up, with 1 flag to go."),
        ({"rivals": [{"program": "rest", "squares": [[2, 1]]}]}, "forward", 1, "crashes into another robot."),
        # Resting makes up for the hit, but it is a hit.
        ({"rivals": [{"program": "attack", "squares": [[2, 4]], "headings": "N"}]}, "rest", 1, "gets hit."),
        ({"turns": 1, "start": MIDDLE_NORTH | {"life": 1}, "goal": {"life": 3}}, "rest", 1, "life is 2, and it"),
    ],
)
def test_a_failing_game_says_when_and_why(changes, text, turn, message):
    base = MIDDLE | {"start": MIDDLE_NORTH, "goal": {"visit": [[0, 0]], "unharmed": True}}
    failure = judge(mission_of(base, **changes), bot(text)).failure
    assert failure.turn == turn
    assert message in failure.message


def test_nothing_is_judged_before_the_first_turn():
    mission = mission_of(
        MIDDLE, start={"squares": [[2, 0]], "headings": "N"}, goal={"visit": [[2, 0]], "unharmed": True}
    )
    assert [judge(mission, bot(text)).chance for text in ("forward", "step-back")] == [0, 1]


def test_the_summary_counts_starts_unless_luck_decides():
    assert judge(mission_of(MIDDLE), bot("wall-walker")).summary == "It works from 12 of 100 starts."
    assert judge(mission_of(CORNERS), bot("wall-walker")).summary == "It works from all 100 starts!"
    assert judge(mission_of(CORNERS), bot("rest")).summary == "It doesn't work yet."
    assert judge(mission_of(DUEL), bot("dodger")).summary == "It works in 58 of 100 games."


def test_the_summary_says_how_many_games_are_needed_while_there_are_too_few():
    said = [judge(mission_of(MIDDLE, **{"pass": mark}), bot("wall-walker")).summary for mark in (0.75, 0.125, 0.1)]
    assert said == ["It works in 12 of 100 games. You need 75.", *["It works from 12 of 100 starts."] * 2]


@pytest.mark.parametrize(
    ("needed", "stars", "earned"),
    [
        (2 / 3 + 2e-9, [], 0),
        (2 / 3 + 5e-10, [], 3),
        (0.5, [{"cards": 3}, {"chance": 0.7}], 2),
        (0.5, [{"cards": 2}, {"chance": 0.7}], 1),
    ],
)
def test_a_pass_is_worth_three_stars_less_those_that_it_misses(needed, stars, earned):
    mission = mission_of(LINE_OF_FIRE, stars=stars, **{"pass": needed})
    verdict = judge(mission, bot("threatened\n yes: step-left\n no: rest"))
    assert (verdict.passed, verdict.stars) == (earned > 0, earned)


def test_a_program_must_keep_to_the_cards():
    with pytest.raises(ProgramError, match=r'no "turn-right" card\. Use only these: edge, forward'):
        judge(mission_of(CORNERS, cards=["edge", "forward"]), bot("wall-walker"))
    with pytest.raises(ProgramError, match="only 2 cards, and your program has 3"):
        judge(mission_of(CORNERS, max_cards=2), bot("wall-walker"))
    assert judge(mission_of(CORNERS, max_cards=3), bot("wall-walker")).passed

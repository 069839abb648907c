import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from robots.party import Game, Guess, Mode, Round, RuleError, Setup, Side, Speed, outcome_of

NAMES = tuple("ABCDEFGHIJKLM")
OFF = st.integers(0, 4) | st.integers(min_value=0)
seeded = settings(max_examples=15, derandomize=True, deadline=None)


def team(players=3, **options):
    return Setup(Mode.TEAM, NAMES[:players], **options)


def versus(players=3, **options):
    return Setup(Mode.VERSUS, NAMES[:players], **options)


def play_team(setup, offs):
    game = Game(setup)
    for number, off in enumerate(offs, 1):
        assert game.outcome is None
        game = game.with_round(number, Round(joint=Guess(off)))
    return game


@pytest.mark.parametrize("fixed_robot", [False, True])
@pytest.mark.parametrize("players", range(2, 13))
@seeded
@given(offs=st.lists(OFF, min_size=11, max_size=11), normal=st.booleans())
def test_a_team_earns_three_two_or_one_in_each_of_eleven_rounds(players, fixed_robot, offs, normal):
    game = play_team(team(players, fixed_robot=fixed_robot, normal_speed_only=normal), offs)
    assert game.totals == (3 * offs.count(0) + 2 * offs.count(1) + offs.count(2),)
    assert game.next_round is None
    clockwise = (list(range(players)) * 6)[:11]
    assert [game.setup.robot(n) for n in range(1, 12)] == ([0] * 11 if fixed_robot else clockwise)


@pytest.mark.parametrize("players", range(3, 7))
@seeded
@given(data=st.data(), normal=st.booleans())
def test_versus_pays_guessers_and_the_robot_player_and_the_most_chips_win(players, data, normal):
    game, piles = Game(versus(players, normal_speed_only=normal)), [0] * players
    for number, robot in enumerate(list(range(players)) * 3, 1):
        assert (game.next_round, game.outcome) == (number, None)
        offs = {seat: data.draw(OFF) for seat in range(players) if seat != robot}
        game = game.with_round(number, Round(guesses={seat: Guess(off) for seat, off in offs.items()}))
        for seat, off in offs.items():
            piles[seat] += {0: 2, 1: 1}.get(off, 0)
        piles[robot] += list(offs.values()).count(0)
        assert list(game.totals) == piles
    assert list(game.outcome.winners) == [seat for seat in range(players) if all(piles[seat] >= p for p in piles)]


@pytest.mark.parametrize(
    ("chips", "verdict"),
    [
        (0, "keep-practising"),
        (20, "keep-practising"),
        (21, "good"),
        (25, "good"),
        (26, "really-great"),
        (28, "really-great"),
        (29, "out-of-this-world"),
        (33, "out-of-this-world"),
    ],
)
def test_verdicts_change_at_their_edges(chips, verdict):
    game = play_team(team(), ([0] * (chips // 3) + [3 - chips % 3] + [3] * 11)[:11])
    assert (game.totals, game.outcome.verdict) == ((chips,), verdict)


@pytest.mark.parametrize("players", range(3, 7))
def test_a_perfect_versus_game_is_shared_by_all_and_is_not_capped_by_the_box(players):
    game = Game(versus(players))
    while number := game.next_round:
        game = game.with_round(number, Round(guesses=dict.fromkeys(game.setup.guessers(number), Guess(0))))
    assert game.totals == (game.setup.most_chips,) * players == (9 * (players - 1),) * players
    assert game.outcome.winners == tuple(range(players))


def test_an_undone_round_is_played_next_and_later_rounds_keep_their_chips():
    game = play_team(team(), [0, 1, 2]).without_round(2)
    assert (game.next_round, game.totals) == (2, (4,))
    with pytest.raises(RuleError, match="Round 2 has no score yet"):
        game.with_round(4, Round(joint=Guess(0)))
    assert game.with_round(2, Round(joint=Guess(0))).next_round == 4


def test_a_correction_can_change_the_verdict():
    game = play_team(team(), [0] * 7 + [3] * 4)
    assert game.outcome.verdict == "good"
    assert game.with_round(1, Round(joint=Guess(1))).outcome.verdict == "keep-practising"


EXACT = Guess(0)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: team(1), "2 to 12 players"),
        (lambda: team(13), "2 to 12 players"),
        (lambda: versus(2), "3 to 6 players"),
        (lambda: versus(7), "3 to 6 players"),
        (lambda: versus(fixed_robot=True), "only for team games"),
        (lambda: Setup(Mode.TEAM, ("A", "A")), "twice"),
        (lambda: Guess(-1), "0 for exact"),
        (lambda: Guess(True), "0 for exact"),
        (lambda: Guess(0, Side.PAST), "neither short nor past"),
        (lambda: play_team(team(), [0] * 11).with_round(12, Round(joint=EXACT)), "no round 12"),
        (lambda: Game(team()).with_round(0, Round(joint=EXACT)), "no round 0"),
        (lambda: Game(team()).with_round(1, Round(guesses={1: EXACT})), "one guess together"),
        (lambda: Game(team(normal_speed_only=True)).with_round(1, Round(EXACT, speed=Speed.FAST)), "normal speed"),
        (lambda: Game(versus()).with_round(1, Round(joint=EXACT)), "no joint guess"),
        (lambda: Game(versus()).with_round(1, Round(guesses=dict.fromkeys([0, 1, 2], EXACT))), "A is the robot"),
        (lambda: Game(versus()).with_round(1, Round(guesses={1: EXACT})), "a guess from C"),
        (lambda: Game(versus()).with_round(1, Round(guesses=dict.fromkeys([1, 2, 3], EXACT))), "Only the players"),
        (lambda: outcome_of(team(), [34]), "between 0 and 33"),
        (lambda: outcome_of(versus(), [1, 2]), "Every player"),
    ],
)
def test_what_the_rules_forbid_is_refused_with_the_reason(attempt, message):
    with pytest.raises(RuleError, match=message):
        attempt()

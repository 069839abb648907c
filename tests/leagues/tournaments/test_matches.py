from leagues.tournaments.rules.formats import Format
from leagues.tournaments.rules.matches import Decider, play_game, play_match, seeds_for
from robots.engine import HOUSE_BOTS, Program, odds

REST, ATTACK, FORWARD = (Program.from_text(card) for card in ("rest", "attack", "forward"))


def test_seeds_are_fixed_by_the_tournament_the_round_and_the_slot():
    seeds = seeds_for(7, 1, 1, seats=2, games=10)
    assert seeds == seeds_for(7, 1, 1, seats=2, games=10)
    others = [seeds_for(*where, seats=2, games=10) for where in [(8, 1, 1), (7, 2, 1), (7, 1, 2)]]
    assert len(set(seeds).union(*others)) == 20


def test_every_robot_plays_every_start_from_every_side():
    for count in (2, 5):
        starts = [play_game([REST] * count, [3, 4], index).start for index in range(2 * count)]
        assert all({start[seat] for start in starts[:count]} == set(starts[0]) for seat in range(count))
        assert set(starts[count]) != set(starts[0])


def test_a_replay_is_the_game_that_was_counted():
    programs, seeds = list(HOUSE_BOTS.values())[:2], seeds_for(1, 1, 1, seats=2, games=10)
    outcome = play_match(Format.SWISS, (1, 2), programs, seeds)
    assert outcome.winners == tuple(play_game(programs, seeds, index).winner for index in range(10))


def test_more_games_won_wins_the_match():
    outcome = play_match(Format.KNOCKOUT, (1, 2), [FORWARD, REST], [1, 2])
    assert (outcome.wins, outcome.places, outcome.decider) == ((0, 4), (2, 1), Decider.GAMES)


def test_a_level_match_is_a_draw_except_in_a_knockout_where_the_better_odds_win():
    seed = next(seed for seed in range(99) if play_match(Format.SWISS, (1, 2), [REST, ATTACK], [seed]).wins == (0, 0))
    assert play_match(Format.SWISS, (1, 2), [REST, ATTACK], [seed]).places == (1, 1)
    outcome = play_match(Format.KNOCKOUT, (1, 2), [REST, ATTACK], [seed])
    assert (outcome.places, outcome.decider, outcome.odds) == ((2, 1), Decider.ODDS, odds(REST, ATTACK))


def test_with_equal_odds_too_the_better_seed_wins_from_either_seat():
    assert play_match(Format.KNOCKOUT, (4, 3), [ATTACK, ATTACK], [1]).places == (2, 1)
    outcome = play_match(Format.KNOCKOUT, (3, 4), [ATTACK, ATTACK], [1])
    assert (outcome.places, outcome.decider) == ((1, 2), Decider.SEEDING)


def test_a_heat_goes_by_wins_then_by_rivals_outlasted_then_by_seeding():
    outcome = play_match(Format.MELEE, (1, 3, 2), [FORWARD, REST, REST], [1])
    assert (outcome.wins, outcome.outlasted) == ((0, 0, 0), (0, 3, 3))
    assert (outcome.places, outcome.decider) == ((3, 2, 1), Decider.SEEDING)

from leagues import services
from leagues.ladder.standings import pending
from tests.fixtures.cast import run_jobs
from tests.leagues.cast import enter, open_league, table, table_from_scratch


def test_an_entry_is_ranked_beside_the_house_bots_until_it_is_withdrawn(seeded, owner):
    league = open_league()
    entry = enter(league, owner, "dodger")
    assert pending(league) == 5
    run_jobs()
    assert (pending(league), len(table(league))) == (0, 5)
    assert table(league) == table_from_scratch(league)
    services.withdraw_entry(entry=entry)
    assert pending(league) == 1
    run_jobs()
    assert (pending(league), table(league)) == (0, table_from_scratch(league))

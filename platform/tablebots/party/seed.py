from tablebots.party.jobs import tally_games, untallied


def seed() -> None:
    if untallied().exists():
        tally_games.request()

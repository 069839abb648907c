"""Programs for tests and benchmarks: the reference field, random ones, and the heaviest that the rules allow."""

import json
import random
from pathlib import Path

from hypothesis import strategies as st

from robots.engine import ACTIONS, NUMBER_CARDS, Card, Program
from robots.engine.changes import FACES

ANSWERS = Path(__file__).with_name("answers")
PASTED = sorted(Path(__file__).with_name("pasted").iterdir())
"""Files as people brought them. Each holds `PASTED_PROGRAM`."""
PASTED_PROGRAM = Program(Card.ENEMY, (1, 2, 3), (Program(Card.ATTACK), Program(Card.TURN_LEFT)))
ACTION_PROGRAMS = [Program(card) for card in ACTIONS]


def field():
    return [Program.from_json(json.loads(line)) for line in (ANSWERS / "field.jsonl").read_text().splitlines()]


def random_program(rng, cards=15, *, coins=True, among=tuple(Card)):
    """Of at most that many cards, with every kind of card about as likely as another."""
    others = [card for card in among if not card.is_action and (coins or card is not Card.COIN)]
    if cards < 3 or not others:
        return rng.choice([action for action in ACTION_PROGRAMS if action.card in among])
    card = rng.choice(others)
    left = cards - 1 if card is Card.SET else rng.randint(1, cards - 2)
    sizes = (left, cards - 1 - left)[: len(card.branches)]
    children = [random_program(rng, size, coins=coins, among=among) for size in sizes]
    return Program(card, rng.choice(NUMBER_CARDS) if card.takes_numbers else (), children)


def random_programs(count, seed, cards=15, *, coins=True):
    rng = random.Random(seed)
    return [random_program(rng, cards, coins=coins) for _ in range(count)]


def any_program(max_leaves=12):
    def above(children):
        faces = st.sampled_from([face for face in FACES if face[0].branches])
        return st.builds(lambda face, *below: Program(*face, below[: len(face[0].branches)]), faces, children, children)

    return st.recursive(st.sampled_from(ACTION_PROGRAMS), above, max_leaves=max_leaves)


def heavy_program(seed, *, numbers=5, coins=2, chance_of_coin=1.0):
    """Nearly 255 cards that use all `2 ** numbers` memories, with up to `coins` flips in a row under each.

    It mostly turns and rests, so that games go on to turn 100 and no state can be dropped early.
    """
    rng = random.Random(seed)
    memories = [[n for n in range(1, numbers + 1) if bits >> n - 1 & 1] for bits in range(2**numbers)]
    rng.shuffle(memories)

    def store_and_act(stored):
        node = Program(rng.choice([*ACTIONS, Card.REST, Card.TURN_LEFT, Card.TURN_RIGHT]))
        runs = [run for run in NUMBER_CARDS if set(run) <= set(stored)]
        for run in (run for run in runs if not any(set(run) < set(other) for other in runs)):
            node = Program(Card.SET, run, [node])
        return node

    def ask(number, known):
        if number <= numbers:
            return Program(Card.IF, [number], [ask(number + 1, [*known, number]), ask(number + 1, known)])
        # Each memory leads on to the next in one long cycle, so all are reached.
        return store_and_act(memories[(memories.index(known) + 1) % len(memories)])

    program = ask(1, [])
    for _ in range(2000):
        place = rng.randrange(program.size)
        node, other = program.at(place), store_and_act(rng.choice(memories))
        above = [one.card for at, one in enumerate(program.walk()) if at <= place < at + one.size]
        if (
            program.size + other.size >= 255
            or Card.SET in above[:-1]
            or node.card is Card.IF
            or len(above) + node.depth > 20
        ):
            continue
        if rng.random() < chance_of_coin and above.count(Card.COIN) < coins:
            program = program.replace(place, Program(Card.COIN, (), [node, other]))
        elif chance_of_coin < 1:
            question = rng.choice([Card.LIFE, Card.EDGE, Card.ENEMY]), rng.choice(NUMBER_CARDS)
            program = program.replace(place, Program(*question, [node, other]))
    return program

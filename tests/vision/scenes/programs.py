"""Random programs, in which every card and every number card turns up."""

from robots.engine import ACTIONS, MAX_ROWS, NUMBER_CARDS, Card, Program

CONDITIONS = [card for card in Card if len(card.branches) == 2]


def pick(rng, options):
    return options[rng.integers(len(options))]


def random_size(rng):
    """Most bots are small. One in ten has 32 to 63 cards."""
    low, high = pick(rng, [(1, 7)] * 3 + [(8, 17)] * 4 + [(18, 31)] * 2 + [(32, 63)])
    return int(rng.integers(low, high + 1))


def random_program(rng, size):
    """A program of exactly this many cards, not counting number cards."""
    while True:
        try:
            return _grow(rng, size, 1)
        except OverflowError:
            continue


def _grow(rng, size, row):
    if row > MAX_ROWS:
        raise OverflowError
    if size == 1:
        return Program(pick(rng, ACTIONS))
    if size == 2 or rng.random() < 1 / 16:
        card, sizes = Card.SET, [size - 1]
    else:
        # An even branch needs a `set`, so odd ones keep that card from crowding out the others.
        odd = 2 * int(rng.integers((size - 1) // 2)) + 1
        card, sizes = pick(rng, CONDITIONS), pick(rng, [[odd, size - 1 - odd], [size - 1 - odd, odd]])
    numbers = pick(rng, NUMBER_CARDS) if card.takes_numbers else ()
    return Program(card, numbers, tuple(_grow(rng, part, row + 1) for part in sizes))


def every_card():
    """Three programs that hold all 16 cards and all 15 number cards between them."""
    slotted = [card for card in Card if card.takes_numbers]
    programs = []
    for first, plain in enumerate((Card.COIN, Card.THREATENED, Card.FACE_TO_FACE)):
        actions = (Program(ACTIONS[(6 * first + index) % len(ACTIONS)]) for index in range(6))
        program = Program(plain, (), (next(actions), next(actions)))
        for card, numbers in zip(slotted, NUMBER_CARDS[first::3], strict=True):
            children = (program,) if card is Card.SET else (program, next(actions))
            program = Program(card, numbers, children[:: -1 if card.code % 2 else 1])
        programs.append(program)
    return programs

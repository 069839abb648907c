import hashlib
import pickle

import pytest
from hypothesis import given

from robots.engine import HOUSE_BOTS, NUMBER_CARDS, Card, Program, ProgramError
from tests.robots.engine.programs import ANSWERS, any_program

ATTACK, REST = Program(Card.ATTACK), Program(Card.REST)


def full_tree(rows):
    return ATTACK if rows == 1 else Program(Card.COIN, (), [full_tree(rows - 1)] * 2)


def test_the_cards_have_the_rulebooks_codes():
    names = "forward step-right step-left step-back turn-right turn-left rest attack coin life enemy edge threatened"
    assert [Card.from_code(code) for code in range(16)] == [*names.split(), "face-to-face", "set", "if"]
    assert [card.code for card in Card] == list(range(16))
    assert [card for card in Card if card.takes_numbers] == ["life", "enemy", "edge", "set", "if"]


@pytest.mark.parametrize("code", [-1, 16])
def test_there_are_no_other_codes(code):
    with pytest.raises(ValueError, match="No card"):
        Card.from_code(code)


def test_the_number_cards_have_the_rulebooks_codes():
    written = " ".join("".join(map(str, numbers)) for numbers in NUMBER_CARDS)
    assert written == "1 2 3 4 5 12 23 34 45 123 234 345 1234 2345 12345"


def test_the_house_bots_are_the_rulebooks():
    assert {path.stem: path.read_text() for path in (ANSWERS / "house").iterdir()} == {
        name: program.to_text() for name, program in HOUSE_BOTS.items()
    }


@pytest.mark.parametrize(
    ("card", "numbers", "children", "message"),
    [
        (Card.LIFE, (), (ATTACK, REST), "needs numbers"),
        (Card.LIFE, (1, 3), (ATTACK, REST), "no number card"),
        (Card.ATTACK, (1,), (), "takes no numbers"),
        (Card.COIN, (), (ATTACK,), "two cards"),
        (Card.REST, (), (ATTACK,), "no card"),
    ],
)
def test_an_invalid_program_cannot_be_built(card, numbers, children, message):
    with pytest.raises(ProgramError, match=message):
        Program(card, numbers, children)


def test_255_cards_are_allowed_and_256_are_not():
    assert full_tree(8).size == 255
    with pytest.raises(ProgramError, match="255 cards"):
        Program(Card.SET, (1,), [full_tree(8)])


def test_32_rows_are_allowed_and_33_are_not():
    program = ATTACK
    for _ in range(31):
        program = Program(Card.SET, (1,), [program])
    assert Program.from_text(program.to_text()) == Program.from_json(program.to_json()) == program
    with pytest.raises(ProgramError, match="32 rows"):
        Program(Card.SET, (1,), [program])


def test_the_digest_is_the_hash_of_the_canonical_json():
    canonical = b'{"card":"life","no":{"card":"rest"},"numbers":[1,2],"yes":{"card":"attack"}}'
    assert Program(Card.LIFE, (1, 2), (ATTACK, REST)).digest == hashlib.sha256(canonical).hexdigest()


@given(any_program())
def test_a_cards_place_is_its_line_in_the_text(program):
    lines = [line.split(": ")[-1] for line in program.to_text().splitlines()]
    assert [node.label for node in program.walk()] == lines
    assert [program.at(place) for place in range(program.size)] == list(program.walk())


def test_replacing_a_card_leaves_the_original_alone():
    walker = HOUSE_BOTS["wall-walker"]
    assert walker.replace(2, ATTACK).to_text() == "edge 1\n  yes: turn-right\n  no: attack\n"
    assert walker.at(2).card is Card.FORWARD
    with pytest.raises(IndexError):
        walker.replace(3, ATTACK)


def test_a_program_can_be_hashed_and_pickled():
    assert len({HOUSE_BOTS["veteran"], pickle.loads(pickle.dumps(HOUSE_BOTS["veteran"]))}) == 1

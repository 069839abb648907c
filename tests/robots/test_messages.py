import copy
import json
import pickle

import pytest

from robots.engine import Card, IdleCard, Program, ProgramError, coach, idle_cards, parse_program
from robots.engine.words import BRANCHES, CARDS
from robots.messages import ENGLISH, Message, Sentence, message_in, message_json, word
from robots.party import Mode, Round, RuleError, Setup
from tests.fixtures.languages import Pseudo


def error_in(program):
    with pytest.raises(ProgramError) as caught:
        parse_program(program)
    return caught.value


def stored(message):
    return message_in(json.loads(json.dumps(message_json(message))))


def test_a_message_is_english_text_with_a_code_and_plain_parameters():
    error = error_in("\natack")
    assert str(error) == error.message == 'Line 2: There is no card "atack". Did you mean "attack"?'
    problem = {"code": "program.misspelt-card", "params": {"typed": "atack", "card": "attack"}}
    assert stored(error.message).wording == {"code": "program.at-line", "params": {"line": 2, "problem": problem}}


@pytest.mark.parametrize(
    ("program", "worded"),
    [
        ("atack", 'xr⟦Line 1: xr⟦There is no card "atack". Did you mean "xr⟦attack⟧"?⟧⟧'),
        ("if 1\n yes: rest", 'xr⟦Line 1: xr⟦"xr⟦if⟧" needs a "xr⟦no⟧:" line below it, indented further than it is.⟧⟧'),
        ('{"card": "set", "numbers": [1], "then": {"card": "coin"}}', 'xr⟦At then: xr⟦"coin" needs a "yes" card below'),
        ("%(cards)s {0}x", 'There is no card "%(cards)s {". The cards are: xr⟦forward⟧xr⟦, ⟧xr⟦step-right⟧xr⟦, ⟧'),
        (" " * 10**6, "at most 200xr⟦,⟧000 characters and 255 cards."),
    ],
    ids=["card", "branch", "json", "list", "thousands"],
)
def test_cards_branches_and_lists_are_worded_but_not_what_was_typed_or_json(program, worded):
    assert worded in word(stored(error_in(program).message), Pseudo())


def test_every_card_and_branch_has_a_word_which_in_english_is_its_name():
    assert [CARDS[card](ENGLISH) for card in Card] == list(Card)
    assert all(BRANCHES[branch](ENGLISH) == branch for card in Card for branch in card.branches)


def test_the_count_chooses_the_plural_form():
    said = [Message("", {"code": "program.too-many-rows", "params": {"most": most}}) for most in (1, 2)]
    assert [word(message, ENGLISH).split()[-2:] for message in said] == [["1", "row."], ["2", "rows."]]


@pytest.mark.parametrize(
    "wording",
    [
        None,
        {"code": "of-a-later-release", "params": {}},
        {"code": "coach.swap", "params": {"card": "rest"}},
        {"code": "program.too-many-rows", "params": {"most": "many"}},
        {"code": "program.at-line", "params": {"line": 1, "problem": {"code": "unknown", "params": {}}}},
        {"code": "coach.swap"},
        "coach.swap",
    ],
)
def test_a_message_that_fits_no_sentence_keeps_its_text(wording):
    assert word(Message("As it was stored.", wording), Pseudo()) == "As it was stored."


def test_two_sentences_cannot_share_a_code():
    with pytest.raises(ValueError, match="Two sentences"):
        Sentence("coach.swap", "Something else.")


def test_errors_can_still_be_made_from_plain_text():
    assert (str(ProgramError("No.", 3)), str(ProgramError(message="No.")), ProgramError("No.").line) == (
        *("Line 3: No.", "No.", None),
    )
    assert word(ProgramError("No.", 3).message, Pseudo()) == "xr⟦Line 3: No.⟧"
    assert [RuleError("No.").message, RuleError().message] == ["No.", ""]


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda error: pickle.loads(pickle.dumps(error))])
def test_an_error_keeps_its_code_between_processes(twin_of):
    error = error_in("atack")
    twin = twin_of(error)
    assert (str(twin), twin.line, twin.message.wording) == (str(error), 1, error.message.wording)


@pytest.mark.parametrize(
    ("card", "children", "said"),
    [("rest", 1, "no card"), ("set", 0, "one card"), ("coin", 1, "two cards, YES and NO,")],
)
def test_a_card_with_the_wrong_number_of_children_has_a_sentence_of_its_own(card, children, said):
    with pytest.raises(ProgramError) as caught:
        Program(card, (1,) * (card == "set"), [Program("rest")] * children)
    assert word(caught.value.message, Pseudo()) == f'xr⟦"xr⟦{card}⟧" needs {said} below it.⟧'


def test_a_rule_error_is_worded_and_its_names_are_not():
    with pytest.raises(RuleError) as caught:
        Setup(Mode.VERSUS, ("Ada", "rest", "100%")).check_round(1, Round())
    assert str(caught.value) == "Round 1 still needs a guess from rest, 100%."
    assert word(caught.value.message, Pseudo()) == "xr⟦Round 1 still needs a guess from restxr⟦, ⟧100%.⟧"


def test_advice_keeps_its_codes_from_one_stint_to_the_next():
    program, known = Program.from_text("coin\n yes: rest\n no: rest"), {}
    for _stint in range(2):
        known = json.loads(json.dumps(known))
        [idle] = coach(program, {"target": Program("rest")}, seconds=0, known=known).idle_cards
    assert idle == next(idle_cards(program)) == IdleCard(0, "no-difference", "coin", str(idle.message), keep="yes")
    assert word(idle.message, Pseudo()).endswith("without asking. Its XR⟦YES⟧ branch can take its place.⟧")

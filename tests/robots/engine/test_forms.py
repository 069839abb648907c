import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robots.engine import Program, ProgramError, parse_program
from tests.robots.engine.programs import any_program

TEXT = "enemy 1 2 3\n  yes: turn-left\n  no: set 1\n    then: forward\n"
JSON = {
    "card": "enemy",
    "numbers": [1, 2, 3],
    "yes": {"card": "turn-left"},
    "no": {"card": "set", "numbers": [1], "then": {"card": "forward"}},
}
PROGRAM = Program.from_json(JSON)


def test_the_two_forms_are_written_as_in_the_rulebook():
    assert (PROGRAM.to_text(), PROGRAM.to_json()) == (TEXT, JSON)


@given(any_program())
def test_text_and_json_round_trip(program):
    assert Program.from_text(program.to_text()) == program
    assert Program.from_json(program.to_json()) == program
    assert parse_program(json.dumps(program.to_json(), indent=2)) == program


@pytest.mark.parametrize(
    "typed",
    [
        TEXT.upper(),
        TEXT.title(),
        TEXT.replace("  ", "\t"),
        TEXT.replace("  ", " "),
        TEXT.replace("  ", " " * 7),
        TEXT.replace("  ", "\u00a0\u00a0"),
        TEXT.replace("  yes", "\tyes").replace("  no", "    no").replace("    then", "\t\tthen"),
        *(TEXT.replace("1 2 3", numbers) for numbers in ("1,2,3", "1, 2, 3", "1-3", "1 – 3", "3 1 2", "1-2,3")),
        *(
            TEXT.replace("turn-left", name)
            for name in ("turn left", "turn_left", "turn—left", "TurnLeft", "turn-left.")
        ),
        *(TEXT.replace("\n", ending) for ending in ("\r\n", "\r", "  \n\n", " # why: 1\n", "\u2028")),
        TEXT.replace(": ", ":"),
        TEXT.replace(": ", " : "),
        "\ufeff# my bot\n\n" + TEXT.rstrip(),
        "".join(f"    {line}\n" for line in TEXT.splitlines()),
        "enemy 1 2 3?\n  no: set 1\n    then: forward\n  yes: turn-left",
    ],
)
def test_text_is_read_as_people_type_it(typed):
    assert Program.from_text(typed) == PROGRAM


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("content", [TEXT.replace("1 2 3", "1–3 # für Jörg"), json.dumps(JSON, indent=1)])
def test_a_file_is_read_as_editors_save_it(content, encoding):
    assert parse_program(content.replace("\n", "\r\n").encode(encoding)) == PROGRAM


@pytest.mark.parametrize("typed", ["turn–left", "• turn left", "\u00a0turn\u00a0left", "{“card”: “turn-left”}"])
def test_a_short_files_punctuation_is_not_taken_for_another_alphabet(typed):
    assert parse_program(typed.encode("cp1252")) == Program("turn-left")


@pytest.mark.parametrize("change", [{"numbers": [1.0, 2.0, 3.0]}, {"numbers": ["1", "2", "3"]}, {"card": "Enemy."}])
def test_json_is_read_as_other_programs_and_phones_write_it(change):
    assert parse_program(json.dumps(JSON | change)).digest == PROGRAM.digest


def test_json_may_have_a_phones_curly_quotes():
    assert parse_program("{“card”: “Attack”}") == Program.from_text("attack")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("# hello\n\natack", 3, 'Did you mean "attack"'),
        ("coin\n  yes: shoot\n  no: rest", 2, 'Did you mean "attack"'),
        ("xyzzy", 1, "The cards are: forward"),
        ("coin\n  yse: rest\n  no: rest", 2, '"yse" is not a branch'),
        ("coin\n  yes: rest", 1, 'needs a "no:" line'),
        ("coin\nyes: rest\nno: rest", 1, "indented further"),
        ("coin\n  yes: rest\n  yes: rest", 3, 'already has a "yes:"'),
        ("coin\n  rest\n  rest", 2, 'must start with "yes:" or "no:"'),
        ("coin\n  yes:\n    rest", 2, "on the same line"),
        ("set 1\n  yes: rest", 2, 'must start with "then:"'),
        ("rest\n  yes: rest", 2, "Nothing can come below"),
        ("rest\nattack", 2, "only one top card"),
        ("yes: rest", 1, "top card stands alone"),
        ("life\n  yes: rest\n  no: rest", 1, "needs numbers"),
        ("life 1 3\n  yes: rest\n  no: rest", 1, 'no number card "1 3"'),
        ("life 6\n  yes: rest\n  no: rest", 1, "not a number from 1 to 5"),
        ("life -1\n  yes: rest\n  no: rest", 1, "not a number from 1 to 5"),
        ("life " + "9" * 5000, 1, "not a number from 1 to 5"),
        ("attack 2", 1, "takes no numbers"),
        ("rest\n" * 300, 256, "255 cards"),
        ("set 1\n" + "".join(" " * row + "then: set 1\n" for row in range(1, 40)), 33, "32 rows"),
        ('{"card":\n"rest",}', 2, "JSON is broken"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_names_the_line_and_the_cause(text, line, message):
    with pytest.raises(ProgramError, match=f"^Line {line}: .*{message}") as caught:
        parse_program(text)
    assert caught.value.line == line
    assert len(str(caught.value)) < 250


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        ("# nothing\n", "empty"),
        ("rest\n#" + "x" * 10**6, "too big"),
        (b" " * 10**6, "too big"),
        ("[" * 100_000, "32 rows"),
        ('{"card":"life","numbers":[' + "9" * 5000 + "]}", "too long"),
        ('{"card":"rest","card":"attack"}', "twice"),
        (b"{\\rtf1\\ansi attack}", "not plain text"),
        (b"PK\x03\x04\x14\x00", "not plain text"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_is_no_program_is_refused(data, message):
    with pytest.raises(ProgramError, match=message):
        parse_program(data)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "JSON object"),
        ({"card": 7}, "JSON object"),
        ({"card": "rest", "yes": {"card": "rest"}}, 'cannot have "yes"'),
        (JSON | {"numbers": [True]}, "whole numbers"),
        *((JSON | {"numbers": [odd]}, "whole numbers") for odd in (1.5, float("nan"), float("inf"), "12", "²", None)),
        (JSON | {"numbers": "123"}, "whole numbers"),
        (JSON | {"numbers": [1, 1]}, "no number card"),
        (JSON | {"no": None}, 'needs a "no" card'),
        (JSON | {"no": JSON | {"yes": {"card": "foward"}}}, 'At no > yes: .*"forward"'),
    ],
)
def test_an_error_in_json_names_the_cause(data, message):
    with pytest.raises(ProgramError, match=message):
        Program.from_json(data)


def test_json_that_holds_itself_is_refused():
    loop = {"card": "coin"}
    loop["yes"] = loop["no"] = loop
    with pytest.raises(ProgramError, match="32 rows"):
        Program.from_json(loop)


@given(st.integers(0, len(TEXT)), st.text(max_size=4), st.binary(max_size=12))
def test_damage_never_raises_anything_but_a_program_error(at, characters, data):
    for damaged in (TEXT[:at] + characters + TEXT[at + 1 :], TEXT.encode()[:at] + data, json.dumps(JSON)[:at]):
        with contextlib.suppress(ProgramError):
            assert isinstance(parse_program(damaged), Program)

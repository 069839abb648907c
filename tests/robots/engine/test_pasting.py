import contextlib
import json
import re
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robots.engine import Program, ProgramError, parse_program
from tests.robots.engine.programs import PASTED, PASTED_PROGRAM, any_program

TEXT = "enemy 1-3\n  yes: attack\n  no: turn left\n"
JSON = json.dumps(PASTED_PROGRAM.to_json(), indent=2)


def each_line(text, form):
    return "".join(form.format(line) + "\n" for line in text.splitlines())


def listed(program, mark):
    """`mark(row, number)` gives what stands before each line's words."""
    lines = [(len(line) - len(line.lstrip()), line.strip()) for line in program.to_text().splitlines()]
    return "\n".join(mark(indent // 2, number) + words for number, (indent, words) in zip(count(1), lines))


LISTS = {
    "markdown": lambda row, number: "  " * row + "-*+"[row % 3] + " ",
    "docs": lambda row, number: "\t" * row + "●○■"[row % 3] + " ",
    "word": lambda row, number: ("•", "o", "\uf0a7")[row % 3] + "\t",
    "word-numbered": lambda row, number: (f"{number}.", "b)", "(iii)")[row % 3] + "\t",
    "numbered": lambda row, number: "   " * row + f"{number}. ",
    "flat-numbered": lambda row, number: f"{number + 7}) ",
    "outline": lambda row, number: "1" + ".2" * row + (" " if row else ". "),
    "children-only": lambda row, number: "  " * (row - 1) + "– " * bool(row),
    "dashes": lambda row, number: "-" * row,
    "arrows": lambda row, number: " " * row + ("→ ", "-> ", "=> ", "➡️ ")[row % 4],
    "drawn-tree": lambda row, number: "│   " * (row - 1) + "├── " * bool(row),
    "tasks": lambda row, number: "    " * row + "- [x] ",
    "quoted-list": lambda row, number: "> > " + "  " * row + "• ",
    "gutter": lambda row, number: f"{number:>4}  " + "  " * row,
    "left-gutter": lambda row, number: f"{number + 7}: " + " " * row,
}


@pytest.mark.parametrize("path", PASTED, ids=lambda path: path.name)
def test_a_file_as_people_bring_it_is_read(path):
    assert parse_program(path.read_bytes()) == Program.from_text(path.read_text("utf-8")) == PASTED_PROGRAM


@given(any_program().filter(lambda program: program.children))
def test_any_program_is_read_from_any_kind_of_list(program):
    for kind, mark in LISTS.items():
        assert parse_program(listed(program, mark)) == program, kind


@pytest.mark.parametrize(
    "pasted",
    [
        *(TEXT.replace("\n", ending) for ending in ("\v", "\f", "\n\f", "\n\n•\n", "\n-----\n", ".\n", "!\n", ";\n")),
        *(TEXT.replace("  ", indent) for indent in ("\u2003", "\u3000", "\u202f", "\u2800", "\u3164", ". ", "..")),
        *(TEXT.replace("t", f"t{unseen}") for unseen in "\u200b\u00ad\u2066\u202d\u061c\ufe0f\x1f\U000e0001"),
        *(
            TEXT.replace("1-3", numbers)
            for numbers in ("1. 2. 3.", "1..3", "1…3", "1\x1e3", "1⸺3", "1️⃣-3️⃣", "１、２、３。")
        ),
        *(TEXT.replace(":", mark) for mark in (".", ":.", " -", " ->", " →", "?", ",", "：")),
        TEXT.replace("turn left", "Turn. Left."),
        TEXT.replace("enemy", "Enemy?"),
        re.sub("(yes:|no:|enemy)", r"**\1**", TEXT),
        re.sub("(attack|turn left)", r"“\1”", TEXT),
        re.sub(r"(\S.*)", r"`\1`", TEXT),
        re.sub(r"(\S.*)", r"```\1```", TEXT),
        f'"{TEXT.rstrip()}"',
        "enemy 1-3\n✅ yes: attack\n❌ no: turn left",
        "enemy 1-3\n  • no: turn left\n  • yes: attack",
        "1. enemy 1-3\n2. yes: attack\n3. no: turn left\n4.",
        "• enemy 1-3 # see it\v• # then:\v• yes: attack\v• no: turn left",
    ],
)
def test_what_apps_and_phones_put_in_is_passed_over(pasted):
    assert Program.from_text(pasted) == PASTED_PROGRAM


@pytest.mark.parametrize("program", [TEXT, JSON], ids=["text", "json"])
@pytest.mark.parametrize(
    "wrap",
    [
        "```\n{}\n```".format,
        "```yaml\n{}\n```".format,
        "~~~~ json\n{}\n~~~~\n".format,
        "```{}```".format,
        "```\n{}".format,
        "{}\n```".format,
        "`{}`".format,
        "{}.".format,
        "# ~~~ My bot ~~~\n{} # Or ```rest```?".format,
        "// exported\n# my bot\n{}".format,
        "Yes! Here is my bot:\n\n```text\n{}\n```\n\n- It has 3 cards. Good luck!".format,
        "Try this: ```{}``` and tell me".format,
        lambda text: each_line(text, "> {}") + ">\n",
        lambda text: each_line(f"```\n{text}\n```", ">>{}"),
    ],
)
def test_either_form_is_read_from_a_fence_or_a_quotation(wrap, program):
    assert parse_program(wrap(program)) == PASTED_PROGRAM


@pytest.mark.parametrize("pasted", ["```rest```", "```rest\n```", '```json {"card": "rest"}```', "1. Rest."])
def test_a_one_card_program_is_not_taken_for_a_fences_language(pasted):
    assert parse_program(pasted) == Program("rest")


@pytest.mark.parametrize(
    ("pasted", "line", "message"),
    [
        ("Here:\n```\ncoin\n  yes: atack\n  no: rest\n```", 4, 'Did you mean "attack"'),
        ("```atack```", 1, 'Did you mean "attack"'),
        ("• coin\v\v  ◦ yes: rest\v  ◦ no: rest 1", 4, "takes no numbers"),
        ("coin\n\f  yes: rest\r\n  no: nap", 3, '"nap"'),
        ("> \n> coin\n>   yes: rest", 2, 'needs a "no:" line'),
        ("7. coin\n8. yes: coin\n9. yes: rest", 2, 'needs a "no:" line'),
        ("1. rest\n2. attack", 2, "only one top card"),
        ('Here:\r```json\r{"card":\r"rest",}\r```', 4, "JSON is broken at column 8"),
        # Each of these could be read as a program that its author didn't mean.
        ("```\nattack\n```\nor\n```\nrest\n```", 6, "only one top card"),
        ("set 1\n```\nattack\n```", 1, 'needs a "then:" line'),
        ("life 7\n```\nattack\n```", 1, "not a number"),
        ("3 forward", 1, '"3 forward"'),
        ("life 1 2\n3.\n  yes: rest\n  no: attack", 2, '"3"'),
        ("life 1.2\n  yes: rest\n  no: attack", 1, "not a number"),
        ("life …3\n  yes: rest\n  no: attack", 1, "no card"),
        ("!threatened\n  yes: rest\n  no: attack", 1, 'Did you mean "threatened"'),
        ("¬threatened\n  yes: rest\n  no: attack", 1, 'Did you mean "threatened"'),
        ("~~attack~~", 1, 'Did you mean "attack"'),
        ("coin\n  yes: rest\n  // no: attack", 1, 'needs a "no:" line'),
        ("attack. rest", 1, '"attack rest"'),
        ("• coin\n• yes: threatened\n• no: rest\n• yes: attack\n• no: forward", 1, "indented further"),
    ],
)
def test_what_is_wrong_or_unclear_is_refused_with_its_true_line(pasted, line, message):
    with pytest.raises(ProgramError, match=f"^Line {line}: .*{message}"):
        parse_program(pasted)


@given(any_program(), st.sampled_from(list(LISTS)), st.integers(0, 255))
def test_a_list_that_lost_a_line_is_never_read(program, kind, lost):
    lines = listed(program, LISTS[kind]).splitlines()
    del lines[lost % len(lines)]
    with pytest.raises(ProgramError):
        parse_program("\n".join(lines))


@given(st.lists(st.sampled_from([*'\n\v\t •>`.-*1o{"#', "```", "rest", "set 1", "then:", "json"])))
def test_any_heap_of_marks_raises_nothing_but_a_program_error(pieces):
    with contextlib.suppress(ProgramError):
        assert isinstance(parse_program("".join(pieces)), Program)

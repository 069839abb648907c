import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.classes.cells import LONGEST_TEXT
from leagues.classes.first_names import PARTS
from leagues.classes.roster import MOST_NAMES, read_roster
from tablebots.kit.names import name_key
from tablebots.kit.refusals import Refusal
from tests.leagues.cast import refusal

NAMES = ["Ada", "Zoë B", "李明"]


@pytest.mark.parametrize(
    "text",
    [
        "Ada\nZoë B\n李明",
        "\ufeffAda\r\n\r\n  Zoe\u0308\u00a0 B \r\n\u200b李明\r\n\r\n",
        "Ada\rZoë B\r李明\r",
        "Ada, Zoë B, 李明",
        "Ada; Zoë B; 李明;",
        "Ada\tZoë B\t李明",
        "Ada、Zoë B、李明",
        "Ada,\nZoë B,\n李明",
        '"Ada"\n"Zoë B"\n"李明"',
        "“Ada”\n'Zoë B'\n«李明»",
        "1. Ada\n2) Zoë B\n3.李明",
        "1 Ada\n2 Zoë B\n3 李明",
        "1.\tAda\n2.\tZoë B\n3.\t李明",
        "• Ada\n- Zoë B\n* 李明",
        "Pupils’ names:\nAda\nZoë B\n李明",
        "Class 5B\n\nName\nAda\nZoë B\n李明\nTotal: 3",
        "\tAda\t\n\t\t\n\tZoë B\t\n\t李明\t",
        "No\tLast name\tFirst name\n1\tKing\tAda\n2\tBall\tZoë B\n3\tLi\t李明",
        "Name,Nickname\nAda King,Ada\nZoë Ball,Zoë B\nName,Nickname\nLi Ming,李明",
        "sep=;\nRegister;;\nKlasse;Vorname;Note\n5b;Ada;1,5\n5b;Zoë B;2,0\n5b;李明;1,0\n;;1,5",
        'first_name,notes\nAda,"two\nlines, one comma"\nZoë B,\n李明,x',
        "a@b.org,5B,Ada\nz@b.org,5B,Zoë B\nl@b.org,5B,李明",
        "No,Name\n1,Ada\n2,Zoë\tB\n3,李明",
        "Ada\tKing, A\nZoë B\tBall, Z\n李明\tLi, M",
        "Oak\tS01\tAda\nOak\tS02\tZoë B\nOak\tS03\t李明",
        "Class 5B,,\n1,Ada,2014-01-02\n2,Zoë B,2014-02-03\n3,李明,2014-03-04",
    ],
)
def test_a_list_gives_the_same_names_however_it_is_written(text):
    assert read_roster(text).names == NAMES


@pytest.mark.parametrize(
    "names",
    [
        ["=1+1", "<b>", "@home", "-x"],
        ["3 Musketeers", "7 Dwarfs"],
        ["Team 1", "Team 2", "Team 3"],
        ["1", "2", "3"],
        ["O'Neil", '"Ace" Jones', '"Open', "Ben"],
        ["Ada", "Rock, Paper", "Ben"],
        ["Ada", "Ben", "Team", "Cy"],
        ["Solo"],
        ["Group 1", "Group 2", "Group 3"],
        ["J. Smith", "K. Jones", "A. Patel"],
        ["Ada", "DJ Sam", "R2D2", "Robo 2000", "Page", "Reg", "Calliste", "Sam (tall)"],
        ["Red Dragons", "Team Rocket", "The Mighty Tin Cans", "Bolts"],
        ["Ada Birch", "María del Carmen García López", "Ben Cole"],
        ["🤖", "Ada", "Ben"],
        ["Nagy Péter", "王 伟"],
    ],
)
def test_names_that_look_like_something_else_are_kept(names):
    assert read_roster("\n".join(names)).names == names


def test_whatever_is_left_out_or_changed_is_shown_with_the_reason():
    roster = read_roster("Name\n1. Sam\n2. sam\n3. Ada\n4. Sam 2", taken=["ADA"])
    assert [(line.name, line.wanted, bool(line.note)) for line in roster.lines] == [
        ("Name", False, True),
        ("Sam", True, False),
        ("sam 3", True, True),
        ("Ada", False, True),
        ("Sam 2", True, False),
    ]
    assert "numbers" in roster.notes[0]


def test_pasting_a_list_again_makes_only_the_newcomer():
    first = read_roster("Sam\nSam\nAda").names
    assert read_roster("Sam\nSam\nAda\nBen", taken=first).names == ["Ben"]


@pytest.mark.parametrize(
    ("take", "names"),
    [
        ("", ["Ada", "Zoë"]),
        ("1", ["King", "Ball"]),
        ("2", ["Ada", "Zoë"]),
        ("rows", ["King Ada", "Ball Zoë"]),
        ("cells", ["King", "Ada", "Ball", "Zoë"]),
    ],
)
def test_the_teacher_can_choose_among_columns(take, names):
    roster = read_roster("King, Ada\nBall, Zoë", take=take)
    assert roster.names == names
    assert [value for value, _label in roster.choices] == ["1", "2", "rows", "cells"]


def test_what_cannot_be_read_is_refused_with_the_cause():
    with refusal("no-names"):
        read_roster(" \n,,\n")
    with refusal("too-many-names"):
        read_roster("Sam\n" * (MOST_NAMES + 1))
    with refusal("too-long"):
        read_roster("x" * (LONGEST_TEXT + 1))
    with refusal("no-such-column"):
        read_roster("a,b\nc,d", take="3")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [
                *'2. \t,;"\n\n-\0#|:(',
                "Sam",
                "ABEL",
                "name",
                "Surname",
                "Nickname",
                ", ",
                "a. ",
                "  ",
                "<a@b.c>",
                " and ",
            ]
        )
    ),
    st.sampled_from(["", "1", "2", "rows", "cells"]),
    st.sampled_from(PARTS),
)
def test_any_text_gives_distinct_names_or_a_refusal(pieces, take, part):
    try:
        names = read_roster("".join(pieces), take=take, part=part).names
    except Refusal:
        return
    assert all(names)
    assert len(set(map(name_key, names))) == len(names)

import re

from django.template import Context, Template
from django.utils import translation


def drawn(tag, **context):
    return Template("{% " + tag + " %}").render(Context(context))


def parts(svg):
    return re.findall(r'class="([\w-]+)" x="([\d.]+)%" width="([\d.]+)%"', svg)


def test_wins_draws_and_losses_fill_the_bar_and_are_said_in_words():
    svg = drawn("odds_bar 0.5 0.125")
    assert parts(svg) == [("win", "0.00", "50.00"), ("draw", "50.00", "12.50"), ("loss", "62.50", "37.50")]
    assert 'role="img"><title>Wins 50.0%, draws 12.5%, loses 37.5%</title>' in svg


def test_a_decimal_comma_is_for_the_words_and_not_for_the_drawing():
    with translation.override("de"):
        svg = drawn("odds_bar win draw", win=0.5, draw=0.125)
    assert "12,5" in svg
    assert ("draw", "50.00", "12.50") in parts(svg)


def test_rounding_never_makes_a_loss_negative():
    svg = drawn("odds_bar win draw", win=0.9, draw=0.1 + 1e-12)
    assert parts(svg)[-1] == ("loss", "100.00", "0.00")
    assert "loses 0.0%" in svg


def test_odds_that_are_not_known_yet_draw_nothing():
    assert drawn("odds_bar None None") == ""


def test_a_draw_lies_between_two_seats_and_after_more():
    def kinds(*wins):
        return [kind for kind, _, _ in parts(drawn("seats_bar wins 0.1", wins=wins))]

    assert kinds(0.5, 0.4) == ["seat-0", "draw", "seat-1"]
    assert kinds(0.3, 0.3, 0.3) == ["seat-0", "seat-1", "seat-2", "draw"]

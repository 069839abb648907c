"""Lesson 4: chance, first by experiment and then by counting."""

from django.utils.translation import gettext_lazy as _

from leagues.teaching.lessons.exercises import mend, shares, tosses
from leagues.teaching.lessons.plan import DECKS, LOOK_BACK, ON_TABLETS, PAPER_BOARD, TABLETS, WORKSHEET, Lesson, Step

WANDERER = "coin\n yes: forward\n no: step-left"
TWO_COINS = "coin\n yes: turn-left\n no: coin\n  yes: forward\n  no: rest"

LESSON = Lesson(
    slug="coins",
    aim=_(
        "Pupils can explain why one bot can play many different games, say how often it works, and tell when luck "
        "helps and when it doesn’t."
    ),
    check=_("They can explain why a bot that has just worked may fail the next time."),
    background=_(
        "“coin” is YES half of the time. It is tossed afresh each time the robot comes to it, and never remembers the "
        "last toss. The site works out every way that the coins can fall, so the same cards always get the same "
        "result, such as “It works in 37 of 100 games”. Most of this chapter’s missions pass without working every "
        "time: the task says how often is enough."
    ),
    materials=(DECKS, _("A coin for each team."), TABLETS),
    steps=(
        Step(
            5,
            _("Heads or tails"),
            _("All stand, and guess your toss. Whoever is wrong sits down. Do it three times."),
            _("About how many will be left next time? Does the coin know how it fell before?"),
        ),
        Step(
            15,
            PAPER_BOARD,
            _("Teams play the activity below. Add up their tallies where all can see."),
            _("You all had the same cards. Why did you get different results?"),
        ),
        Step(
            10,
            WORKSHEET,
            _("Share out the ways in exercise 1 among the teams. Compare the answer with the class’s tally."),
            _("What do all the ways that reach the flag have in common?"),
        ),
        Step(
            20,
            ON_TABLETS,
            _(
                "Pupils start at “%(heads-or-tails)s”. Have them note how many of 100 games work, before and after "
                "each change."
            ),
            _("One game proves nothing. Did your number go up or down?"),
        ),
        Step(
            5,
            LOOK_BACK,
            _("Run “%(too-much-luck)s” as it is on the projector. Then take the coin away."),
            _("When did a coin help today? When was it better to be sure?"),
        ),
    ),
    unplugged_title=_("The coin walk"),
    unplugged=(
        _(
            "Lay out these cards. Put the round token in the corner as shown, and a scrap of paper in the middle as "
            "the flag."
        ),
        _("Toss a coin for each of four turns: heads is YES. Does the robot end on the flag?"),
        _("Guess how many of eight walks will get there. Then play them, and keep a tally. Expect about three."),
    ),
    example=lambda: tosses("lucky-stairs", WANDERER, "4 4 N").blank(),  # The worksheet asks for its answer.
    troubles=(
        (
            _("They press Run again, hoping for luck."),
            _("The result counts all games already. Only other cards can change it."),
        ),
        (_("They expect YES and NO in turn."), _("Look for a run of three in their own tosses. A coin has no memory.")),
        (
            _("They think that two coins give thirds."),
            _("Send eight pupils down the tree: four go left, and the other four split again."),
        ),
    ),
    quick=_("Go for three stars in “%(hide-and-seek)s”. Then build a bot that rests in about one turn out of eight."),
    slow=_(
        "Aim for the first three missions. Write down the four tosses first, and then move the token. On the "
        "worksheet, try only the first eight ways."
    ),
    exercises=lambda: [
        tosses("lucky-stairs", WANDERER, "4 4 N"),
        shares(TWO_COINS, turns=20),
        mend("too-much-luck", "2 2 N"),
    ],
)

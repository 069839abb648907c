"""Lesson 5: a note from one turn to the next."""

from django.utils.translation import gettext_lazy as _

from leagues.teaching.lessons.exercises import mend, next_move, trace
from leagues.teaching.lessons.plan import DECKS, LOOK_BACK, ON_TABLETS, PAPER_BOARD, TABLETS, WORKSHEET, Lesson, Step

STAIRS = "if 1\n yes: step-left\n no: set 1\n  then: forward"
THREE_STEPS = "if 2\n yes: turn-right\n no: if 1\n  yes: set 2\n   then: step-right\n  no: set 1\n   then: forward"

LESSON = Lesson(
    slug="memory",
    aim=_(
        "Pupils can follow a note from one turn to the next, and use notes to make a robot do one thing after another."
    ),
    check=_("They can say, in any turn, whether a note is there, and when it was written."),
    background=_(
        "A robot forgets everything between turns, unless it leaves itself a note. “set 1” writes note 1. It is not a "
        "move: the robot goes straight on to the one card below it. “if 1” is YES while that note is there. A note "
        "lasts for the rest of this turn and all of the next. Then it is gone, unless it was written again. The number "
        "is only the note’s name."
    ),
    materials=(
        DECKS,
        _("Scraps of paper, for notes and for “set 1” and “if 1”. To photograph those cards, print the full deck."),
        TABLETS,
    ),
    steps=(
        Step(
            5,
            _("Forgetful me"),
            _("Ask the class to make you clap, stamp, clap, stamp. After each move, shut your eyes and forget it."),
            _("I can’t remember what I just did. What could I leave for myself?"),
        ),
        Step(
            5,
            _("Show a note"),
            _("Follow the bot below for three turns, with a real note in your hand."),
            _("No note? Then I write one, and step. Next turn it is there, so I take the other way."),
        ),
        Step(
            10,
            PAPER_BOARD,
            _("Teams play the activity below."),
            _("Is a note there? Was it written in this turn, or the last?"),
        ),
        Step(
            10,
            WORKSHEET,
            _("Fill in the first two rows of the table together."),
            _("Before you start a turn, look at the note in the row above."),
        ),
        Step(
            20,
            ON_TABLETS,
            _(
                "Pupils start at “%(sure-stairs)s”. This is the hardest chapter, so two or three missions are good "
                "work."
            ),
            _("What does your note tell the robot? Say it in words."),
        ),
        Step(
            5,
            LOOK_BACK,
            _("Run “%(just-once)s” as it is on the projector, and mend it together."),
            _("When did it forget? How can it remember for longer?"),
        ),
    ),
    unplugged_title=_("Pass the note"),
    unplugged=(
        _("Lay out these cards, and place the token as shown. One pupil is the robot’s memory."),
        _(
            "At “set 1”, they write 1 on a scrap, and hold it up. At the end of the next turn they throw it away. “if "
            "1” is YES while they hold a note."
        ),
        _("Play six turns. What shape is the path? Why is it the same every time, unlike the coin walk?"),
    ),
    example=lambda: trace("sure-stairs", STAIRS, "4 4 N", turns=6),
    troubles=(
        (_("“set” is counted as a turn."), _("Writing takes no time. A turn ends only at a move.")),
        (_("They expect the note to stay."), _("It lasts one more turn. To keep it, write it again on that path too.")),
        (
            _("“if” is always YES."),
            _("“set” lies above it, so the note is always fresh. Ask first, and write afterwards."),
        ),
    ),
    quick=_("Pass “%(knights-move)s”. Then invent a dance of four moves with three notes, for another team to follow."),
    slow=_(
        "Aim for the first two missions, with a real note in hand. Let them change one move at a time in a bot that "
        "works, and guess the new path."
    ),
    exercises=lambda: [
        next_move("just-once"),
        trace("knights-move", THREE_STEPS, "1 4 N", turns=6),
        mend("sure-stairs", "0 4 N"),
    ],
)

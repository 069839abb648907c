"""Lesson 1: a bot is a tree of cards, read afresh in every turn."""

from django.utils.translation import gettext_lazy as _

from leagues.teaching.lessons.exercises import mend, next_move, trace, which_starts, yes_or_no
from leagues.teaching.lessons.plan import DECKS, LOOK_BACK, ON_TABLETS, PAPER_BOARD, TABLETS, WORKSHEET, Lesson, Step

LEFT_WALKER = "edge 1\n yes: turn-left\n no: forward"

LESSON = Lesson(
    slug="moving",
    aim=_(
        "Pupils can follow a bot from its top card to a move, build one that asks a question, and find a bug by "
        "watching what goes wrong."
    ),
    check=_("They can point along the cards, and name the next move before the robot makes it."),
    background=_(
        "A bot is a robot’s program, made of cards. In every turn the robot starts again at the top card, and makes "
        "one move. After a step it still faces the same way. After “turn-left” or “turn-right” it is still on the same "
        "square. “edge 1” is YES when the wall is right in front. A step into the wall is a crash, which costs 1 of "
        "its 5 life points."
    ),
    materials=(DECKS, TABLETS),
    steps=(
        Step(
            5,
            _("Program me"),
            _("Be a robot with one card, “forward”. Walk slowly until you bump into the wall, and keep trying."),
            _("I do what my card says, again and again. What should I ask before each step?"),
        ),
        Step(
            5,
            _("Show a bot"),
            _("Lay out the bot below where all can see, YES on the left. Follow it with your finger."),
            _("Ask the top card. Follow YES or NO down to a move. Make it, and start again at the top."),
        ),
        Step(
            10,
            PAPER_BOARD,
            _("Teams play the activity below."),
            _("Don’t help the robot. Do just what the cards say, even if it crashes."),
        ),
        Step(
            10,
            WORKSHEET,
            _("Do the first board together. Pupils do the rest in pairs."),
            _("Turn the page until the robot faces away from you."),
        ),
        Step(
            20,
            ON_TABLETS,
            _(
                "Pupils sign in with their slips, and start at “%(first-steps)s”. Whoever waits for a tablet lays out "
                "their answer in paper cards. Watch Progress, and go to those who are stuck."
            ),
            _("Before you press Run, tell your partner what the robot will do."),
        ),
        Step(
            5,
            LOOK_BACK,
            _("Run the mixed-up bot of “%(four-corners)s” on the projector, and let the class mend it."),
            _("A mistake in a program is called a bug. How did you find this one?"),
        ),
    ),
    unplugged_title=_("Be the robot"),
    unplugged=(
        _("Lay out these cards. Put the round token in the middle, facing N."),
        _(
            "One pupil reads the top card aloud, one looks at the board and answers, and one moves the token. Play six "
            "turns, then change jobs."
        ),
        _("Swap the two moves, and start again. Why does the robot now only spin? (It never gets a YES.)"),
    ),
    example=lambda: trace("round-the-corner", LEFT_WALKER, "2 2 N", turns=6),
    troubles=(
        (
            _("Left and right get mixed up."),
            _("They are the robot’s, not the pupil’s. Turn the board until the token faces away."),
        ),
        (
            _("The token turns and steps at once."),
            _("One turn is one move. Have the reader call out “top card” each time."),
        ),
        (
            _("They want a row of steps."),
            _("Nothing goes below a move. The robot repeats by itself, so one “forward” is enough."),
        ),
    ),
    quick=_(
        "Finish with “%(inside-lane)s”. Then predict, and test on paper: where does the robot walk with “edge 1 2”?"
    ),
    slow=_(
        "Aim for the first three missions. Let them walk the moves on the floor first, and hand them only the three "
        "cards that they need."
    ),
    exercises=lambda: [
        yes_or_no("edge 1", "2 0 N", "2 1 N", "0 2 N", "4 3 E"),
        next_move("behind-you"),
        which_starts("behind-you"),
        mend("four-corners", "2 0 N"),
    ],
)

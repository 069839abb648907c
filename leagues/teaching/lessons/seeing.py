"""Lesson 2: a sensor, and one question below another."""

from django.utils.translation import gettext_lazy as _

from leagues.teaching.lessons.exercises import mend, trace, which_starts, yes_or_no
from leagues.teaching.lessons.plan import DECKS, LOOK_BACK, ON_TABLETS, PAPER_BOARD, TABLETS, WORKSHEET, Lesson, Step

SPINNER = "enemy 1 2 3\n yes: attack\n no: turn-left"
PATROL = "enemy 1 2 3\n yes: attack\n no: edge 1\n  yes: turn-left\n  no: forward"
WRONG_WAY = "enemy 1 2 3\n yes: attack\n no: step-left"

LESSON = Lesson(
    slug="seeing",
    aim=_(
        "Pupils can count how far away a robot is, choose the numbers for a question, and put one question below "
        "another."
    ),
    check=_("They can say why their bot shoots on one board, and not on another."),
    background=_(
        "A robot sees only the nearest robot straight ahead: never sideways, and never on a slant. The next square is "
        "1 away. “enemy 1 2 3”, printed as 1-3, is YES if that robot is 1, 2 or 3 squares away. “attack” takes 3 life "
        "points from 1 square away, 2 from 2, and 1 from 3. From 4 it misses. A robot with no life left is out. This "
        "chapter’s rivals never shoot back."
    ),
    materials=(DECKS, TABLETS),
    steps=(
        Step(
            5,
            _("Tunnel eyes"),
            _("Look through a rolled-up sheet. Stand one pupil ahead of you, and one at your side."),
            _("A robot sees only straight ahead. Who can I see? How could I find the other one?"),
        ),
        Step(
            5,
            _("How far?"),
            _("Put two tokens 1, 2, 3 and 4 squares apart. Count aloud, and write up the life that a hit takes."),
            _("Don’t count the square that you stand on. The nearer you are, the harder you hit."),
        ),
        Step(
            10,
            PAPER_BOARD,
            _("Teams play the activity below."),
            _("Can you find a square where this robot will never see you?"),
        ),
        Step(
            10,
            WORKSHEET,
            _("Before exercise 2, follow its bot together. It has a question below a question."),
            _("If the first answer is NO, I haven’t moved yet. I go on down, and ask again."),
        ),
        Step(
            20,
            ON_TABLETS,
            _(
                "Pupils start at “%(target-practice)s”. After ten minutes, open Status, and show the class its "
                "commonest mistake."
            ),
            _("What should your robot do when it sees somebody? And when it sees nobody?"),
        ),
        Step(
            5,
            LOOK_BACK,
            _("Open “%(up-close)s” on the projector. Run it as it is, and then take suggestions."),
            _("Every shot hits, so why don’t we win? Which number would you change?"),
        ),
    ),
    unplugged_title=_("Hide from the lookout"),
    unplugged=(
        _("Lay out these cards for the round token, and place both tokens as shown. The square one stays still."),
        _("Play until it is out. Move its life counter down after each hit."),
        _(
            "Take turns to hide the square token somewhere else. Put a scrap of paper on each square where it gets "
            "hit. What shape do they make? (A cross.)"
        ),
    ),
    example=lambda: trace("lookout", SPINNER, "2 2 N, 2 4 N", turns=5),
    troubles=(
        (
            _("Distances are one too many."),
            _("They count their own square. Hop a finger from the token, and count the hops."),
        ),
        (
            _("The robot shoots at nothing."),
            _("“attack” is alone, or under NO. Ask which answer means that somebody is there."),
        ),
        (
            _("A second question won’t fit."),
            _("It takes the place of a move. Lift that move off, and use it again lower down."),
        ),
    ),
    quick=_(
        "Pass “%(on-patrol)s” with five cards. Then swap its two questions round on paper. When does the order matter?"
    ),
    slow=_(
        "Aim for the first three missions. Have them say the bot as a sentence first: “If I see a robot, I attack. If "
        "not, I…”"
    ),
    exercises=lambda: [
        yes_or_no("enemy 1 2 3", "2 4 N, 2 1 N", "2 4 N, 2 0 N", "2 3 N, 3 2 N", "3 2 W, 1 2 N"),
        trace("on-patrol", PATROL, "2 1 N, 0 0 N", turns=5),
        which_starts("lookout"),
        mend("shooting-gallery", "0 4 N, 1 2 N, 4 2 N", WRONG_WAY),
    ],
)

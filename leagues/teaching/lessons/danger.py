"""Lesson 3: life as a number that changes, and which question comes first."""

from django.utils.translation import gettext_lazy as _

from leagues.teaching.lessons.exercises import mend, next_move, trace, yes_or_no
from leagues.teaching.lessons.plan import DECKS, LOOK_BACK, ON_TABLETS, PAPER_BOARD, TABLETS, WORKSHEET, Lesson, Step

RUNAWAY = "threatened\n yes: step-right\n no: forward"
NAPPER = "life 1 2\n yes: rest\n no: forward"

LESSON = Lesson(
    slug="danger",
    aim=_(
        "Pupils can keep track of a robot’s life as it changes, tell when it is in danger, and explain why the most "
        "urgent question goes on top."
    ),
    check=_("They can say what would go wrong if their two questions changed places."),
    background=_(
        "All robots choose at the same time. Then they move, and only then do the shots land, so a step aside dodges a "
        "shot. “rest” gives back 1 life point, up to 5. “life 1 2 3” is YES if its life is 1, 2 or 3. “threatened” is "
        "YES if a robot looks at it from up to 3 squares away, even from behind. “face-to-face” is YES if both look "
        "at each other, from any distance."
    ),
    materials=(DECKS, TABLETS),
    steps=(
        Step(
            5,
            _("Dodge it"),
            _(
                "Point at a volunteer. On the count of three, they step aside, and then you say “zap” without moving "
                "your arm."
            ),
            _("We choose together. Steps come first, and shots come last. Did I hit?"),
        ),
        Step(
            5,
            _("Three questions"),
            _(
                "Hold up “life”, “threatened” and “face-to-face”. Act each out with two pupils, while the class calls "
                "YES or NO."
            ),
            _("Can I be in danger from somebody that I can’t see?"),
        ),
        Step(10, PAPER_BOARD, _("Teams play the activity below."), _("Choose, move, shoot. Say it in every turn.")),
        Step(
            10,
            WORKSHEET,
            _("Pupils work in pairs, with five fingers for the robot’s life."),
            _("The card stays the same. Why does its answer change?"),
        ),
        Step(
            20,
            ON_TABLETS,
            _("Pupils start at “%(flat-battery)s”. Remind them to read the task: some missions allow no hit at all."),
            _("Step back through the game. In which turn did it first go wrong?"),
        ),
        Step(
            5,
            LOOK_BACK,
            _("Run “%(dash-across)s” as it is on the projector. Vote on which question belongs on top."),
            _("You are tired, and you are in the middle of the road. What do you do first?"),
        ),
    ),
    unplugged_title=_("Dodge the cannon"),
    unplugged=(
        _(
            "Lay out these cards, and place the tokens as shown. The round one has only 2 life points. The square one "
            "is a cannon, which attacks in every turn."
        ),
        _("In each turn, one pupil reads the cards, one moves the token, and only then does a third fire the cannon."),
        _("The robot dodges, but still ends up out. Why? (The wall.) Change one card so that it survives."),
    ),
    example=lambda: trace("line-of-fire", RUNAWAY, "2 2 N, 2 0 S", turns=5),
    troubles=(
        (_("They shoot before the step."), _("Let the cannon’s pupil keep their eyes shut until the token has moved.")),
        (
            _("“threatened” is read as “enemy”."),
            _("“enemy” asks whom I see. “threatened” asks who sees me. Look at the rival’s arrow."),
        ),
        (
            _("The robot rests for ever."),
            _("It rests whenever its life is on the number card. Ask what should happen at 4, and at 5."),
        ),
    ),
    quick=_(
        "Pass “%(peekaboo)s”. Then draw a board where “threatened” is NO but “face-to-face” is YES, and one where it "
        "is the other way round."
    ),
    slow=_(
        "Aim for the first three missions. Use five counters for life, and lay a pencil along the rival’s line of fire."
    ),
    exercises=lambda: [
        yes_or_no("threatened", "2 3 N, 2 1 S", "2 3 N, 2 1 E", "3 2 N, 0 2 E", "1 4 N, 1 0 S"),
        next_move("peekaboo"),
        trace("ready-steady-go", NAPPER, "2 4 N", turns=5),
        mend("after-you", "2 4 N, 2 0 S"),
    ],
)

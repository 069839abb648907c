"""Lesson 6: improve a bot by testing it, and hold the class tournament."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from leagues.teaching.lessons.exercises import design, odds, trace
from leagues.teaching.lessons.plan import DECKS, LOOK_BACK, ON_TABLETS, PAPER_BOARD, TABLETS, Lesson, Step

CHARGER = "enemy 1 2\n yes: attack\n no: forward"
SPINNER = "enemy 1 2 3\n yes: attack\n no: turn-left"
SHORT_SIGHTED = "enemy 1\n yes: attack\n no: turn-left"

LESSON = Lesson(
    slug="duels",
    aim=_(
        "Pupils can improve a bot by changing one thing at a time, judge it by many games, and enter it in the class "
        "tournament."
    ),
    check=_("They can name a change that they made, and the numbers that show whether it helped."),
    background=_(
        "In a duel, both robots start anywhere, with 5 life points. The last one standing wins. If both go out "
        "together, or both last 100 turns, it is a draw. A step at another robot is a crash. Only bots on the class’s "
        "ladder play in the tournament. A match is ten games, so luck counts too. For a final between pupils, untick "
        "the house bots in Settings beforehand."
    ),
    materials=(DECKS, TABLETS),
    steps=(
        Step(
            10,
            PAPER_BOARD,
            _("Draw the duel below where all can see, and play it together. Then teams play their own."),
            _("Does one win prove that a bot is better? What else could be the reason?"),
        ),
        Step(
            20,
            ON_TABLETS,
            _("Pupils play “%(first-duel)s” and “%(the-boxer)s”. The worksheet is for whoever waits for a tablet."),
            _("Watch a game that you lose. Change one thing. Keep it if your number goes up."),
        ),
        Step(
            10,
            # Translators: Pupils put their bots on the ladder.
            pgettext_lazy("step of a lesson", "Enter"),
            _(
                "Pupils tap “Make it a bot”, name and save it, and enter it in the class. On the status board, look "
                "for “Works, not entered”."
            ),
            _("Pick the bot that you trust most. It need not be the biggest."),
        ),
        Step(
            15,
            _("Tournament"),
            _(
                "Choose New tournament, Swiss and Run now. In a Swiss nobody is knocked out. Put “Reveal round by "
                "round” on the projector."
            ),
            _("We cheer for every bot. In the final, call out what each robot will do next."),
        ),
        Step(
            5,
            LOOK_BACK,
            _("Print the pages under “Take home”, now that they have the trophies. Sign everyone out."),
            _("What can your latest bot do that your first one couldn’t?"),
        ),
    ),
    unplugged_title=_("A duel on paper"),
    unplugged=(
        _("Each half of a team lays out a bot. Place the tokens anywhere."),
        _("In each turn, both point to their move. Then both move, and then the shots land. Stop after ten turns."),
        _("Swap starts, and play again. In this example the square robot wins, but it loses if it starts facing E."),
    ),
    example=lambda: trace("first-duel", CHARGER, "2 4 N, 2 0 W", turns=5, rival=SPINNER),
    troubles=(
        (_("A bot knocks itself out."), _("It walks into walls. Ask “edge” before “forward”.")),
        (
            _("The class refuses a bot."),
            _("It may play just like a built-in bot. Change a move or a number, and enter again."),
        ),
        (
            _("Somebody is upset at losing."),
            _("Compare their first and latest number of wins. That gain is their own."),
        ),
    ),
    quick=_(
        "Work up to “%(the-champion)s”. Or beat your own best bot in the Simulator, with no more cards than it has."
    ),
    slow=_(
        "Start from their answer to “%(lookout)s” or “%(on-patrol)s”: either can enter as it is. Then try just one "
        "change."
    ),
    exercises=lambda: [
        trace("first-duel", CHARGER, "2 4 N, 2 0 E", turns=5, rival=SPINNER),
        odds("the-boxer", "attack", SHORT_SIGHTED, SPINNER),
        design("the-boxer", tries=6),
    ],
)

"""All that the party game's rules say to the players."""

from robots.messages import Sentence, ngettext_lazy
from robots.messages import gettext_noop as _

# Setting up.
TEAM_SIZE = Sentence(
    "party.team-size",
    ngettext_lazy(
        "A team game needs %(least)d to %(most)d player, and you have %(count)d.",
        "A team game needs %(least)d to %(most)d players, and you have %(count)d.",
        "most",
    ),
)
VERSUS_SIZE = Sentence(
    "party.versus-size",
    ngettext_lazy(
        "A versus game needs %(least)d to %(most)d player, and you have %(count)d.",
        "A versus game needs %(least)d to %(most)d players, and you have %(count)d.",
        "most",
    ),
)
NAME_TWICE = Sentence("party.name-twice", _("%(name)s is in the game twice. Give each player a name of their own."))
FIXED_ROBOT_IN_VERSUS = Sentence(
    "party.fixed-robot-in-versus", _("A fixed robot is only for team games. In versus, everyone takes turns.")
)

# Rounds.
NO_SUCH_ROUND = Sentence("party.no-such-round", _("This game has rounds 1 to %(last)d. There is no round %(round)d."))
ROUND_TOO_EARLY = Sentence(
    "party.round-too-early", _("Round %(next)d has no score yet. Play it before round %(round)d.")
)
NORMAL_SPEED_ONLY = Sentence("party.normal-speed-only", _("This game is played at normal speed only."))

# Guesses.
BAD_COUNT = Sentence(
    "party.bad-count", _("Count how many objects off the guess was: 0 for exact, then 1, 2 and so on.")
)
EXACT_HAS_NO_SIDE = Sentence("party.exact-has-no-side", _("An exact guess is neither short nor past."))
NEEDS_JOINT_GUESS = Sentence("party.needs-joint-guess", _("A team makes one guess together. Say how far off it was."))
JOINT_GUESS_IN_VERSUS = Sentence(
    "party.joint-guess-in-versus", _("In versus there is no joint guess. Say how far off each guesser was.")
)
ROBOT_GUESSED = Sentence("party.robot-guessed", _("%(name)s is the robot in round %(round)d, and doesn't guess."))
GUESSES_MISSING = Sentence("party.guesses-missing", _("Round %(round)d still needs a guess from %(names)s."))
STRANGER_GUESSED = Sentence("party.stranger-guessed", _("Only the players of this game can guess."))
# Translators: The things are the values that the API takes, which stay in English.
NOT_ON_TRACK = Sentence("party.not-on-track", _("That isn't on this track. Pick one of: %(things)s."))

# Totals.
ONE_TOTAL = Sentence("party.one-total", _("A team has one total."))
TOTALS_MISSING = Sentence("party.totals-missing", _("Every player needs a total."))
BAD_TOTAL = Sentence(
    "party.bad-total",
    ngettext_lazy(
        "A total in this game is between 0 and %(most)d chip.",
        "A total in this game is between 0 and %(most)d chips.",
        "most",
    ),
)

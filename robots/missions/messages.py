"""All that missions say, but for the built-in ones' own texts."""

from functools import partial

from robots.engine.words import about_cards
from robots.messages import gettext_noop as _
from robots.messages import in_thousands, ngettext_lazy

_says = partial(about_cards, count=in_thousands, limit=in_thousands)

# What is wrong with a mission. Its keys are the same in every language, and a path is keys, such as "goal > visit".
TOO_LONG = _says("mission.too-long", _("This is too big for a mission: it may have at most %(limit)s characters."))
NOT_TEXT = _says("mission.not-text", _("This is not plain text. Save the mission as a JSON file and try again."))
EMPTY = _says("mission.empty", _("This mission is empty."))
TOO_DEEP = _says("mission.too-deep", _("This JSON has far too many brackets inside each other."))
LONG_NUMBER = _says("mission.long-number", _("This JSON holds a number that is far too long."))
KEY_TWICE = _says("mission.key-twice", _('"%(key)s" is there twice. Take one away.'))
NOT_A_MISSION = _says(
    "mission.not-a-mission",
    # Translators: Leave the three keys in English.
    _('A mission is a JSON object, with at least "title", "turns" and "goal".'),
)
NOT_AN_OBJECT = _says("mission.not-an-object", _("This must be a JSON object. Its keys can be: %(keys)s."))
MISSPELT_KEY = _says("mission.misspelt-key", _('There is no key "%(typed)s". Did you mean "%(key)s"?'))
UNKNOWN_KEY = _says("mission.unknown-key", _('There is no key "%(typed)s". The keys are: %(keys)s.'))
MISSING_KEY = _says("mission.missing-key", _('"%(key)s" is missing.'))
NOT_WHOLE = _says("mission.not-whole", _("This must be a whole number from %(least)d to %(most)d."))
NOT_A_CHANCE = _says("mission.not-a-chance", _("This must be a chance from 0 to 1, such as 0.75."))
# Translators: Leave "true" and "false" in English.
NOT_A_FLAG = _says("mission.not-a-flag", _("This must be true or false."))
NOT_WORDS = _says("mission.not-words", _("This must be text, of 1 to %(limit)s characters."))
NOT_A_LIST = _says("mission.not-a-list", _("This must be a list, in square brackets."))
EMPTY_LIST = _says("mission.empty-list", _("This list is empty. Put something in it, or leave it out."))
LONG_LIST = _says("mission.long-list", _("This list is too long: it has %(count)s items, and the limit is %(limit)s."))
NOT_A_SQUARE = _says("mission.not-a-square", _("A square is [x, y], where both are whole numbers from 0 to 4."))
# Translators: Leave the letters as they are.
NOT_HEADINGS = _says("mission.not-headings", _('Headings are one or more of the letters N, E, S and W, like "NE".'))
NOT_A_CARD = _says("mission.not-a-card", _('This must be the name of a card, like "%(card)s".'))
NOT_A_PROGRAM = _says("mission.not-a-program", _('This must be a program in the text form, like "%(card)s".'))
NO_GOAL = _says("mission.no-goal", _("A mission needs at least one goal. The goals are: %(keys)s."))
# Translators: Leave the two keys in English.
NOT_A_STAR = _says("mission.not-a-star", _('A star needs either "cards" or "chance".'))
NOT_A_START = _says(
    "mission.not-a-start", _('Give each robot a square of its own and a heading, like [2, 4, "N"], the player first.')
)
NO_ANSWER = _says(
    "mission.no-answer", _("This question needs one sure answer among its choices, from a robot that is still in.")
)
NO_START = _says(
    "mission.no-start", _("This mission has no legal start: its robots cannot each have a square of their own.")
)
TOO_MANY_STARTS = _says(
    "mission.too-many-starts",
    _(
        "This mission is too big to judge exactly: its starts (%(count)s) times its turns (%(turns)d) may be at most "
        "%(limit)s. Allow fewer squares or headings, or fewer turns."
    ),
)
TOO_MUCH_LUCK = _says(
    "mission.too-much-luck",
    _(
        "This mission is too big to judge exactly: its rivals' coins alone lead to too many different games. "
        "Use fewer rivals, coins, starts or turns."
    ),
)

# What is wrong with a program for a mission.
CARD_NOT_OFFERED = _says(
    "mission.card-not-offered", _('This mission has no "%(card)s" card. Use only these: %(cards)s.')
)
TOO_MANY_CARDS = _says(
    "mission.too-many-cards",
    ngettext_lazy(
        "This mission allows only %(most)d card, and your program has %(size)d.",
        "This mission allows only %(most)d cards, and your program has %(size)d.",
        "most",
    ),
)

# The task.
VISIT_ONE = _says("mission.task.visit-one", _("Reach the flag."))
VISIT = _says("mission.task.visit", ngettext_lazy("Reach %(flags)d flag.", "Reach %(flags)d flags.", "flags"))
DEFEAT_ONE = _says("mission.task.defeat-one", _("Knock out the other robot."))
DEFEAT = _says(
    "mission.task.defeat", ngettext_lazy("Knock out %(rivals)d robot.", "Knock out %(rivals)d robots.", "rivals")
)
LIFE = _says(
    "mission.task.life",
    ngettext_lazy("End with at least %(life)d life point.", "End with at least %(life)d life points.", "life"),
)
UNHARMED = _says("mission.task.unharmed", _("Don't crash, and don't get hit."))
SURVIVE = _says(
    "mission.task.survive",
    ngettext_lazy("Stay in the game for %(turns)d turn.", "Stay in the game for %(turns)d turns.", "turns"),
)
IN_TIME = _says("mission.task.in-time", ngettext_lazy("You have %(turns)d turn.", "You have %(turns)d turns.", "turns"))
OFTEN = _says("mission.task.often", _("Make it work in at least %(percent)d of 100 games."))
FEW_CARDS = _says(
    "mission.task.few-cards", ngettext_lazy("Use only %(most)d card.", "Use %(most)d cards or fewer.", "most")
)

# The verdict.
WORKS = _says("mission.works", _("It works!"))
WORKS_EVERYWHERE = _says(
    "mission.works-everywhere",
    ngettext_lazy("It works from %(starts)d start!", "It works from all %(starts)d starts!", "starts"),
)
FAILS = _says("mission.fails", _("It doesn't work yet."))
WORKS_FROM = _says(
    "mission.works-from",
    ngettext_lazy(
        "It works from %(passed)d of %(starts)d start.", "It works from %(passed)d of %(starts)d starts.", "starts"
    ),
)
WORKS_IN = _says("mission.works-in", _("It works in %(percent)d of 100 games."))
WORKS_TOO_SELDOM = _says("mission.works-too-seldom", _("It works in %(percent)d of 100 games. You need %(needed)d."))
WORKS_RARELY = _says("mission.works-rarely", _("It works in fewer than 1 of 100 games."))
WORKS_IN_ABOUT = _says(
    "mission.works-in-about",
    _("It works in about %(percent)d of 100 games. There were too many games to try them all, so this is an estimate."),
)

# How a game ends.
DONE = _says("mission.end.done", _("Turn %(turn)d: mission done!"))
HITS_WALL = _says("mission.end.wall", _("Turn %(turn)d: your robot crashes into the wall."))
HITS_ROBOT = _says("mission.end.robot", _("Turn %(turn)d: your robot crashes into another robot."))
IS_HIT = _says("mission.end.shot", _("Turn %(turn)d: your robot gets hit."))
OUT_AT_WALL = _says("mission.end.out-wall", _("Turn %(turn)d: your robot crashes into the wall, and has no life left."))
OUT_AT_ROBOT = _says(
    "mission.end.out-robot", _("Turn %(turn)d: your robot crashes into another robot, and has no life left.")
)
OUT_BY_SHOT = _says("mission.end.out-shot", _("Turn %(turn)d: your robot gets hit, and has no life left."))
GOES_ROUND = _says("mission.end.loop", _("Turn %(turn)d: your robot is stuck. It just repeats itself."))
FLAGS_LEFT = _says(
    "mission.end.flags",
    ngettext_lazy("Time is up, with %(flags)d flag to go.", "Time is up, with %(flags)d flags to go.", "flags"),
)
RIVALS_LEFT = _says(
    "mission.end.rivals",
    ngettext_lazy(
        "Time is up, with %(rivals)d robot still to knock out.",
        "Time is up, with %(rivals)d robots still to knock out.",
        "rivals",
    ),
)
LIFE_LOW = _says("mission.end.life", _("Time is up. Your robot's life is %(life)d, and it needs to be %(wanted)d."))

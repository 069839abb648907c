"""All that is said of a misunderstanding. It is for a teacher, but the class may see the names and the questions."""

from robots.engine.bot_names import bot_name
from robots.engine.words import about_cards
from robots.messages import gettext_noop as _
from robots.messages import ngettext_lazy

NAME_SWAPPED = about_cards("mistake.name.swapped", _("YES and NO swapped"))
NAME_ONE_OFF = about_cards("mistake.name.one-off", _("A number is one off"))
NAME_UNREACHED = about_cards("mistake.name.unreached", _("A card is never reached"))
NAME_WALLS = about_cards("mistake.name.walls", _("Walks into walls"))
NAME_BLIND_SHOTS = about_cards("mistake.name.blind-shots", _("Shoots at nothing"))
NAME_ONE_START = about_cards("mistake.name.one-start", _("Works from one start only"))
NAME_COPY = about_cards("mistake.name.copy", _("An unchanged copy"))

# In an answer to a mission.
SWAP_PASSES = about_cards("mistake.swap-passes", _('It passes if YES and NO change places under "%(card)s".'))
SWAPS_PASS = about_cards("mistake.swaps-pass", _("It passes if YES and NO change places under every question."))
NUMBER_PASSES = about_cards("mistake.number-passes", _('It passes with "%(other)s" in place of "%(card)s".'))
CRASHES = about_cards(
    "mistake.crashes",
    ngettext_lazy(
        '"%(card)s" drives it into the wall in %(times)d of %(games)d failing game tried.',
        '"%(card)s" drives it into the wall in %(times)d of %(games)d failing games tried.',
        "games",
    ),
)
SHOOTS_BLIND = about_cards(
    "mistake.shoots-blind",
    ngettext_lazy(
        '"%(card)s" fires with no robot in range in %(times)d of %(games)d failing game tried.',
        '"%(card)s" fires with no robot in range in %(times)d of %(games)d failing games tried.',
        "games",
    ),
)
ONE_START = about_cards(
    "mistake.one-start",
    ngettext_lazy(
        'It passes from only 1 of %(starts)d start. From another, it goes wrong at "%(card)s".',
        'It passes from only 1 of %(starts)d starts. From another, it goes wrong at "%(card)s".',
        "starts",
    ),
)

# In a bot.
SWAP_GAINS = about_cards(
    "mistake.swap-gains",
    # Translators: The score is out of 100, and the guards are twelve built-in bots.
    _('If YES and NO change places under "%(card)s", its score against the guards goes from %(before)d to %(after)d.'),
)
SWAPS_GAIN = about_cards(
    "mistake.swaps-gain",
    _(
        "If YES and NO change places under every question, "
        "its score against the guards goes from %(before)d to %(after)d."
    ),
)
NUMBER_GAINS = about_cards(
    "mistake.number-gains",
    _('With "%(other)s" in place of "%(card)s", its score against the guards goes from %(before)d to %(after)d.'),
)
LOSES_TO_WALLS = about_cards(
    "mistake.loses-to-walls",
    ngettext_lazy(
        'Walls cost it about %(life)d life point in each game against the guards, most often at "%(card)s".',
        'Walls cost it about %(life)d life points in each game against the guards, most often at "%(card)s".',
        "life",
    ),
)
LOOKING_GAINS = about_cards(
    "mistake.looking-gains",
    _(
        '"%(card)s" fires with no robot in range. '
        "If it turns instead, its score against the guards goes from %(before)d to %(after)d."
    ),
)
BLIND_AND_WEAK = about_cards(
    "mistake.blind-and-weak",
    ngettext_lazy(
        '"%(card)s" fires with no robot in range in %(times)d of %(games)d game against the guards. '
        "Its score is only %(score)d.",
        '"%(card)s" fires with no robot in range in %(times)d of %(games)d games against the guards. '
        "Its score is only %(score)d.",
        "games",
    ),
)

# In either.
UNREACHED = about_cards("mistake.unreached", _('Whatever happens, the cards above "%(card)s" never lead to it.'))
BUILT_IN = about_cards("mistake.built-in", _("It plays exactly like the built-in bot %(name)s."), name=bot_name)
CLASSMATES = about_cards(
    "mistake.classmates",
    ngettext_lazy(
        "A classmate had the very same %(size)d card first.",
        "A classmate had the very same %(size)d cards first.",
        "size",
    ),
)

ASK_SWAPPED = about_cards(
    "mistake.ask.swapped", _('When "%(card)s" says YES, which card is next? Is that what we want?')
)
ASK_COUNT = about_cards("mistake.ask.count", _('Count it out: when exactly does "%(card)s" say YES?'))
ASK_MEMORY = about_cards("mistake.ask.memory", _("Which number does the robot store, and which does it ask for?"))
ASK_UNREACHED = about_cards("mistake.ask.unreached", _('What must all be true at once to get to "%(card)s"?'))
ASK_WALLS = about_cards("mistake.ask.walls", _('Before "%(card)s", how could the robot know that there is room?'))
ASK_BLIND_SHOTS = about_cards("mistake.ask.blind-shots", _("How could the robot know that a shot will reach someone?"))
ASK_ONE_START = about_cards("mistake.ask.one-start", _("What is different about this start? Which card could tell?"))
ASK_COPY = about_cards("mistake.ask.copy", _("What will this robot do next, and why? Which card would you change?"))

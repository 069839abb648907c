"""All that is said to a player about a picture. It loads without OpenCV, so that pages can word stored problems."""

from robots.engine.words import about_cards
from robots.messages import Sentence, in_thousands, ngettext_lazy
from robots.messages import gettext_noop as _

# A file that is refused before any reading.
NO_FILE = Sentence("picture.no-file", _("There is no file with this name. Check the spelling."))
FOLDER = Sentence("picture.folder", _("This is a folder. Choose a picture inside it."))
# Translators: The detail is the operating system's own.
CANNOT_OPEN = Sentence("picture.cannot-open", _("This file can't be opened: %(detail)s."))
EMPTY = Sentence("picture.empty", _("This file is empty. Choose the photo again, or take a new one."))
TOO_BIG = Sentence("picture.too-big", _("This file is bigger than %(megabytes)d MB. Send a smaller copy of it."))
VIDEO = Sentence("picture.video", _("This file is a video, not a photo. Take a still photo of your cards."))
NOT_AN_IMAGE = Sentence(
    "picture.not-an-image", _("This file is not a picture that we can open. Send a JPEG, HEIC, PNG, WebP, AVIF or PDF.")
)
CUT_SHORT = Sentence(
    "picture.cut-short", _("The end of this picture is missing. Save or send it again, or take a new one.")
)
DAMAGED = Sentence("picture.damaged", _("This picture is damaged and won't open. Save it again, or take a new one."))
TOO_MANY_PIXELS = Sentence(
    "picture.too-many-pixels",
    ngettext_lazy(
        "This picture is too big: %(width)d × %(height)d pixels, and the most for its kind is %(most)d megapixel. "
        "Send a smaller copy of it.",
        "This picture is too big: %(width)d × %(height)d pixels, and the most for its kind is %(most)d megapixels. "
        "Send a smaller copy of it.",
        "most",
    ),
)
TOO_LONG = Sentence(
    "picture.too-long",
    ngettext_lazy(
        "This picture is more than %(most)s pixel long. Send a smaller copy of it.",
        "This picture is more than %(most)s pixels long. Send a smaller copy of it.",
        "most",
    ),
    most=in_thousands,
)
BIG_PROGRESSIVE = Sentence(
    "picture.big-progressive",
    _("This picture is too big for a progressive JPEG. Send a smaller copy, or save it as a plain JPEG."),
)
DAMAGED_PDF = Sentence("picture.damaged-pdf", _("This PDF is damaged or too complicated. Send a photo instead."))
LOCKED = Sentence("picture.locked", _("This PDF needs a password. Save it without one, or send a photo."))
SEVERAL_PAGES = Sentence(
    "picture.several-pages",
    ngettext_lazy(
        "This PDF has %(pages)d page. Send just the page with your bot on it.",
        "This PDF has %(pages)d pages. Send just the page with your bot on it.",
        "pages",
    ),
)

READER_FAILED = Sentence("reader.reader-failed", _("We couldn't read this photo. Take a new one and try again."))

SPARES = Sentence("reader.spares", _("Spare cards lie beside your bot. We left them out."))
NAMED_SPARES = about_cards("reader.named-spares", _("We left out the spare cards beside your bot: %(card)s."))
MOST_NAMED = 6


def spares_line(labels: list[str]) -> str:
    """Names the spare cards if they are few, and all have a label. Empty if there are none."""
    if not labels:
        return ""
    return NAMED_SPARES(card=sorted(labels)) if all(labels) and len(labels) <= MOST_NAMED else SPARES()


def _by_problem(suffix: str, texts: dict[str, str]) -> dict[str, Sentence]:
    return {code: about_cards(f"reader.{code}{suffix}", english) for code, english in texts.items()}


# The reader's problems, by their codes. A problem that may concern either kind of card has a sentence for each.
PROBLEMS = _by_problem(
    "",
    {
        "no-cards": _(
            "No cards were found in this picture. Take it from above, close enough to see each card's black bars."
        ),
        "too-far": _("This looks too far away to read. Move closer, until the cards fill the picture."),
        "too-dark": _("The picture is too dark. Turn on a light, or move to a window."),
        "blurry": _(
            "The picture is blurry. Hold the camera still, and tap the cards on the screen to make them sharp."
        ),
        "two-bots": _("There are two bots in this picture, or one without its top card. Show one whole bot at a time."),
        "spare-cards": _(
            "We can't tell whether these cards belong to your bot. Move the spare ones out of the picture."
        ),
        "blank-number": _("This number card is blank. Swap it for one with numbers on it."),
        "stray-number": _("This number card is not on a card's square. Put it on an empty square, or take it away."),
        "unclear-direction": _(
            "It is hard to tell which way round this bot lies. Spread the cards out, and try again."
        ),
        "unread-card": _(
            "There seems to be a card here that can't be read. Show all of its black bars, or take it away."
        ),
        "wrong-icon": _('The bars here say "%(card)s", but its picture says "%(other)s". Check for shine or a smudge.'),
        # With these four, the card may well be another than it reads as, so it is not named.
        "cut-card": _("The edge of the picture cuts through this card. Step back, so that the whole bot is in it."),
        "unclear-strip": _(
            "The black bars on this card are hard to read. Check that they are flat, clean and not shiny."
        ),
        "covered": _("Something covers the black bars on this card. Keep fingers and their shadows away."),
        "odd-card": _(
            "This card doesn't look like a whole card. Check that it is the right card, and that nothing covers it."
        ),
    },
)
NAMED_CARD_PROBLEMS = _by_problem(
    "",
    {
        "two-top-cards": _(
            'A bot has just one card in its top row. Take this "%(card)s" card away, or put the top card back above it.'
        ),
        "missing-yes": _(
            'This "%(card)s" card needs a YES card below it, on the left, with all its black bars showing.'
        ),
        "missing-no": _(
            'This "%(card)s" card needs a NO card below it, on the right, with all its black bars showing.'
        ),
        "missing-then": _('This "%(card)s" card needs one card below it, with all its black bars showing.'),
        "cut-off": _(
            'The picture ends below this "%(card)s" card, which needs more cards. '
            "Step back, so that the whole bot is in it."
        ),
        "extra-card": _(
            'This "%(card)s" card is one too many: no card above leads to it. Take it away, or give it a place.'
        ),
        "far-card": _('This "%(card)s" card lies far from the others. Move it closer if it belongs to your bot.'),
        "missing-number": _('This "%(card)s" card needs a number card on its empty square.'),
        "upside-down": _('This "%(card)s" card is upside down. Turn it so that its black bars are on the left.'),
        "sideways": _('This "%(card)s" card lies sideways. Turn it so that its black bars are on the left.'),
        "unclear-row": _('It is hard to tell which row this "%(card)s" card is in. Line it up with its neighbours.'),
        "empty-row": _(
            'There is a big gap above this "%(card)s" card. Put back the card that is missing, or move the rows closer.'
        ),
    },
)
NUMBER_CARD_PROBLEMS = _by_problem(
    ".number",
    {
        "upside-down": _("This number card is upside down. Turn it so that its black bars are on the left."),
        "sideways": _("This number card lies sideways. Turn it so that its black bars are on the left."),
        "cut-card": _(
            "The edge of the picture cuts through this number card. Step back, so that the whole bot is in it."
        ),
        "unclear-strip": _(
            "The black bars on this number card are hard to read. Check that they are flat, clean and not shiny."
        ),
        "covered": _("Something covers the black bars on this number card. Keep fingers and their shadows away."),
        "odd-card": _(
            "This number card doesn't look like a whole card. "
            "Check that it is the right card, and that nothing covers it."
        ),
    },
)

"""All that the engine says to a player: what is wrong with a program, and the coach's advice."""

from robots.engine.vocabulary import suggested
from robots.engine.words import about_cards
from robots.messages import Sentence, ngettext_lazy
from robots.messages import gettext_noop as _

# Translators: The problem is one or more whole sentences.
AT_LINE = about_cards("program.at-line", _("Line %(line)d: %(problem)s"))
# Translators: The path is JSON keys, such as "no > yes". The problem is one or more whole sentences.
AT_PATH = about_cards("program.at-path", _("At %(path)s: %(problem)s"))

# In either form.
TOO_MANY_CARDS = about_cards(
    "program.too-many-cards",
    ngettext_lazy(
        "This program is too big: it may have at most %(most)d card.",
        "This program is too big: it may have at most %(most)d cards.",
        "most",
    ),
)
TOO_MANY_ROWS = about_cards(
    "program.too-many-rows",
    ngettext_lazy(
        "This program is too deep: it may have at most %(most)d row.",
        "This program is too deep: it may have at most %(most)d rows.",
        "most",
    ),
)
TOO_LONG = about_cards(
    "program.too-long",
    ngettext_lazy(
        "This is too big for a program: it may have at most %(characters)s characters and %(most)d card.",
        "This is too big for a program: it may have at most %(characters)s characters and %(most)d cards.",
        "most",
    ),
)
NOT_TEXT = about_cards(
    "program.not-text", _("This is not plain text. Save the program as a plain text file (.txt) and try again.")
)
MISSPELT_CARD = about_cards(
    "program.misspelt-card", _('There is no card "%(typed)s". Did you mean "%(card)s"?'), card=suggested
)
UNKNOWN_CARD = about_cards("program.unknown-card", _('There is no card "%(typed)s". The cards are: %(cards)s.'))
TAKES_NO_NUMBERS = about_cards("program.takes-no-numbers", _('"%(card)s" takes no numbers. Take them away.'))
NEEDS_NUMBERS = about_cards("program.needs-numbers", _('"%(card)s" needs numbers, as in "%(card)s 1 2".'))
NO_NUMBER_CARD = about_cards(
    "program.no-number-card",
    _('There is no number card "%(numbers)s". Use numbers from 1 to 5, each once and with no gaps, like "2 3 4".'),
)
NEEDS_NO_CARD = about_cards("program.needs-no-card", _('"%(card)s" needs no card below it.'))
NEEDS_ONE_CARD = about_cards("program.needs-one-card", _('"%(card)s" needs one card below it.'))
NEEDS_TWO_CARDS = about_cards("program.needs-two-cards", _('"%(card)s" needs two cards, YES and NO, below it.'))

# In the text form.
EMPTY = about_cards("program.empty", _('This program is empty. Start with a card, such as "%(card)s".'))
BELOW_A_GAP = about_cards("program.below-a-gap", _("Write a card on line %(line)d before you put cards below it."))
BARE_BRANCH = about_cards("program.bare-branch", _('Write a card after "%(branch)s:", on the same line.'))
# Translators: Use the same three words as in the context "branch".
NOT_A_BRANCH = about_cards("program.not-a-branch", _('"%(typed)s" is not a branch. Write "yes:", "no:" or "then:".'))
NOT_A_NUMBER = about_cards(
    "program.not-a-number", _('"%(typed)s" is not a number from 1 to 5. Write numbers like "1 2 3" or "1-3".')
)
MISSING_LINE = about_cards(
    "program.missing-line", _('"%(card)s" needs a "%(branch)s:" line below it, indented further than it is.')
)
BRANCH_AT_TOP = about_cards("program.branch-at-top", _('The top card stands alone. Take away "%(branch)s:".'))
SECOND_TOP_CARD = about_cards(
    "program.second-top-card",
    _("A program has only one top card. Indent this line under a condition, or take it away."),
)
BELOW_AN_ACTION = about_cards(
    "program.below-an-action",
    _('Nothing can come below the action "%(card)s" on line %(line)d. Check this line\'s indent.'),
)
NEEDS_YES_OR_NO = about_cards(
    "program.needs-yes-or-no",
    # Translators: Use the same words as in the context "branch".
    _('A card below "%(card)s" on line %(line)d must start with "yes:" or "no:".'),
)
NEEDS_THEN = about_cards(
    "program.needs-then",
    # Translators: Use the same word as in the context "branch".
    _('A card below "%(card)s" on line %(line)d must start with "then:".'),
)
BRANCH_TWICE = about_cards(
    "program.branch-twice",
    _('"%(card)s" on line %(line)d already has a "%(branch)s:" card. Check this line\'s indent.'),
)

# In JSON, whose names and keys are the same in every language.
MISSPELT_NAME = Sentence("program.misspelt-name", MISSPELT_CARD.english)
UNKNOWN_NAME = Sentence("program.unknown-name", UNKNOWN_CARD.english)
# Translators: The detail is Python's own, in English.
BROKEN_JSON = about_cards("program.broken-json", _("This JSON is broken at column %(column)d (%(detail)s)."))
LONG_NUMBER = about_cards(
    "program.long-number", _("This JSON holds a number that is far too long. Use numbers from 1 to 5.")
)
KEY_TWICE = about_cards("program.key-twice", _('A card has "%(key)s" twice. Take one away.'))
NOT_AN_OBJECT = about_cards(
    "program.not-an-object",
    # Translators: Leave "card" and "attack" in English.
    _('A card is a JSON object with its name under "card", like {"card": "attack"}.'),
)
# Translators: The name is a card's, as JSON has it.
UNKNOWN_KEY = about_cards("program.unknown-key", _('"%(name)s" cannot have "%(key)s". Take it away.'))
# Translators: The name is a card's, as JSON has it.
MISSING_KEY = about_cards("program.missing-key", _('"%(name)s" needs a "%(key)s" card below it.'))
NOT_A_LIST = about_cards(
    "program.not-a-list",
    # Translators: The name is a card's, as JSON has it.
    _('The numbers of "%(name)s" must be a list of whole numbers, like [1, 2].'),
)

# The coach.
SWAP = about_cards("coach.swap", _('Swap "%(card)s" for "%(other)s".'))
UNREACHABLE = about_cards("coach.unreachable", _('Your robot can never get to "%(card)s". Check the cards above it.'))
UNREACHABLE_BRANCH = about_cards(
    "coach.unreachable-branch",
    _('Your robot can never get to "%(card)s", or to the cards below it. Check the cards above it.'),
)
IDLE_IN_DUELS = about_cards(
    "coach.idle-in-duels", _('"%(card)s" makes no difference in a duel. It only matters with three or more robots.')
)
IDLE_SET = about_cards(
    "coach.idle-set",
    _('"%(card)s" makes no difference: your robot does the same without storing this. You can take the card away.'),
)
IDLE_QUESTION = about_cards(
    "coach.idle-question",
    # Translators: The tag is YES or NO.
    _(
        '"%(card)s" makes no difference: your robot does the same without asking. '
        "Its %(tag)s branch can take its place."
    ),
)
SAME_ANSWER = about_cards(
    "coach.same-answer",
    # Translators: The tag is YES or NO.
    _('"%(card)s" makes no difference: the answer here is always %(tag)s. That branch can take its place.'),
)

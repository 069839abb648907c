"""The names of cards and branches in a reader's language. Messages hold them as the text form writes them."""

from functools import partial

from robots.messages import Language, Sentence, in_thousands, pgettext_lazy

CARDS = {
    # Translators: A card's name is typed in programs, and printed on the card in capitals. Join its words with
    # hyphens, which print as spaces. Use small letters, bar a noun inside a German name, and no digits. It must not
    # be the name of another card in any language, even without accents.
    # Step one square ahead. Printed under its icon: room for 12 letters, or two words of 11.
    "forward": pgettext_lazy("card", "forward"),
    # Translators: Move one square to the right, without turning.
    # Printed under its icon: room for 12 letters, or two words of 11.
    "step-right": pgettext_lazy("card", "step-right"),
    # Translators: Move one square to the left, without turning.
    # Printed under its icon: room for 12 letters, or two words of 11.
    "step-left": pgettext_lazy("card", "step-left"),
    # Translators: Move one square back, without turning.
    # Printed under its icon: room for 12 letters, or two words of 11.
    "step-back": pgettext_lazy("card", "step-back"),
    # Translators: Make a quarter turn on the spot. Printed under its icon: room for 12 letters, or two words of 11.
    "turn-right": pgettext_lazy("card", "turn-right"),
    # Translators: Make a quarter turn on the spot. Printed under its icon: room for 12 letters, or two words of 11.
    "turn-left": pgettext_lazy("card", "turn-left"),
    # Translators: Do nothing, and get a life back. Printed under its icon: room for 12 letters, or two words of 11.
    "rest": pgettext_lazy("card", "rest"),
    # Translators: Shoot straight ahead. Printed under its icon: room for 12 letters, or two words of 11.
    "attack": pgettext_lazy("card", "attack"),
    # Translators: Flip a coin. Printed under its icon, as a question: room for 16 letters.
    "coin": pgettext_lazy("card", "coin"),
    # Translators: Do I have this many lives? Printed left of a number card: room for 7 letters.
    "life": pgettext_lazy("card", "life"),
    # Translators: Do I see a robot this far ahead? Printed left of a number card: room for 7 letters.
    "enemy": pgettext_lazy("card", "enemy"),
    # Translators: Is the board's edge this far ahead? Printed left of a number card: room for 7 letters.
    "edge": pgettext_lazy("card", "edge"),
    # Translators: Could a robot hit me? Printed under its icon, as a question: room for 16 letters.
    "threatened": pgettext_lazy("card", "threatened"),
    # Translators: Is the robot that I see looking at me? Printed under its icon, as a question: room for 16 letters.
    "face-to-face": pgettext_lazy("card", "face-to-face"),
    # Translators: Remember these numbers. Printed left of a number card: room for 7 letters.
    "set": pgettext_lazy("card", "set"),
    # Translators: Do I remember one of these numbers? Printed left of a number card: room for 7 letters.
    "if": pgettext_lazy("card", "if"),
    # Translators: The number card that has no numbers on it.
    "blank": pgettext_lazy("card", "blank"),
}
BRANCHES = {
    # Translators: One word, typed in programs ("yes: attack") and printed on the cards' tags. Room for 5 letters.
    "yes": pgettext_lazy("branch", "yes"),
    # Translators: One word, typed in programs ("no: attack") and printed on the cards' tags. Room for 5 letters.
    "no": pgettext_lazy("branch", "no"),
    # Translators: What follows the card "set". One word, typed in programs and printed on a tag. Room for 5 letters.
    "then": pgettext_lazy("branch", "then"),
}
OTHER_WORDS = {
    # Translators: What a child might type for the card "attack", to have it suggested. A list, with commas.
    "attack": pgettext_lazy("other words for a card", "shoot, fire"),
    # Translators: What a child might type for the card "rest", to have it suggested. A list, with commas.
    "rest": pgettext_lazy("other words for a card", "heal, wait"),
    # Translators: What a child might type for the card "edge", to have it suggested. A list, with commas.
    "edge": pgettext_lazy("other words for a card", "wall"),
    # Translators: What a child might type for the card "life", to have it suggested. A list, with commas.
    "life": pgettext_lazy("other words for a card", "health"),
    # Translators: What a child might type for the card "coin", to have it suggested. A list, with commas.
    "coin": pgettext_lazy("other words for a card", "random"),
    # Translators: What a child might type for the card "forward", to have it suggested. A list, with commas.
    "forward": pgettext_lazy("other words for a card", "move"),
    # Translators: What a child might type for the card "step-back", to have it suggested. A list, with commas.
    "step-back": pgettext_lazy("other words for a card", "back, backward"),
    # Translators: What a child might type for the card "turn-left", to have it suggested. A list, with commas.
    "turn-left": pgettext_lazy("other words for a card", "left"),
    # Translators: What a child might type for the card "turn-right", to have it suggested. A list, with commas.
    "turn-right": pgettext_lazy("other words for a card", "right"),
}


def card_label(label: str, language: Language) -> str:
    """For a card, its numbers, or both, as in "enemy 1 2"."""
    return " ".join(CARDS[part](language) if part in CARDS else part for part in str(label).split())


def branch_name(branch: str, language: Language) -> str:
    return BRANCHES[branch](language)


def branch_tag(branch: str, language: Language) -> str:
    """As it is printed on a card."""
    return branch_name(branch, language).upper()


about_cards = partial(
    Sentence,
    card=card_label,
    cards=card_label,
    other=card_label,
    branch=branch_name,
    tag=branch_tag,
    characters=in_thousands,
)
"""Makes a `Sentence` in which parameters of these names are worded too."""

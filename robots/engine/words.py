"""The names of cards and branches in a reader's language. Messages hold them as the text form writes them."""

from functools import partial

from robots.messages import Language, Sentence, in_thousands, pgettext_lazy

CARDS = {
    "forward": pgettext_lazy("card", "forward"),
    "step-right": pgettext_lazy("card", "step-right"),
    "step-left": pgettext_lazy("card", "step-left"),
    "step-back": pgettext_lazy("card", "step-back"),
    "turn-right": pgettext_lazy("card", "turn-right"),
    "turn-left": pgettext_lazy("card", "turn-left"),
    "rest": pgettext_lazy("card", "rest"),
    "attack": pgettext_lazy("card", "attack"),
    "coin": pgettext_lazy("card", "coin"),
    "life": pgettext_lazy("card", "life"),
    "enemy": pgettext_lazy("card", "enemy"),
    "edge": pgettext_lazy("card", "edge"),
    "threatened": pgettext_lazy("card", "threatened"),
    "face-to-face": pgettext_lazy("card", "face-to-face"),
    "set": pgettext_lazy("card", "set"),
    "if": pgettext_lazy("card", "if"),
    # Translators: The number card that has no numbers on it.
    "blank": pgettext_lazy("card", "blank"),
}
BRANCHES = {
    "yes": pgettext_lazy("branch", "yes"),
    "no": pgettext_lazy("branch", "no"),
    "then": pgettext_lazy("branch", "then"),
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

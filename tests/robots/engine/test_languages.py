"""The text form in every language that has a catalogue, and in two made-up ones with known words."""

import unicodedata
from collections import defaultdict
from gettext import NullTranslations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robots import languages
from robots.engine import HOUSE_BOTS, Card, Program, ProgramError, parse_program, vocabulary
from robots.engine.text_form import read_sketch
from robots.engine.vocabulary import spellings
from robots.engine.words import BRANCHES, CARDS
from robots.messages import ENGLISH, word
from tests.robots.engine.programs import any_program

OURS = [languages.language(code) for code in languages.codes()]


class Listed(NullTranslations):
    def __init__(self, words):
        super().__init__()
        self.words = words

    def pgettext(self, context, message):
        return self.words.get(message, message)


NORTH = Listed(
    {
        "yes": "ja",
        "no": "nein",
        "coin": "münze",
        "attack": "stoßen",
        "step-back": "zurück-hüpfen",
        "shoot, fire": "peng",
    }
)
SOUTH = Listed({"yes": "sí", "if": "si", "life": "cœur", "attack": "atacar", "set": "no-olvides", "rest": "s’arrêter"})


@pytest.fixture
def made_up(monkeypatch):
    spoken = {"en-gb": ENGLISH, "north": NORTH, "south": SOUTH}
    monkeypatch.setattr(languages, "codes", lambda: list(spoken))
    monkeypatch.setattr(languages, "language", spoken.get)
    vocabulary.every_language.cache_clear()
    yield
    vocabulary.every_language.cache_clear()


def clashes(spoken):
    """Words that could mean two things in one place. A branch stands before a card, so those two may share a word."""
    cards, branches = defaultdict(set), defaultdict(set)
    for language in spoken:
        for table, names in ((cards, {card: CARDS[card] for card in Card}), (branches, BRANCHES)):
            for meaning, name in names.items():
                for letters in spellings(name(language)):
                    table[letters].add(meaning)
    found = {letters for table in (cards, branches) for letters, meanings in table.items() if len(meanings) > 1}
    return found | (cards.keys() & {branch + card for branch in branches for card in cards})


def complaint(text, language=ENGLISH):
    with pytest.raises(ProgramError) as caught:
        parse_program(text)
    return word(caught.value.message, language)


def test_no_word_means_two_things_across_the_catalogues():
    assert clashes(OURS) == set()


@pytest.mark.parametrize(
    ("words", "clash"),
    [({"rest": "muenze"}, "muenze"), ({"edge": "Rést"}, "rest"), ({"yes": "no"}, "no"), ({"if": "ja-set"}, "jaset")],
)
def test_a_word_with_two_meanings_would_be_found(words, clash):
    assert clashes([ENGLISH, NORTH, SOUTH, Listed(words)]) == {clash}


@given(any_program())
def test_every_program_comes_back_from_every_language(program):
    for language in OURS:
        text = program.to_text(language)
        bare = "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))
        for typed in (text, text.upper(), bare, unicodedata.normalize("NFD", text), text.replace("-", " ")):
            assert parse_program(typed) == program


@given(any_program(), st.randoms())
def test_the_languages_mix_in_one_program(program, luck):
    class Mixed(NullTranslations):
        def pgettext(self, context, message):
            return luck.choice(OURS).pgettext(context, message)

    assert parse_program(program.to_text(Mixed())) == program


@pytest.mark.parametrize("code", languages.codes())
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_every_card_and_branch_is_read_from_a_file(code, encoding):
    for card in Card:
        program = Program(card, (1, 2)[: 2 * card.takes_numbers], [Program(Card.REST)] * len(card.branches))
        assert parse_program(program.to_text(languages.language(code)).encode(encoding, "ignore")) == program


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((name, "step-back") for name in ("zurück-hüpfen", "ZURUECK HUEPFEN", "zuruck_huepfen", "zuru\u0308ckhupfen")),
        *((name, "attack") for name in ("stoßen", "STOSSEN", "STOẞEN", "¡atacar!", "« atacar »")),
        *((name, "rest") for name in ("s’arrêter", "s'arreter", "sarreter")),
        ("¿Münze?\n  JA: atacar\n  nein\u202f: rest", "coin\n yes: attack\n no: rest"),
        (
            "coeur 1-2\n  si : stossen\n  no: ¿munze?\n   sí rest\n   no rest",
            "life 1 2\n yes: attack\n no: coin\n  yes: rest\n  no: rest",
        ),
        ("si 1\n si: si 2\n  si rest\n  no rest\n no: rest", "if 1\n yes: if 2\n  yes: rest\n  no: rest\n no: rest"),
        ("no olvides 1\n then: no-olvides 2\n  then: rest", "set 1\n then: set 2\n  then: rest"),
        ("Hier:\n```\nmünze\n ja: rest\n```\n nein: stoßen", "coin\n yes: rest\n no: attack"),
    ],
)
def test_words_are_read_as_people_type_them(made_up, typed, meant):
    assert parse_program(typed) == Program.from_text(meant)


def test_a_sketch_has_gaps_in_any_language(made_up):
    assert read_sketch("si\n  sí: ?\n  nein: ?") == {"card": "if", "numbers": [], "yes": {}, "no": {}}


@pytest.mark.parametrize(
    ("typed", "reader", "meant"),
    [
        ("stosen", NORTH, "stoßen"),
        ("stosen", ENGLISH, "stoßen"),
        ("peng", ENGLISH, "stoßen"),
        ("atacr", NORTH, "stoßen"),
        ("attak", SOUTH, "atacar"),
        ("attak", ENGLISH, "attack"),
        ("shoot", ENGLISH, "attack"),
    ],
)
def test_a_suggestion_is_in_the_writers_language(made_up, typed, reader, meant):
    assert complaint(typed, reader).endswith(f'Did you mean "{meant}"?')


def test_json_has_only_the_english_names_and_says_so_to_every_reader(made_up):
    assert complaint('{"card": "stoßen"}', NORTH) == 'There is no card "stoßen". Did you mean "attack"?'
    assert complaint('{"card": "xyzzy"}', NORTH).endswith(f"{', '.join(Card)}.")


def test_without_a_language_the_text_is_english_and_the_digest_is_the_same(made_up):
    program = parse_program("münze\n ja: stoßen\n nein: rest")
    assert program.to_text() == "coin\n  yes: attack\n  no: rest\n"
    assert program.to_text(NORTH) == "münze\n  ja: stoßen\n  nein: rest\n"
    assert program.digest == Program.from_text(program.to_text()).digest


def test_english_is_read_without_loading_a_catalogue(made_up):
    assert all(parse_program(bot.to_text()) == bot for bot in HOUSE_BOTS.values())
    assert vocabulary.every_language.cache_info().currsize == 0

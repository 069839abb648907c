"""Every sentence of the project is one that a translator can get at, and that a stored row can ask for."""

import ast
import gettext
import importlib
import re
import shutil
import subprocess
import sys

import pytest

from robots.engine import Card, ProgramError, parse_program
from robots.messages import SENTENCES, Plural, Sentence, word
from tests import needs
from vision.messages import SEVERAL_PAGES

PLACEHOLDER = re.compile(r"%\((\w+)\)[ds]")
MARKERS = {"_", "gettext_noop", "ngettext_lazy", "pgettext_lazy", "language.pgettext"}
FOR_PROGRAMMERS = {"AttributeError", "IndexError", "KeyError", "LanguageError", "TypeError", "ValueError"}


def sources(*folders):
    return [path for folder in folders for path in sorted((needs.ROOT / folder).rglob("*.py"))]


def bare_sentences(node):
    """Strings of three words or more, but for docstrings, marked ones, and those of a programmer's mistakes."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "path":  # The deck's outlines, as SVG writes them.
        return
    if isinstance(node, ast.Call) and ast.unparse(node.func) in FOR_PROGRAMMERS:
        return
    if isinstance(node, ast.Call) and ast.unparse(node.func) in MARKERS and isinstance(node.args[0], ast.Constant):
        return
    if isinstance(node, ast.JoinedStr):
        node = ast.Constant("".join(part.value if isinstance(part, ast.Constant) else "it" for part in node.values))
    if isinstance(node, ast.Constant) and re.search(r"[A-Za-z]{2,}\W? [a-z]+ \W?[a-z]{2,}", str(node.value)):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from bare_sentences(child)


def calls_of_sentences():
    """Each call that names a sentence, with the names of its arguments."""
    for path in sources("robots", "vision", "leagues", "platform"):
        if not re.search(r"(robots|vision)[\w.]*(\.| import )messages", source := path.read_text()):
            continue
        name = ".".join(path.relative_to(needs.ROOT).with_suffix("").parts).removeprefix("platform.")
        module = importlib.import_module(name)
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call):
                found = module
                for part in ast.unparse(call.func).split("."):
                    found = getattr(found, part, None) if isinstance(found, type(sys)) else None
                if isinstance(found, Sentence):
                    yield found, {keyword.arg for keyword in call.keywords}


def forms_of(sentence):
    return sentence.english[:2] if isinstance(sentence.english, Plural) else (sentence.english,)


def test_the_rules_and_the_reader_have_no_bare_sentence():
    paths = sources("robots", "vision")
    found = [f"{path.name}: {text}" for path in paths for text in bare_sentences(ast.parse(path.read_text()))]
    assert found == [], "Make each a Sentence: see Messages in docs/architecture.md."


@pytest.mark.parametrize(
    "code",
    ['raise RuleError("Wait your turn.")', "say(f'{name} is {state}.')", '_(f"Play round {number} first.")'],
)
def test_a_bare_sentence_would_be_found(code):
    assert list(bare_sentences(ast.parse(code)))


def test_every_sentences_placeholders_are_its_parameters():
    calls = list(calls_of_sentences())
    assert len(calls) > 60
    for sentence, given in calls:
        assert [set(PLACEHOLDER.findall(form)) for form in forms_of(sentence)][-1] == given, sentence.code
    for sentence in SENTENCES.values():
        [names] = {frozenset(PLACEHOLDER.findall(form)) for form in forms_of(sentence)}
        assert "%" not in PLACEHOLDER.sub("", "".join(forms_of(sentence))), sentence.code
        assert not isinstance(sentence.english, Plural) or sentence.english.counted in names, sentence.code


@pytest.mark.slow
def test_a_web_process_can_word_every_sentence_without_opencv_or_reportlab():
    script = (
        "import sys, django; django.setup(); import tablebots.site.urls; from robots.messages import SENTENCES;"
        "assert not {'cv2', 'reportlab'} & set(sys.modules); print(*SENTENCES)"
    )
    known = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=needs.ROOT, check=True)
    assert {sentence.code for sentence, _given in calls_of_sentences()} | set(SENTENCES) == set(known.stdout.split())


@pytest.mark.slow
def test_makemessages_finds_every_sentence_and_its_catalogue_words_them(tmp_path):
    needs.program("xgettext")
    list(calls_of_sentences())  # Imports them all.
    for path in sources("robots", "vision", "leagues", "platform"):
        if re.search("Sentence|about_cards", path.read_text()):
            shutil.copy(path, tmp_path / "-".join(path.relative_to(needs.ROOT).parts))
    (tmp_path / "locale").mkdir()
    subprocess.run([sys.executable, "-m", "django", "makemessages", "-l", "de", "--no-wrap"], cwd=tmp_path, check=True)

    # Each translation is the English in capitals, but for its placeholders.
    po = tmp_path / "locale/de/LC_MESSAGES/django.po"
    english = subprocess.run(["msgen", "--no-wrap", po], capture_output=True, text=True, check=True).stdout
    header, entries = english.split("\n\n", 1)
    shout = lambda text: re.sub(r"%\(\w+\)\w|\\.|([a-z]+)", lambda m: m[0].upper() if m[1] else m[0], text)  # noqa: E731
    po.write_text(header + "\n\n" + re.sub(r'(?m)^(msgstr\S* )(".*")$', lambda m: m[1] + shout(m[2]), entries))
    subprocess.run(["msgfmt", "--check-format", po, "-o", po.with_suffix(".mo")], check=True)

    german = gettext.translation("django", tmp_path / "locale", ["de"])
    for sentence in SENTENCES.values():
        forms = forms_of(sentence)
        assert (german.ngettext(*forms, 2) if forms[1:] else german.gettext(*forms)) == shout(forms[-1])
    assert word(SEVERAL_PAGES(pages=3), german).startswith("THIS PDF HAS 3 PAGES.")
    with pytest.raises(ProgramError) as caught:
        parse_program("xyzzy")
    assert word(caught.value.message, german).endswith(f'"xyzzy". THE CARDS ARE: {", ".join(Card).upper()}.')

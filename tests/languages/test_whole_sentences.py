"""What no page can show: that messages are whole, and are used as the translator wrote them."""

import ast
import re

import pytest
from django.http import HttpResponse

from tests import needs
from tests.languages.extract import SOURCES, template
from tests.safety.untranslated import untranslated

MARKER = re.compile(r"_|n?p?gettext(_lazy)?")
CASES = {"capitalize", "lower", "title", "upper"}
IN_TEMPLATES = re.compile(r"""\|(pluralize|capfirst|lower|upper|title|timesince|timeuntil)\b|\|join:["'], |\w\(s\)""")
MARKED_OR_CODE = re.compile(
    r"\{% (blocktranslate|comment).*?\{% end\1 %\}|\{% block (body_class|html_attributes).*?\{% endblock.*?%\}"
    r"|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}",
    re.DOTALL,
)
SCRIPT_TEXT = re.compile(r"""//.*|/\*[\s\S]*?\*/|(?P<text>"(?:[^"\\\n]|\\.)*"|`[^`]*`)""")
SENTENCE = re.compile(r"\b[A-Z][a-z]+[,.!?]? [a-z]{2}|\b[A-Z][a-z]+[!?…]")
NOTE = re.compile(r"Translators: (.*?)(?: #\})?$", re.MULTILINE)


def files(pattern):
    found = [path for source in SOURCES for path in (needs.ROOT / source).rglob(pattern)]
    return {path.as_posix(): path.read_text("utf-8") for path in found if not path.name.endswith(".min.js")}


def is_translated(node):
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        return is_translated(node.left)
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and bool(MARKER.fullmatch(node.func.id))


def misused_in_python(source):
    for node in ast.walk(ast.parse(source)):
        is_glued = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)
        is_glued = is_glued and (is_translated(node.left) or is_translated(node.right))
        is_recased = isinstance(node, ast.Attribute) and node.attr in CASES and is_translated(node.value)
        first = node.args[0] if is_translated(node) and isinstance(node, ast.Call) and node.args else None
        is_unreachable = isinstance(first, ast.JoinedStr) or "(s)" in str(getattr(first, "value", ""))
        if is_glued or is_recased or is_unreachable:
            yield ast.unparse(node)


def misused_in_template(source):
    """Also unmarked words in any branch, which a visit to the page may not take."""
    unmarked = untranslated(HttpResponse(MARKED_OR_CODE.sub(" ", source)))
    return [*(found[0] for found in IN_TEMPLATES.finditer(source)), *unmarked]


def misused_in_script(source):
    return [found["text"] for found in SCRIPT_TEXT.finditer(source) if SENTENCE.search(found["text"] or "")]


@pytest.mark.parametrize(
    ("pattern", "misused"), [("*.py", misused_in_python), ("*.html", misused_in_template), ("*.js", misused_in_script)]
)
def test_no_message_is_glued_or_recased_or_has_an_english_plural_and_no_script_has_words(pattern, misused):
    assert [f"{name}: {fault}" for name, text in files(pattern).items() for fault in misused(text)] == []


@pytest.mark.parametrize(
    ("misused", "source"),
    [
        (misused_in_python, '_("Beats") + name'),
        (misused_in_python, '(_("Round %d") % 2).lower()'),
        (misused_in_python, '_(f"{name} wins")'),
        (misused_in_python, '_("%d card(s)")'),
        (misused_in_template, "{{ count|pluralize }}"),
        (misused_in_template, "{% if rare %}<p>Nobody played.</p>{% endif %}"),
        (misused_in_template, '{{ names|join:", " }}'),
        (misused_in_script, 'alert("Try again."); // "It is fine"'),
        (misused_in_script, "cue(`Wait for ${name}`);"),
    ],
)
def test_each_such_misuse_would_be_found(misused, source):
    assert len(list(misused(source))) == 1


@pytest.mark.slow
def test_every_note_reaches_the_translators():
    """gettext drops one that is not on the line just above its message."""
    needs.program("xgettext")
    extracted, sources = template(), files("*.py") | files("*.html")
    notes = [(name, note) for name, text in sources.items() for note in NOTE.findall(text)]
    assert len(notes) > 300
    assert [f"{name}: {note}" for name, note in notes if note not in extracted] == []

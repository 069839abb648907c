"""Each catalogue holds every message of the sources, and no other, in a form that can stand in for the English."""

import gettext
import re
import subprocess
from io import BytesIO
from pathlib import Path

import django
import pytest
import rest_framework
from babel.messages.pofile import read_po

from robots import languages
from robots.translations import fault_in
from tests import needs
from tests.languages import extract

HEADER = extract.HEADER.format(name="German", locale="de", plural="nplurals=2; plural=(n != 1);")
CARDS = 'msgid "%(count)d card"\nmsgid_plural "%(count)d cards"\n'


def read(text):
    return read_po(BytesIO(text.encode()), abort_invalid=True)


def faults(catalogue, *, template):
    wanted, held = ({(each.context, each.id): each for each in file if each.id} for file in (template, catalogue))
    found = [(fault_in(held[key]) if key in held else "missing", key[1]) for key in wanted]
    found += [("stale", key[1]) for key in held if key not in wanted]
    found += [("stale", message.id) for message in catalogue.obsolete.values()]
    return [(fault, english) for fault, english in found if fault]


@pytest.fixture(scope="module")
def template():
    needs.program("xgettext")
    return read(extract.template())


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """In place of the project's catalogues."""
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    monkeypatch.setattr(languages, "catalogues", languages.catalogues.__wrapped__)
    monkeypatch.setattr(languages, "_loaded", languages._loaded.__wrapped__)
    return tmp_path


def put(folder, messages, *, locale="de"):
    file = extract.catalogue_for(locale, folder)
    file.write_text(f"{HEADER}\n{messages}\n", "utf-8")
    return file


@pytest.mark.slow
@pytest.mark.parametrize("code", languages.catalogues())
def test_a_catalogue_is_whole(code, template):
    file = languages.catalogues()[code]
    found = faults(read(file.read_text("utf-8")), template=template)
    listed = "\n".join(f"{fault}: {english}" for fault, english in found[:40])
    assert not len(found), f"Run `make messages`, and mend {file.relative_to(needs.ROOT)}:\n{listed}"
    checked = subprocess.run(["msgfmt", "--check", "-o", "-", file], capture_output=True)
    assert checked.returncode == 0, checked.stderr.decode()


@pytest.mark.slow
def test_the_stored_template_has_every_message_and_no_other_and_starts_a_language(template, tmp_path):
    stored = extract.TEMPLATE.read_text("utf-8")
    wanted, held = ({(each.context, each.id) for each in file} for file in (template, read(stored)))
    assert not wanted ^ held, "Run `make messages`."
    extract.merge(stored, file := extract.catalogue_for("it", tmp_path))
    assert {fault for fault, _english in faults(read(file.read_text("utf-8")), template=template)} == {"missing"}


@pytest.mark.slow
def test_a_message_with_a_name_tells_translators_whose_it_is(template):
    assert "a bot's or a player's" in template["Hello, %(name)s!"].auto_comments[0]
    assert template["Top ten of %(name)s"].auto_comments == ["Translators: The name is a league's."]


@pytest.mark.parametrize(
    ("fault", "entry"),
    [
        (None, 'msgid "%(a)s beats <b>%(b)s</b>"\nmsgstr "<b>%(b)s</b> verliert gegen %(a)s"'),
        (None, 'msgid "A card"\nmsgid_plural "%(n)d cards"\nmsgstr[0] "%(n)d Karte"\nmsgstr[1] "%(n)d Karten"'),
        (None, 'msgid "%(n)d in 100"\nmsgstr "%(n)d %%"'),
        ("missing", 'msgid "Rest"\nmsgstr ""'),
        ("missing", CARDS + 'msgstr[0] "%(count)d Karte"\nmsgstr[1] ""'),
        ("missing", CARDS + 'msgstr[0] "%(count)d Karte"'),
        ("fuzzy", '#, fuzzy\nmsgid "Rest"\nmsgstr "Pause"'),
        ("placeholder", 'msgid "Hello, %(name)s"\nmsgstr "Hallo"'),
        ("placeholder", 'msgid "Hello, %(name)s"\nmsgstr "Hallo, %(Name)s"'),
        ("placeholder", 'msgid "Hello, %(name)s"\nmsgstr "Hallo, %(name)d"'),
        ("placeholder", 'msgid "Hello, %(name)s"\nmsgstr "Hallo, %(name)s, zu 100 %!"'),
        ("placeholder", 'msgid "Always"\nmsgstr "Zu 100 %%"'),
        ("placeholder", 'msgid "%s has %d"\nmsgstr "%d hat %s"'),
        ("placeholder", 'msgid "At most {max_value}"\nmsgstr "Höchstens {wert}"'),
        ("placeholder", CARDS + 'msgstr[0] "Eine Karte"\nmsgstr[1] "%(count)d Karten"'),  # In French it is for 0 too.
        ("markup", 'msgid "<b>Go</b>"\nmsgstr "Los"'),
        ("markup", 'msgid "<b>Go</b>"\nmsgstr "</b>Los<b>"'),
        ("markup", 'msgid "<a href=\\"/\\">Go</a>"\nmsgstr "<a href=\\"/los\\">Los</a>"'),
        ("markup", '#: page.html\nmsgid "Press Go"\nmsgstr "Drück \\"Los\\""'),
    ],
)
def test_a_faulty_translation_is_found(fault, entry):
    catalogue = read(f"{HEADER}\n{entry}\n")
    assert [kind for kind, _english in faults(catalogue, template=catalogue)] == [fault] * bool(fault)


@pytest.mark.slow
def test_a_changed_source_fails_the_check_and_merging_keeps_what_translators_wrote(tmp_path):
    needs.program("xgettext")
    (page := tmp_path / "leagues/templates/page.html").parent.mkdir(parents=True)
    page.write_text('{% translate "Take a photo" %} {% translate "Rest" context "card" %} {% translate "Gone" %}')
    file = extract.catalogue_for("de", tmp_path)
    extract.merge(extract.template(tmp_path), file)
    filled = re.sub(r'(msgid "(\w.*)"\nmsgstr )""', r'\1"\2 auf Deutsch"', file.read_text("utf-8"))
    file.write_text(filled.replace("#: ", "# A note\n#: "), "utf-8")
    assert faults(read(file.read_text("utf-8")), template=read(extract.template(tmp_path))) == []

    page.write_text('{% translate "Take a photo!" %} {% translate "Rest" context "card" %}')
    (tmp_path / "leagues/views.py").write_text('# Translators: A button.\n_("Jump")\n')
    messages = extract.template(tmp_path)
    assert faults(read(file.read_text("utf-8")), template=read(messages)) == [
        *[("missing", "Take a photo!"), ("missing", "Jump")],
        *[("stale", "Take a photo"), ("stale", "Gone")],
    ]
    extract.merge(messages, file)
    merged = read(file.read_text("utf-8"))
    assert faults(merged, template=read(messages)) == [("fuzzy", "Take a photo!"), ("missing", "Jump")]
    assert merged.get("Rest", "card").user_comments == ["A note"]
    assert merged["Jump"].auto_comments == ["Translators: A button."]
    assert merged["Jump"].locations == [("leagues/views.py", None)]


def test_a_new_language_is_a_catalogue_and_no_code(folder):
    put(folder, 'msgid "Rest"\nmsgstr "Descansar"', locale="pt-br")
    assert languages.codes() == ["en-gb", "pt-br"]
    assert [languages.closest(code) for code in ("pt_BR", "PT", "en-US", "de", "")] == [
        *("pt-br", "pt-br", "en-gb", None, None)
    ]
    assert languages.language("pt").gettext("Rest") == "Descansar"
    with pytest.raises(languages.LanguageError, match=r"no language 'de'\. Choose one of: en-gb, pt-br"):
        languages.language("de")


def test_an_edit_is_compiled_whatever_its_date_and_a_faulty_message_stays_english(folder):
    put(folder, 'msgid "Rest"\nmsgstr "Ruhe"')
    [compiled] = languages.compile_all()
    first = compiled.stat().st_ino
    assert languages.compile_all()[0].stat().st_ino == first

    put(folder, 'msgid "Rest"\nmsgstr "Pause"\n\nmsgid "Hello, %(name)s"\nmsgstr "Hallo, %(nom)s"')
    compiled.touch()
    languages.compile_all()
    german = gettext.GNUTranslations(BytesIO(compiled.read_bytes()))
    assert [german.gettext("Rest"), german.gettext("Hello, %(name)s")] == ["Pause", "Hello, %(name)s"]


def test_a_catalogue_may_be_saved_as_windows_editors_do(folder):
    file = put(folder, 'msgid "Back"\nmsgstr "Zurück"')
    file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert languages.language("de").gettext("Back") == "Zurück"


@pytest.mark.parametrize("refused", ["read_bytes", "write_bytes", "replace"])
def test_a_compiled_file_that_is_locked_or_read_only_stops_nothing_and_leaves_no_draft(refused, folder, monkeypatch):
    put(folder, 'msgid "Rest"\nmsgstr "Ruhe"')
    languages.compile_all()
    file, allowed = put(folder, 'msgid "Rest"\nmsgstr "Pause"'), getattr(Path, refused)

    def refuse(path, *arguments):
        if path.suffix == ".mo":
            raise PermissionError(path)
        return allowed(path, *arguments)

    monkeypatch.setattr(Path, refused, refuse)
    assert languages.language("de").gettext("Rest") == "Pause"
    assert {each.name for each in file.parent.iterdir()} == {"django.po", "django.mo"}


def test_a_catalogue_that_cannot_be_read_is_named(folder):
    file = put(folder, "Pause")
    with pytest.raises(languages.LanguageError, match=re.escape(f"{file} is not a gettext catalogue")):
        languages.compile_all()


@pytest.mark.slow
def test_each_borrowed_message_is_still_one_of_djangos(template):
    """One that an upgrade rewords would say Sie again."""
    homes = [(django, "conf/locale"), (django, "contrib/auth/locale"), (rest_framework, "locale")]
    theirs = [gettext.translation("django", Path(home.__file__).parent / folder, ["de"]) for home, folder in homes]
    known = {key[0] if isinstance(key, tuple) else key for catalogue in theirs for key in catalogue._catalog}
    borrowed = [each for each in template if ("platform/tablebots/kit/borrowed.py", None) in each.locations]
    assert len(borrowed) > 30
    assert {each.id[0] if each.pluralizable else each.id for each in borrowed} - known == set()

import sys
from xml.etree import ElementTree

import pypdfium2
import pytest

from robots.engine import HOUSE_BOTS
from robots.languages import language
from tablebots.site.cli.main import main
from vision.deck import program_png, program_svg, starter_pdf
from vision.reader import read_photo
from vision.samples import SAMPLES


@pytest.fixture
def tablebots(monkeypatch, capsys, tmp_path):
    """Runs the command in an empty folder, and gives its exit status and its standard error."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tablebots", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, capsys.readouterr().err

    return run


@pytest.mark.parametrize(("options", "points"), [((), 842), (("--paper", "a4"), 842), (("--paper", "Letter"), 792)])
def test_deck_writes_a_pdf_for_the_paper(tablebots, tmp_path, options, points):
    assert tablebots("deck", "cards.PDF", *options) == (0, "")
    assert round(pypdfium2.PdfDocument(tmp_path / "cards.PDF")[0].get_width()) == points


def test_an_unknown_paper_is_bad_usage(tablebots):
    assert tablebots("deck", "cards.pdf", "--paper", "a3")[0] == 2


def test_draw_writes_a_png_that_reads_back(tablebots, tmp_path):
    assert tablebots("draw", "dodger", "bot.png") == (0, "")
    assert read_photo(tmp_path / "bot.png").program == HOUSE_BOTS["dodger"]


def test_draw_turns_a_photo_into_an_svg_on_white(tablebots, tmp_path):
    assert tablebots("draw", str(SAMPLES["lookout"].path), "bot.svg") == (0, "")
    svg = ElementTree.parse(tmp_path / "bot.svg").getroot()
    assert svg[0].get("fill") == "#ffffff"
    assert svg.get("aria-label") == "enemy 1 2 3; yes: attack; no: turn-right"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("deck", "cards.png"), "must end in .pdf"),
        (("deck", "cards.pdf", "--teams", "27"), "up to 26 teams"),
        (("deck", "nowhere/cards.pdf"), "No such file or directory"),
        (("deck", "cards.pdf", "--language", "xx"), "There is no language 'xx'. Choose one of: en-gb, "),
        (("draw", "dodger", "bot.png", "--language", ""), "There is no language ''."),
        (("draw", "dodger", "bot.jpg"), "must end in .png or .svg"),
        (("draw", "dodger", "nowhere/bot.png"), "No such file or directory"),
        (("draw", "dodgre", "bot.png"), 'Did you mean "dodger"'),
    ],
)
def test_bad_input_names_the_cause_and_writes_nothing(tablebots, tmp_path, arguments, words):
    status, error = tablebots(*arguments)
    assert status == 1
    assert words in error
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("options", "pages"), [((), 6), (("--starter",), 1), (("--teams", "3"), 3)])
def test_deck_writes_the_full_deck_the_starter_deck_or_a_class_set(tablebots, tmp_path, options, pages):
    assert tablebots("deck", "cards.pdf", *options) == (0, "")
    assert len(pypdfium2.PdfDocument(tmp_path / "cards.pdf")) == pages


def test_deck_and_draw_take_a_language(tablebots, tmp_path):
    german, dodger = language("de"), HOUSE_BOTS["dodger"]
    assert tablebots("deck", "cards.pdf", "--starter", "--language", "de-AT") == (0, "")
    assert (tmp_path / "cards.pdf").read_bytes() == starter_pdf("a4", 0, german) != starter_pdf()
    assert tablebots("draw", "dodger", "bot.svg", "--language", "DE") == (0, "")
    assert (tmp_path / "bot.svg").read_text("utf-8") == program_svg(dodger, german, on_white=True)
    assert tablebots("draw", "dodger", "bot.png", "--language", "de") == (0, "")
    assert (tmp_path / "bot.png").read_bytes() == program_png(dodger, german) != program_png(dodger)

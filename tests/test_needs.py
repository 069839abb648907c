import pytest

from tests import needs


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("CI", "true")
    monkeypatch.setattr(needs, "SHARED", tmp_path / "shared")
    return needs.SHARED


def outcome(need, name):
    """A skip that got out would skip this test too, and hide its fault."""
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception)) as raised:
        need(name)
    return f"{raised.typename}: {raised.value.msg}"


def test_without_the_shared_folder_a_test_skips_even_in_ci(folder):
    assert outcome(needs.shared, "rules.md").startswith("Skipped: needs ../shared")


def test_a_file_that_the_shared_folder_lacks_fails_even_outside_ci(folder, monkeypatch):
    monkeypatch.delenv("CI")
    folder.mkdir()
    assert outcome(needs.shared, "rules.md") == "Failed: ../shared is there, but has no rules.md"
    (folder / "rules.md").touch()
    assert needs.shared("rules.md") == folder / "rules.md"


def test_a_missing_program_fails_only_in_ci(folder, monkeypatch):
    assert outcome(needs.program, "no-such-program").startswith("Failed: CI must have no-such-program")
    monkeypatch.delenv("CI")
    assert outcome(needs.program, "no-such-program").startswith("Skipped: needs no-such-program")


def test_a_benchmark_says_in_one_line_what_it_lacks(folder, capsys):
    needs.run_script(lambda: needs.shared("rules.md"))
    assert capsys.readouterr().out.startswith("Skipped: this needs ../shared")
    folder.mkdir()
    with pytest.raises(SystemExit, match="has no rules"):
        needs.run_script(lambda: needs.shared("rules.md"))

"""`make lint` refuses what the oldest browsers lack."""

import json
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tests import needs

pytestmark = pytest.mark.slow

# Each is a line of a file, and a word of its complaint.
TOO_NEW = {
    "css": {
        "a { fill: color-mix(in srgb, red, blue); }": "color-mix()",
        "a { --tint: color-mix(in srgb, red, blue); }": "color-mix()",
        "a { border: 0.7cqw solid; }": "cqw",
        "a { overflow: clip; }": "overflow: clip",
        "a { user-select: none; }": "user-select",
        "a { & b { top: 0; } }": "Nesting",
        "a:user-invalid { top: 0; }": ":user-invalid",
        "@media (width > 3px) { a { top: 0; } }": "range",
        "@container (min-width: 3px) { a { top: 0; } }": "@container",
    },
    "js": {
        "form.requestSubmit();": "requestSubmit",
        "form.checkVisibility?.();": "checkVisibility",
        "[].toSorted();": "toSorted",
        "Object.groupBy([], String);": "groupBy",
        "AbortSignal.timeout(1);": "timeout",
        "new Map().values().map(String);": ".map",
        "new OffscreenCanvas(1, 1);": "OffscreenCanvas",
        "const { wakeLock } = navigator;": "wakeLock",
        "/(?<=a)b/;": "lookbehind",
        "class A { static {} }": "Static",
    },
}
OLD_ENOUGH = {
    "css": [
        "a:has(b) { height: 1dvh; -webkit-user-select: none; user-select: none; }",
        "@supports (width: 1cqw) { a { width: 1cqw; } }",
    ],
    "js": ["[].at(-1)?.side ?? structuredClone(Object.keys({}).map(String));"],
}


def complaints(source, kind):
    if not (eslint := needs.ROOT / "node_modules/eslint/bin/eslint.js").exists():
        needs.missing("ESLint, which `make lint` installs")
    command = [needs.program("node"), eslint, "--format=json", "--stdin", f"--stdin-filename=static/page.{kind}"]
    done = subprocess.run(command, input=source, cwd=needs.ROOT, capture_output=True, text=True)
    assert done.returncode == 1, done.stderr
    return json.loads(done.stdout)[0]["messages"]


@pytest.mark.parametrize("kind", TOO_NEW)
def test_what_is_too_new_is_named_and_the_rest_passes(kind):
    found = complaints("\n".join([*TOO_NEW[kind], *OLD_ENOUGH[kind]]), kind)
    for line, word in enumerate(TOO_NEW[kind].values(), 1):
        assert any(each["line"] == line and word in each["message"] for each in found), word
    assert [each for each in found if each["line"] > len(TOO_NEW[kind])] == []


def test_htmx_uses_nothing_too_new_without_asking_first():
    found = complaints(Path(finders.find("django_htmx/htmx-2.min.js")).read_text(), "js")
    asked_for, its_own = {".moveBefore", ".parseHTMLUnsafe", ".startViewTransition"}, {".isError"}
    assert {each["message"].split()[0] for each in found} <= asked_for | its_own


def test_the_manual_names_the_browsers_that_are_checked():
    manual = (needs.ROOT / "docs/guide/hosting.md").read_text()
    oldest = dict(map(str.split, json.loads((needs.ROOT / "package.json").read_text())["browserslist"]))
    assert oldest["ios_saf"] == oldest["safari"]
    assert "iOS or Safari {safari}, Firefox {firefox}, Chrome or Edge {chrome},".format(**oldest) in manual

"""Whether a translation can stand in for its English. One that can't would break a page, so it isn't compiled."""

import re
from collections import Counter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages import Message

PLACEHOLDER = re.compile(r"%%|(%(?:\(\w+\))?[-+#0]?\d*(?:\.\d+)?[sdfr]|%|\{\w*\})")  # A lone % counts as one.
MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|<")
EMPTY_TAGS = ("br", "img", "input", "wbr")


def fault_in(message: "Message") -> str:
    """`missing`, `fuzzy`, `placeholder`, `markup`, or nothing."""
    english, translated = _forms(message.id), _forms(message.string)
    if not (translated and all(translated)):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    asked = [_placeholders(form) for form in english]
    # A form may leave out only what one of the English forms does.
    needed, allowed = set.intersection(*asked), set.union(*asked)
    # Templates put their messages between an attribute's quotes too, and don't escape them.
    is_in_template = any(file.endswith(".html") for file, _line in message.locations)
    may_be_attribute = is_in_template and '"' not in "".join(english)
    for form in translated:
        if not needed <= _placeholders(form) <= allowed or _unnamed(form) not in map(_unnamed, english):
            return "placeholder"
        if "%%" in form and "%" not in "".join(english) and not is_in_template:
            return "placeholder"  # Nothing would turn it into one percent sign.
        if Counter(MARKUP.findall(form)) not in (Counter(MARKUP.findall(each)) for each in english):
            return "markup"
        if (may_be_attribute and '"' in form) or _is_nested(form) < _is_nested(english[-1]):
            return "markup"
    return ""


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())


def _placeholders(text: str) -> set[str]:
    return set(PLACEHOLDER.findall(text)) - {""}


def _unnamed(text: str) -> list[str]:
    """These are filled in order."""
    return [each for each in PLACEHOLDER.findall(text) if len(each) > 1 and each[0] == "%" and "(" not in each]


def _is_nested(text: str) -> bool:
    opened: list[str] = []
    for slash, name in re.findall(r"<(/?)([a-zA-Z]\w*)", text):
        if slash and (not opened or opened.pop() != name):
            return False
        if not slash and name not in EMPTY_TAGS:
            opened.append(name)
    return not opened

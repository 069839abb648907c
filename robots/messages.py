"""Messages as data: a code and parameters, which are put into the reader's language only when they are shown.

The three markers have Django's names, so that `makemessages` finds their sentences. None of them translates.
"""

from collections.abc import Callable, Mapping
from gettext import NullTranslations
from typing import Any, NamedTuple, Protocol, Self, TypedDict


class Language(Protocol):
    """A catalogue of the `gettext` module, or the module `django.utils.translation`."""

    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


class Plural(NamedTuple):
    singular: str
    plural: str
    counted: str
    """The name of the parameter that chooses the form."""


class Wording(TypedDict):
    """What is stored beside a message's text. A parameter is a number, a string, a `Wording`, or a list of those."""

    code: str
    params: dict[str, Any]


ENGLISH = NullTranslations()
SENTENCES: dict[str, "Sentence"] = {}
"""By code, from every module that has been imported."""


def gettext_noop(english: str) -> str:
    return english


def ngettext_lazy(singular: str, plural: str, counted: str) -> Plural:
    return Plural(singular, plural, counted)


def pgettext_lazy(context: str, english: str) -> Callable[[Language], str]:
    return lambda language: language.pgettext(context, english)


class Message(str):
    """English text that knows its code and parameters. From a stored row, it is `Message(text, wording)`."""

    wording: Wording | None

    def __new__(cls, text: str, wording: Wording | None = None) -> Self:
        message = super().__new__(cls, text)
        message.wording = wording
        return message


class Sentence:
    """What to say for one code. Calling it with its parameters gives a `Message`.

    Rows keep the code and the parameters' names, so neither may change. `kinds` says, by a parameter's name, how
    to word a value that differs by language, such as a card's name. Other values are shown as they are.
    """

    def __init__(self, code: str, english: str | Plural, /, **kinds: Callable[[Any, Language], str]) -> None:
        self.code, self.english, self._kinds = code, english, kinds
        if SENTENCES.setdefault(code, self).english != english:
            raise ValueError(f"Two sentences have the code {code}.")

    def __call__(self, **given: object) -> Message:
        params = {name: _as_data(value) for name, value in given.items()}
        return Message(self.worded(params, ENGLISH), Wording(code=self.code, params=params))

    def worded(self, params: Mapping[str, Any], language: Language) -> str:
        if isinstance(self.english, Plural):
            text = language.ngettext(self.english.singular, self.english.plural, params[self.english.counted])
        else:
            text = language.gettext(self.english)
        return text % {name: self._shown(name, value, language) for name, value in params.items()}

    def _shown(self, name: str, value: Any, language: Language) -> object:
        if isinstance(value, list):
            return comma(language).join(str(self._shown(name, item, language)) for item in value)
        if isinstance(value, dict):
            return SENTENCES[value["code"]].worded(value["params"], language)
        return self._kinds[name](value, language) if name in self._kinds else value


def word(message: str, language: Language) -> str:
    """The message in a language. One without a code, or with a code or parameters that fit no sentence, stays as is."""
    if wording := wording_of(message):
        try:
            return SENTENCES[wording["code"]].worded(wording["params"], language)
        except (KeyError, TypeError, ValueError):
            pass
    return str(message)


def wording_of(message: object) -> Wording | None:
    return message.wording if isinstance(message, Message) else None


def message_json(message: str) -> dict[str, Any]:
    """The two keys that a message has in any JSON object."""
    return {"message": str(message), "wording": wording_of(message)}


def message_in(data: Mapping[str, Any]) -> Message:
    """The reverse of `message_json`. What 0.1.0 stored has only the text."""
    return Message(data["message"], data.get("wording"))


def comma(language: Language) -> str:
    return language.pgettext("between the items of a list", ", ")


def in_thousands(number: int, language: Language) -> str:
    return f"{number:,}".replace(",", language.pgettext("between thousands, as in 200,000", ","))


def _as_data(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_as_data(item) for item in value]
    return wording_of(value) or (str(value) if isinstance(value, str) else value)

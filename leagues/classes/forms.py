import binascii
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.classes.files import ENCODINGS, MOST_BYTES, encoding_choices, read_file
from tablebots.kit.text import Decoded


class PastedText(forms.CharField):
    def to_python(self, value: Any) -> str:
        return str(value or "").replace("\0", "")


class CarriedFile(forms.Field):
    """A file's bytes, which travel with its preview: it can be read in another encoding, and is stored nowhere."""

    def clean(self, value: Any) -> bytes:
        try:
            return urlsafe_b64decode(str(value or "").encode())[:MOST_BYTES]
        except binascii.Error:
            raise forms.ValidationError(_("The file got lost on the way. Choose it again.")) from None


class PasteForm(forms.Form):
    text = PastedText(
        label=_("Nicknames of pupils or teams"),
        help_text=_("One on each line, or copied from a spreadsheet. You check them before anything is made."),
        required=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autocomplete": "off", "dir": "auto"}),
    )
    file = forms.FileField(label=_("Or choose a CSV or text file"), required=False)
    # The preview sends these back.
    carried = CarriedFile(required=False, widget=forms.HiddenInput)
    encoding = forms.ChoiceField(choices=list(ENCODINGS.items()), required=False, widget=forms.HiddenInput)

    def pasted(self) -> str:
        return self._decoded.text if self._bytes else str(self.cleaned_data["text"])

    def carried_on(self) -> dict[str, Any]:
        """What the preview needs to read the list again: its text, or, if its encoding is in question, its bytes."""
        if not (self._bytes and (self._decoded.is_guess or self.cleaned_data["encoding"])):
            return {"text": self.pasted()}
        return {
            "carried": urlsafe_b64encode(self._bytes).decode(),
            "decoded": self._decoded,
            "encodings": encoding_choices(self._bytes, shown=self._decoded.encoding),
        }

    @cached_property
    def _bytes(self) -> bytes:
        file = self.cleaned_data["file"]
        return bytes(file.read(MOST_BYTES) if file else self.cleaned_data["carried"])

    @cached_property
    def _decoded(self) -> Decoded:
        return read_file(self._bytes, encoding=self.cleaned_data["encoding"])


class SlipForm(forms.Form):
    code = forms.CharField(
        label=_("The code on your slip"),
        max_length=300,
        widget=forms.TextInput(
            {
                "class": "slip-input mono",
                "placeholder": "•••-•••-•••",
                "autocomplete": "off",  # The next child on this tablet must not be offered it.
                "autocapitalize": "characters",
                "autocorrect": "off",
                "spellcheck": "false",
                "enterkeyhint": "go",
            }
        ),
    )

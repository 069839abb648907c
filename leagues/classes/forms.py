from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.classes.cells import LONGEST_TEXT
from tablebots.kit.refusals import Refusal
from tablebots.kit.text import NotTextError, decode


class PastedText(forms.CharField):
    def to_python(self, value: Any) -> str:
        return str(value or "").replace("\0", "")


class PasteForm(forms.Form):
    text = PastedText(
        label=_("Nicknames of pupils or teams"),
        help_text=_("One on each line, or copied from a spreadsheet. You check them before anything is made."),
        required=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autocomplete": "off", "dir": "auto"}),
    )
    file = forms.FileField(label=_("Or choose a CSV or text file"), required=False)

    def pasted(self) -> str:
        file = self.cleaned_data["file"]
        if not file:
            return str(self.cleaned_data["text"])
        try:
            # No character takes over four bytes, so a file that is cut short here is still refused as too long.
            return decode(file.read(4 * LONGEST_TEXT + 8)).text
        except NotTextError:
            message = _("That is not a CSV or text file. Open it, copy the names, and paste them here.")
            raise Refusal(message, code="not-text", field="file") from None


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

from typing import Any

from django import forms
from django.core.files.base import ContentFile
from django.utils import translation
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from robots.engine import HOUSE_BOTS
from vision.samples import SAMPLES


class VersionForm(forms.Form):
    """One form with three ways in: a photo, a sample picture or typed text. The button pressed says which."""

    name = forms.CharField(label=_("Name your bot"), required=False, widget=forms.TextInput({"autocomplete": "off"}))
    photo = forms.FileField(required=False, allow_empty_file=True)
    sample = forms.ChoiceField(choices=[(name, name) for name in SAMPLES], required=False)
    program = forms.CharField(
        label=_("Your cards, one on each line"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 7,
                "class": "mono",
                "spellcheck": "false",
                "autocapitalize": "none",
                "placeholder": lazy(lambda: HOUSE_BOTS["wall-walker"].to_text(translation).rstrip(), str)(),
            }
        ),
    )
    typed = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("sample"):
            picture = SAMPLES[data["sample"]].path_in(translation.get_language())
            data["photo"] = ContentFile(picture.read_bytes(), name="sample.jpg")
        elif data.get("typed") or (data.get("program") and data.get("photo") is None):
            data["photo"] = None
        elif data.get("photo") is None and not self.errors:
            self.add_error("photo", _("Take or choose a photo first."))
        return data

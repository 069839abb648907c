from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tablebots.party.words import MODES, Colour, Picture


class ListField(forms.Field):
    """The values of all the inputs that share a name, in their order on the page."""

    widget = forms.MultipleHiddenInput

    def __init__(self, each: forms.Field) -> None:
        super().__init__(required=False)
        self.each = each

    def clean(self, value: Any) -> list[Any]:
        return [self.each.clean(item) for item in value or ()]


class SetupForm(forms.Form):
    players = ListField(forms.CharField())
    mode = forms.ChoiceField(choices=[(mode.value, label) for mode, label in MODES.items()], initial="team")
    normal_speed_only = forms.BooleanField(label=_("Normal speed only"), required=False)
    fixed_robot = forms.BooleanField(label=_("Fixed robot: the first player is always the robot"), required=False)


class NewGameForm(SetupForm):
    without_box = forms.BooleanField(required=False)


class PastGameForm(SetupForm):
    played_on = forms.DateField(
        label=_("When did you play?"), initial=timezone.localdate, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    totals = ListField(forms.IntegerField(error_messages={"required": _("Fill in every total.")}))


class PlayerForm(forms.Form):
    name = forms.CharField(label=_("Name"), widget=forms.TextInput({"autocomplete": "off"}))
    colour = forms.ChoiceField(choices=Colour.choices, required=False)
    picture = forms.ChoiceField(choices=Picture.choices, required=False)


class TeamForm(forms.Form):
    name = forms.CharField(label=_("Team name"), required=False)
    listed = forms.BooleanField(
        label=_("Put this team on the site's table of best scores"),
        help_text=_("Anyone can then see the team's name, its best score and the date. Players' names stay private."),
        required=False,
    )

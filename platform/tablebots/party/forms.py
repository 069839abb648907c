from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from robots.party import Mode
from tablebots.kit.names import LONGEST_NAME
from tablebots.kit.rows import uuid_or_none
from tablebots.party.models import Game
from tablebots.party.remarks import LONGEST_NOTE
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


class DetailsForm(forms.Form):
    played_on = forms.DateField(
        label=_("When did you play?"), initial=timezone.localdate, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    place = forms.CharField(
        # Translators: Where a party game was played.
        label=_("Where?"),
        required=False,
        widget=forms.TextInput({"list": "places", "maxlength": LONGEST_NAME}),
    )
    note = forms.CharField(
        label=_("A note"), required=False, widget=forms.Textarea({"rows": 2, "maxlength": LONGEST_NOTE})
    )


class PastGameForm(SetupForm, DetailsForm):
    totals = ListField(forms.IntegerField(error_messages={"required": _("Fill in every total.")}))


class GameDetailsForm(DetailsForm):
    def __init__(self, data: Any, *, game: Game) -> None:
        super().__init__(data, initial={"played_on": game.played_on, "place": game.place, "note": game.note})
        if game.typed_totals and game.mode == Mode.TEAM:
            self.fields["chips"] = forms.IntegerField(label=_("The team's chips"), min_value=0, initial=game.totals[0])
        elif game.typed_totals:
            for player, chips in zip(game.players, game.totals, strict=True):
                label = _("%(name)s's chips") % {"name": player.name}
                self.fields[str(player.pk)] = forms.IntegerField(label=label, min_value=0, initial=chips)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def changes(self) -> dict[str, Any]:
        """Only what was changed on this page, so that it doesn't undo what another phone has changed since."""
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        scores = {name: changed.pop(name) for name in list(changed) if uuid_or_none(name)}
        return {**changed, "scores": scores or None}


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

from typing import Any

from django import forms
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from leagues.models import League, Membership
from leagues.quotas import MOST_ENTRIES_PER_PLAYER
from leagues.services.leagues import SETTINGS, season_is_under_way, time_zones
from robots.engine.program import MAX_CARDS
from tablebots.kit.formats import language_names
from tablebots.kit.names import LONGEST_NAME


def _zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in time_zones()]


def _language_choices() -> list[tuple[str, str]]:
    # Translators: A choice for a league's language: it has none, and everyone reads it in their own.
    return [*language_names(), ("", gettext("Each player’s own"))]


class NewLeagueForm(forms.Form):
    name = forms.CharField(label=_("League name"), max_length=LONGEST_NAME)
    visibility = forms.ChoiceField(
        label=_("Who can see it?"),
        widget=forms.RadioSelect,
        initial=League.Visibility.PRIVATE,
        choices=[
            (League.Visibility.PRIVATE, _("Private: only its players. Choose this for a class.")),
            (League.Visibility.PUBLIC, _("Public: anyone can watch and enter.")),
        ],
    )
    scoring = forms.ChoiceField(
        label=_("How is the ladder scored?"),
        widget=forms.RadioSelect,
        required=False,
        initial=League.Scoring.SUMMIT,
        choices=[
            (League.Scoring.SUMMIT, _("Summit scoring: each bot meets twelve guards and the best players’ bots.")),
            (League.Scoring.EVERYONE, _("All against all: each bot meets every other.")),
        ],
        help_text=_("Summit scoring gives small bots trophies of their own, and refuses copies of built-in bots."),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zone_choices,
        widget=forms.Select({"translate": "no"}),
        help_text=_("Seasons and tournaments keep to this clock."),
    )
    language = forms.ChoiceField(
        label=_("Language"),
        choices=_language_choices,
        widget=forms.Select({"translate": "no"}),
        required=False,
        initial=get_language,
        help_text=_("For the projector, and for a class’s accounts, slips and printed pages."),
    )
    house_bots = forms.BooleanField(
        label=_("The four house bots play too"),
        required=False,
        help_text=_("They are rows to climb past, and win no trophies. Summit scoring doesn’t need them."),
    )

    def clean_scoring(self) -> str:
        return str(self.cleaned_data["scoring"] or League.Scoring.SUMMIT)


class SettingsForm(NewLeagueForm):
    entries_per_player = forms.IntegerField(label=_("Bots per player"), min_value=1, max_value=MOST_ENTRIES_PER_PLAYER)
    card_limit = forms.IntegerField(
        label=_("Most cards in a bot"),
        required=False,
        min_value=1,
        max_value=MAX_CARDS,
        help_text=_("Empty means no limit. Number cards don't count. Bots that are already in stay in."),
    )
    coach = forms.BooleanField(label=_("Offer the coach"), required=False, help_text=_("It gives hints on a bot."))
    coach_changes = forms.BooleanField(
        label=_("The coach offers ready-made changes"),
        required=False,
        help_text=_("Untick this, and it still shows which card goes wrong, but players find a better one themselves."),
    )
    frozen = forms.BooleanField(
        label=_("Freeze entries"), required=False, help_text=_("Nobody can enter, replace or withdraw a bot.")
    )

    field_order = ["name", "visibility", "scoring", "time_zone", "language", "entries_per_player", "card_limit"]

    def __init__(self, data: Any, *, league: League) -> None:
        initial = {setting: getattr(league, setting) for setting in SETTINGS}
        super().__init__(data, initial=initial | {"scoring": league.next_scoring or league.scoring})
        if league.is_built_in:
            del self.fields["scoring"], self.fields["language"]
            return
        self.fields["scoring"].show_hidden_initial = True
        self.fields["scoring"].help_text = (
            _("Bots have been entered this season, so a new rule starts with the next one.")
            if season_is_under_way(league)
            else _("No bot has been entered this season, so a new rule starts as soon as you save.")
        )

    @property
    def changes(self) -> dict[str, Any]:
        """Without the scoring unless it was chosen just now, so that an old tab doesn't undo a change."""
        chose = self.data.get("scoring") and "scoring" in self.changed_data
        left_out = {"scoring": not chose, "language": "language" not in self.data}
        return {name: value for name, value in self.cleaned_data.items() if not left_out.get(name)}


class JoinForm(forms.Form):
    join_code = forms.CharField(
        label=_("Join code"),
        max_length=200,
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}),
    )


class MemberForm(forms.Form):
    name = forms.CharField(label=_("Name in this league"), max_length=LONGEST_NAME, required=False)
    role = forms.ChoiceField(label=_("Role"), choices=Membership.Role.choices, widget=forms.RadioSelect)

    def __init__(self, data: Any, *, membership: Membership) -> None:
        super().__init__(data, initial={"name": membership.name, "role": membership.role})
        if membership.user.is_pupil:
            del self.fields["role"]


class EnterForm(forms.Form):
    version = forms.UUIDField()
    replacing = forms.UUIDField(required=False)


class SeasonForm(forms.Form):
    """It says which season it was drawn for and what that was called, as either can change while a tab is open."""

    number = forms.IntegerField(required=False, widget=forms.HiddenInput)
    name = forms.CharField(label=_("Season name"), max_length=LONGEST_NAME, required=False, show_hidden_initial=True)
    closes_at = forms.DateTimeField(
        label=_("Close it by itself at"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        help_text=_("In the league's time zone. Leave it empty to close the season by hand."),
    )

    @property
    def new_name(self) -> str | None:
        """None unless one was typed."""
        return self.cleaned_data.get("name") if "name" in self.changed_data else None

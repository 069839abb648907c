from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from leagues.models import League
from leagues.tournaments.models import FORMATS, USUAL_GAMES, WEIGHTS
from leagues.tournaments.rules import swiss
from leagues.tournaments.rules.formats import MOST_ENTRANTS, Format
from leagues.tournaments.services import MOST_GAMES
from robots.engine import Weight
from tablebots.kit.names import LONGEST_NAME
from tablebots.kit.wording import say

SUMMARIES = {
    Format.KNOCKOUT: _("Lose and you're out."),
    Format.SWISS: _("Everyone plays every round, against a bot that is doing equally well."),
    Format.ROUND_ROBIN: _("Everyone meets everyone. For the top %(most)d."),
    Format.MELEE: _("Up to six in the arena at once: heats, then a final."),
}
WHEN = [("now", _("Now")), ("once", _("Once, later")), ("daily", _("Every day")), ("weekly", _("Every week"))]
NEEDED = {"now": [], "once": ["date", "time"], "daily": ["time"], "weekly": ["weekday", "time"]}
DATE = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


def _described_formats() -> list[tuple[str, str]]:
    label = '<span><b>{}</b><br><span class="hint">{}</span></span>'
    return [
        (value, format_html(label, name, SUMMARIES[Format(value)] % {"most": MOST_ENTRANTS[Format(value)]}))
        for value, name in FORMATS
    ]


class PlanForm(forms.Form):
    """A one-off tournament or a schedule, as `when` says."""

    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    format = forms.ChoiceField(
        # Translators: A noun: the kind of tournament.
        label=_("Format"),
        choices=_described_formats,
        widget=forms.RadioSelect,
        initial=Format.KNOCKOUT.value,
    )
    when = forms.ChoiceField(label=_("When"), choices=WHEN, widget=forms.RadioSelect, initial="now")
    date = forms.DateField(label=_("Date"), required=False, widget=DATE)
    weekday = forms.TypedChoiceField(label=_("Weekday"), choices=WEEKDAYS.items(), coerce=int, required=False)
    time = forms.TimeField(
        label=pgettext_lazy("of day", "Time"), required=False, widget=forms.TimeInput({"type": "time"}, format="%H:%M")
    )
    secret = forms.BooleanField(
        label=_("Keep the results secret until I reveal them"),
        help_text=_("For the projector: nobody can peek on a tablet."),
        required=False,
    )
    games = forms.IntegerField(
        label=_("Games in each match"),
        initial=USUAL_GAMES,
        widget=forms.NumberInput({"min": 2, "max": MOST_GAMES, "step": 2}),
        help_text=_("The fewer the games, the more luck counts."),
    )
    weight = forms.TypedChoiceField(
        label=_("Who takes part"), choices=WEIGHTS, required=False, empty_value=Weight.HEAVY.value
    )
    top = forms.IntegerField(label=_("Only this many from the top of the ladder"), required=False)
    swiss_rounds = forms.IntegerField(
        label=_("Rounds"),
        required=False,
        widget=forms.NumberInput({"min": 1, "max": swiss.MOST_ROUNDS}),
        help_text=_("Leave it empty for just enough to find a winner."),
    )

    def __init__(self, *args: Any, league: League, recurring_only: bool = False, **options: Any) -> None:
        super().__init__(*args, **options)
        self.league = league
        self._first_name = self.initial.get("name", "")
        self.initial = {**self.initial, "name": say(self._first_name)}
        self.fields["time"].help_text = _("In the league's time zone, %(zone)s.") % {"zone": league.time_zone}
        self.fields["top"].help_text = _("A tournament takes up to %d bots.") % max(MOST_ENTRANTS.values())
        if recurring_only:
            self.fields["when"] = forms.ChoiceField(label=_("When"), choices=WHEN[2:], widget=forms.RadioSelect)

    def clean_name(self) -> str:
        """One that the site gave and nobody changed is kept as the site made it, for readers of any language."""
        name = self.cleaned_data["name"]
        return str(self._first_name if name == say(self._first_name) else name)

    def clean(self) -> None:
        for field in NEEDED[self.cleaned_data.get("when", "now")]:
            if field not in self.errors and self.cleaned_data.get(field) in (None, ""):
                self.add_error(field, _("Fill this in, so that we know when to play."))
        if self._starts_at and self._starts_at <= timezone.now():
            if self.cleaned_data["date"] < self.league.today:
                self.add_error("date", _("That day is over. Choose a later one."))
            else:
                self.add_error("time", _("That time has passed. Choose a later one, or “Now”."))

    @property
    def _starts_at(self) -> datetime | None:
        when, date, time = (self.cleaned_data.get(field) for field in ("when", "date", "time"))
        return datetime.combine(date, time, self.league.zone) if when == "once" and date and time else None

    @property
    def recurs(self) -> bool:
        return self.cleaned_data["when"] in ("daily", "weekly")

    @property
    def settings(self) -> dict[str, Any]:
        """The arguments for `create_schedule` if it recurs, and for `create_tournament` if not."""
        plan = dict(self.cleaned_data)
        when, _date, weekday, time = (plan.pop(field) for field in ("when", "date", "weekday", "time"))
        if self.recurs:
            return plan | {"time": time, "weekday": weekday if when == "weekly" else None}
        return plan | {"starts_at": self._starts_at}


class PauseForm(forms.Form):
    resumes_on = forms.DateField(
        # Translators: The label of a date: when a paused tournament starts again.
        label=_("Back on"),
        required=False,
        widget=DATE,
        help_text=_("Leave it empty to pause until you resume it."),
    )


class StepForm(forms.Form):
    step = forms.IntegerField()

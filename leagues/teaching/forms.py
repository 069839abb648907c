from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.models import League
from leagues.teaching.models.comments import LONGEST_COMMENT
from leagues.tournaments.forms import DATE


class DateForm(forms.Form):
    due = forms.DateField(label=_("To do by (optional)"), required=False, widget=DATE)

    def __init__(self, *args: Any, league: League, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["due"].help_text = _("Until the end of that day, in %(zone)s time.") % {"zone": league.time_zone}


class CommentForm(forms.Form):
    text = forms.CharField(
        label=_("Write a comment"),
        widget=forms.Textarea({"rows": 3, "maxlength": LONGEST_COMMENT}),
        error_messages={"required": _("Type a comment.")},
    )

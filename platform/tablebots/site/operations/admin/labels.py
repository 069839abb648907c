"""What the staff's pages call each app, model and field. The words are set at start-up, so no migration holds them.

Staff are adults, to whom Django's own words say Sie, usted and vous. Ours address nobody, so that no page mixes.
"""

from collections.abc import Iterable

from django.db.models import Model
from django.utils.translation import gettext_lazy, pgettext_lazy

APPS = {
    "accounts": pgettext_lazy("admin", "Accounts"),
    "bots": pgettext_lazy("admin", "Bots"),
    "jobs": pgettext_lazy("admin", "Background work"),
    "leagues": gettext_lazy("Leagues"),
    "operations": pgettext_lazy("admin", "Moderation"),
    "party": gettext_lazy("Party games"),
    "tournaments": gettext_lazy("Tournaments"),
}
MODELS = {
    "bot": (pgettext_lazy("admin", "bot"), pgettext_lazy("admin", "bots")),
    "botversion": (pgettext_lazy("admin", "bot version"), pgettext_lazy("admin", "bot versions")),
    "entrant": (pgettext_lazy("admin", "tournament result"), pgettext_lazy("admin", "tournament results")),
    "entry": (pgettext_lazy("admin", "entry"), pgettext_lazy("admin", "entries")),
    "finalstanding": (pgettext_lazy("admin", "season result"), pgettext_lazy("admin", "season results")),
    "job": (pgettext_lazy("admin", "job"), pgettext_lazy("admin", "jobs")),
    "league": (pgettext_lazy("admin", "league"), pgettext_lazy("admin", "leagues")),
    "membership": (pgettext_lazy("admin", "member"), pgettext_lazy("admin", "members")),
    "report": (pgettext_lazy("admin", "report"), pgettext_lazy("admin", "reports")),
    "schedule": (pgettext_lazy("admin", "schedule"), pgettext_lazy("admin", "schedules")),
    "season": (pgettext_lazy("admin", "season"), pgettext_lazy("admin", "seasons")),
    "team": (pgettext_lazy("admin", "team"), pgettext_lazy("admin", "teams")),
    "tournament": (pgettext_lazy("admin", "tournament"), pgettext_lazy("admin", "tournaments")),
    "user": (pgettext_lazy("admin", "user"), pgettext_lazy("admin", "users")),
}
# By a field's name, or by its model's and its own. A row's history can't translate a label that has a context,
# so those of the fields that staff change have none.
FIELDS = {
    "alias": gettext_lazy("Name in this league"),
    "barred": pgettext_lazy("admin", "Barred"),
    "bot": gettext_lazy("Bot"),
    "created_at": pgettext_lazy("admin", "Created on"),
    "due_at": pgettext_lazy("admin", "Due on"),
    "entered_at": pgettext_lazy("admin", "Entered on"),
    "error": pgettext_lazy("admin", "Error"),
    "failed": pgettext_lazy("admin", "Failed"),
    "format": gettext_lazy("Format"),
    "founder": pgettext_lazy("admin", "Founded by"),
    "is_pupil": pgettext_lazy("admin", "Class account"),
    "is_staff": gettext_lazy("Member of staff"),
    "kept_bot_name": gettext_lazy("Name of the bot"),
    "key": pgettext_lazy("admin", "Key"),
    "kind": pgettext_lazy("admin", "Kind"),
    "league": gettext_lazy("League"),
    "membership": gettext_lazy("Player"),
    "name": gettext_lazy("Name"),
    "named_by": pgettext_lazy("admin", "Named by"),
    "next_on": pgettext_lazy("admin", "Next on"),
    "nickname": gettext_lazy("Nickname"),
    "note": pgettext_lazy("admin", "Note"),
    "number": pgettext_lazy("admin", "Number"),
    "owner": gettext_lazy("Player"),
    "player": gettext_lazy("Player"),
    "queue": pgettext_lazy("admin", "Queue"),
    "rank": gettext_lazy("Rank"),
    "report.closed_at": pgettext_lazy("admin", "Dealt with on"),
    "report.created_at": pgettext_lazy("admin", "Reported on"),
    "role": gettext_lazy("Role"),
    "season.closed_at": pgettext_lazy("admin", "End"),
    "slug": pgettext_lazy("admin", "Web address"),
    "started_at": pgettext_lazy("admin", "Start"),
    "starts_at": pgettext_lazy("admin", "Start"),
    "state": gettext_lazy("Status"),
    "status": gettext_lazy("Status"),
    "tries": pgettext_lazy("admin", "Tries"),
    "user": gettext_lazy("Player"),
    "visibility": pgettext_lazy("admin", "Visibility"),
}
# In place of the models' own `help_text`, which is for developers.
HINTS = {
    "alias": pgettext_lazy("admin", "Given by an organiser."),
    "barred": pgettext_lazy("admin", "Whether the staff took it off the table of best teams."),
    "due_at": pgettext_lazy("admin", "While the job runs: when another worker may take it over."),
    "entered_at": pgettext_lazy("admin", "When the present version was entered."),
    "failed": pgettext_lazy("admin", "Whether it was cancelled because its work was given up."),
    "is_active": pgettext_lazy("admin", "Not while the account is suspended."),
    "is_pupil": pgettext_lazy("admin", "Class accounts appear nowhere in public."),
    "nickname": pgettext_lazy("admin", "Shown in place of the username."),
    "username": pgettext_lazy("admin", "For logging in."),
}


def label(model: type[Model], shown: Iterable[object]) -> None:
    """Django's lists, filters and forms all take their words from the model's options."""
    options, names = model._meta, set(shown)
    options.app_config.verbose_name = APPS[options.app_label]
    options.verbose_name, options.verbose_name_plural = MODELS[str(options.model_name)]
    for field in options.fields:
        if field.name in names:
            general = FIELDS.get(field.name, field.verbose_name)
            field.verbose_name = FIELDS.get(f"{options.model_name}.{field.name}", general)

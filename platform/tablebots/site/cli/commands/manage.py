"""`tablebots manage`"""

import os

import typer

COMMAND_OPTIONS = {
    "add_help_option": False,
    "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True, "allow_interspersed_args": False},
}


def manage(context: typer.Context) -> None:
    """Run one of Django's commands, such as createsuperuser. TABLEBOTS_DATA_DIR names the data folder."""
    from django.core.management import execute_from_command_line

    from tablebots.site.serving.start_up import explained_failures

    os.environ["DJANGO_SETTINGS_MODULE"] = "tablebots.site.settings"
    with explained_failures():
        execute_from_command_line(["tablebots manage", *context.args])

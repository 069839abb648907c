from difflib import get_close_matches
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.core import checks
from django.utils.module_loading import autodiscover_modules


class AccountsConfig(AppConfig):
    name = "tablebots.accounts"

    def ready(self) -> None:
        from tablebots.accounts.languages import forget_choice, note_arrival
        from tablebots.accounts.tablets import note_leaving

        user_logged_out.connect(note_leaving)
        user_logged_out.connect(forget_choice)
        user_logged_in.connect(note_arrival)
        autodiscover_modules("quotas", "handovers")
        checks.register(mistyped_quotas, "quotas")


def mistyped_quotas(**_options: Any) -> list[checks.CheckMessage]:
    from tablebots.accounts.quotas import NAMES

    return [
        checks.Warning(
            f'TABLEBOTS_QUOTAS: no quota is called "{name}".',
            hint=f'Did you mean "{get_close_matches(name, NAMES, n=1, cutoff=0)[0]}"?',
            id="accounts.W001",
        )
        for name in settings.QUOTAS
        if name not in NAMES
    ]

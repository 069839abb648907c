from typing import Any

from django.apps import AppConfig
from django.db.models.signals import pre_delete


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues.services.departures import delete_entries

        def pass_on(instance: Any, **_signal: Any) -> None:
            delete_entries(entries=instance.entries.all())
            instance.kept_aliases.all().delete()  # They came too late for the cascade.

        # A signal, because `bots` is a layer below, and can't call the service itself.
        pre_delete.connect(pass_on, sender="bots.Bot", weak=False)

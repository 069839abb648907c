from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_delete, pre_delete


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues import deletions

        # Signals, because entries and players also go by cascades that start in other apps.
        post_delete.connect(deletions.entry_deleted, sender="leagues.Entry")
        pre_delete.connect(deletions.player_deleted, sender=settings.AUTH_USER_MODEL)

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save, pre_delete


class TournamentsConfig(AppConfig):
    name = "leagues.tournaments"

    def ready(self) -> None:
        from leagues.tournaments import receivers

        pre_delete.connect(receivers.player_deleted, sender=settings.AUTH_USER_MODEL)
        pre_delete.connect(receivers.entry_deleted, sender="leagues.Entry")
        pre_delete.connect(receivers.membership_deleted, sender="leagues.Membership")
        post_save.connect(receivers.league_saved, sender="leagues.League")

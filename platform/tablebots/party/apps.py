from django.apps import AppConfig
from django.db.models.signals import post_delete


class PartyConfig(AppConfig):
    name = "tablebots.party"

    def ready(self) -> None:
        from tablebots.party.services.groups import hand_over

        # A signal, because a membership also goes when its account or class does.
        post_delete.connect(hand_over, sender="party.Membership")

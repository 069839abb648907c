from django.apps import AppConfig
from django.db.models.signals import post_delete


class BotsConfig(AppConfig):
    name = "tablebots.bots"

    def ready(self) -> None:
        from tablebots.bots.photos import discard_files_of

        # A signal, because versions also go when their bot, account or class does.
        post_delete.connect(discard_files_of, sender="bots.BotVersion")

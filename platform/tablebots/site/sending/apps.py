from django.apps import AppConfig
from django.db.models.signals import post_delete


class SendingConfig(AppConfig):
    name = "tablebots.site.sending"

    def ready(self) -> None:
        from tablebots.bots.photos import discard_files_of

        post_delete.connect(discard_files_of, sender=self.get_model("KeptFile"))

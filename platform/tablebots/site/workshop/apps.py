from django.apps import AppConfig
from django.db.models.signals import post_delete


class WorkshopConfig(AppConfig):
    name = "tablebots.site.workshop"

    def ready(self) -> None:
        from tablebots.bots.photos import discard_files_of

        # Deleting an account deletes its drafts without calling any service of ours.
        post_delete.connect(discard_files_of, sender=self.get_model("Draft"))

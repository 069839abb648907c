from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class MissionsConfig(AppConfig):
    name = "tablebots.missions"

    def ready(self) -> None:
        autodiscover_modules("shelf")  # See `added`.

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class PrivacyConfig(AppConfig):
    name = "tablebots.site.privacy"

    def ready(self) -> None:
        autodiscover_modules("copies")  # See `kit.renaming`.

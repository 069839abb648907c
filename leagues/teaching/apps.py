from importlib import import_module

from django.apps import AppConfig


class TeachingConfig(AppConfig):
    name = "leagues.teaching"

    def ready(self) -> None:
        import_module("leagues.teaching.stuck")  # It tells the status board of itself.

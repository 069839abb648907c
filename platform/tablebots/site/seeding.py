"""What a new site starts with."""

from importlib import import_module

from django.apps import apps
from django.db import transaction

# Lower layers first. Each of these apps has a `seed` module, whose `seed()` is safe to run again.
SEEDED_APPS = ["bots", "party", "leagues", "tournaments"]


@transaction.atomic
def seed_site() -> None:
    for label in SEEDED_APPS:
        import_module(f"{apps.get_app_config(label).name}.seed").seed()

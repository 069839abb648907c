"""The house bots, as rows."""

from robots.engine import HOUSE_BOTS
from tablebots.bots.models import Bot, BotVersion
from tablebots.bots.services import add_program


def seed() -> None:
    for name, program in HOUSE_BOTS.items():
        bot, created = Bot.objects.get_or_create(owner=None, name=name)
        if created:
            add_program(bot=bot, program=program)


def house_versions() -> list[BotVersion]:
    """The rulebook's four, which `seed` has made."""
    house = BotVersion.objects.filter(bot__owner=None, bot__name__in=HOUSE_BOTS)
    return list(house.select_related("bot").order_by("bot__name"))

from django.apps import AppConfig

from tablebots.host import reach
from tablebots.kit import sharing


class HostConfig(AppConfig):
    name = "tablebots.host"

    def ready(self) -> None:
        sharing.network_url = reach.network_url

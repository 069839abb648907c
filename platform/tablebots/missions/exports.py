from typing import Any

from tablebots.accounts.models import User
from tablebots.missions.models import Progress
from tablebots.missions.serializers import AttemptSerializer


def missions_json(user: User) -> list[dict[str, Any]]:
    """For the player's download."""
    return [
        {
            **{name: getattr(progress, name) for name in ("mission", "stars", "tries", "tried_at", "passed_at")},
            "best": progress.best_json,
            "attempts": AttemptSerializer(progress.attempts.all(), many=True).data,
        }
        for progress in Progress.objects.filter(owner=user).prefetch_related("attempts").order_by("pk")
    ]

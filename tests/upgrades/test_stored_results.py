"""Seasons and tournaments as release 0.1.0 stored them."""

import uuid
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from leagues.models import FinalStanding
from leagues.tournaments.models import Entrant, Tournament

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def test_old_podiums_stay_as_they_were_and_a_revealed_cup_is_known_as_one(released):
    now, ranks = timezone.now(), [1, 2, 3, 3, 5]
    league = released.get_model("leagues", "League").objects.create(slug="club", name="Club", visibility="private")
    season = league.seasons.create(number=1, closed_at=now)
    for name, delay in {"Open": timedelta(milliseconds=3), "Revealed": timedelta(minutes=2)}.items():
        cup = league.tournaments.create(
            name=name, format="knockout", status="finished", starts_at=now, ended_at=now, announced_at=now + delay
        )
    for position, rank in enumerate(ranks, 1):
        season.table.create(position=position, rank=rank, is_house=rank == 1, entry_id=uuid.uuid4(), exact=True)
        cup.entrants.create(seeding=position, rank=rank, is_house=rank == 1, program_json={"card": "rest"})

    call_command("migrate", verbosity=0)
    assert {cup.name: cup.plan["secret"] for cup in Tournament.objects.all()} == {"Open": False, "Revealed": True}
    for model in FinalStanding, Entrant:
        assert list(model.objects.order_by("rank").values_list("podium_place", flat=True)) == [1, 2, 3, 3, None]

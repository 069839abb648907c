"""Who has beaten a challenge, as its owner is told."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from leagues.access import name_known_to
from leagues.challenges.models import Answer, Challenge, in_reach_of
from tablebots.accounts.models import User


class Winner(NamedTuple):
    answer: Answer
    player_name: str | None
    """None for a visitor, and for anyone on the other side of a class's walls."""
    look: str = ""

    @property
    def name(self) -> str:
        return self.player_name or _("A visitor")


def winning_answers(challenge: Challenge) -> list[Answer]:
    """The best answer of each person who has beaten it, best first."""
    best: dict[object, Answer] = {}
    for answer in challenge.answers.that_beat(challenge.owner).best_first().defer("program_json"):
        best.setdefault(answer.owner_id or answer.visitor_id, answer)
    return list(best.values())


def named(answers: Iterable[Answer], *, owner: User) -> list[Winner]:
    """A visitor's answer can become a pupil's, and a classmate can leave, so the name is checked on each visit."""
    answers = list(answers)
    in_reach = Answer.objects.filter(in_reach_of(owner, "owner"), pk__in=[answer.pk for answer in answers])
    players = {row.pk: row.owner for row in in_reach.select_related("owner") if row.owner}
    known = {id: (name_known_to(owner, player), player.look) for id, player in players.items()}
    return [Winner(answer, *known.get(answer.pk, (None, ""))) for answer in answers]

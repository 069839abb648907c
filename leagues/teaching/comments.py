"""What an organiser writes to a pupil."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from leagues.models import Membership
from leagues.teaching import quotas
from leagues.teaching.models.comments import LONGEST_COMMENT, Comment
from robots.missions import BuiltIn
from tablebots.accounts.models import User
from tablebots.kit import rows
from tablebots.kit.names import tidied
from tablebots.kit.refusals import Refusal
from tablebots.kit.stamps import stamp_of


@transaction.atomic
def write_comment(*, pupil: Membership, mission: BuiltIn, author: User, text: str) -> Comment:
    if not (body := tidied(text)):
        raise Refusal(_("Type a comment."), code="no-comment", field="text")
    if len(body) > LONGEST_COMMENT:
        message = _("A comment can have %(most)d letters, and this has %(count)d. Make it shorter.")
        raise Refusal(message % {"most": LONGEST_COMMENT, "count": len(body)}, code="comment-too-long", field="text")
    rows.lock(pupil)
    quotas.COMMENTS.check(pupil.comments.count() + 1)
    writer = pupil.league.memberships.filter(user=author).first()
    return pupil.comments.create(mission=mission.slug, author=writer, body=body)


def mark_read(*, comment: Comment) -> Comment:
    rows.update(comment, read_at=comment.read_at or timezone.now())
    return comment


def delete_comment(*, comment: Comment) -> None:
    comment.delete()


def comments_on(pupil: Membership, mission: BuiltIn) -> QuerySet[Comment]:
    return pupil.comments.filter(mission=mission.slug).select_related("author__user")


def comments_to(user: User) -> QuerySet[Comment]:
    return Comment.objects.visible_to(user).select_related("author__user", "pupil__league")


def comments_stamp(comments: Iterable[Comment]) -> str:
    """It changes when one is written, read or deleted."""
    return stamp_of(repr([(each.pk, each.read_at) for each in comments]))

"""Comments, as a pupil gets them, and deleting one."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from leagues.teaching import comments
from leagues.teaching.access import own_comment, taught_comment
from tablebots.accounts.visitors import signed_in


@require_safe
@login_required
def news(request: HttpRequest, mission: str) -> HttpResponse:
    """A mission's page asks for this now and then, so that a comment arrives while the pupil works."""
    theirs = list(comments.comments_to(signed_in(request)).filter(mission=mission))
    if "HX-Request" not in request.headers:
        return redirect("missions:play", mission)
    if request.GET.get("seen") == comments.comments_stamp(theirs):
        return HttpResponse(status=204)
    return render(request, "teaching/comments_live.html", {"comments": theirs, "slug": mission})


@require_POST
def read(request: HttpRequest, id: UUID) -> HttpResponse:
    comment = comments.mark_read(comment=own_comment(request, id))
    return redirect("teaching:comment-news", comment.mission)


@require_POST
def delete(request: HttpRequest, slug: str, id: UUID) -> HttpResponse:
    comment = taught_comment(request, slug, id)
    comments.delete_comment(comment=comment)
    messages.success(request, _("The comment is deleted."))
    return redirect("teaching:cell", slug, comment.pupil_id, comment.mission)

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from tablebots.site.sending import kept, seals
from tablebots.site.sending.models import KeptForm
from tablebots.site.sending.receipts import NOT_CONTENT


@login_required
@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    """Nothing is sent unasked: another child may have pressed the button on this player's page."""
    forms = [_shown(form) for form in kept.waiting_forms(request).prefetch_related("files")]
    return render(request, "sending/waiting.html", {"forms": forms}) if forms else redirect("home")


@login_required
@require_POST
def throw_away(request: HttpRequest, id: UUID) -> HttpResponse:
    forms = kept.waiting_forms(request)
    page = forms.filter(pk=id).values_list("page", flat=True).first()
    forms.filter(pk=id).delete()
    return redirect("sending:waiting" if forms.exists() else page or "home")


def _shown(form: KeptForm) -> dict[str, Any]:
    fields = QueryDict(form.body)
    typed = [value for name, values in fields.lists() if name not in NOT_CONTENT for value in values if value.strip()]
    return {"form": form, "labels": fields.getlist(seals.LABEL_FIELD), "typed": typed}

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from tablebots.accounts import visitors
from tablebots.accounts.returning import let_in
from tablebots.host import services
from tablebots.host.access import for_the_host, hand_over_key
from tablebots.host.forms import StaffForm
from tablebots.host.reach import Reach
from tablebots.kit.refusals import shown_on
from tablebots.kit.stamps import stamp_of


@require_safe
def unlock(request: HttpRequest) -> HttpResponse:
    """Moves the key from the address bar, which may be on a projector, into a cookie."""
    response = redirect("host:page")
    hand_over_key(request, response, shown=request.GET.get("key", ""))
    return response


@sensitive_post_parameters()
@for_the_host
def page(request: HttpRequest, reach: Reach) -> HttpResponse:
    form = StaffForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            user = services.make_first_staff(request=request, **form.cleaned_data)
            is_new = user.last_login is None
            response = let_in(request, user, start="host:page")
            if is_new:
                visitors.welcome(request, user)
            messages.success(request, _("You are staff now. From now on, this page asks for your login."))
            return response
    needs_staff = form.is_bound or not services.has_staff()
    return render(request, "host/page.html", {"staff_form": form if needs_staff else None, **_tablets(reach)})


@require_safe
@for_the_host
def tablets(request: HttpRequest, reach: Reach) -> HttpResponse:
    context = _tablets(reach)
    if request.GET.get("seen") == context["stamp"]:
        return HttpResponse(status=204)
    return render(request, "host/tablets.html", context)


@require_POST
@for_the_host
def switch(request: HttpRequest, reach: Reach) -> HttpResponse:
    services.let_tablets_in(reach=reach, wanted=request.POST.get("let_in") == "yes")
    return redirect("host:page")


@require_POST
@for_the_host
def address(request: HttpRequest, reach: Reach) -> HttpResponse:
    services.choose_address(reach=reach, number=request.POST.get("address", ""))
    return redirect("host:page")


def _tablets(reach: Reach) -> dict[str, Any]:
    shown = {
        "url": reach.url,
        "lets_in": reach.lets_in,
        "has_switch": reach.has_switch,
        "others": [own for own in reach.found if own.number != reach.address],
        "failure": reach.failure,
        "moved_from": reach.moved_from,
        "devices": reach.devices,
    }
    return {**shown, "stamp": stamp_of(repr(shown))}

from datetime import timedelta

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from leagues.classes import services
from leagues.classes.forms import SlipForm
from leagues.classes.models import digest
from tablebots.accounts.returning import let_in, way_back
from tablebots.accounts.visitors import address
from tablebots.kit.refusals import Refusal
from tablebots.kit.wording import say
from tablebots.missions.models import Progress

SCHOOL_DAY = timedelta(hours=8)  # So that tomorrow's class doesn't find today's signed in.


@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SlipForm(request.POST or None)
    if form.is_valid():
        secret = form.cleaned_data["code"]
        # The CSRF cookie tells one tablet from another behind the same address.
        tablet = digest(request.META.get("CSRF_COOKIE", ""))
        try:
            member = services.slip_with(secret=secret, tablet=tablet, address=address(request)).membership
        except Refusal as refusal:
            if getattr(request.user, "is_pupil", False):
                auth.logout(request)  # Or the child whose slip failed would carry on as the one before.
            if "#" in secret:
                messages.error(request, refusal.message)
                return redirect(request.path + way_back(request))
            form.add_error("code", refusal.message)
        else:
            pupil = member.user
            has_begun = pupil.bots.exists() or Progress.objects.filter(owner=pupil).exists()
            has_work = member.league.assignments.set_for(member).exists() or member.comments.exists()
            response = let_in(request, pupil, start="home" if has_begun or has_work else "bots:new")
            request.session.set_expiry(SCHOOL_DAY)
            greeting = _("You are signed in as %(name)s. Tap Switch when it is someone else's turn.")
            messages.success(request, greeting % {"name": say(pupil.name)})
            return response
    return render(request, "classes/sign_in.html", {"form": form})

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET

from tablebots.accounts.forms import current_password
from tablebots.accounts.services import require_own_account
from tablebots.accounts.tablets import erase_from_tablet
from tablebots.accounts.visitors import signed_in
from tablebots.kit.refusals import shown_on
from tablebots.site.privacy.deletion import classes_that_would_go, delete_account
from tablebots.site.privacy.export import export_response


class DeletionForm(forms.Form):
    password = current_password(_("Your password"))


def notice(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy/notice.html")


@login_required
@require_GET
def download(request: HttpRequest) -> FileResponse:
    return export_response(signed_in(request))


@sensitive_post_parameters()
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    require_own_account(user)
    form = DeletionForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            delete_account(user=user, password=form.cleaned_data["password"])
            auth.logout(request)
            messages.success(request, _("Your account is deleted. Thanks for playing!"))
            response = redirect("home")
            erase_from_tablet(response, user=user)
            return response
    return render(request, "privacy/delete.html", {"form": form, "classes": classes_that_would_go(user)})

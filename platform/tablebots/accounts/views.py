from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from tablebots.accounts import services
from tablebots.accounts.forms import LoginForm, RegistrationForm
from tablebots.accounts.models import User
from tablebots.accounts.visitors import address, signed_in
from tablebots.kit.refusals import shown_on


@sensitive_post_parameters()
def register(request: HttpRequest) -> HttpResponse:
    form = RegistrationForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            return _let_in(request, services.register(**form.cleaned_data, address=address(request)))
    return render(request, "accounts/register.html", {"form": form})


@sensitive_post_parameters()
def login(request: HttpRequest) -> HttpResponse:
    form = LoginForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            return _let_in(request, services.check_login(request=request, **form.cleaned_data))
    return render(request, "accounts/login.html", {"form": form})


@login_required
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/overview.html")


@sensitive_post_parameters()
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    form = PasswordChangeForm(signed_in(request), request.POST or None)
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, _("Your password is changed."))
        return redirect("accounts:overview")
    return render(request, "accounts/password.html", {"form": form})


def _let_in(request: HttpRequest, user: User) -> HttpResponse:
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    wanted = request.GET.get("next", "")
    ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return redirect(wanted if ours else settings.LOGIN_REDIRECT_URL)

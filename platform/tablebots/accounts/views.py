from uuid import UUID

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST
from rest_framework.utils.urls import remove_query_param

from tablebots.accounts import forms, languages, quotas, recovery, services, visitors
from tablebots.accounts.models import User
from tablebots.accounts.returning import let_in, local_page, query_for, sending_page, wanted_page, way_back
from tablebots.accounts.tastes import change_tastes
from tablebots.accounts.tokens import issue_token
from tablebots.accounts.visitors import address, signed_in
from tablebots.kit.answers import Done
from tablebots.kit.looks import look_form, look_from
from tablebots.kit.refusals import shown_on


@sensitive_post_parameters()
def register(request: HttpRequest) -> HttpResponse:
    if not settings.REGISTRATION_OPEN:
        return render(request, "accounts/closed.html", status=403 if request.method == "POST" else 200)
    form = forms.RegistrationForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            player = services.register_or_return(request=request, address=address(request), **form.cleaned_data)
            languages.adopt_language(request, player)
            response = let_in(request, player)
            visitors.welcome(request, player)
            return response
    brings_things = visitors.visitor_of(request) and not visitors.must_ask(request)
    return render(request, "accounts/register.html", {"form": form, "brings_things": brings_things})


def my_robot(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        look = look_from(request.POST)
        change_tastes(maker=visitors.maker_of(request, making=True), look=look)
        return redirect(wanted_page(request) or "home")
    return render(request, "site/look.html", {"title": _("My robot"), **look_form(visitors.maker_of(request).look)})


@require_POST
def language(request: HttpRequest) -> HttpResponse:
    languages.choose_language(request, code=request.POST.get("language", ""))
    page = local_page(request, request.POST.get("next") or request.headers.get("Referer", ""))
    return redirect(remove_query_param(page, languages.PARAMETER) if f"{languages.PARAMETER}=" in page else page or "/")


@require_POST
def visiting(request: HttpRequest) -> HttpResponse:
    """A script has kept something of a visitor's in the browser."""
    visitors.maker_of(request, making=True)
    return HttpResponse()


@require_POST
def that_was_me(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and visitors.visitor_of(request):
        messages.success(request, _("What you made is in your account now."))
    visitors.claim(request)
    return redirect(sending_page(request) or "home")


@require_POST
def not_me(request: HttpRequest) -> HttpResponse:
    visitors.disown(request)
    if "joining" in request.POST:
        return redirect(reverse("accounts:register") + query_for(wanted_page(request)))
    return redirect("home")  # The page that asked may have been the other person's.


@sensitive_post_parameters()
def login(request: HttpRequest) -> HttpResponse:
    form = forms.LoginForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            return let_in(request, services.check_login(request=request, **form.cleaned_data))
    return render(request, "accounts/login.html", {"form": form})


def forgot(request: HttpRequest) -> HttpResponse:
    form = forms.ForgotForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            recovery.mail_reset_links(who=form.cleaned_data["who"], address=address(request))
            messages.success(request, _("If that account has an e-mail address, a link is on its way there."))
            return redirect(reverse("accounts:login") + way_back(request))
    return render(request, "accounts/forgot.html", {"form": form, "mail": settings.MAIL_ENABLED})


@sensitive_post_parameters()
def reset(request: HttpRequest, public_id: UUID, key: str) -> HttpResponse:
    player = recovery.holder_of_link(public_id=public_id, key=key)
    form = forms.NewPasswordForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            services.replace_password(user=player, new_password=form.cleaned_data["new_password"])
            response = let_in(request, player)
            messages.success(request, _("Your password is changed."))
            return response
    return render(request, "accounts/reset.html", {"form": form, "player": player})


@login_required
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/overview.html", {"mail": settings.MAIL_ENABLED})


@sensitive_post_parameters()
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    user = _own_account(request)
    form = forms.ChangePasswordForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            given = form.cleaned_data
            services.change_password(user=user, password=given["password"], new_password=given["new_password"])
            auth.update_session_auth_hash(request, user)
            messages.success(request, _("Your password is changed."))
            return redirect("accounts:overview")
    return render(request, "accounts/password.html", {"form": form})


@sensitive_post_parameters()
@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    user = _own_account(request)
    form = forms.EmailForm(request.POST or None, initial={"email": user.email})
    if form.is_valid():
        with shown_on(form):
            services.change_email(user=user, **form.cleaned_data)
            messages.success(request, _("Your address is saved.") if user.email else _("Your address is removed."))
            return redirect("accounts:overview")
    return render(request, "accounts/email.html", {"form": form})


@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    user = _own_account(request)
    form, secret = forms.TokenForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        with shown_on(form):
            # Shown at once, not after a redirect: a message would put the secret in a cookie.
            secret = issue_token(user=user, name=form.cleaned_data["name"])
            form = forms.TokenForm()
    context = {"form": form, "secret": secret, "tokens": user.tokens.order_by("-created_at"), "quota": quotas.TOKENS}
    page = render_to_string("accounts/tokens.html", context, request)
    return Done(page) if secret else HttpResponse(page)


@login_required
@require_POST
def revoke_token(request: HttpRequest, id: UUID) -> HttpResponse:
    get_object_or_404(signed_in(request).tokens, pk=id).delete()
    messages.success(request, _("That token no longer works."))
    return redirect("accounts:tokens")


def _own_account(request: HttpRequest) -> User:
    user = signed_in(request)
    services.require_own_account(user)
    return user

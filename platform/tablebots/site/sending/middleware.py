"""Who sent a request, and what becomes of it.

| The page was drawn for            | Then                                                      |
|-----------------------------------|-----------------------------------------------------------|
| Whoever is here now               | It is done, once.                                         |
| Anyone, and it signs in or out    | It is done.                                               |
| Anyone, and it picks a language   | It is done, for whoever is here now.                      |
| Someone who is no longer here     | Nothing is done. A form is kept until they log in again.  |
| Nobody that we know of: no seal  | Django's CSRF check alone decides.                        |
"""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from urllib.parse import parse_qs, urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from tablebots.accounts import returning
from tablebots.accounts.models import User
from tablebots.accounts.tablets import is_class_tablet, person_of, tablet_of
from tablebots.accounts.tokens import use_token
from tablebots.site.errors import explain
from tablebots.site.marks import is_from_script
from tablebots.site.sending import kept, seals
from tablebots.site.sending.receipts import fingerprint, is_done, once, receipt_id

View = Callable[[HttpRequest], HttpResponse]

KEY_HEADER = "Idempotency-Key"
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


def check_sender(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method in SAFE_METHODS:
            return view(request)
        if (seal := seals.seal_on(request)) is None:
            return _from_program(view, request)
        is_this_tablets = seal.tablet == tablet_of(request)
        if returning.is_door(request.path_info):
            return _through_door(view, _vouched_for(request) if is_this_tablets else request)
        if is_this_tablets and request.path_info == reverse("accounts:language"):
            return view(_vouched_for(request))
        if is_this_tablets and seal.person == person_of(request):
            return _from_person_here(view, _vouched_for(request), seal)
        if seal.person and seals.is_form(request):
            return _keep_for_sender(request, seal)
        if person_of(request) not in ("", seal.person):
            return _someone_else_is_here(request)
        return view(request)  # A script holds on to its own work, and the route tells it to log in.

    return middleware


def _vouched_for(request: HttpRequest) -> HttpRequest:
    """The seal has shown that the request isn't forged, though a login may have changed the CSRF token since."""
    request.csrf_processing_done = True  # type: ignore[attr-defined]
    return request


def _from_program(view: View, request: HttpRequest) -> HttpResponse:
    key = request.headers.get(KEY_HEADER)
    scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
    if not (key and scheme.lower() == "token" and (token := use_token(secret.strip()))):
        return view(request)
    sent = fingerprint(request, person=secret, serial=key)
    return once(request, partial(view, request), fingerprint=sent, user=token.user)


def _through_door(view: View, request: HttpRequest) -> HttpResponse:
    response = view(request)
    if response.status_code == 302 and person_of(request) and kept.waiting_forms(request).exists():
        return redirect("sending:waiting")
    return response


def _from_person_here(view: View, request: HttpRequest, seal: seals.Seal) -> HttpResponse:
    key = request.headers.get(KEY_HEADER)
    if not key and request.path.startswith("/api/"):
        return view(request)  # Pages ask the API for odds, and send it taps that may be repeated.
    do = partial(_send_kept_form, view) if seals.is_form(request) and kept.FIELD in request.POST else view
    return _once(do, request, serial=key or seal.serial)


def _once(view: View, request: HttpRequest, *, serial: str) -> HttpResponse:
    sent = fingerprint(request, person=person_of(request) or tablet_of(request), serial=serial)
    user = request.user if isinstance(request.user, User) else None
    response = once(request, partial(view, request), fingerprint=sent, user=user)
    if user and response.status_code < 500:
        user.kept_forms.filter(digest=receipt_id(sent)).delete()  # Its old tab may have sent it after all.
    return response


def _send_kept_form(view: View, request: HttpRequest) -> HttpResponse:
    waiting = kept.waiting_forms(request).filter(action=request.get_full_path())
    form = next((form for form in waiting if str(form.pk) == request.POST[kept.FIELD]), None)
    if form is None:
        message = _("That was sent already, or has waited too long. Go back, and see if it is there.")
        return explain(request, message, code="not-found", status=404)
    with ExitStack() as open_files:
        kept.put_back(request, form, open_files=open_files)
        # Under its first serial, as its old tab may still be open, and send it too.
        first = seals.read_seal(request.POST.get(seals.FIELD, ""))
        response = _once(view, request, serial=first.serial if first else form.digest)
    if response.status_code < 500:
        form.delete()
    return response


def _keep_for_sender(request: HttpRequest, seal: seals.Seal) -> HttpResponse:
    sender = User.objects.filter(public_id=seal.person, is_active=True).first()
    then, message = returning.sending_page(request), _("You were logged out. Log in, and try that again.")
    digest = receipt_id(fingerprint(request, person=seal.person, serial=seal.serial))
    if is_done(digest):
        message = _("That was done before you were logged out. Log in to see it.")
    elif sender and kept.can_keep(request):
        kept.keep_form(request, sender=sender, digest=digest)
        then, message = reverse("sending:waiting"), ""  # The login page says so for as long as it leads there.
    if person_of(request) == seal.person:
        return _go(request, then or "/")  # The browser has dropped its cookies since, so the form needs a new seal.
    if person_of(request):
        return _someone_else_is_here(request)
    if message:
        messages.info(request, message)
    return _go(request, returning.way_in(request, then=then))


def _someone_else_is_here(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    message = _("That page is from before you logged in, so nothing was done. Go back, reload it and try again.")
    return explain(request, message, code="stale-form", status=403)


def _go(request: HttpRequest, address: str) -> HttpResponse:
    """A script would follow a redirect by itself, and leave the player where they are."""
    return HttpResponseClientRedirect(address) if is_from_script(request) else redirect(address)


def lead_to_login(view: View) -> View:
    """Whoever must log in is sent to the right door, and from there to a page that they can open."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        is_visit = request.method in SAFE_METHODS
        if is_visit and is_from_script(request):
            return response  # The page says that it has stopped. Leaving it could lose what is being typed.
        if (then := _wanted_after_login(response)) and not returning.is_door(request.path_info):
            then = then if is_visit else returning.sending_page(request) or then  # Its own address may take no GET.
            return _go(request, returning.way_in(request, then=then))
        is_hidden = response.status_code == 404 and request.resolver_match and not request.path.startswith("/api/")
        if is_hidden and is_visit:
            if is_class_tablet(request) and not person_of(request):
                return redirect(returning.way_in(request, then=request.get_full_path()))
            if returning.has_just_arrived(request):
                return redirect("home")  # It was the last person's page.
        return response

    return middleware


def _wanted_after_login(response: HttpResponse) -> str:
    target = urlsplit(response.get("Location", ""))
    is_sent_to_login = response.status_code == 302 and target.path == reverse("accounts:login")
    return parse_qs(target.query).get("next", [""])[0] if is_sent_to_login else ""

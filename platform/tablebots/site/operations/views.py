from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from tablebots.accounts.visitors import spender
from tablebots.kit.refusals import shown_on
from tablebots.site.operations import readiness, reports
from tablebots.site.operations.models import LONGEST_NOTE, LONGEST_REPORTED_NAME


class ReportForm(forms.Form):
    name = forms.CharField(label=_("Which name is it?"), max_length=LONGEST_REPORTED_NAME)
    note = forms.CharField(
        label=_("What is wrong, and where did you see it?"),
        help_text=_("You can leave this empty. Don't write your own name here."),
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 3}),
    )


def report(request: HttpRequest) -> HttpResponse:
    about = reports.find_named(request, request.GET)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if about:
        del form.fields["name"]
        form.fields["note"].label = _("What is wrong with it?")
    if form.is_valid():
        with shown_on(form):
            reports.file_report(about=about, reporter=spender(request), **form.cleaned_data)
            messages.success(request, _("Thank you. Someone who looks after this site will check that name."))
            return redirect("home")
    return render(request, "operations/report.html", {"form": form, "about": about})


@require_safe
def readyz(request: HttpRequest) -> JsonResponse:
    found = readiness.findings()
    ready = set(found.values()) == {readiness.OK}
    return JsonResponse({"ready": ready, "parts": found}, status=200 if ready else 503)

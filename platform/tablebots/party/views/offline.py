from django.http import HttpRequest, HttpResponse

from tablebots.party.offline import empty_pad, worker_script


def pad(request: HttpRequest) -> HttpResponse:
    return HttpResponse(empty_pad())


def worker(request: HttpRequest) -> HttpResponse:
    # An installed site starts at the home page, so the worker must answer for that too.
    headers = {"Service-Worker-Allowed": "/"}
    return HttpResponse(worker_script(empty_pad()), content_type="text/javascript", headers=headers)

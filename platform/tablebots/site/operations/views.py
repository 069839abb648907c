from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from tablebots.site.operations import readiness


@require_safe
def readyz(request: HttpRequest) -> JsonResponse:
    found = readiness.findings()
    ready = set(found.values()) == {readiness.OK}
    return JsonResponse({"ready": ready, "parts": found}, status=200 if ready else 503)

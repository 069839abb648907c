from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from tablebots.site import errors, views
from tablebots.site.operations import admin, failures

api: list[URLPattern | URLResolver] = [
    path("", include("tablebots.accounts.api")),
    path("", include("tablebots.bots.api")),
    path("", include("tablebots.missions.api")),
    path("", include("tablebots.party.api")),
    path("", include("leagues.api")),
    path("", include("leagues.challenges.api")),
    path("", include("leagues.classes.api")),
    path("", include("leagues.teaching.api")),
    path("", include("leagues.tournaments.api")),
    path("", include("tablebots.site.workshop.api")),
    path("", include("tablebots.site.privacy.api")),
    path("", include("tablebots.site.operations.api")),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path(
        "docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema", template_name="site/api.html"), name="docs"
    ),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("api/v1/", include((api, "api"))),
    path("admin/", admin.site.urls),
    path("account/", include("tablebots.accounts.urls")),
    path("host/", include("tablebots.host.urls")),
    path("missions/", include("tablebots.missions.urls")),
    path("party/", include("tablebots.party.urls")),
    path("", include("tablebots.bots.urls")),
    path("", include("leagues.urls")),
    path("", include("leagues.challenges.urls")),
    path("", include("leagues.classes.urls")),
    path("", include("leagues.teaching.urls")),
    path("", include("leagues.tournaments.urls")),
    path("", include("tablebots.site.workshop.urls")),
    path("", include("tablebots.site.privacy.urls")),
    path("", include("tablebots.site.sending.urls")),
    path("", include("tablebots.site.operations.urls")),
]

handler400 = failures.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = failures.server_error

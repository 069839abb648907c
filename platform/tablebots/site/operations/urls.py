from django.urls import path

from tablebots.site.operations import views
from tablebots.site.operations.backups.views import download

app_name = "operations"
urlpatterns = [
    path("readyz", views.readyz, name="readyz"),
    path("report/", views.report, name="report"),
    path("host/backup/", download, name="backup"),
]

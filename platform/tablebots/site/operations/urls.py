from django.urls import path

from tablebots.site.operations import views

app_name = "operations"
urlpatterns = [
    path("readyz", views.readyz, name="readyz"),
    path("report/", views.report, name="report"),
]

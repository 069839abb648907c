from django.urls import path

from tablebots.site.privacy import views

app_name = "privacy"
urlpatterns = [
    path("privacy/", views.notice, name="notice"),
    path("account/data.zip", views.download, name="download"),
    path("account/delete/", views.delete, name="delete"),
]

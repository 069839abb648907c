from django.urls import path

from tablebots.site.sending import views

app_name = "sending"
urlpatterns = [
    path("account/waiting/", views.waiting, name="waiting"),
    path("account/waiting/<uuid:id>/throw-away/", views.throw_away, name="throw-away"),
]

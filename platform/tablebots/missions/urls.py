from django.urls import path

from tablebots.missions import views

app_name = "missions"
urlpatterns = [
    path("", views.mission_map, name="map"),
    path("<slug:slug>/", views.play, name="play"),
]

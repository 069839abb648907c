from django.urls import path

from tablebots.host import views

app_name = "host"
urlpatterns = [
    path("", views.page, name="page"),
    path("open/", views.unlock, name="unlock"),
    path("tablets/", views.tablets, name="tablets"),
    path("switch/", views.switch, name="switch"),
    path("address/", views.address, name="address"),
]

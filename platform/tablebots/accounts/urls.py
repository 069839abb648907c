from django.contrib.auth.views import LogoutView
from django.urls import path

from tablebots.accounts import views

app_name = "accounts"
urlpatterns = [
    path("", views.overview, name="overview"),
    path("register/", views.register, name="register"),
    path("login/", views.login, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("language/", views.language, name="language"),
    path("robot/", views.my_robot, name="robot"),
    path("visitor/", views.visiting, name="visiting"),
    path("visitor/me/", views.that_was_me, name="that-was-me"),
    path("visitor/not-me/", views.not_me, name="not-me"),
    path("password/", views.change_password, name="password"),
    path("email/", views.change_email, name="email"),
    path("forgot/", views.forgot, name="forgot"),
    path("reset/<uuid:public_id>/<slug:key>/", views.reset, name="reset"),
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/<uuid:id>/revoke/", views.revoke_token, name="revoke-token"),
]

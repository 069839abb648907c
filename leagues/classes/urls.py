from django.urls import include, path

from leagues.classes.views import setting_up, signing_in, watching

app_name = "classes"
of_a_class = [
    path("", watching.board, name="board"),
    path("status.csv", watching.board_csv, name="board-csv"),
    path("add/", setting_up.paste, name="paste"),
    path("make/", setting_up.make_accounts, name="make"),
    path("slips/", setting_up.slips, name="slips"),
    path("sign-out/", setting_up.sign_out, name="sign-out"),
    path("delete/", setting_up.delete, name="delete"),
    path("<uuid:id>/", watching.pupil, name="pupil"),
    path("<uuid:id>/new-slip/", setting_up.reissue, name="reissue"),
    path("<uuid:id>/<uuid:version>/photo.jpg", watching.photo, name="photo"),
    path("<uuid:id>/<uuid:version>/marked.jpg", watching.photo, {"marked": True}, name="marked-photo"),
]
urlpatterns = [
    path("slip/", signing_in.sign_in, name="sign-in"),  # Short, because children type it.
    path("leagues/<slug:slug>/class/", include(of_a_class)),
]

from django.urls import path

from leagues.challenges import views

app_name = "challenges"
urlpatterns = [
    path("challenges/", views.overview, name="overview"),
    path("versions/<uuid:id>/challenge/", views.start, name="start"),
    path("beat/<uuid:id>/", views.challenge, name="challenge"),
    path("beat/<uuid:id>/end/", views.end, name="end"),
    path("beat/<uuid:id>/answers/", views.send_answer, name="send-answer"),
    path("answers/<uuid:id>/", views.answer, name="answer"),
    path("answers/<uuid:id>/remove/", views.remove_winner, name="remove-winner"),
]

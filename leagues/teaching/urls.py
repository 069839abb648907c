from django.urls import include, path

from leagues.teaching.views import assignments, comments, grid, own_missions

app_name = "teaching"
of_a_class = [
    path("work/", assignments.set_work, name="set-work"),
    path("work/<uuid:id>/", assignments.assignment, name="assignment"),
    path("work/<uuid:id>/take-back/", assignments.take_back, name="take-back"),
    path("progress/", grid.grid, name="grid"),
    path("progress.csv", grid.csv, name="grid-csv"),
    path("progress/<uuid:id>/<slug:mission>/", grid.cell, name="cell"),
    path("comments/<uuid:id>/delete/", comments.delete, name="delete-comment"),
    path("missions/", include(own_missions.urlpatterns)),
]
urlpatterns = [
    path("leagues/<slug:slug>/class/", include(of_a_class)),
    path("comments/<uuid:id>/read/", comments.read, name="read-comment"),
    path("comments/<slug:mission>/", comments.news, name="comment-news"),
]

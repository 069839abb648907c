from django.urls import URLPattern, URLResolver, include, path

from leagues.teaching.views import assignments, comments, examples, grid, lessons, own_missions, take_home

app_name = "teaching"
of_a_class: list[URLPattern | URLResolver] = [
    path("work/", assignments.set_work, name="set-work"),
    path("work/<uuid:id>/", assignments.assignment, name="assignment"),
    path("work/<uuid:id>/take-back/", assignments.take_back, name="take-back"),
    path("progress/", grid.grid, name="grid"),
    path("progress.csv", grid.csv, name="grid-csv"),
    path("progress/<uuid:id>/<slug:mission>/", grid.cell, name="cell"),
    path("comments/<uuid:id>/delete/", comments.delete, name="delete-comment"),
    path("example/", examples.example, name="example"),
    path("example/show/", examples.show, name="show-example"),
    path("example/hide/", examples.hide, name="hide-example"),
    path("missions/", include(own_missions.urlpatterns)),
    path("lessons/", lessons.overview, name="class-lessons"),
    path("lessons/<slug:chapter>/", lessons.plan),
    path("lessons/<slug:chapter>/worksheet/", lessons.worksheet),
    path("lessons/<slug:chapter>/answers/", lessons.answers),
    path("take-home/", take_home.of_a_class, name="take-homes"),
    path("take-home/<uuid:id>/", take_home.of_a_class, name="take-home"),
]
urlpatterns = [
    path("lessons/", lessons.overview, name="lessons"),
    path("lessons/<slug:chapter>/", lessons.plan),
    path("lessons/<slug:chapter>/worksheet/", lessons.worksheet),
    path("take-home/", take_home.own, name="own-take-home"),
    path("leagues/<slug:slug>/class/", include(of_a_class)),
    path("comments/<uuid:id>/read/", comments.read, name="read-comment"),
    path("comments/<slug:mission>/", comments.news, name="comment-news"),
]

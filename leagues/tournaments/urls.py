from django.urls import path

from leagues.tournaments.views import organising, watching

app_name = "tournaments"
urlpatterns = [
    path("leagues/<slug:slug>/tournaments/", watching.tournaments, name="list"),
    path("leagues/<slug:slug>/tournaments/new/", organising.new, name="new"),
    path("leagues/<slug:slug>/tournaments/panel/", watching.panel, name="panel"),
    path("tournaments/<uuid:id>/", watching.tournament, name="tournament"),
    path("tournaments/<uuid:id>/progress/", watching.progress, name="progress"),
    path("tournaments/<uuid:id>/results.csv", watching.results_csv, name="csv"),
    path("tournaments/<uuid:id>/projector/", watching.projector, name="projector"),
    path("tournaments/<uuid:id>/entrants/<int:seeding>/", watching.entrant, name="entrant"),
    path("tournaments/<uuid:id>/rounds/<int:round>/", watching.one_round, name="round"),
    path("tournaments/<uuid:id>/rounds/<int:round>/<int:slot>/", watching.match, name="match"),
    path("tournaments/<uuid:id>/start/", organising.start, name="start"),
    path("tournaments/<uuid:id>/cancel/", organising.cancel, name="cancel"),
    path("tournaments/<uuid:id>/show/", organising.show, name="show"),
    path("tournaments/<uuid:id>/unveil/", organising.unveil, name="unveil"),
    path("tournaments/<uuid:id>/repeat/", organising.repeat, name="repeat"),
    path("tournaments/<uuid:id>/delete/", organising.delete, name="delete"),
    path("news/seen/", watching.news_seen, name="news-seen"),
    path("schedules/<uuid:id>/", organising.schedule, name="schedule"),
    path("schedules/<uuid:id>/pause/", organising.pause, name="pause"),
    path("schedules/<uuid:id>/resume/", organising.resume, name="resume"),
    path("schedules/<uuid:id>/run/", organising.run_schedule, name="run-schedule"),
    path("schedules/<uuid:id>/delete/", organising.delete_schedule, name="delete-schedule"),
]

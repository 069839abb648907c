from django.urls import path

from leagues.views import downloads, entries, guards, leagues, members, seasons, standings

app_name = "leagues"
urlpatterns = [
    path("leagues/", leagues.overview, name="list"),
    path("guards/", guards.home_guards, name="home-guards"),
    path("leagues/new/", leagues.found, name="found"),
    path("leagues/join/", members.join_by_code, name="join"),
    path("join/<str:code>/", members.join_by_link, name="join-link"),
    path("leagues/<slug:slug>/", standings.ladder, name="standings"),
    path("leagues/<slug:slug>/standings.csv", downloads.ladder, name="standings-csv"),
    path("leagues/<slug:slug>/grid/", standings.grid, name="grid"),
    path("leagues/<slug:slug>/guards/", guards.guards, name="guards"),
    path("leagues/<slug:slug>/projector/", standings.projector, name="projector"),
    path("leagues/<slug:slug>/enter/", entries.enter, name="enter"),
    path("leagues/<slug:slug>/settings/", leagues.change, name="settings"),
    path("leagues/<slug:slug>/new-code/", leagues.change_code, name="new-code"),
    path("leagues/<slug:slug>/delete/", leagues.delete, name="delete"),
    path("leagues/<slug:slug>/join/", members.join_public, name="join-public"),
    path("leagues/<slug:slug>/leave/", members.leave, name="leave"),
    path("leagues/<slug:slug>/players/", members.members, name="members"),
    path("leagues/<slug:slug>/players/<uuid:id>/", members.member, name="member"),
    path("leagues/<slug:slug>/players/<uuid:id>/remove/", members.remove, name="remove-member"),
    path("leagues/<slug:slug>/blocked/<uuid:id>/", members.unblock, name="unblock"),
    path("leagues/<slug:slug>/seasons/", seasons.seasons, name="seasons"),
    path("leagues/<slug:slug>/seasons/<int:number>/", seasons.season, name="season"),
    path("leagues/<slug:slug>/seasons/<int:number>/standings.csv", downloads.season, name="season-csv"),
    path("leagues/<slug:slug>/seasons/<int:number>/close/", seasons.close, name="close-season"),
    path("leagues/entries/<uuid:id>/", entries.entry, name="entry"),
    path("leagues/entries/<uuid:id>/against/<uuid:rival>/", entries.duel, name="duel"),
    path("leagues/entries/<uuid:id>/guards/<slug:guard>/", entries.guard_duel, name="guard-duel"),
    path("leagues/entries/<uuid:id>/rename/", entries.rename, name="rename-entry"),
    path("leagues/entries/<uuid:id>/withdraw/", entries.take_off, name="withdraw"),
    path("leagues/versions/<uuid:id>/", entries.version_panel, name="version-panel"),
    path("leagues/players/<uuid:id>/", members.profile, name="player"),
]

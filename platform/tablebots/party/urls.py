from django.urls import path

from tablebots.party.views import games, groups, offline, phones, practice, records

app_name = "party"
urlpatterns = [
    path("", games.home, name="home"),
    path("art.svg", games.art, name="art"),
    path("best-teams/", records.best, name="best"),
    path("past-game/", games.past_game, name="first-past-game"),
    path("groups/new/", groups.create, name="new-group"),
    path("groups/<uuid:id>/", games.play, name="play"),
    path("groups/<uuid:id>/past-game/", games.past_game, name="past-game"),
    path("groups/<uuid:id>/history/", records.history, name="history"),
    path("groups/<uuid:id>/records/", records.records, name="records"),
    path("groups/<uuid:id>/export/<str:file>", records.export, name="export"),
    path("groups/<uuid:id>/players/", groups.group_page, name="group"),
    path("groups/<uuid:id>/rename/", groups.rename, name="rename-group"),
    path("groups/<uuid:id>/invitation/", groups.renew_invite, name="renew-invite"),
    path("groups/<uuid:id>/members/<uuid:member>/remove/", groups.remove_member, name="remove-member"),
    path("groups/<uuid:id>/delete/", groups.delete, name="delete-group"),
    path("join/<slug:code>/", groups.join, name="join"),
    path("players/<uuid:id>/", groups.player, name="player"),
    path("players/<uuid:id>/remove/", groups.remove_player, name="remove-player"),
    path("teams/<uuid:id>/", records.team, name="team"),
    path("games/<uuid:id>/", games.game, name="game"),
    path("games/<uuid:id>/again/", games.rematch, name="rematch"),
    path("games/<uuid:id>/abandon/", games.abandon, name="abandon"),
    path("games/<uuid:id>/delete/", games.delete, name="delete-game"),
    path("games/<uuid:id>/warm-up/", practice.warm_up, name="warm-up"),
    path("pad/", offline.pad, name="pad"),
    path("worker.js", offline.worker, name="worker"),
    path("practice/", practice.practice, name="practice"),
    path("phone/<slug:code>/", phones.own_phone, name="phone"),
    path("phone/<slug:code>/leave/", phones.leave_seat, name="leave-seat"),
    path("tv/<slug:code>/", games.screen, name="screen"),
]

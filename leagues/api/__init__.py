from django.urls import path

from leagues.api import entries, leagues, members, seasons, standings, wall

urlpatterns = [
    path("leagues/", leagues.Leagues.as_view(), name="leagues"),
    path("leagues/<slug:slug>/", leagues.OneLeague.as_view(), name="league"),
    path("leagues/<slug:slug>/join-code/", leagues.JoinCode.as_view(), name="league-join-code"),
    path("memberships/", members.Join.as_view(), name="memberships"),
    path("leagues/<slug:slug>/members/", members.Members.as_view(), name="league-members"),
    path("leagues/<slug:slug>/members/<uuid:id>/", members.OneMember.as_view(), name="league-member"),
    path("leagues/<slug:slug>/blocked/", members.Blocked.as_view(), name="league-blocked"),
    path("leagues/<slug:slug>/blocked/<uuid:id>/", members.Unblock.as_view(), name="league-unblock"),
    path("players/<uuid:id>/", members.Profile.as_view(), name="player"),
    path("players/<uuid:id>/trophies/", members.Trophies.as_view(), name="player-trophies"),
    path("players/<uuid:id>/entries/", entries.PlayersEntries.as_view(), name="player-entries"),
    path("leagues/<slug:slug>/entries/", entries.Entries.as_view(), name="league-entries"),
    path("entries/<uuid:id>/", entries.OneEntry.as_view(), name="entry"),
    path("entries/<uuid:id>/history/", entries.History.as_view(), name="entry-history"),
    path("entries/<uuid:id>/opponents/", entries.Opponents.as_view(), name="entry-opponents"),
    path("entries/<uuid:id>/wall/", wall.EntryWall.as_view(), name="entry-wall"),
    path("leagues/<slug:slug>/standings/", standings.Standings.as_view(), name="league-standings"),
    path("leagues/<slug:slug>/standings/csv/", standings.StandingsFile.as_view(), name="league-standings-csv"),
    path("leagues/<slug:slug>/grid/", standings.Grid.as_view(), name="league-grid"),
    path("leagues/<slug:slug>/seasons/", seasons.Seasons.as_view(), name="seasons"),
    path("leagues/<slug:slug>/seasons/<int:number>/", seasons.OneSeason.as_view(), name="season"),
    path("leagues/<slug:slug>/seasons/<int:number>/close/", seasons.Close.as_view(), name="season-close"),
    path("leagues/<slug:slug>/seasons/<int:number>/standings/", seasons.Table.as_view(), name="season-standings"),
    path("leagues/<slug:slug>/seasons/<int:number>/standings/csv/", seasons.TableFile.as_view(), name="season-csv"),
]

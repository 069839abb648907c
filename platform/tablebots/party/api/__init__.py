from django.urls import path

from tablebots.party.api import games, groups, imports, public, turns

ROUND = "party/games/<uuid:id>/rounds/<int:number>/"
OWN_ROUND = "party/phones/<slug:code>/rounds/<int:number>/"
GROUP = "party/groups/<uuid:id>/"

urlpatterns = [
    path("party/games/", games.Games.as_view(), name="party-games"),
    path("party/past-games/", games.PastGames.as_view(), name="party-past-games"),
    path("party/games/<uuid:id>/", games.OneGame.as_view(), name="party-game"),
    path("party/games/<uuid:id>/rematch/", games.Rematch.as_view(), name="party-rematch"),
    path(ROUND, games.OneRound.as_view(), name="party-round"),
    path(f"{ROUND}peek/", turns.Peek.as_view(), name="party-peek"),
    path(f"{ROUND}beeps/", turns.Beeps.as_view(), name="party-beeps"),
    path(f"{ROUND}replay/", turns.Replay.as_view(), name="party-replay"),
    path(f"{ROUND}guesses/", turns.Guesses.as_view(), name="party-guesses"),
    path("party/games/<uuid:id>/phones/<uuid:player>/", turns.SeatsPhone.as_view(), name="party-seats-phone"),
    path("party/phones/<slug:code>/", turns.OwnGame.as_view(), name="party-phone"),
    path(f"{OWN_ROUND}peek/", turns.OwnPeek.as_view(), name="party-own-peek"),
    path(f"{OWN_ROUND}beeps/", turns.OwnBeeps.as_view(), name="party-own-beeps"),
    path(f"{OWN_ROUND}replay/", turns.OwnReplay.as_view(), name="party-own-replay"),
    path(f"{OWN_ROUND}guesses/", turns.OwnGuesses.as_view(), name="party-own-guesses"),
    path("party/players/<uuid:id>/warm-up/", turns.WarmUp.as_view(), name="party-warm-up"),
    path("party/groups/", groups.Groups.as_view(), name="party-groups"),
    path(GROUP, groups.OneGroup.as_view(), name="party-group"),
    path(f"{GROUP}invitation/", groups.Invitation.as_view(), name="party-invitation"),
    path(f"{GROUP}members/<uuid:member>/", groups.OneMember.as_view(), name="party-member"),
    path(f"{GROUP}players/", groups.Players.as_view(), name="party-players"),
    path(f"{GROUP}teams/", groups.Teams.as_view(), name="party-teams"),
    path(f"{GROUP}games/", games.History.as_view(), name="party-history"),
    path(f"{GROUP}records/", groups.GroupRecords.as_view(), name="party-records"),
    path(f"{GROUP}export/<str:file>", groups.Export.as_view(), name="party-export"),
    path(f"{GROUP}import/", imports.Import.as_view(), name="party-import"),
    path("party/memberships/", groups.Memberships.as_view(), name="party-memberships"),
    path("party/players/<uuid:id>/", groups.OnePlayer.as_view(), name="party-player"),
    path("party/players/<uuid:id>/merge/", groups.Merge.as_view(), name="party-merge"),
    path("party/teams/<uuid:id>/", groups.OneTeam.as_view(), name="party-team"),
    path("party/best-teams/", public.BestTeams.as_view(), name="party-best-teams"),
    path("party/boards/", public.Boards.as_view(), name="party-boards"),
    path("party/boards/<str:paper>.pdf", public.BoardsPdf.as_view(), name="party-boards-pdf"),
    path("party/screens/<slug:code>/", public.Screen.as_view(), name="party-screen"),
]

from django.urls import path

from tablebots.site.workshop.views import challenger, coach, editor, picker, rules, simulator

app_name = "workshop"
urlpatterns = [
    path("rules/", rules.rules, name="rules"),
    path("simulator/", simulator.simulator, name="simulator"),
    path("simulator/odds/", simulator.odds, name="odds"),
    path("simulator/pick/", picker.pick, name="pick"),
    path("simulator/photos/", picker.send_photo, name="send-photo"),
    path("simulator/photos/<uuid:id>/", picker.draft, name="draft"),
    path("simulator/photos/<uuid:id>/marked.jpg", picker.draft_photo, name="draft-photo"),
    path("simulator/challenger/<uuid:id>/", challenger.challenger, name="challenger"),
    path("editor/", editor.editor, name="editor"),
    path("editor/try/", editor.try_draft, name="try"),
    path("editor/save/", editor.Save.as_view(), name="save"),
    path("coach/<uuid:id>/", coach.panel, name="coach"),
    path("coach/<uuid:id>/cards/<int:place>/", coach.lesson, name="coach-lesson"),
    path("coach/<uuid:id>/cards/<int:place>/change/", coach.change, name="coach-change"),
    path("coach/keep/", coach.keep_hint, name="keep-hint"),
    path("practice/<uuid:id>/", simulator.version_odds, name="version-odds"),
]

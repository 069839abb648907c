from django.urls import path

from tablebots.bots import printing, views

app_name = "bots"
urlpatterns = [
    path("bots/", views.bot_list, name="list"),
    path("bots/new/", views.add_version, name="new"),
    path("bots/<uuid:id>/", views.bot_page, name="bot"),
    path("bots/<uuid:id>/new/", views.add_version, name="add-version"),
    path("bots/<uuid:id>/look/", views.look, name="look"),
    path("bots/<uuid:id>/rename/", views.rename, name="rename"),
    path("bots/<uuid:id>/delete/", views.delete, name="delete"),
    path("versions/<uuid:id>/", views.version_page, name="version"),
    path("versions/<uuid:id>/progress/", views.reading_progress, name="progress"),
    path("versions/<uuid:id>/confirm/", views.confirm, name="confirm"),
    path("versions/<uuid:id>/dismiss/", views.dismiss, name="dismiss"),
    path("versions/<uuid:id>/publish/", views.publish, name="publish"),
    path("versions/<uuid:id>/copy/", views.copy, name="copy"),
    path("versions/<uuid:id>/photo.jpg", views.photo, name="photo"),
    path("versions/<uuid:id>/marked.jpg", views.photo, {"marked": True}, name="marked-photo"),
    path("versions/<uuid:id>/delete-photo/", views.delete_photo, name="delete-photo"),
    path("samples/<slug:name>.jpg", views.sample, name="sample"),
    path("deck/", printing.deck_page, name="deck"),
    path("deck/a4.pdf", printing.deck_file, {"paper": "a4"}, name="deck-a4"),
    path("deck/letter.pdf", printing.deck_file, {"paper": "letter"}, name="deck-letter"),
]

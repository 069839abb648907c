from leagues.teaching.api import assignments, comments, progress

urlpatterns = [
    *assignments.urlpatterns,
    *comments.urlpatterns,
    *progress.urlpatterns,
]

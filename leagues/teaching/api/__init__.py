from leagues.teaching.api import assignments, comments, own_missions, progress

urlpatterns = [
    *assignments.urlpatterns,
    *comments.urlpatterns,
    *own_missions.urlpatterns,
    *progress.urlpatterns,
]

from leagues.teaching.api import assignments, comments, lessons, own_missions, progress, take_home

urlpatterns = [
    *assignments.urlpatterns,
    *comments.urlpatterns,
    *own_missions.urlpatterns,
    *lessons.urlpatterns,
    *progress.urlpatterns,
    *take_home.urlpatterns,
]

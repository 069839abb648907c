from leagues.teaching.api import assignments, comments, lessons, misunderstandings, own_missions, progress, take_home

urlpatterns = [
    *assignments.urlpatterns,
    *comments.urlpatterns,
    *misunderstandings.urlpatterns,
    *own_missions.urlpatterns,
    *lessons.urlpatterns,
    *progress.urlpatterns,
    *take_home.urlpatterns,
]

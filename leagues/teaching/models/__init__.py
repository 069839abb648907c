from leagues.teaching.models.assignments import Assignment
from leagues.teaching.models.comments import Comment
from leagues.teaching.models.diagnoses import Diagnosis, Example
from leagues.teaching.models.own_missions import OwnMission

__all__ = ["Assignment", "Comment", "Diagnosis", "Example", "OwnMission"]

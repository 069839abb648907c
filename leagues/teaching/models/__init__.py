from leagues.teaching.models.assignments import Assignment
from leagues.teaching.models.comments import Comment

__all__ = ["Assignment", "Comment"]

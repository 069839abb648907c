from tablebots.accounts.models import User, Visitor
from tablebots.accounts.visitors import on_hand_over
from tablebots.missions.models import Progress
from tablebots.missions.services import add_up


@on_hand_over
def merge_progress(visitor: Visitor, player: User) -> None:
    """A player who has tried the same mission before keeps the better of the two."""
    own = {progress.mission: progress for progress in Progress.objects.filter(owner=player)}
    for theirs in Progress.objects.filter(visitor=visitor, mission__in=own):
        theirs.attempts.update(progress=own[theirs.mission])
        add_up(own[theirs.mission], theirs)
        theirs.delete()

from tablebots.accounts.models import Maker, User, Visitor
from tablebots.accounts.tastes import change_tastes
from tablebots.accounts.visitors import on_hand_over


@on_hand_over
def keep_tastes(visitor: Visitor, player: User) -> None:
    """But for those that the player had picked already. A visitor never turns a class account's sound on."""
    muted = True if visitor.muted and player.muted is None else None
    change_tastes(maker=Maker(player), look=player.look or visitor.look, muted=muted)

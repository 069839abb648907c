"""The words of the printed rules. Each is called with a language."""

from robots.engine import Card
from robots.messages import pgettext_lazy

# Translators: A heading in the printed rules. Room for 26 letters.
BUILD_TITLE = pgettext_lazy("rule sheet heading", "Build a bot")
# Translators: A heading in the printed rules. Room for 26 letters.
PHOTO_TITLE = pgettext_lazy("rule sheet heading", "Take a photo")
# Translators: A heading in the printed rules. Room for 26 letters.
BATTLE_TITLE = pgettext_lazy("rule sheet heading", "Battle")
# Translators: A heading in the printed rules. Room for 26 letters.
ACTIONS_TITLE = pgettext_lazy("rule sheet heading", "Actions")
# Translators: A heading in the printed rules. Room for 26 letters.
QUESTIONS_TITLE = pgettext_lazy("rule sheet heading", "Questions")

BUILD = (
    pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # YES and NO are as in the context "branch".
        # Name cards as in the context "card".
        "Lay one card at the top. Under a <b>question</b>, lay two cards in the next row: <b>YES</b> on the left "
        "and <b>NO</b> on the right. Under <b>Set</b>, lay one. An <b>action</b> ends its branch.",
    ),
    pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        "Put a <b>number card</b> on every empty square.",
    ),
)
EXAMPLE = pgettext_lazy(
    "rule sheet",
    # Translators: Printed rules. The type shrinks if a column is a tenth longer.
    "This bot asks: is the edge right in front of me? If so, it turns right. If not, it steps forward.",
)
PHOTO = (
    pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. The type shrinks if a column is a tenth longer.
        "Keep the rows straight and leave gaps between the cards. Take the photo from above, in good light, with "
        "every black strip showing. Upload it, and check that the cards on the screen match yours.",
    ),
)
BATTLE = (
    pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        "Two to six robots start on different squares, facing any way, with <b>5 lives</b> each. In every turn:",
    ),
    pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        "<b>1. Decide.</b> Each robot follows its cards from the top down to an action.",
    ),
    pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        "<b>2. Move, turn or rest</b>, all at once. A robot <b>crashes</b> if it steps off the board, at a square"
        " where a robot stood when the turn began, or at the same square as another robot. It stays put and loses"
        " 1 life. Being bumped costs nothing.",
    ),
    pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        "<b>3. Attack</b>, all at once, after the moves. So you can step out of a shot, or into one!",
    ),
    pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        "<b>4. Remove</b> robots with no lives left.",
    ),
    pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        "<b>The last robot standing wins.</b> It is a draw if none is left, or if several are left after 100 turns.",
    ),
)
SEEING = pgettext_lazy(
    "rule sheet",
    # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
    "A robot <b>sees</b> the nearest robot straight ahead of it. The next square is 1 away.",
)
ACTION_RULES = {
    Card.FORWARD: pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # Name cards as in the context "card".
        "<b>Forward.</b> Step one square ahead.",
    ),
    Card.STEP_RIGHT: pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # Name cards as in the context "card".
        "<b>Step left, right or back.</b> Move one square, and keep facing the same way.",
    ),
    Card.TURN_RIGHT: pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # Name cards as in the context "card".
        "<b>Turn left or right.</b> Make a quarter turn on the spot.",
    ),
    Card.REST: pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # Name cards as in the context "card".
        "<b>Rest.</b> Get 1 life back, up to 5.",
    ),
    Card.ATTACK: pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # Name cards as in the context "card".
        "<b>Attack.</b> The robot you see loses 3 lives at 1 away, 2 at 2 away, or 1 at 3 away.",
    ),
}
QUESTION_RULES = {
    Card.ENEMY: pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # Name cards as in the context "card".
        "<b>Enemy.</b> Do I see a robot at one of these distances?",
    ),
    Card.EDGE: pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # Name cards as in the context "card".
        "<b>Edge.</b> Is the edge ahead at one of these distances? At 1, my next step would leave the board. "
        "Robots don't hide it.",
    ),
    Card.LIFE: pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # Name cards as in the context "card".
        "<b>Life.</b> Is my number of lives on the number card?",
    ),
    Card.COIN: pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # YES and NO are as in the context "branch".
        # Name cards as in the context "card".
        "<b>Coin.</b> Flip a coin. Heads is YES.",
    ),
    Card.THREATENED: pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # Name cards as in the context "card".
        "<b>Threatened.</b> Does any robot see me from 3 away or closer?",
    ),
    Card.FACE_TO_FACE: pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # Name cards as in the context "card".
        "<b>Face to face.</b> Is the robot that I see looking back at me?",
    ),
    Card.SET: pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # Name cards as in the context "card".
        "<b>Set.</b> Remember these numbers for the rest of this turn and all of the next. Then go on.",
    ),
    Card.IF: pgettext_lazy(
        "rule sheet",
        # Translators: Printed rules. Keep the <b> tags. The type shrinks if a column is a tenth longer.
        # Name cards as in the context "card".
        "<b>If.</b> Do I remember any of these numbers?",
    ),
}
CREDIT = pgettext_lazy(
    "rule sheet",
    # Translators: Printed rules. The type shrinks if a column is a tenth longer.
    "The game is CardRobots (github.com/kalinbas/cardrobots). Tablebots is not affiliated with it.",
)

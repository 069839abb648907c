"""The whole game on one page."""

from robots.engine import HOUSE_BOTS, Card
from vision.deck.icons import icon, icon_side
from vision.deck.layout import lay_out, tree_drawing
from vision.deck.lettering import lettering
from vision.deck.page import Page
from vision.deck.shapes import TEAL, place

COLUMN, GUTTER, TOP = 82.0, 8.2, 16.0
ICON_SIDE = 12.5

BUILD = (
    "Lay one card at the top. Under a <b>question</b>, lay two cards in the next row: <b>YES</b> on the left and "
    "<b>NO</b> on the right. Under <b>Set</b>, lay one. An <b>action</b> ends its branch.",
    "Put a <b>number card</b> on every empty square.",
)
EXAMPLE = "This bot asks: is the edge right in front of me? If so, it turns right. If not, it steps forward."
PHOTO = (
    "Keep the rows straight and leave gaps between the cards. Take the photo from above, in good light, with every "
    "black strip showing. Upload it, and check that the cards on the screen match yours.",
)
BATTLE = (
    "Two to six robots start on different squares, facing any way, with <b>5 lives</b> each. In every turn:",
    "<b>1. Decide.</b> Each robot follows its cards from the top down to an action.",
    "<b>2. Move, turn or rest</b>, all at once. A robot <b>crashes</b> if it steps off the board, at a square where "
    "a robot stood when the turn began, or at the same square as another robot. It stays put and loses 1 life. "
    "Being bumped costs nothing.",
    "<b>3. Attack</b>, all at once, after the moves. So you can step out of a shot, or into one!",
    "<b>4. Remove</b> robots with no lives left.",
    "<b>The last robot standing wins.</b> It is a draw if none is left, or if several are left after 100 turns.",
)
SEEING = "A robot <b>sees</b> the nearest robot straight ahead of it. The next square is 1 away."
ACTION_RULES = {
    Card.FORWARD: "<b>Forward.</b> Step one square ahead.",
    Card.STEP_RIGHT: "<b>Step left, right or back.</b> Move one square, and keep facing the same way.",
    Card.TURN_RIGHT: "<b>Turn left or right.</b> Make a quarter turn on the spot.",
    Card.REST: "<b>Rest.</b> Get 1 life back, up to 5.",
    Card.ATTACK: "<b>Attack.</b> The robot you see loses 3 lives at 1 away, 2 at 2 away, or 1 at 3 away.",
}
QUESTION_RULES = {
    Card.ENEMY: "<b>Enemy.</b> Do I see a robot at one of these distances?",
    Card.EDGE: "<b>Edge.</b> Is the edge ahead at one of these distances? At 1, my next step would leave the board. "
    "Robots don't hide it.",
    Card.LIFE: "<b>Life.</b> Is my number of lives on the number card?",
    Card.COIN: "<b>Coin.</b> Flip a coin. Heads is YES.",
    Card.THREATENED: "<b>Threatened.</b> Does any robot see me from 3 away or closer?",
    Card.FACE_TO_FACE: "<b>Face to face.</b> Is the robot that I see looking back at me?",
    Card.SET: "<b>Set.</b> Remember these numbers for the rest of this turn and all of the next. Then go on.",
    Card.IF: "<b>If.</b> Do I remember any of these numbers?",
}
CREDIT = "The game is CardRobots (github.com/kalinbas/cardrobots). Tablebots is not affiliated with it."


class _Column:
    """Fills one column of the page from the top."""

    def __init__(self, page: Page, index: int) -> None:
        self.page, self.x, self.y = page, index * (COLUMN + GUTTER), TOP

    def section(self, title: str, paragraphs: tuple[str, ...] = ()) -> None:
        self.page.draw((lettering(title, self.x + 0.4, self.y + 3.4, 3.6, TEAL, align=0),))
        self.y += 7.6
        for paragraph in paragraphs:
            self.say(paragraph)

    def say(self, paragraph: str, points: float = 9.2) -> None:
        self.y = self.page.write(paragraph, self.x, self.y, COLUMN, points) + 1.6

    def cards(self, rules: dict[Card, str], pitch: float) -> None:
        for card, rule in rules.items():
            self.page.draw(place(icon(card), self.x + 7, self.y + 5.4, ICON_SIDE / icon_side(card) * 1.08))
            self.page.write(rule, self.x + 16, self.y + 1.4, COLUMN - 16, 9)
            self.y += pitch


def draw_rules(page: Page) -> None:
    first, second, third = (_Column(page, index) for index in range(3))
    first.section("Build a bot", BUILD)
    example = lay_out(HOUSE_BOTS["wall-walker"])
    page.draw(place(tree_drawing(example), (COLUMN - 0.9 * example.width) / 2, first.y + 2, 0.9))
    first.y += 0.9 * example.height + 6
    first.say(EXAMPLE)
    first.section("Take a photo", PHOTO)
    second.section("Battle", BATTLE)
    second.section("Actions")
    second.cards(ACTION_RULES, 13.4)
    third.section("Questions", (SEEING,))
    third.cards(QUESTION_RULES, 16.8)
    third.y += 4
    third.say(CREDIT, 6.5)

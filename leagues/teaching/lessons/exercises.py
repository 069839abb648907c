"""The kinds of exercise on a worksheet. A lesson only sets each one up: the rules and the judge give every answer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from robots.engine import Card, Move, Placement, Program, arena
from robots.engine.game import decide
from robots.engine.words import branch_tag, card_label
from robots.missions import MISSIONS, Goal, Mission, Rival, Verdict, ask, judge
from robots.missions.games import play_mission
from robots.missions.mission import Square, percent
from tablebots.kit.diagrams import Diagram
from tablebots.kit.story import flag_stands, stands
from tablebots.kit.wording import listed, say

Scene = str
"""Each robot's x, y and heading, the player's first, as in "2 4 N, 2 0 S"."""
_FIRST_COIN = 63  # The bit of a draw. A 0 is YES.
_SEEDS = 100  # Games in which to find one that a bot with a coin fails.


@dataclass(frozen=True)
class Choice:
    text: str
    right: bool | None


@dataclass(frozen=True)
class Figure:
    """Cards, a board or neither, perhaps above some choices to circle."""

    program: Program | None = None
    question: Program | None = None
    """Only its top card is shown."""
    board: Diagram | None = None
    caption: str = ""
    choices: Sequence[Choice] = ()
    to_draw: bool = False
    """Pupils get an empty box in place of the program."""

    def blank(self) -> "Figure":
        board = self.board and replace(self.board, faint=None, route=())
        choices = [Choice(choice.text, None) for choice in self.choices]
        return replace(self, program=None if self.to_draw else self.program, board=board, choices=choices)


@dataclass(frozen=True)
class Exercise:
    task: str
    figures: Sequence[Figure]
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    """A table to fill in. The first cell of each row is given."""
    remark: str = ""
    """More of the answer, in words."""

    def blank(self) -> "Exercise":
        rows = [[given, *("" for _cell in rest)] for given, *rest in self.rows]
        return replace(self, figures=[figure.blank() for figure in self.figures], rows=rows, remark="")


@cache
def judged(slug: str, program: Program) -> Verdict:
    """Only for the lessons' own programs, which are few."""
    return judge(MISSIONS[slug].mission, program)


def yes_or_no(question: str, *scenes: Scene) -> Exercise:
    program = Program.from_text(f"{question}\n yes: forward\n no: rest")
    figures = [Figure(question=program)]
    for robots in map(_robots, scenes):
        senses = arena.sense(dict(enumerate(robots)), [arena.FULL_LIFE] * len(robots))[0]
        answer = decide(program, senses, (), 0).action is Card.FORWARD
        figures.append(Figure(board=_board(robots), choices=_yes_no(answer)))
    task = _("The round robot asks this question. Its arrow shows the way it faces. Circle the answer on each board.")
    return Exercise(task, figures)


def next_move(slug: str) -> Exercise:
    """The mission's opener."""
    mission = MISSIONS[slug].mission
    question = ask(mission)
    assert question
    choices = [Choice(_name(card), card is question.answer) for card in question.choices]
    figures = [
        Figure(question.program),
        Figure(board=_board(question.game.start, mission.lives)),
        Figure(choices=choices),
    ]
    task = _("Follow the cards from the top. What does the round robot do in turn %(turn)d? Circle it.")
    return Exercise(task % {"turn": len(question.game.turns)}, figures)


def which_starts(slug: str) -> Exercise:
    """The mission's starter, from each of the mission's few starts."""
    mission = MISSIONS[slug].mission
    assert mission.starter
    figures = [Figure(mission.starter)]
    for robots in _starts(mission):
        works = play_mission(mission, mission.starter, robots).succeeded
        figures.append(Figure(board=_board(robots, mission.lives, mission.goal.visit), choices=_yes_no(works)))
    task = _("Does this bot work from each start? Circle YES or NO.")
    remark = say(judged(slug, mission.starter).summary)
    return Exercise(_with_goal(mission, task), figures, remark=remark)


def trace(slug: str, text: str, scene: Scene, *, turns: int, rival: str = "") -> Exercise:
    """A game to follow turn by turn, with the mission's lives and rival, or against the `rival` that is given."""
    mission, program, robots = MISSIONS[slug].mission, Program.from_text(text), _robots(scene)
    rivals = (Rival(Program.from_text(rival)),) if rival else mission.rivals
    mission = replace(mission, turns=turns, goal=Goal(survive=True), rivals=rivals)
    mine, *others = zip(*play_mission(mission, program, robots).game.turns, strict=True)

    task = [_("Play these cards turn by turn. Fill in the table, and draw where the round robot goes.")]
    # Translators: A noun: every robot plays one card in it. It is no rotation.
    table = {pgettext("of a game", "Turn"): [str(turn) for turn in range(1, len(mine) + 1)]}
    table[_("Round robot’s move") if rivals else pgettext("what a robot does in a turn", "Move")] = [
        _name(move.action) for move in mine
    ]
    if rival:
        table[_("Square robot’s move")] = [_name(move.action) for move in others[0]]
    if any(move.life != mission.start.life for move in mine):
        table[_("Round robot’s life") if rivals else _("Life")] = [str(move.life) for move in mine]
        task.append(_("The round robot’s life starts at %(life)d.") % {"life": mission.start.life})
    if rivals and any(move.life != rivals[0].start.life for move in others[0]):
        table[_("Square robot’s life")] = [str(move.life) for move in others[0]]
        task.append(_("The square robot’s life starts at %(life)d.") % {"life": rivals[0].start.life})
    if any(move.stored for move in mine):
        table[_("Note written")] = [" ".join(map(str, move.stored)) or "–" for move in mine]

    path = [robots[0], *(Placement(move.x, move.y, move.heading) for move in mine)]
    route = [(at.x, at.y) for at in path]
    board = replace(_board(robots, mission.lives), faint=path[-1], route=route)
    bots = [Figure(program)]
    if rival:
        bots = [Figure(program, caption=_("Round robot")), Figure(rivals[0].program, caption=_("Square robot"))]
    return Exercise(" ".join(task), [*bots, Figure(board=board)], list(table), list(zip(*table.values(), strict=True)))


def tosses(slug: str, text: str, scene: Scene) -> Exercise:
    """Every way that one coin can fall in each of the mission's turns."""
    mission, program, robots = MISSIONS[slug].mission, Program.from_text(text), _robots(scene)
    choices = []
    for falls in product((0, 1), repeat=mission.turns):
        works = play_mission(mission, program, robots, coins=partial(_draw, falls)).succeeded
        choices.append(Choice(" ".join(branch_tag(("yes", "no")[fall], translation) for fall in falls), works))
    facts = {"right": sum(bool(choice.right) for choice in choices), "ways": len(choices)}
    board = _board(robots, flags=mission.goal.visit)
    return Exercise(
        _("Here is every way that the coin can fall. Circle the ways that end on the flag. How many are there?"),
        [Figure(program), Figure(board=board), Figure(choices=choices)],
        remark=_("Ways that end on the flag: %(right)d of %(ways)d.") % facts,
    )


def shares(text: str, *, turns: int) -> Exercise:
    """How often a bot that asks only coins makes each of its moves."""
    program = Program.from_text(text)
    senses = arena.sense({0: Placement(0, 0, "N")}, [arena.FULL_LIFE])[0]
    coins = program.depth - 1
    moves = Counter(decide(program, senses, (), falls << (_FIRST_COIN + 1 - coins)).action for falls in range(2**coins))
    task = ngettext(
        "This robot plays %(turns)d turn. About how many times will it make each move?",
        "This robot plays %(turns)d turns. About how many times will it make each move?",
        turns,
    )
    rows = [(_name(card), str(turns * ways // 2**coins)) for card, ways in moves.items()]
    return Exercise(
        task % {"turns": turns},
        [Figure(program)],
        [pgettext("what a robot does in a turn", "Move"), _("How many times")],
        rows,
    )


def odds(slug: str, *texts: str) -> Exercise:
    programs = dict(enumerate(map(Program.from_text, texts), 1))
    names = {number: _("Bot %(number)d") % {"number": number} for number in programs}
    task = _("Out of 100 games, how many will each bot win in “%(title)s”? Guess, and then run it to find out.")
    return Exercise(
        task % {"title": say(MISSIONS[slug].mission.title)},
        [Figure(program, caption=names[number]) for number, program in programs.items()],
        [_("Bot"), _("My guess"), pgettext("games", "Wins")],
        [(names[number], "", str(percent(judged(slug, program).chance))) for number, program in programs.items()],
    )


def mend(slug: str, scene: Scene, text: str = "") -> Exercise:
    """The mission's starter, or another bot that fails it, on a start where it can go wrong."""
    built_in, robots = MISSIONS[slug], _robots(scene)
    mission = built_in.mission
    program = Program.from_text(text) if text else mission.starter
    assert program
    games = (play_mission(mission, program, robots, seed) for seed in range(_SEEDS))
    failure = next(game for game in games if not game.succeeded)
    board = _board(robots, mission.lives, mission.goal.visit)
    return Exercise(
        _with_goal(mission, _("Find this bot’s bug, and draw a bot that works."), _on_offer(mission), story=True),
        [Figure(program), Figure(board=board), Figure(built_in.solution, to_draw=True)],
        remark=" ".join([_("This is what the bug does."), say(failure.message)]),
    )


def design(slug: str, *, tries: int) -> Exercise:
    """With a table in which pupils keep their own record."""
    built_in = MISSIONS[slug]
    return Exercise(
        _with_goal(built_in.mission, _("Draw a bot, and test it. Then change one thing at a time.")),
        [Figure(built_in.solution, to_draw=True)],
        [pgettext("column", "Try"), _("What I changed"), pgettext("games", "Wins")],
        [(str(number), "", "") for number in range(1, tries + 1)],
        " ".join([_("Here is one answer."), say(judged(slug, built_in.solution).summary)]),
    )


def _robots(scene: Scene) -> list[Placement]:
    return [Placement(int(x), int(y), heading) for x, y, heading in map(str.split, scene.split(","))]


def _draw(falls: Sequence[int], turn: int, _seat: int) -> int:
    return falls[turn - 1] << _FIRST_COIN


def _starts(mission: Mission) -> list[tuple[Placement, ...]]:
    places = [[Placement(*at, way) for at in robot.squares for way in robot.headings] for robot in mission.robots]
    return [robots for robots in product(*places) if len({at[:2] for at in robots}) == len(robots)]


def _board(robots: Sequence[Placement], lives: Sequence[int] = (), flags: Sequence[Square] = ()) -> Diagram:
    names = [_("The round robot"), *(_("A rival") for _rival in robots[1:])]
    moves = [Move(None, *at, life) for at, life in zip(robots, lives or [arena.FULL_LIFE] * len(robots), strict=True)]
    words = [*map(stands, names, moves), *(flag_stands(*flag) for flag in flags)]
    return Diagram(robots, flags=flags, label=" ".join(words))


def _with_goal(mission: Mission, *task: str, story: bool = False) -> str:
    title = _("Mission: “%(title)s”.") % {"title": say(mission.title)}
    told = (mission.story, *mission.tasks) if story else mission.tasks
    return " ".join([title, *map(say, told), *task])


def _on_offer(mission: Mission) -> str:
    return _("You may use: %(cards)s.") % {"cards": listed(map(_name, mission.cards))}


def _yes_no(answer: bool) -> list[Choice]:
    return [Choice(branch_tag("yes", translation), answer), Choice(branch_tag("no", translation), not answer)]


def _name(card: Card | None) -> str:
    return card_label(card, translation) if card else "–"

"""A whole scene: a program, printed, cut, laid out, perhaps spoilt, and photographed."""

from dataclasses import dataclass

import cv2
import numpy as np

from robots.engine import Card, Program
from robots.languages import SOURCE
from tests.vision.scenes import camera, clutter, troubles
from tests.vision.scenes.exposure import BLURS, LIGHTS, expose
from tests.vision.scenes.faults import DAMAGES, FAULTS, NEED_A_NUMBER, crop_point
from tests.vision.scenes.laying import lay_cards
from tests.vision.scenes.pieces import through
from tests.vision.scenes.printing import Printer
from tests.vision.scenes.programs import every_card, pick, random_program, random_size
from tests.vision.scenes.spares import SPARES, lay_spares
from tests.vision.scenes.tables import SCREENS, TABLES, make_table

DECKS = ("ours", "classic", "mixed")
"""All but the first need the classic sheets in ../shared."""
KINDS = (*SPARES, *troubles.TROUBLES)
"""What a classroom adds to a tidy scene."""
REAL_TABLES = tuple(table for table in TABLES if table not in SCREENS)


@dataclass(frozen=True)
class Strip:
    card: Card | tuple
    """A card, or a number card's numbers."""
    place: int | None
    """In the program. A number card has its card's place, and a card that doesn't belong has none."""
    deck: str
    corners: np.ndarray
    """In pixels, shape (4, 2): the strip's top left, top right, bottom right and bottom left."""


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    program: Program
    """What the player meant to lay out."""
    strips: list[Strip]
    culprit: Strip | None
    """The card that the fault concerns, or where it lay."""
    facts: dict
    """What the seed chose. Each can be passed to `make_scene`."""

    def verdict(self, status, program):
        if status != "ok":
            return "asked"
        return "right" if program == self.program else "wrong"


def _choose(seed, given):
    """Every choice is drawn whether or not it is given, so that fixing one leaves the others as they were."""
    rng, facts = np.random.default_rng([seed, 0]), {}

    def choose(name, drawn):
        facts[name] = given.get(name, drawn)
        return facts[name]

    fault = choose("fault", None)
    spares, trouble = choose("spares", None), choose("trouble", None)
    handheld = choose("handheld", seed % 2 == 1)
    deck, size = pick(rng, DECKS), random_size(rng)
    choose("deck", "ours" if fault == "wiped-bar" or trouble in troubles.NEED_OUR_FACES else deck)
    choose(
        "size",
        given["program"].size
        if "program" in given
        else max(size, 3 if fault or spares or trouble == "overlapping" else 1),
    )
    table, screen, on_screen = pick(rng, REAL_TABLES), pick(rng, SCREENS), rng.random() < 0.15
    on_screen &= not (handheld or fault or spares or trouble)
    photo = choose("table", screen if on_screen else table) not in SCREENS
    choose("untidiness", round(rng.uniform(0.2, 1) * photo, 2))
    things = tuple(name for name in clutter.CLUTTER if rng.random() < 0.15)
    choose("clutter", things if photo else ())
    square, anyhow = 90 * pick(rng, (0, 0, 0, 1, 2, 3)) + rng.normal(0, 6 if handheld else 1.5), rng.uniform(0, 360)
    choose("turn", round(anyhow if rng.random() < 0.35 and fault != "cropped" else square, 1) * photo)
    choose("tilt", round(rng.uniform(5, 40) * handheld, 1))
    choose("mirrored", rng.random() < 0.1 and photo)
    choose("light", pick(rng, (*LIGHTS, "shadow") if handheld else (*LIGHTS, "even", "even", "even")))
    choose("blur", pick(rng, (*BLURS, "sharp") if handheld else (*BLURS[:2], "sharp", "sharp")))
    if trouble in ("weak-ink", "moire", "scan-filter"):
        # A screen makes its own light, a scanning app waits for a sharp picture, and pale ink needs some light.
        choose("light", "even" if facts["light"] in ("dim", "glare") else facts["light"])
        choose("blur", "sharp" if trouble == "scan-filter" else facts["blur"])
    choose("quality", int(rng.integers(55, 95)))
    choose("paper", "a4")
    choose("languages", (SOURCE,))
    choose("print_scale", 1.0)
    for left_to_chance in ("module_px", "frame", "grey", "tight"):
        choose(left_to_chance, None)
    if unknown := given.keys() - facts.keys() - {"program"}:
        raise TypeError(f"A scene has no {', '.join(sorted(unknown))}.")
    return facts


def _program(rng, size, fault):
    while True:
        program = random_program(rng, size)
        if fault not in NEED_A_NUMBER or any(node.numbers for node in program.walk()):
            return program


def _arrows(rng, program, pieces):
    for place, node in enumerate(program.walk()):
        child = place + 1
        for branch in node.children:
            start, end = pieces[place].corners[2:].mean(axis=0), pieces[child].corners[:2].mean(axis=0)
            if end[1] - start[1] > 8:
                yield clutter.arrow(rng, start, end - (0, 2))
            child += branch.size


def make_scene(seed, **given):
    """The same seed and choices give the same picture. Odd seeds are hand-held.

    Choices: `program` or `size`; `deck`, `paper`, `print_scale`, `grey`, `tight` (cut right up to the strip);
    `languages` (codes, which our cards take in turn);
    `table`, `untidiness`, `clutter`; `fault`, `spares`, `trouble`; `handheld`, `turn`, `tilt`, `mirrored`,
    `module_px`, `frame`, `light`, `blur` and `quality`.
    """
    facts = _choose(seed, given)
    hands, room, lens, luck = (np.random.default_rng([seed, part]) for part in (1, 2, 3, 4))
    fault, table, scale = facts["fault"], facts["table"], facts["print_scale"]
    program = given.get("program") or _program(hands, facts["size"], fault)
    print_run = {name: facts[name] for name in ("paper", "grey", "tight", "languages")}
    printer = Printer(hands, facts["deck"], scale=scale, on_screen=table in SCREENS, **print_run)
    pieces = lay_cards(hands, program, printer, facts["untidiness"])
    culprit = FAULTS[fault](hands, pieces, printer) if fault else None
    cards, trouble = [piece for piece in pieces if piece.card is not None], facts["trouble"]
    if trouble in troubles.OF_CARDS:
        troubles.OF_CARDS[trouble](luck, pieces, printer)
    in_view = []
    if facts["spares"]:
        spares, points = lay_spares(luck, facts["spares"], cards + [culprit] * bool(culprit), printer)
        pieces, in_view = spares + pieces, [points]

    extras = list(_arrows(room, program, pieces)) if table in SCREENS and not fault and room.random() < 0.5 else []
    for name in facts["clutter"]:
        extras.append(clutter.put_beside(room, clutter.CLUTTER[name](room), pieces + extras))
    pose = {name: facts[name] for name in ("turn", "tilt", "mirrored", "module_px", "frame")}
    view = camera.aim(lens, cards + [culprit] * bool(culprit), extras, **pose, scale=scale, also=in_view)
    if facts["spares"] == "neighbour":
        view = camera.crop_beyond(view, points[0], cards + [culprit] * bool(culprit))
    if fault == "cropped":
        view = camera.crop_below(view, crop_point(lens, culprit))

    image = camera.render(view, make_table(room, table), extras + pieces, room.normal(0, 0.8, 2))
    if table not in SCREENS:
        image = expose(lens, image, view.module_px, facts["light"], facts["blur"])
    elif table == "dark-screen":
        image = cv2.convertScaleAbs(image, alpha=-0.85, beta=235)
    moved = np.asarray
    if trouble in troubles.OF_PICTURES:
        image = troubles.OF_PICTURES[trouble](luck, image, view.module_px)
    elif trouble == "wide-lens":
        image, moved = troubles.bulged(luck, image)
    jpeg = cv2.imencode(".jpg", cv2.cvtColor(image, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, facts["quality"]])[1]

    def seen(piece):
        return Strip(piece.card, piece.place, piece.deck, moved(through(view.matrix, piece.strip)))

    facts["module_px"] = round(float(view.module_px), 2)
    return Scene(jpeg.tobytes(), program, [seen(card) for card in cards], culprit and seen(culprit), facts)


def classroom_kind(seed):
    """Each kind in turn, on the table and hand-held."""
    return KINDS[seed // 2 % len(KINDS)]


def classroom_scene(seed, **given):
    """Also gives the kind."""
    kind = classroom_kind(seed)
    return kind, make_scene(seed, **{"spares" if kind in SPARES else "trouble": kind}, **given)


def damaged_scene(seed, **given):
    """Each damage in turn, and every other round with spare cards. Also gives what was chosen."""
    rounds, at = divmod(seed // 2, len(DAMAGES))
    spares = tuple(SPARES)[rounds // 2 % len(SPARES)] if rounds % 2 else None
    return f"{DAMAGES[at]}, {spares or 'no spares'}", make_scene(seed, fault=DAMAGES[at], spares=spares, **given)


def print_test_scenes(print_scale, paper="a4", seed=0):
    """Three scenes that hold every card of our PDF, printed at this scale (0.7 to 1), cut out and laid on a table.

    The print is what is on trial, so the light is even, the lens sharp and the table clear. The camera stays
    where a full-size print has 6 pixels per module.
    """
    plain = {
        "deck": "ours",
        "paper": paper,
        "print_scale": print_scale,
        "light": "even",
        "blur": "sharp",
        "clutter": (),
    }
    return [
        make_scene(3 * seed + at, program=bot, table=table, module_px=6 * print_scale, **plain)
        for at, (bot, table) in enumerate(zip(every_card(), ("wood", "black", "white"), strict=True))
    ]

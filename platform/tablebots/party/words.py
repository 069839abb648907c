"""What the pages call each picture, colour, speed and verdict."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from robots.party import Mode, Speed, Verdict


class Colour(TextChoices):
    SKY = "blue", _("blue")
    TOMATO = "red", _("red")
    LEAF = "green", _("green")
    VIOLET = "purple", _("purple")
    SUNSHINE = "yellow", _("yellow")
    TEAL = "teal", _("teal")
    PINK = "pink", _("pink")
    ORANGE = "orange", _("orange")


class Picture(TextChoices):
    FOX = "fox", _("fox")
    PANDA = "panda", _("panda")
    PIG = "pig", _("pig")
    CAT = "cat", _("cat")
    FROG = "frog", _("frog")
    RABBIT = "rabbit", _("rabbit")
    OWL = "owl", _("owl")
    PENGUIN = "penguin", _("penguin")
    LION = "lion", _("lion")
    DOG = "dog", _("dog")
    BEAR = "bear", _("bear")
    MOUSE = "mouse", _("mouse")


class Variant(TextChoices):
    """Scores are compared only between games with the same beginner options."""

    STANDARD = "standard", _("Standard rules")
    NORMAL_SPEED = "normal-speed", _("Normal speed only")
    FIXED_ROBOT = "fixed-robot", _("Fixed robot")
    BOTH = "normal-speed-fixed-robot", _("Normal speed, fixed robot")


# The options of each variant: normal speed only, and fixed robot.
VARIANTS = {
    (False, False): Variant.STANDARD,
    (True, False): Variant.NORMAL_SPEED,
    (False, True): Variant.FIXED_ROBOT,
    (True, True): Variant.BOTH,
}
MODES = {Mode.TEAM: pgettext_lazy("way to play", "Team"), Mode.VERSUS: pgettext_lazy("way to play", "Versus")}
SPEEDS = {Speed.SLOW: _("slow"), Speed.NORMAL: _("normal"), Speed.FAST: _("fast")}
VERDICTS = {
    Verdict.KEEP_PRACTISING: _("Keep practising!"),
    Verdict.GOOD: _("Good!"),
    Verdict.REALLY_GREAT: _("Really great!"),
    Verdict.OUT_OF_THIS_WORLD: _("Out of this world!"),
}
THINGS = {
    "apple": _("apple"), "ball": _("ball"), "balloon": _("balloon"), "banana": _("banana"), "boat": _("boat"),
    "cake": _("cake"), "car": _("car"), "carrot": _("carrot"), "crown": _("crown"), "cup": _("cup"),
    "fish": _("fish"), "flower": _("flower"), "heart": _("heart"), "house": _("house"), "ice-cream": _("ice cream"),
    "key": _("key"), "moon": _("moon"), "mushroom": _("mushroom"), "present": _("present"), "rocket": _("rocket"),
    "star": _("star"), "sun": _("sun"), "tree": _("tree"), "umbrella": _("umbrella"),
}  # fmt: skip
# An article goes with its noun's gender. Use these only after "is" or "was", where no language changes their case.
THE_THINGS = {
    "apple": _("the apple"), "ball": _("the ball"), "balloon": _("the balloon"),
    "banana": _("the banana"), "boat": _("the boat"), "cake": _("the cake"),
    "car": _("the car"), "carrot": _("the carrot"), "crown": _("the crown"),
    "cup": _("the cup"), "fish": _("the fish"), "flower": _("the flower"),
    "heart": _("the heart"), "house": _("the house"), "ice-cream": _("the ice cream"),
    "key": _("the key"), "moon": _("the moon"), "mushroom": _("the mushroom"),
    "present": _("the present"), "rocket": _("the rocket"), "star": _("the star"),
    "sun": _("the sun"), "tree": _("the tree"), "umbrella": _("the umbrella"),
}  # fmt: skip

"""The form in which a mission is written. It makes a mission's JSON, which the service checks like any file."""

import re
from dataclasses import replace
from typing import Any

from django import forms
from django.utils import translation
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from robots.engine import BOSSES, GUARDS, HOUSE_BOTS, MAX_CARDS, Card, Program, ProgramError
from robots.engine.arena import FULL_LIFE, MAX_ROBOTS, SIDE, TURN_LIMIT
from robots.engine.text_form import parse_program
from robots.missions import Goal, Mission, Rival, Star, Start
from robots.missions.json_form import MAX_HINTS, MAX_NAME, MAX_STORY
from robots.missions.mission import EVERY_SQUARE, Square, percent
from tablebots.kit.given_names import built_in_name
from tablebots.kit.wording import say
from vision.deck import caption

BLANK = Mission("", 20, Goal(), Start(headings="N"))
NEW_RIVAL = Start(headings="S")
SEATS = range(MAX_ROBOTS)
BOTS = HOUSE_BOTS | BOSSES | GUARDS
STILL, TYPED = "still", "typed"  # In place of a bot's name.
LIVES = [(life, life) for life in range(1, FULL_LIFE + 1)]
HEADINGS = [
    ("N", pgettext_lazy("way to face", "Up")),
    ("E", pgettext_lazy("way to face", "Right")),
    ("S", pgettext_lazy("way to face", "Down")),
    ("W", pgettext_lazy("way to face", "Left")),
]


class SquaresField(forms.CharField):
    """As `own_board.js` writes them: "2,4 0,1"."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(required=False, max_length=4 * len(EVERY_SQUARE))

    def prepare_value(self, value: Any) -> Any:
        return " ".join(f"{x},{y}" for x, y in value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[Square, ...]:
        typed = super().clean(value).split()
        if not all(re.fullmatch(f"[0-{SIDE - 1}],[0-{SIDE - 1}]", square) for square in typed):
            raise forms.ValidationError(_("Choose the squares on the board again."))
        return tuple((int(square[0]), int(square[2])) for square in typed)


class ProgramField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        plain = {"rows": 4, "class": "mono", "wrap": "off", "spellcheck": "false", "autocapitalize": "off"}
        super().__init__(required=False, strip=False, widget=forms.Textarea(plain), **options)

    def clean(self, value: Any) -> Program | None:
        text = super().clean(value)
        try:
            return parse_program(text) if text.strip() else None
        except ProgramError as error:
            raise forms.ValidationError(say(error.message)) from None


class RobotForm(forms.Form):
    squares = SquaresField()
    headings = forms.MultipleChoiceField(
        label=_("It may start facing"),
        choices=HEADINGS,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one way for it to face.")},
    )
    life = forms.TypedChoiceField(label=_("Life at the start"), choices=LIVES, coerce=int)

    def __init__(self, data: Any, seat: int, start: Start, **initial: Any) -> None:
        squares = start.squares if len(start.squares) < len(EVERY_SQUARE) else ()
        initial |= {"squares": squares, "headings": list(start.headings), "life": start.life}
        super().__init__(data, prefix=f"robot{seat}", initial=initial, use_required_attribute=False)
        self.seat = seat

    @property
    def start(self) -> Start:
        given = self.cleaned_data
        return Start(given["squares"] or EVERY_SQUARE, "".join(given["headings"]), given["life"])


class RivalForm(RobotForm):
    bot = forms.ChoiceField(
        label=_("It plays like"),
        choices=[
            (STILL, _("A target that only rests")),
            (TYPED, _("A program that I type")),
            (_("House bots"), [(name, built_in_name(name)) for name in HOUSE_BOTS]),
            (_("Bosses"), [(name, built_in_name(name)) for name in BOSSES]),
            # Translators: The twelve built-in bots that every bot must get past under summit scoring.
            (_("Guards"), [(name, built_in_name(name)) for name in GUARDS]),
        ],
    )
    program = ProgramField(label=_("Its program"), help_text=_("As under “Type your cards” in the editor."))

    def __init__(self, data: Any, seat: int, before: Rival | None) -> None:
        """`data` is None for an empty seat too, whose fields the page doesn't send."""
        program = before.program if before else Program(Card.REST)
        bot = next((name for name, known in ({STILL: Program(Card.REST)} | BOTS).items() if known == program), TYPED)
        typed = program.to_text(translation) if bot == TYPED else ""
        super().__init__(data, seat, before.start if before else NEW_RIVAL, bot=bot, program=typed)
        self.before = before

    def clean(self) -> None:
        if self.cleaned_data.get("bot") != TYPED:
            self.errors.pop("program", None)  # The page hides it.
        elif "program" not in self.errors and not self.cleaned_data["program"]:
            self.add_error("program", _("Type this rival's program, or choose a bot for it."))

    @property
    def rival(self) -> Rival:
        bot = self.cleaned_data["bot"]
        program = self.cleaned_data["program"] if bot == TYPED else BOTS.get(bot, Program(Card.REST))
        # Only a file can name a rival.
        return Rival(program, self.start, self.before.name if self.before and self.before.program == program else "")


def _card_count(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=1, max_value=MAX_CARDS, **options)


class MissionForm(forms.Form):
    """What only a file can hold is kept as it was: an opening question, stars for odds, and rivals' names."""

    # Translators: Of a mission.
    title = forms.CharField(label=_("Title"), max_length=MAX_NAME)
    story = forms.CharField(
        # Translators: The few lines that open a mission.
        label=_("Story"),
        help_text=_("A sentence or two. The task is added for you."),
        required=False,
        max_length=MAX_STORY,
        widget=forms.Textarea({"rows": 2}),
    )
    hints = forms.CharField(
        label=_("Hints"),
        help_text=_("One on each line. Pupils get them one at a time."),
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )
    flags = SquaresField()
    defeat = forms.BooleanField(label=_("Knock out every rival"), required=False)
    survive = forms.BooleanField(label=_("Stay in the game until the last turn"), required=False)
    unharmed = forms.BooleanField(label=_("Never crash or get hit"), required=False)
    life = forms.TypedChoiceField(
        label=_("Life left, at least"),
        choices=[("", pgettext_lazy("amount of life", "Any")), *LIVES],
        coerce=int,
        required=False,
    )
    # Translators: How many turns a mission's game lasts.
    turns = forms.IntegerField(label=_("Turns"), min_value=1, max_value=TURN_LIMIT)
    cards = forms.TypedMultipleChoiceField(
        label=_("Cards on offer"),
        choices=lambda: [(card.value, caption(card, translation)) for card in Card],
        coerce=Card,
        required=False,
    )
    max_cards = _card_count(label=_("Most cards in an answer"), help_text=_("Number cards don't count."))
    three_stars = _card_count(
        label=_("Most cards for three stars"), help_text=_("Left empty, any pass earns three stars.")
    )
    two_stars = _card_count(label=_("Most cards for two stars"))
    often = forms.IntegerField(
        label=_("Games of 100 that must work"),
        help_text=_("Left empty, it must always work."),
        required=False,
        min_value=0,
        max_value=100,
    )
    opener = forms.BooleanField(label=_("Keep its opening question"), required=False)
    starter = ProgramField(label=_("Cards to start from"), help_text=_("Such as a broken program for pupils to mend."))
    revision = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any = None, *, before: Mission = BLANK, revision: int | None = None) -> None:
        super().__init__(data, initial=_as_fields(before) | {"revision": revision})
        self.before = before
        self.robot = RobotForm(data, 0, before.start)
        rivals = dict(enumerate(before.rivals, 1))
        self.seated = [s for s in SEATS[1:] if f"robot{s}-bot" in data] if data is not None else list(rivals)
        self.rivals = [RivalForm(data if s in self.seated else None, s, rivals.get(s)) for s in SEATS[1:]]
        if not before.opener:
            del self.fields["opener"]
        for name in ("two_stars", "three_stars")[: len(self._stars_for_odds)]:
            del self.fields[name]

    @property
    def _stars_for_odds(self) -> list[Star]:
        return [star for star in self.before.stars if not star.cards]

    @property
    def _robots(self) -> list[RobotForm]:
        return [self.robot, *(form for form in self.rivals if form.is_bound)]

    @property
    def more(self) -> list[forms.BoundField]:
        """The fields that most missions leave alone."""
        names = ("max_cards", "three_stars", "two_stars", "often", "opener", "starter")
        return [self[name] for name in names if name in self.fields]

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(form.is_valid() for form in self._robots)])

    def clean_hints(self) -> tuple[str, ...]:
        hints = tuple(filter(None, map(str.strip, self.cleaned_data["hints"].splitlines())))
        if len(hints) > MAX_HINTS:
            raise forms.ValidationError(gettext("A mission can have %d hints. Take a line away.") % MAX_HINTS)
        if any(len(hint) > MAX_STORY for hint in hints):
            raise forms.ValidationError(gettext("A hint can have %d letters. Make it shorter.") % MAX_STORY)
        return hints

    def clean_cards(self) -> tuple[Card, ...]:
        if not any(card.is_action for card in self.cleaned_data["cards"]):
            raise forms.ValidationError(_("Offer at least one card that does something, such as Forward."))
        return tuple(card for card in Card if card in self.cleaned_data["cards"])

    def clean(self) -> None:
        given = self.cleaned_data
        # Being unharmed is no goal by itself, as the first turn would pass it.
        if not any(given.get(part) for part in ("flags", "defeat", "survive", "life")):
            no_goal = _("This mission has no goal yet. Plant a flag, or tick one of the first two boxes.")
            self.add_error("flags", no_goal)
        if given.get("defeat") and not self.seated:
            self.add_error("defeat", _("There is no rival to knock out. Add one to the board, or untick this."))
        if given.get("two_stars") and given["two_stars"] < (given.get("three_stars") or MAX_CARDS + 1):
            self.add_error("two_stars", _("Give a number for three stars too, and no bigger than this one."))
        if given.get("starter") and given.get("cards"):
            try:
                limits = replace(BLANK, cards=given["cards"], max_cards=given.get("max_cards") or MAX_CARDS)
                limits.check(given["starter"])
            except ProgramError as error:
                self.add_error("starter", say(error.message))

    def mission_json(self) -> dict[str, Any]:
        given, before = self.cleaned_data, self.before
        often = 100 if given["often"] is None else given["often"]
        stars = [Star(cards) for cards in (given.get("two_stars"), given.get("three_stars")) if cards]
        return Mission(
            title=given["title"],
            turns=given["turns"],
            goal=Goal(given["flags"], given["defeat"], given["life"] or 0, given["survive"], given["unharmed"]),
            start=self.robot.start,
            rivals=tuple(form.rival for form in self.rivals if form.is_bound),
            cards=given["cards"],
            max_cards=given["max_cards"] or MAX_CARDS,
            pass_chance=before.pass_chance if often == percent(before.pass_chance) else often / 100,
            story=given["story"],
            hints=given["hints"],
            starter=given["starter"],
            opener=before.opener if given.get("opener") else None,
            stars=(*self._stars_for_odds, *stars),
        ).to_json()


def _as_fields(mission: Mission) -> dict[str, Any]:
    sizes = sorted(star.cards for star in mission.stars if star.cards)
    return {
        **vars(mission.goal),
        **dict(zip(("three_stars", "two_stars"), sizes, strict=False)),
        "title": mission.title,
        "story": mission.story,
        "hints": "\n".join(mission.hints),
        "flags": mission.goal.visit,
        "life": mission.goal.life or "",
        "turns": mission.turns,
        "cards": [card.value for card in mission.cards],
        "max_cards": mission.max_cards if mission.max_cards < MAX_CARDS else None,
        "often": percent(mission.pass_chance) if mission.pass_chance < 1 else None,
        "opener": True,
        "starter": mission.starter and mission.starter.to_text(translation),
    }

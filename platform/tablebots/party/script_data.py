"""What the pages hand to their scripts: the rules as tables, so that a pad can score offline, and translated words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from robots.party import Setup, boards, rules
from robots.party.tracks import HEIGHT, WIDTH
from tablebots.party import words
from tablebots.party.models import Game
from tablebots.party.state import Json, board_json


def rules_json(setup: Setup) -> Json:
    return {
        "chipsByOff": rules.CHIPS_BY_OFF[setup.mode],
        "robotChips": rules.ROBOT_CHIPS_PER_EXACT_GUESS,
        "robots": [setup.robot(number) for number in range(1, setup.rounds + 1)],
        "outOf": ngettext("%(chips)s of %(most)s chip", "%(chips)s of %(most)s chips", setup.most_chips)
        % {"chips": "{chips}", "most": setup.most_chips},
        "verdicts": [
            {"from": least, "label": words.VERDICTS[name]} for name, least in rules.VERDICT_FROM_CHIPS.items()
        ],
    }


def boards_json() -> Json:
    return {"width": WIDTH, "height": HEIGHT, "fronts": [board_json(board) for board in boards()]}


def table_data(game: Game, state: Json, url: str) -> Json:
    """For a page that follows a game, whose `state` it can fetch again at `url`."""
    return {"game": state, "url": url, "rules": rules_json(game.setup), "boards": game.without_box and boards_json()}


def script_words() -> Json:
    return {
        **words.THINGS,
        **{f"the {thing}": name for thing, name in words.THE_THINGS.items()},
        **{speed.value: label for speed, label in words.SPEEDS.items()},
        "round": _("Round {number} of {count}"),
        "isRobot": _("{name} is the robot"),
        "youAreRobot": _("You are the robot"),
        "chips": _("Chips: {chips}"),
        "rounds": _("Rounds. Tap one to correct it."),
        # Translators: A button: mend that round's score.
        "scoredRound": _("Correct round {number}"),
        "openRound": _("Round {number}"),
        # Translators: The guess was the very target.
        "exact": pgettext("guess", "Exact"),
        # Translators: The guess was 1 or 2 objects away from the target. Keep it very short.
        "off": _("{off} off"),
        # Translators: It was too far off to win a chip.
        "miss": pgettext("guess", "Miss"),
        "short": pgettext("guess: before the target", "short"),
        "past": pgettext("guess: beyond the target", "past"),
        "details": _("Speed, short or past (optional)"),
        "detailsHint": _("Tap these before the score."),
        "speed": pgettext("of the robot player", "Speed"),
        "theGuess": _("The guess"),
        "correcting": _("Correcting round {number}"),
        "undo": _("Undo round {number}"),
        # Translators: A button: finished.
        "done": _("Done"),
        "saved": _("Saved"),
        "saving": _("Saving…"),
        "offline": _("Offline: taps are kept"),
        "unsaved": _("Not saved"),
        "choose": _("Choose a score"),
        "gone": _("This game is no longer here."),
        "changedElsewhere": _("Round {number} was changed on another phone. Which is right?"),
        "startedAgain": _("Round {number} was started again with a new target, so this doesn't count."),
        "notSaved": _("Round {number} was not saved."),
        "notFinished": _("The game moved on before all of round {number} was tapped in."),
        "thisPhone": _("This phone"),
        "inTheGame": _("In the game now"),
        # Translators: Nothing was entered for this round.
        "noScore": _("No score"),
        "useThis": _("Use this"),
        "keepThis": _("Keep this"),
        "ok": _("OK"),
        "forget": _("Forget it"),
        "openGame": _("Open that game"),
        # Translators: One name.
        "wins": _("{names} wins!"),
        # Translators: Two names or more.
        "shareWin": _("{names} share the win!"),
        "look": _("Hold to look"),
        "passToLook": _("Pass the phone to {name}. Nobody else may look!"),
        "middleToBeep": _("Put the phone in the middle. Beep, travel in your head, and beep again."),
        "youLook": _("Look at your target, and let nobody see!"),
        "youBeep": _("Beep, travel in your head, and beep again."),
        "beep": _("Beep!"),
        "travelHint": _("Beep again when you get there."),
        "watchHint": _("Listen for the two beeps. How far does the robot get?"),
        "skipBeeps": _("We said the beeps"),
        "replay": _("Replay this round"),
        "teamGuess": _("Where did the robot stop? Agree, then tap it."),
        "passToGuess": _("Pass the phone to {name}, to tap a secret guess."),
        "yourGuess": _("Where did the robot stop? Tap your guess."),
        "middleToWatch": _("Put the phone in the middle, so that everyone can watch."),
        # Translators: A button: this is my guess.
        "lockIn": _("Lock it in"),
        "waitForGuesses": _("Waiting for the guesses…"),
        "hasGuessed": _("{name} has guessed"),
        "isThinking": _("{name} is still thinking"),
        "playsHere": _("on this phone"),
        "freeSeat": pgettext("a player to this phone", "Bring back"),
        "reallyFree": _("Take {name} off their own phone?"),
        "whereGuess": _("Where did the robot stop?"),
        "go": _("Go, robot!"),
        "waiting": _("Waiting for the network. Your taps are kept."),
        # Translators: {thing} comes with its article, such as "the apple", and always as a subject would.
        "itWas": _("It was {thing}!"),
        "trueLength": _("Watch! The trip takes just this long."),
        # Translators: A button: jump to the end of what is being shown.
        "skip": _("Skip"),
        "time": _("{seconds} s"),
        "tripTook": _("The trip took {seconds} s."),
        # Translators: How far that player usually gets in this time. {thing} comes with its article.
        "slowUsual": _("{seconds} s: at {name}'s usual slow, that is {thing}."),
        # Translators: {thing} comes with its article.
        "normalUsual": _("{seconds} s: at {name}'s usual normal, that is {thing}."),
        # Translators: {thing} comes with its article.
        "fastUsual": _("{seconds} s: at {name}'s usual fast, that is {thing}."),
        "warmUp": _("Warm-up"),
        # Translators: {thing} comes with its article.
        "showYourSpeed": _("{name}, show this speed! Your target is {thing}. Beep, travel, beep!"),
        # Translators: A button: once more.
        "again": _("Again"),
        "onward": pgettext("player or speed", "Next"),
        "skipPlayer": _("Skip this player"),
        "warmedUp": _("All warmed up!"),
        "toTheGame": _("Play the game"),
        # Translators: A noun: practising the party game alone.
        "practice": _("Practice"),
        # Translators: The name of a practice robot, as steady as a clock.
        "tick": pgettext("name", "Tick"),
        "whichRobot": _("Who is the robot?"),
        "robotsHint": _("Tick keeps a steady pace. Players show here after a warm-up, or a game with no box."),
        "watchSpeeds": _("Tap a speed to watch it first. Turn the sound on!"),
        # Translators: A verb.
        "start": pgettext("button", "Start"),
        "readyToListen": _("Look at the track and the speed. Ready?"),
        "listenAgain": _("Listen again"),
        "yourGuessTakes": _("The trip took {seconds} s. Your guess takes {guessed} s."),
        "next": _("Next round"),
        "result": _("See the result"),
        "track": _("The track, from the start"),
        "teamTotal": _("The team's chips"),
        "playerTotal": _("{name}'s chips"),
    }

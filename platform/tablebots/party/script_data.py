"""What the pages hand to their scripts: the rules as tables, so that a pad can score offline, and translated words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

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
        **{speed.value: label for speed, label in words.SPEEDS.items()},
        "round": _("Round {number} of {count}"),
        "isRobot": _("{name} is the robot"),
        "youAreRobot": _("You are the robot"),
        "chips": _("Chips: {chips}"),
        "rounds": _("Rounds. Tap one to correct it."),
        "scoredRound": _("Correct round {number}"),
        "openRound": _("Round {number}"),
        "exact": _("Exact"),
        "off": _("{off} off"),
        "miss": _("Miss"),
        "short": _("short"),
        "past": _("past"),
        "details": _("Speed, short or past (optional)"),
        "detailsHint": _("Tap these before the score."),
        "speed": _("Speed"),
        "theGuess": _("The guess"),
        "correcting": _("Correcting round {number}"),
        "undo": _("Undo round {number}"),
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
        "noScore": _("No score"),
        "useThis": _("Use this"),
        "keepThis": _("Keep this"),
        "ok": _("OK"),
        "forget": _("Forget it"),
        "openGame": _("Open that game"),
        "wins": _("{names} wins!"),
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
        "lockIn": _("Lock it in"),
        "waitForGuesses": _("Waiting for the guesses…"),
        "hasGuessed": _("{name} has guessed"),
        "isThinking": _("{name} is still thinking"),
        "playsHere": _("on this phone"),
        "freeSeat": _("Bring back"),
        "reallyFree": _("Take {name} off their own phone?"),
        "whereGuess": _("Where did the robot stop?"),
        "go": _("Go, robot!"),
        "waiting": _("Waiting for the network. Your taps are kept."),
        "itWas": _("It was the {thing}!"),
        "trueLength": _("Watch! The trip takes just this long."),
        "skip": _("Skip"),
        "time": _("{seconds} s"),
        "tripTook": _("The trip took {seconds} s."),
        "slowUsual": _("{seconds} s: at {name}'s usual slow, that is the {thing}."),
        "normalUsual": _("{seconds} s: at {name}'s usual normal, that is the {thing}."),
        "fastUsual": _("{seconds} s: at {name}'s usual fast, that is the {thing}."),
        "warmUp": _("Warm-up"),
        "showYourSpeed": _("{name}, show this speed! Beep, travel to the {thing}, and beep again."),
        "again": _("Again"),
        "onward": _("Next"),
        "skipPlayer": _("Skip this player"),
        "warmedUp": _("All warmed up!"),
        "toTheGame": _("Play the game"),
        "practice": _("Practice"),
        "tick": _("Tick"),
        "whichRobot": _("Who is the robot?"),
        "robotsHint": _("Tick keeps a steady pace. Players show here after a warm-up, or a game with no box."),
        "watchSpeeds": _("Tap a speed to watch it first. Turn the sound on!"),
        "start": _("Start"),
        "readyToListen": _("Look at the track and the speed. Ready?"),
        "listenAgain": _("Listen again"),
        "yourGuessTakes": _("The trip took {seconds} s. Your guess takes {guessed} s."),
        "next": _("Next round"),
        "result": _("See the result"),
        "track": _("The track, from the start"),
        "teamTotal": _("The team's chips"),
        "playerTotal": _("{name}'s chips"),
    }

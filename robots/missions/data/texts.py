"""Shows `makemessages` each Sentence of the files beside this one. `python -m tests.robots.missions.texts` writes it."""

# ruff: noqa: E501
# fmt: off
from robots.messages import gettext_noop as _

_("Moving and walls")
_("Wake your robot up, and teach it to get around without a bump.")
_("First steps")
_("Your robot does what its card says, again and again. Pick the card that takes it to the flag.")
_("Look at the way your robot is facing.")
_("The flag is straight ahead. Try \"forward\".")
_("Crab walk")
_("A robot can step sideways without turning. This one is going the wrong way: swap its card.")
_("Left and right are the robot's own left and right.")
_("The flag is on its right. Try \"step-right\".")
_("Round the corner")
_("A question card picks one of two cards. \"edge 1\" asks: is the wall right in front of me?")
_("Start with \"edge 1\". Then put one card under YES and one under NO.")
_("At the wall (YES), turn right. Anywhere else (NO), go forward.")
_("Four corners")
_("Now your robot can start anywhere, facing any way. One program must work from every start.")
_("Each corner is next to a wall. What if your robot followed the walls?")
_("Ask \"edge 1\". Turn if the answer is YES, and go forward if it is NO.")
_("Seeing and shooting")
_("Find the practice robots, and knock them out.")
_("Lookout")
_("The practice robot could be on any side. \"enemy\" asks: do I see a robot this far ahead?")
_("Turn until you see it.")
_("Ask \"enemy 1 2 3\". If YES, attack. If NO, turn.")

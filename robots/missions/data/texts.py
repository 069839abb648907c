"""Shows `makemessages` each Sentence of the files beside this one.

`python -m tests.robots.missions.texts` writes it.
"""

# ruff: noqa: E501
# fmt: off
from robots.messages import gettext_noop as _

# Translators: The title of a chapter of missions.
_("Moving and walls")
# Translators: The story of the chapter “Moving and walls”.
_("Wake your robot up, and teach it to get around without a bump.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("First steps")
# Translators: The story of the mission “First steps”.
_("Your robot does what its card says, again and again. Pick the card that takes it to the flag.")
# Translators: A hint for the mission “First steps”.
_("Look at the way your robot is facing.")
# Translators: A hint for the mission “First steps”.
_("The flag is straight ahead. Which card has an arrow that points that way?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Crab walk")
# Translators: The story of the mission “Crab walk”.
_("A robot can step sideways without turning. This one goes the wrong way, so give it another card.")
# Translators: A hint for the mission “Crab walk”.
_("A turn keeps your robot on its square. A step moves it.")
# Translators: A hint for the mission “Crab walk”.
_("Pretend that you are the robot. Is the flag on your left, or on your right?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Behind you!")
# Translators: The story of the mission “Behind you!”. Call a quoted card what the context “card” calls it.
_("Now your robot may start past the flag, so it has to ask. \"edge 1\" asks: is the wall right in front of me?")
# Translators: A hint for the mission “Behind you!”.
_("A question card has two cards below it: one for YES, and one for NO.")
# Translators: A hint for the mission “Behind you!”. Call a quoted card what the context “card” calls it.
_("Put \"edge 1\" at the top. When it says YES, is the flag ahead of you or behind you? And when it says NO?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Round the corner")
# Translators: The story of the mission “Round the corner”.
_("Walk up to the wall, turn, and walk on to the flag. Build this one all by yourself.")
# Translators: A hint for the mission “Round the corner”. Call a quoted card what the context “card” calls it.
_("Start with \"edge 1\". Then put one card under YES and one under NO.")
# Translators: A hint for the mission “Round the corner”.
_("NO means that the way is free. YES means that you are at the wall. Which way is the flag from there?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Four corners")
# Translators: The story of the mission “Four corners”.
_("Your robot can start anywhere, facing any way. One program must work from every start, but this one is mixed up.")
# Translators: A hint for the mission “Four corners”.
_("Run it, and see which card lights up at the wall.")
# Translators: A hint for the mission “Four corners”. Call a quoted card what the context “card” calls it.
_("At the wall, \"edge 1\" says YES. Is the card under YES a good idea there? Swap, under Tools, may help.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("The inside lane")
# Translators: The story of the mission “The inside lane”. Call a quoted card what the context “card” calls it.
_("These flags are one square away from the wall. Give \"edge\" another number, so that your robot turns sooner.")
# Translators: A hint for the mission “The inside lane”. Call a quoted card what the context “card” calls it.
_("\"edge 1\" is YES at the wall. What is it one square before the wall?")
# Translators: A hint for the mission “The inside lane”.
_("Stand on a flag, and face the nearest wall. Which step would crash: the first, the second or the third?")
# Translators: The title of a chapter of missions.
_("Seeing and shooting")
# Translators: The story of the chapter “Seeing and shooting”.
_("Find the practice robots and knock them out. Don't worry: they never shoot back.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Target practice")
# Translators: The story of the mission “Target practice”.
_("A practice robot is spinning in front of you. Knock it out!")
# Translators: A hint for the mission “Target practice”.
_("Your robot is already facing the right way.")
# Translators: A hint for the mission “Target practice”.
_("Your robot needn't move at all. Which card reaches the other robot from here?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Too far away")
# Translators: The story of the mission “Too far away”. Call a quoted card what the context “card” calls it.
_("A shot only flies 3 squares. \"enemy 1 2 3\" asks: is there a robot 1, 2 or 3 squares ahead of me?")
# Translators: A hint for the mission “Too far away”.
_("Walk until the practice robot is near enough to hit.")
# Translators: A hint for the mission “Too far away”. Call a quoted card what the context “card” calls it.
_("Put \"enemy 1 2 3\" at the top. YES means that a shot would hit. What should your robot do until then?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Lookout")
# Translators: The story of the mission “Lookout”.
_("The practice robot could be on any side of you. Find it first, and then shoot.")
# Translators: A hint for the mission “Lookout”.
_("Your robot only sees straight ahead. How can it look around?")
# Translators: A hint for the mission “Lookout”. Call a quoted card what the context “card” calls it.
_("Put \"enemy 1 2 3\" at the top. When it says NO, which card lets your robot look somewhere else?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Shooting gallery")
# Translators: The story of the mission “Shooting gallery”.
_("Two practice robots stand in a row. Slide along, and stop for each one.")
# Translators: A hint for the mission “Shooting gallery”.
_("You don't need to turn. What should your robot do when it sees nobody?")
# Translators: A hint for the mission “Shooting gallery”. Call a quoted card what the context “card” calls it.
_("Start with \"enemy 1 2 3\". When it says NO, which step takes you along the row?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Up close")
# Translators: The story of the mission “Up close”.
_("This rival mends itself as fast as you hit it. The nearer you are, the harder you hit.")
# Translators: A hint for the mission “Up close”.
_("A hit takes 1 life from 3 squares away, 2 from 2 squares, and 3 from the next square.")
# Translators: A hint for the mission “Up close”.
_("Your robot shoots too soon. From where does it hit hardest? Only the number card needs to change.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("On patrol")
# Translators: The story of the mission “On patrol”.
_("A practice robot hides by a wall. Go and find it! You can put a question below another question.")
# Translators: A hint for the mission “On patrol”.
_("First ask if you see a robot. If not, ask if you are at the wall.")
# Translators: A hint for the mission “On patrol”.
_("You have built a robot that walks along the walls. Where could its three cards go in this one?")
# Translators: The title of a chapter of missions.
_("Danger and life")
# Translators: The story of the chapter “Danger and life”.
_("Now the others shoot back. Learn when to dodge, when to rest and when to run.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Flat battery")
# Translators: The story of the mission “Flat battery”.
_("Your robot has only 1 life left. Fill it up to 5 again.")
# Translators: A hint for the mission “Flat battery”.
_("There is no need to go anywhere.")
# Translators: A hint for the mission “Flat battery”.
_("Tap each card, and read what it does. Which one helps a tired robot?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Ready, steady, go")
# Translators: The story of the mission “Ready, steady, go”. Call a quoted card what the context “card” calls it.
_("Get your life up to 4, and reach the flag. \"life 1 2 3\" asks: is my life 1, 2 or 3?")
# Translators: A hint for the mission “Ready, steady, go”.
_("Rest while your life is low. Walk when it is high.")
# Translators: A hint for the mission “Ready, steady, go”. Call a quoted card what the context “card” calls it.
_("Put \"life 1 2 3\" at the top. With 1 life, does it say YES or NO? What does your robot need then?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Out of the line of fire")
# Translators: The story of the mission “Out of the line of fire”. Call a quoted card what the context “card” calls it.
_("A cannon is aiming at you! \"threatened\" asks: could a robot hit me here? Get out of the way, and rest.")
# Translators: A hint for the mission “Out of the line of fire”.
_("One step to the side is enough. If you keep stepping, you hit the wall.")
# Translators: A hint for the mission “Out of the line of fire”. Call a quoted card what the context “card” calls it.
_("Put \"threatened\" at the top. YES means danger, and NO means safe. When is it time to rest?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("After you")
# Translators: The story of the mission “After you”. Call a quoted card what the context “card” calls it.
_("A robot is rushing straight at you. \"face-to-face\" asks: are we looking at each other?")
# Translators: A hint for the mission “After you”.
_("Make room for it, on the side where the flag is.")
# Translators: A hint for the mission “After you”. Call a quoted card what the context “card” calls it.
_("Put \"face-to-face\" at the top. Which answer means that you are in its way? What can you do once you aren't?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Dash across")
# Translators: The story of the mission “Dash across”.
_("A cannon guards the way to the flag. It's good to rest first, but this robot also rests in the line of fire!")
# Translators: A hint for the mission “Dash across”.
_("Before you ask about life, ask if you are in danger.")
# Translators: A hint for the mission “Dash across”.
_("Keep your cards, and put a question above them with Insert, under Tools. How do you get out of danger?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Peekaboo")
# Translators: The story of the mission “Peekaboo”.
_("This rival turns round and round, and shoots if it sees you. Duck out when it looks at you, then pop back and shoot.")
# Translators: A hint for the mission “Peekaboo”.
_("You need three moves: out to the left, back to the right, and attack.")
# Translators: A hint for the mission “Peekaboo”.
_("You need two questions. First: is it looking at me? If not: can I hit it from here?")
# Translators: The title of a chapter of missions.
_("Coins")
# Translators: The story of the chapter “Coins”.
_("Let luck decide. A robot with a coin plays a new game every time.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Heads or tails")
# Translators: The story of the mission “Heads or tails”. Call a quoted card what the context “card” calls it.
_("\"coin\" is YES half of the time, and NO the other half. Use it to wander to both flags. It's fine if it sometimes fails.")
# Translators: A hint for the mission “Heads or tails”.
_("With one card, your robot can only go one way. With a coin, it can go both ways.")
# Translators: A hint for the mission “Heads or tails”. Call a quoted card what the context “card” calls it.
_("Put \"coin\" at the top. Which step leads to one flag, and which to the other?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Lucky stairs")
# Translators: The story of the mission “Lucky stairs”.
_("The flag is two steps up and two steps across. Can a coin take you there?")
# Translators: A hint for the mission “Lucky stairs”.
_("Your robot needs two different steps, in any order.")
# Translators: A hint for the mission “Lucky stairs”. Call a quoted card what the context “card” calls it.
_("Which step goes up, and which goes across to the flag? Let \"coin\" choose between them.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Too much luck")
# Translators: The story of the mission “Too much luck”.
_("Luck doesn't always help. This robot sometimes misses a corner. Make it find all four, every time.")
# Translators: A hint for the mission “Too much luck”.
_("Watch it turn in a corner. Does it always go on the same way round?")
# Translators: A hint for the mission “Too much luck”.
_("When it turns back, it visits the same corners again. Which card makes it change its mind?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Window cleaner")
# Translators: The story of the mission “Window cleaner”.
_("Walk up to the wall, and then wipe left and right until you have reached both flags.")
# Translators: A hint for the mission “Window cleaner”.
_("Only flip the coin when you are at the wall.")
# Translators: A hint for the mission “Window cleaner”. Call a quoted card what the context “card” calls it.
_("First ask \"edge 1\". One answer needs just a step. The other needs a coin. Which is which?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Two coins")
# Translators: The story of the mission “Two coins”.
_("This flag is three steps up, and only one across. Make your robot go forward more often than sideways.")
# Translators: A hint for the mission “Two coins”. Call a quoted card what the context “card” calls it.
_("A second coin can give \"forward\" a second chance.")
# Translators: A hint for the mission “Two coins”.
_("Half of its steps go sideways, and that is too many. Where could a second coin halve them again?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Hide and seek")
# Translators: The story of the mission “Hide and seek”.
_("The practice robot could be anywhere. This patrol always walks the same way, so it misses some hiding places.")
# Translators: A hint for the mission “Hide and seek”.
_("Let your robot turn now and then, even when there is no wall.")
# Translators: A hint for the mission “Hide and seek”.
_("Find the card that plays when there is no robot and no wall. What could a coin choose between there?")
# Translators: The title of a chapter of missions.
_("Memory")
# Translators: The story of the chapter “Memory”.
_("Your robot can leave itself a note for its next turn. Then it can do one thing after another.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Stairs without luck")
# Translators: The story of the mission “Stairs without luck”. Call a quoted card what the context “card” calls it.
_("\"set 1\" writes a note that lasts until the end of the next turn. \"if 1\" asks: is that note there? Mend these stairs.")
# Translators: A hint for the mission “Stairs without luck”.
_("The notes are fine: the robot takes its two steps in turn. Watch which way it goes.")
# Translators: A hint for the mission “Stairs without luck”.
_("Only one card is wrong. Go through the game turn by turn: which step leads away from the flag?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Square dance")
# Translators: The story of the mission “Square dance”.
_("Step, turn, step, turn! Use a note, so that your robot knows which one comes next.")
# Translators: A hint for the mission “Square dance”.
_("When there is no note, write one and step. When there is a note, turn.")
# Translators: A hint for the mission “Square dance”. Call a quoted card what the context “card” calls it.
_("Put \"if 1\" at the top. What does it say in the very first turn? That side has to write the note.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Just once")
# Translators: The story of the mission “Just once”.
_("Turn once, and then walk straight on. This robot keeps forgetting that it has turned already.")
# Translators: A hint for the mission “Just once”.
_("A note is gone after one turn, unless you write it again.")
# Translators: A hint for the mission “Just once”.
_("Which side writes no note? Insert, under Tools, puts a card above the one that you tap.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("About turn")
# Translators: The story of the mission “About turn”.
_("Walk to the wall, turn right twice, and walk all the way back.")
# Translators: A hint for the mission “About turn”. Call a quoted card what the context “card” calls it.
_("After the first turn, the wall is no longer ahead. Leave a note that says \"turn again\".")
# Translators: A hint for the mission “About turn”.
_("Write the note when you turn at the wall. One turn later, which side plays? Ask for the note there.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Hit and run")
# Translators: The story of the mission “Hit and run”. Call a quoted card what the context “card” calls it.
_("The peekaboo rival is back, and this time you have no \"enemy\" card. After you duck, remember to step back in.")
# Translators: A hint for the mission “Hit and run”.
_("Write a note when you duck. If the note is there, go back to the right.")
# Translators: A hint for the mission “Hit and run”.
_("When you are safe, there are two things that you might do. Which question tells you if you have just ducked?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("The knight's move")
# Translators: The story of the mission “The knight's move”.
_("Go forward, forward, right, like a knight in chess. With two different notes, your robot can count to three.")
# Translators: A hint for the mission “The knight's move”.
_("With no note, write note 1. With note 1, write note 2. With note 2, write nothing.")
# Translators: A hint for the mission “The knight's move”. Call a quoted card what the context “card” calls it.
_("Ask \"if 2\", and below it \"if 1\". That gives three ends. Which of the three steps belongs at each?")
# Translators: The title of a chapter of missions.
_("Duels")
# Translators: The story of the chapter “Duels”.
_("Real fights, from any start. Work your way up to the champion.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("Your first duel")
# Translators: The story of the mission “Your first duel”.
_("The wall-walker runs round the edge, and never shoots. You both start anywhere. Can you catch it?")
# Translators: A hint for the mission “Your first duel”.
_("You don't have to chase it. Sooner or later it runs past.")
# Translators: A hint for the mission “Your first duel”.
_("Try your lookout first. Then take cards away: which ones does it really need?")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("The boxer")
# Translators: The story of the mission “The boxer”.
_("This guard charges at you, but only hits from the very next square. A lookout is too easy a target, so get moving.")
# Translators: A hint for the mission “The boxer”.
_("Your shots fly further than its punches. Shoot when you see it, and walk when you don't.")
# Translators: A hint for the mission “The boxer”.
_("Remember your patrol: how did it walk without crashing? For more stars, step aside when you are hurt.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("The dodger")
# Translators: The story of the mission “The dodger”.
_("The dodger walks along the walls, and jumps aside when you aim at it. Watch a game, and find a better path.")
# Translators: A hint for the mission “The dodger”.
_("It is hard to catch on its own path. What about the inside lane?")
# Translators: A hint for the mission “The dodger”.
_("Which numbers turn your robot before the wall? Try both ways. You can even win without a shot!")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("The duelist")
# Translators: The story of the mission “The duelist”.
_("Your patrol wins two games in three against the duelist. To win three in four, it must look after itself.")
# Translators: A hint for the mission “The duelist”.
_("The duelist never rests. You can!")
# Translators: A hint for the mission “The duelist”.
_("When is it safe to rest, and when is it worth it? Put a question about life at that spot.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("The ambusher")
# Translators: The story of the mission “The ambusher”.
_("Here is the first boss. It shoots blindly along the walls, and hopes that you walk into the shot.")
# Translators: A hint for the mission “The ambusher”.
_("Keep to the inside lane, and save your shots for when it is near.")
# Translators: A hint for the mission “The ambusher”.
_("Start from your patrol, and try other numbers on both questions. For more stars, let a coin pick the way to turn.")
# Translators: The title of a mission. Keep it short: it needn't be literal.
_("The champion")
# Translators: The story of the mission “The champion”.
_("The champion has 29 cards, and beats all the house bots. Use all that you have learnt, and win at least half of your games.")
# Translators: A hint for the mission “The champion”.
_("A small bot can beat it. Stay near the middle, and shoot as soon as you can.")
# Translators: A hint for the mission “The champion”.
_("Which numbers keep your patrol off the walls? For more stars, rest when you are hurt and safe.")

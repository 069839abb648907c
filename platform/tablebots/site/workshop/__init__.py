"""The simulator, the card editor, the coach and the rules page."""

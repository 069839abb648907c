"""From paper to program and back: read a photo, draw the deck."""

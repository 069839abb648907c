"""The pages of classes: those of the organiser, and the one where a pupil signs in."""

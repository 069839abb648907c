"""The pages of the simulator, the editor, the coach and the rules."""

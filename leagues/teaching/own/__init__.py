"""A class's own missions: writing, proving, copying and deleting them."""

"""The rules of both games, in pure Python and NumPy."""

"""How a command reports bad input."""


class BadInputError(Exception):
    """Ends the command with one line on standard error, and exit status 1."""

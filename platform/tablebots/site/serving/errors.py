"""How a site reports that it can't run."""


class CannotRunError(Exception):
    """Its message is one line for whoever started the site, which names the cause."""

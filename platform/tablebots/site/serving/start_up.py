"""Turns what can go wrong around a site into one line, for `serve` and `manage`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError

from tablebots.jobs.outages import outage_behind
from tablebots.site.environment import SettingError
from tablebots.site.serving.errors import CannotRunError


@contextmanager
def explained_failures() -> Iterator[None]:
    """Load the settings, and explain their errors, outages, and the database's errors."""
    try:
        try:
            settings.INSTALLED_APPS  # noqa: B018 - the first use loads them
        except OSError as error:
            raise CannotRunError(f"can't use the data folder: {error}") from None
        yield
    except (SettingError, CommandError) as error:
        raise CannotRunError(str(error)) from None
    except CannotRunError:
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0]
        if isinstance(error, DatabaseError) and re.match("no such table|relation .* does not exist", cause):
            advice = "Set TABLEBOTS_DATA_DIR or DATABASE_URL as for `serve`, or run `tablebots manage prepare`."
            raise CannotRunError(f"this database holds no site yet ({cause}). {advice}") from None
        if isinstance(error, DatabaseError):
            raise CannotRunError(f"can't use the database: {cause}") from None
        if not isinstance(error, BrokenPipeError) and (outage := outage_behind(error)):
            raise CannotRunError(f"{outage.value}: {cause}") from None
        raise

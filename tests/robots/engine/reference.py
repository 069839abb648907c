"""The second implementation of the rules, from the reference material."""

import importlib.util
from functools import cache

from tests.needs import shared


@cache
def referee():
    spec = importlib.util.spec_from_file_location("referee", shared("engine/referee.py"))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module

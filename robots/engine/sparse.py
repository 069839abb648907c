"""A sparse matrix times a vector, which is where duels with coins spend most of their time."""

from collections.abc import Callable
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

import numpy as np

from robots.engine.behaviour import Floats
from robots.engine.chain import States

Kernel = Callable[[int, States, States, Floats, Floats, Floats], None]


def multiply(rows: States, columns: States, values: Floats, vector: Floats) -> Floats:
    """The square matrix with those entries, times the vector."""
    total = np.zeros(len(vector))
    kernel()(len(values), rows, columns, values, vector, total)
    return total


def plain_kernel(count: int, rows: States, columns: States, values: Floats, vector: Floats, total: Floats) -> None:
    """Adds the product to `total`. `count` is the number of entries."""
    np.add.at(total, rows, values * vector.take(columns))


@cache
def kernel() -> Kernel:
    """SciPy's loop behind `coo_array @ vector`, which is several times as fast as `plain_kernel`.

    It is loaded by itself: importing `scipy.sparse` takes as long as 150 duels, and the checks in `@` cost as much as
    a typical product. The loop is private to SciPy, hence the fall-back, and a test that fails if it goes missing.
    """
    import scipy

    folders = [str(Path(folder, "sparse")) for folder in scipy.__path__]
    if (spec := PathFinder.find_spec("scipy.sparse._sparsetools", folders)) is None or spec.loader is None:
        return plain_kernel
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return getattr(module, "coo_matvec", plain_kernel)

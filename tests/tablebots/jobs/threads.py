from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from django.db import connections


def in_threads(*tasks):
    """Run these at once, each with a database connection of its own, and return their results."""

    def run(task):
        with closing(connections["default"]):
            return task()

    with ThreadPoolExecutor(len(tasks)) as pool:
        return list(pool.map(run, tasks))

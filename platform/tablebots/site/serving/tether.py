"""Runs a module at the end of a pipe from the supervisor, which is its standard input.

A byte on the pipe asks the module to stop, as Windows has no signal for that. When the pipe closes, the process ends
with all that it has started. So children die with the supervisor even if that is killed outright.
"""

import os
import runpy
import sys
import threading

from tablebots import system


def _obey(pipe: int) -> None:
    while os.read(pipe, 1):
        system.terminate_self()
    system.end_own_family()


def _take_standard_input() -> int:
    """On Windows, a library that looks at standard input as it loads would hang behind the waiting read."""
    pipe, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return pipe


if __name__ == "__main__":
    threading.Thread(target=_obey, args=[_take_standard_input()], daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)

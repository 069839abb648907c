"""Runs a module, and ends its whole process group once standard input closes.

The supervisor holds the other end of that pipe, so its children die with it even if it is killed outright.
"""

import os
import runpy
import signal
import sys
import threading


def _die_with_parent() -> None:
    os.read(0, 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=_die_with_parent, daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)

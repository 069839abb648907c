"""Linux and macOS."""

import ctypes
import io
import os
import resource
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

SHARES_SOCKETS = True  # Whether a child can inherit a listening socket, through `pass_fds`.
MEMORY_WATCH_SECONDS = 0.05
_M_ARENA_MAX = -8  # From malloc.h.


class Family:
    """A child process with all that it starts. Ctrl-C at the terminal doesn't reach them."""

    def __init__(self, command: Sequence[str], **options: Any) -> None:
        # Not a session: Linux shares the cores evenly between those, however nice they are.
        self.process: subprocess.Popen[bytes] = subprocess.Popen(command, process_group=0, **options)
        self._is_killed = False

    def kill(self) -> None:
        if not self._is_killed:  # Afterwards, the number may be a stranger's.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self._is_killed = True


def end_own_family() -> None:
    """In the child of a `Family`: end at once, with all that this process has started."""
    os.killpg(0, signal.SIGKILL)


def terminate_self() -> None:
    """From any thread, have the main thread handle a SIGTERM."""
    os.kill(os.getpid(), signal.SIGTERM)


def stop_signals() -> list[signal.Signals]:
    """The ways in which a person or the system asks a program to stop."""
    hang_up = [] if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else [signal.SIGHUP]  # nohup ignores it.
    return [signal.SIGINT, signal.SIGTERM, *hang_up]


def give_way(niceness: int) -> None:
    """Let other processes have the cores first."""
    os.nice(niceness)


def limit_this_process(*, processor_seconds: int, memory_bytes: int) -> None:
    """Past either limit the process ends or its allocations fail, and it leaves no dump."""
    _lower(resource.RLIMIT_CORE, 0)
    _lower(resource.RLIMIT_CPU, processor_seconds)
    if sys.platform == "darwin":  # It refuses a limit on memory, or ignores it.
        threading.Thread(target=_watch_memory, args=[memory_bytes], daemon=True).start()
    else:
        _lower(resource.RLIMIT_AS, memory_bytes)


def _lower(limit: int, value: int) -> None:
    with suppress(ValueError):  # It is lower already.
        resource.setrlimit(limit, (value, value))


def _watch_memory(most_bytes: int) -> None:
    while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss <= most_bytes:  # In bytes, on macOS.
        time.sleep(MEMORY_WATCH_SECONDS)
    os._exit(1)


def has_desktop() -> bool:
    """Whether a browser can be opened. Without a screen, Python would start one that takes over the terminal."""
    return sys.platform == "darwin" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def default_routes() -> list[int]:
    """The index of each network adapter that has a default IPv4 route, the preferred one first."""
    if sys.platform == "linux":
        names = adapters_in_proc(Path("/proc/net/route").read_text("utf-8", "replace"))
    else:
        command = ["/usr/sbin/netstat", "-rn", "-f", "inet"]
        names = adapters_in_netstat(subprocess.run(command, capture_output=True, text=True, errors="replace").stdout)
    indexes = {name: index for index, name in socket.if_nameindex()}
    return [indexes[name] for name in names if name in indexes]


def adapters_in_proc(table: str) -> list[str]:
    """The columns are adapter, destination, gateway, flags, two counts, metric and mask."""
    rows = [line.split() for line in table.splitlines()[1:]]
    return [row[0] for row in sorted(rows, key=lambda row: int(row[6])) if row[1] == row[7] == "00000000"]


def adapters_in_netstat(table: str) -> list[str]:
    """The columns are destination, gateway, flags and adapter. The flag I marks a route for that adapter's own use."""
    rows = [row for row in map(str.split, table.splitlines()) if len(row) > 3 and row[0] == "default"]
    return [row[3] for row in sorted(rows, key=lambda row: "I" in row[2]) if row[-1] != "!"]


def most_sockets() -> int:
    """How many sockets and pipes one event loop can watch, whatever the limit on open files."""
    return sys.maxsize


def allow_open_files(wanted: int) -> int:
    """Raise this process's limit on open files as far as it may go, and say how many of those wanted it can have."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    except (OSError, ValueError):  # macOS has a third limit, in the kernel.
        return soft
    return allowed


def share_one_heap() -> None:
    """Call it before starting threads. glibc gives each a heap, whose free end `return_memory` can't return."""
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def return_memory() -> None:
    """Hand freed memory back to the system, which glibc seldom does by itself."""
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)


def once_free(change: Callable[[], object]) -> None:
    """Rename, replace or delete a file that a reader or a virus scanner may have open for a moment."""
    change()


def prepare_output() -> None:
    """See that printing a name or a QR code never fails for want of a character."""
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="replace")

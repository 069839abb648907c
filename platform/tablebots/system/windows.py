"""Windows, where job objects do the work of process groups and of resource limits."""

import sys

assert sys.platform == "win32"  # On other systems, mypy reads no further.

import ctypes
import io
import os
import signal
import struct
import subprocess
import time
from collections.abc import Callable, Sequence
from ctypes import wintypes
from typing import Any

SHARES_SOCKETS = False

# From winnt.h and winbase.h.
_EXTENDED_LIMIT_INFORMATION = 9
_LIMIT_PROCESS_TIME = 0x2
_LIMIT_PROCESS_MEMORY = 0x100
_DIE_ON_UNHANDLED_EXCEPTION = 0x400  # Otherwise a process that has crashed waits for someone to close a dialogue.
_KILL_ON_JOB_CLOSE = 0x2000
_CREATE_SUSPENDED = 0x4
_MAY_ASSIGN_AND_RESUME = 0x901  # PROCESS_SET_QUOTA, PROCESS_TERMINATE and PROCESS_SUSPEND_RESUME.
_TICKS_PER_SECOND = 10_000_000

_ROUTE = struct.Struct("14I")  # MIB_IPFORWARDROW: destination, mask, policy, gateway, adapter, four more, metric…
_BUFFER_TOO_SMALL = 122

_SELECT_SIZE = 512  # Python's FD_SETSIZE. There is no poll().
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)  # Seconds between tries to change a file that is open.


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = [
        ("process_ticks", ctypes.c_int64),
        ("job_ticks", ctypes.c_int64),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("active_processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_bytes", ctypes.c_size_t),
        ("job_bytes", ctypes.c_size_t),
        ("peak_bytes", ctypes.c_size_t * 2),
    ]


_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE
_kernel.GetCurrentProcess.restype = wintypes.HANDLE


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


def _new_job(limits: _Limits) -> wintypes.HANDLE:
    job = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
    limits.flags |= _DIE_ON_UNHANDLED_EXCEPTION
    size = ctypes.sizeof(limits)
    _checked(_kernel.SetInformationJobObject(job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), size))
    return job


def _own_process() -> wintypes.HANDLE:
    return wintypes.HANDLE(_kernel.GetCurrentProcess())


class Family:
    """Only this process holds the job's handle, so Windows ends the family however this process ends."""

    def __init__(self, command: Sequence[str], **options: Any) -> None:
        self._job: wintypes.HANDLE | None = _new_job(_Limits(flags=_KILL_ON_JOB_CLOSE))
        # Suspended, so that it starts nothing outside the job: a virtual environment's python.exe is only a launcher.
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | _CREATE_SUSPENDED
        self.process: subprocess.Popen[bytes] = subprocess.Popen(command, creationflags=flags, **options)
        child = wintypes.HANDLE(_checked(_kernel.OpenProcess(_MAY_ASSIGN_AND_RESUME, False, self.process.pid)))
        _kernel.AssignProcessToJobObject(self._job, child)  # If a policy forbids it, the child still has its tether.
        ctypes.WinDLL("ntdll").NtResumeProcess(child)  # Popen keeps no handle of the thread.
        _kernel.CloseHandle(child)

    def kill(self) -> None:
        self.process.kill()
        if self._job:
            _kernel.CloseHandle(self._job)
            self._job = None


def end_own_family() -> None:
    _kernel.TerminateProcess(_own_process(), 1)  # The rest go when the parent's job is closed.


def terminate_self() -> None:
    signal.raise_signal(signal.SIGTERM)  # os.kill would end the process outright.


def stop_signals() -> list[signal.Signals]:
    return [signal.SIGINT, signal.SIGTERM, signal.SIGBREAK]  # The last also comes when the console window is closed.


def give_way(niceness: int) -> None:
    _kernel.SetPriorityClass(_own_process(), subprocess.BELOW_NORMAL_PRIORITY_CLASS)


def limit_this_process(*, processor_seconds: int, memory_bytes: int) -> None:
    limits = _Limits(
        flags=_LIMIT_PROCESS_TIME | _LIMIT_PROCESS_MEMORY,
        process_ticks=processor_seconds * _TICKS_PER_SECOND,
        process_bytes=memory_bytes,
    )
    _checked(_kernel.AssignProcessToJobObject(_new_job(limits), _own_process()))


def has_desktop() -> bool:
    return True


def default_routes() -> list[int]:
    read, size, status = ctypes.WinDLL("iphlpapi").GetIpForwardTable, wintypes.ULONG(4), _BUFFER_TOO_SMALL
    while status == _BUFFER_TOO_SMALL:
        table = ctypes.create_string_buffer(size.value)
        status = read(table, ctypes.byref(size), False)
    if status:
        raise ctypes.WinError(status)
    count = int.from_bytes(table.raw[:4], "little")
    rows = _ROUTE.iter_unpack(table.raw[4 : 4 + count * _ROUTE.size])
    return [row[4] for row in sorted(rows, key=lambda row: row[9]) if row[0] == row[1] == 0]


def most_sockets() -> int:
    return _SELECT_SIZE


def allow_open_files(wanted: int) -> int:
    return wanted  # Sockets don't count, and the C runtime allows 8,192 files.


def share_one_heap() -> None:
    """Threads do already."""


def return_memory() -> None:
    """Large blocks go back as they are freed."""


def once_free(change: Callable[[], object]) -> None:
    for pause in _PAUSES:
        try:
            change()
        except PermissionError:
            time.sleep(pause)
        else:
            return
    change()


def prepare_output() -> None:
    """A console takes any character, but a file or a pipe would get the local code page."""
    os.environ.setdefault("PYTHONIOENCODING", "utf-8")  # For the children, which write to the same log.
    encoding = os.environ["PYTHONIOENCODING"].partition(":")[0] or "utf-8"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")

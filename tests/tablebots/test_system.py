"""These need no Django, since test_windows.py runs them again on a Windows Python."""

import os
import subprocess
import sys

import ifaddr
import pytest

from tablebots import system

pytestmark = pytest.mark.slow

WAIT = "import time; print(flush=True); time.sleep(90)"
START_A_GRANDCHILD = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {WAIT!r}], stdout=sys.stdout)"
PIPES = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def python(code, **env):
    command = [sys.executable, "-c", f"from tablebots import system\n{code}"]
    return subprocess.run(command, env=os.environ | env, timeout=120, check=False, **PIPES)


def test_killing_a_family_ends_the_grandchildren_too():
    family = system.Family([sys.executable, "-c", START_A_GRANDCHILD], **PIPES)
    assert family.process.stdout.readline()
    family.kill()
    assert family.process.communicate(timeout=60)[0] == b""  # The pipe ends when its last writer does.


def test_a_thread_can_have_the_main_thread_stopped_in_good_order():
    done = python(
        "import signal, sys, threading, time\n"
        # A handler that raised could do so inside Thread.start, and break its lock.
        "heard = []; signal.signal(signal.SIGTERM, lambda *signal: heard.append(threading.current_thread()))\n"
        "threading.Thread(target=system.terminate_self).start()\n"
        "while not heard: time.sleep(0.05)\n"
        "sys.exit(7 if heard == [threading.main_thread()] else 1)"
    )
    assert done.returncode == 7, done.stderr


def test_a_file_is_deleted_once_its_reader_has_closed_it(tmp_path):
    (path := tmp_path / "photo").touch()
    with path.open("rb") as reader:

        def delete():
            try:
                path.unlink()
            finally:
                reader.close()

        system.once_free(delete)
    assert not path.exists()


@pytest.mark.parametrize(("encoding", "printed"), [("cp1252", b"Zo\xeb ?"), ("", "Zoë █".encode())])
def test_any_character_can_be_printed(encoding, printed):
    done = python("system.prepare_output(); print('Zo\\xeb \\u2588')", PYTHONIOENCODING=encoding, LC_ALL="C.UTF-8")
    assert done.stdout.strip() == printed, done.stderr


def test_a_process_within_its_limits_runs_on():
    done = python("system.limit_this_process(processor_seconds=60, memory_bytes=2**29); print(len(bytearray(2**20)))")
    assert done.stdout.strip() == b"1048576", done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Wine takes a job's limits, but doesn't enforce them")
@pytest.mark.parametrize("excess", ["while True: pass", "hoard = b'x' * 2**29; import time; time.sleep(60)"])
def test_a_process_past_a_limit_ends(excess):
    assert python(f"system.limit_this_process(processor_seconds=1, memory_bytes=2**28)\n{excess}").returncode != 0


def test_the_default_routes_name_adapters_that_exist():
    adapters = ifaddr.get_adapters(include_unconfigured=True)
    assert set(system.default_routes()) <= {adapter.index for adapter in adapters}

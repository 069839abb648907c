"""From the SIGKILL of a worker in mid-task until its work is done, on each back end."""

import os
import signal
import tempfile
import time
from pathlib import Path

from tests import needs
from tests.faults.trouble import STALL, Saboteur, picture
from tests.fixtures.live import BACK_ENDS, running_site

TARGET_SECONDS = 45


def recovery_seconds(site, saboteur, victims):
    player = site.register()
    version = player.add_bot("Bolt", photo=picture(trouble=STALL))
    for pid in victims(saboteur.stalled_reader()):
        os.kill(pid, signal.SIGKILL)
    started = time.perf_counter()
    assert player.wait_until_read(version)["status"] == "ok"
    seconds = time.perf_counter() - started
    saboteur.stall_again()
    return seconds


def measure(back_end, folder):
    saboteur = Saboteur(folder)
    with running_site(folder, back_end, env=saboteur.env) as site:
        one = recovery_seconds(site, saboteur, lambda reader: [reader])
        whole = recovery_seconds(site, saboteur, lambda reader: [child.pid for child in site.children("photos")][::-1])
        player, started = site.register(), time.perf_counter()
        player.wait_until_read(player.add_bot("Bolt", photo=picture()))
        baseline = time.perf_counter() - started
    print(f"{back_end}: done {one:.1f} s after one process is killed, {whole:.1f} s after its whole worker is")
    print(f"  baseline, undisturbed: {baseline:.1f} s")
    return max(one, whole)


def main():
    worst = 0
    for back_end in BACK_ENDS:
        with tempfile.TemporaryDirectory() as folder:
            worst = max(worst, measure(back_end, Path(folder)))
    print(f"target: under {TARGET_SECONDS} s")
    return worst >= TARGET_SECONDS


if __name__ == "__main__":
    needs.run_script(main)

"""From the start of an upload until the bot is ranked, on an embedded site, beside `tablebots read` alone."""

import statistics
import subprocess
import tempfile
import time

from tests import needs
from tests.fixtures.live import TABLEBOTS, running_site
from tests.fixtures.photos import real_photos
from tests.fixtures.servers import wait_for

TARGET_SECONDS = 1.5


def main():
    photos, times, baseline = real_photos(), [], []
    with tempfile.TemporaryDirectory() as folder, running_site(folder) as site:
        site.visitor().settled_standings()
        wait_for(lambda: site.get("/readyz").is_success, what="the workers")
        for path, program in photos * 2:
            player = site.register()
            started = time.perf_counter()
            version = player.wait_until_read(player.add_bot(player.name, photo=path.read_bytes()))
            player.enter(version)
            ranked = {row["bot_name"] for row in player.settled_standings() if row["score"] is not None}
            times.append(time.perf_counter() - started)
            assert version["program"] == program
            assert player.name in ranked

            started = time.perf_counter()
            subprocess.run([TABLEBOTS, "read", path], check=True, stdout=subprocess.DEVNULL)
            baseline.append(time.perf_counter() - started)
    print(f"upload to ranked: median {statistics.median(times):.2f} s, worst {max(times):.2f} s of {len(times)}")
    print(f"baseline, `tablebots read` alone: median {statistics.median(baseline):.2f} s")
    print(f"target: under {TARGET_SECONDS} s")
    return max(times) >= TARGET_SECONDS


if __name__ == "__main__":
    needs.run_script(main)

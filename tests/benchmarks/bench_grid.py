"""The grid of a big class, over HTTP. Each view comes right after an attempt, so none is the same as the last."""

import argparse
import statistics
import tempfile

from tests import needs
from tests.benchmarks.bench_ladder import beside
from tests.benchmarks.crowd import Person
from tests.fixtures.live import BACK_ENDS, CHEAP_PASSWORDS, running_site

PUPILS, MISSIONS, ATTEMPTS = 200, 40, 20_000
TARGET_MILLISECONDS = 200
VIEWS = 21


def measure(site):
    organiser = site.register()
    slug = organiser.call("POST", "leagues/", {"name": "Year 5", "visibility": "private"})["slug"]
    session = beside(site, f"fill({slug!r}, {PUPILS}, {MISSIONS}, {ATTEMPTS})", "big_class").split()[-1]
    pupil, code = site.visitor(), organiser.call("GET", f"leagues/{slug}/slips/")["results"][0]["code"]
    pupil.headers["Authorization"] = f"Token {pupil.call('POST', 'tokens/slip/', {'code': code})['token']}"
    site.visitor().settled_standings()
    times = []
    teacher = Person(site, times, session)
    views = {
        "the page": ([f"/leagues/{slug}/class/progress/?show=all"], b'<td><a href="', PUPILS * MISSIONS),
        "the API, both pages": (
            [f"/api/v1/leagues/{slug}/progress/?page={page}" for page in (1, 2)],
            b'"tries"',
            PUPILS * MISSIONS,
        ),
        "the CSV file": ([f"/leagues/{slug}/class/progress.csv"], b"Pupil ", PUPILS),
    }
    medians = []
    for name, (paths, sign, count) in views.items():
        spent = []
        for _view in range(VIEWS):
            pupil.call("POST", "missions/first-steps/attempts/", {"program": "forward"})
            times.clear()
            assert sum(teacher.open(path).body.count(sign) for path in paths) == count
            spent.append(1000 * sum(seconds for _kind, seconds in times))
        medians.append(statistics.median(spent))
        print(f"{name}: {medians[-1]:.0f} ms (median of {VIEWS}), {max(spent):.0f} ms (worst)")
    plainly = beside(site, f"count_plainly({slug!r})", "big_class").strip()
    print(f"baseline, adding up each pupil's attempts and drawing nothing: {plainly} ms")
    return max(medians)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--back-end", choices=BACK_ENDS, default="embedded")
    back_end = parser.parse_args().back_end
    print(f"{PUPILS} pupils, {MISSIONS} missions and {ATTEMPTS:,} attempts. Target: {TARGET_MILLISECONDS} ms.")
    with tempfile.TemporaryDirectory() as folder, running_site(folder, back_end, env=CHEAP_PASSWORDS) as site:
        return measure(site) > TARGET_MILLISECONDS


if __name__ == "__main__":
    needs.run_script(main)

"""How the reader does on generated scenes: tidy ones, a classroom's, damaged ones, and our PDF at 70% to 100%.
Then the same tables with our cards in each language, and in all of them mixed.

Odd seeds are hand-held. The reader was tuned on seeds below 1,000,000 only.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")

import argparse
import json
import math
import statistics
import sys
import time
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

from robots import languages
from tests import needs
from tests.vision.scenes import KINDS, classroom_kind, classroom_scene, damaged_scene, make_scene, print_test_scenes
from vision.reader import read_photo

UNTUNED_SEED = 1_000_000
PARTS = ("tidy", "classroom", "damaged", "printed", "languages")
MIXED = "mixed"
PRINTS = [(scale, paper) for scale in (0.7, 0.8, 0.9, 1.0) for paper in ("a4", "letter")]
LEAST_OF_A_KIND = 0.9
SLOWEST = 3
"""Seconds."""


def _read(name, scene, kind=None):
    start = time.process_time()
    reading = read_photo(scene.jpeg)
    seconds = time.process_time() - start
    codes = ", ".join(sorted({problem.code for problem in reading.problems}))
    return scene.verdict(reading.status, reading.program), seconds, f"{name}: {codes}", kind


def whole(seed):
    return [_read(f"seed {seed}", make_scene(seed))]


def classroom(seed):
    kind, scene = classroom_scene(seed)
    return [_read(f"seed {seed}, {kind}", scene, kind)]


def damaged(seed):
    damage, scene = damaged_scene(seed)
    return [_read(f"seed {seed}, {damage}", scene)]


def printed(how):
    return [_read(f"{how[0]:.0%} on {how[1]}", scene) for scene in print_test_scenes(*how)]


def in_language(case):
    """A seed's tidy scene, its classroom's and its damaged one."""
    code, seed = case
    codes = languages.codes()
    first = seed % len(codes)
    cards = {"deck": "ours", "languages": (*codes[first:], *codes[:first]) if code == MIXED else (code,)}
    what, in_class = classroom_scene(seed, **cards)
    damage, spoilt = damaged_scene(seed, **cards)
    return [
        _read(f"seed {seed}", make_scene(seed, **cards), "tidy"),
        _read(f"seed {seed}, {what}", in_class, "classroom"),
        _read(f"seed {seed}, {damage}", spoilt, "damaged"),
    ]


def results_of(pool, work, cases, log):
    """Each is added to the log as it comes, and those that the log has already are not worked out again."""
    known = dict(map(json.loads, log.read_text().splitlines())) if log.exists() else {}
    keys = {case: f"{work.__name__} {case}" for case in cases}
    fresh = [case for case in cases if keys[case] not in known]
    with log.open("a") as file:
        for case, batch in zip(fresh, pool.imap(work, fresh), strict=True):
            known[keys[case]] = batch
            print(json.dumps([keys[case], batch]), file=file, flush=True)
    return [result for key in keys.values() for result in known[key]]


def report(title, results, least_right):
    """Prints the figures, and says whether they meet the target."""
    if not results:
        return True
    tally, seconds = Counter(verdict for verdict, *_ in results), [spent for _, spent, *_ in results]
    share = tally["right"] / len(results)
    met = share >= least_right and not tally["wrong"] and max(seconds) <= SLOWEST
    print(
        f"{len(results)} {title}: {tally['right']} right ({share:.1%}), {tally['asked']} asked, {tally['wrong']} wrong"
    )
    print(f"  processor time for each: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s")
    print(f"  target: {f'at least {least_right:.1%} right, ' if least_right else ''}none wrong, at most {SLOWEST} s")
    for kind in dict.fromkeys(kind for *_, kind in results if kind):
        right = [verdict == "right" for verdict, *_, its in results if its == kind]
        print(f"  {kind}: {sum(right)} of {len(right)} right; target {LEAST_OF_A_KIND:.0%}")
        met &= statistics.mean(right) >= LEAST_OF_A_KIND
    for verdict, _, what, _ in results:
        if verdict == "wrong" or (least_right and verdict == "asked"):
            print(f"  {verdict}: {what}")
    sys.stdout.flush()
    return met


def compare(by_language):
    """Prints each language beside English, and says whether none is wrong, or worse than chance explains."""
    english, met = by_language[languages.SOURCE], True
    if not english:
        return True
    print(f"{len(english)} scenes of our deck in each language")
    print(f"  {'':8}{'tidy right':>14}{'classroom right':>18}{'damaged asked':>16}{'wrong':>8}{'lost':>7}{'gained':>8}")
    notes = []
    for code, results in by_language.items():
        tally, kinds = Counter((kind, verdict) for verdict, *_, kind in results), Counter(kind for *_, kind in results)
        tidy, in_class, spoilt = (
            f"{tally[kind, wanted]} of {kinds[kind]}"
            for kind, wanted in (("tidy", "right"), ("classroom", "right"), ("damaged", "asked"))
        )
        pairs = [(its, other[0]) for its, other in zip(results, english, strict=True) if its[3] != "damaged"]
        lost = [its for its, in_english in pairs if in_english == "right" != its[0]]
        gained = sum(its[0] == "right" != in_english for its, in_english in pairs)
        wrong = [its for its in results if its[0] == "wrong"]
        print(f"  {code:8}{tidy:>14}{in_class:>18}{spoilt:>16}{len(wrong):>8}{len(lost):>7}{gained:>8}")
        notes += [
            f"  {verdict} in {code}: {what}"
            for verdict, _, what, _ in wrong + [its for its in lost if its not in wrong]
        ]
        met &= not wrong and len(lost) - gained <= 2 * math.sqrt(len(lost) + gained)
    print("  lost and gained: whole scenes read right only in English, and only in this language")
    print("  target: none wrong, and lost - gained within two standard errors of 0", *notes, sep="\n", flush=True)
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="tidy scenes")
    parser.add_argument("--classroom", type=int, help="classroom scenes; by default 3 for every 2 tidy ones")
    parser.add_argument("--damaged", type=int, help="damaged scenes; by default as many as tidy ones")
    parser.add_argument("--languages", type=int, help="seeds in each language; by default 1 for every 10 tidy scenes")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    parser.add_argument("--seed", type=int, default=UNTUNED_SEED, help="the first one")
    parser.add_argument("--only", nargs="+", choices=(*PARTS, *KINDS), default=PARTS, help="parts, or classroom kinds")
    parser.add_argument("--log", type=Path, default=os.devnull, help="keeps results, so that a run can be resumed")
    options = parser.parse_args()
    for sheets in ("cards", "numbers"):
        needs.shared(f"photos/classic-{sheets}.pdf")  # A pool would hang if its workers were the first to miss them.
    middle = options.seed + options.count
    last = middle + (options.count if options.damaged is None else options.damaged)
    beyond = last + (options.count * 3 // 2 if options.classroom is None else options.classroom)
    in_class = [seed for seed in range(last, beyond) if {"classroom", classroom_kind(seed)} & set(options.only)]
    parts = [
        ("tidy scenes", whole, range(options.seed, middle) if "tidy" in options.only else (), 0.995),
        ("classroom scenes", classroom, in_class, 0.97),
        ("damaged scenes", damaged, range(middle, last) if "damaged" in options.only else (), 0),
        ("scenes of the printed deck", printed, PRINTS if "printed" in options.only else (), 1),
    ]
    count = options.count // 10 if options.languages is None else options.languages
    seeds = range(options.seed, options.seed + count) if "languages" in options.only else ()
    with Pool(options.processes) as pool:
        met = [report(title, results_of(pool, work, cases, options.log), least) for title, work, cases, least in parts]
        cases = {code: [(code, seed) for seed in seeds] for code in (*languages.codes(), MIXED)}
        met.append(compare({code: results_of(pool, in_language, its, options.log) for code, its in cases.items()}))
    print("baseline: a prototype of the method read 99.4% of plainer scenes, without clutter (not run here)")
    return int(not all(met))


if __name__ == "__main__":
    needs.run_script(main)

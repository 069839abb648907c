"""Luck that a seed repeats in every release: `Random.random` is the one stream that Python promises to keep."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

T = TypeVar("T")


def between(chance: Random, low: float, high: float) -> float:
    return low + (high - low) * chance.random()


def shuffled(chance: Random, items: Iterable[T]) -> list[T]:
    return sorted(items, key=lambda _: chance.random())

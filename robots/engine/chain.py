"""A duel as a Markov chain over the states that can be reached.

A state's *key* is `(first * PLACEMENTS + placement) * insides + second`. There, `first` and `second` are what is inside
each robot, `memory * FULL_LIFE + life - 1`, and `insides` is how many values the second can have. With the placement
in the middle, one division gives all that the first robot's choice depends on, and its remainder the second's.

Memory matters only through the choice that it leads to. So where several memories give a robot the same choice, they
are one state, and its key holds the lowest of them.

A turn is worked out in one 64-bit *word*. Each robot's outcome adds its share, and then the board adds what comes of
the two actions. From the low bits up, a word holds the move (both actions and the placement), the two lives, and the
next key.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from robots.engine.arena import FULL_LIFE, SHOT_RANGE
from robots.engine.behaviour import Behaviour, Floats, Ints, Item
from robots.engine.cards import ACTIONS, Card
from robots.engine.geometry import PLACEMENTS, geometry
from robots.engine.views import DUEL_SITUATIONS

MAX_STATES = 1_000_000
MAX_TRANSITIONS = 10_000_000
"""Past either, a duel is sampled. bench_worst_pair measures what the largest chains within them cost."""

FIRST_WINS, SECOND_WINS, BOTH_OUT = range(3)
ENDS = 3
STARTS = slice(ENDS, ENDS + PLACEMENTS)
"""States are numbered: the three ends, then the starts in order of placement, then the rest."""

_MOVE_BITS, _LIFE_BITS = 18, 4
_LIFE_SHIFTS = (_MOVE_BITS + _LIFE_BITS, _MOVE_BITS)
_KEY_SHIFT = _MOVE_BITS + 2 * _LIFE_BITS
_LIFE_OFFSET = SHOT_RANGE  # A crash and a point-blank shot take life 1 to -3, and a word's field cannot go below 0.
_TRANSITIONS_AT_ONCE = 2**18  # Keeps the working arrays to about 20 MB.
_STATES_IN_CACHE = 2**17  # Their masses fill a 1 MB cache.
_KEYS_IN_A_TABLE = 2**24  # 64 MB. With 32 memories on each side there are 61 million keys, and few are reached.

States = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Chain:
    """Transitions, in order of source. None leaves an end."""

    states: int
    source: States  # (transitions,)
    target: States  # (transitions,)
    chance: Floats  # (transitions,)
    words: Ints | None  # (transitions,) before the board's share; kept only on request

    @property
    def coin_free(self) -> bool:
        return len(self.target) == self.states - ENDS


def unpack(words: Ints) -> tuple[Ints, Ints]:
    """Each word's move as `geometry` numbers them, and the lives before harm, with shape (seats, words)."""
    lives = np.array([words >> shift & (1 << _LIFE_BITS) - 1 for shift in _LIFE_SHIFTS]) - _LIFE_OFFSET
    return words & (1 << _MOVE_BITS) - 1, lives


class _Seat:
    """One robot's share of the words, by *row*: the part of a key that its choice depends on."""

    def __init__(self, bot: Behaviour, seat: int, insides: int) -> None:
        self.seat, self.coin_free = seat, bot.coin_free
        self._divisor = insides * (PLACEMENTS if seat else 1)
        # Each choice is listed once per life, so that an outcome's share can hold the life that it leaves.
        lives = np.arange(FULL_LIFE)[:, None]
        rested = np.minimum(lives + (bot.action == Card.REST.code), FULL_LIFE - 1)
        key = (bot.memory * FULL_LIFE + rested) * (1 if seat else PLACEMENTS * insides)
        move = bot.action * (PLACEMENTS * (1 if seat else len(ACTIONS)))
        self._share = ((key << _KEY_SHIFT) + (rested + 1 + _LIFE_OFFSET << _LIFE_SHIFTS[seat]) + move).ravel()
        first = bot.first[bot.choice] + np.arange(bot.choice.shape[1]) % FULL_LIFE * len(bot.action)
        rows = _situations_by_row(seat, bot.memories)
        spare = _spare_memories(bot) * (FULL_LIFE * (1 if seat else PLACEMENTS * insides))
        self._spare = spare.take(rows) if spare.any() else None
        if self.coin_free:
            self._share, self.widest = self._share.take(first).take(rows), 1
        else:
            counts = np.diff(bot.first)
            self._first, self._count = first.take(rows), counts.take(bot.choice).take(rows)
            self._chance, self.widest = np.tile(bot.chance, FULL_LIFE), int(counts.max())

    def _rows(self, keys: Ints) -> Ints:
        # NumPy divides by a constant several times as fast as it takes a remainder.
        quotient = keys // self._divisor
        return keys - quotient * self._divisor if self.seat else quotient

    def merged(self, keys: Ints) -> Ints:
        """The keys with this robot's lowest memory that chooses alike. What lies outside the keys is only lowered."""
        return keys if self._spare is None else keys - self._spare.take(self._rows(keys), mode="clip")

    def shares(self, keys: Ints) -> Ints:
        """For a coin-free robot, which has one outcome per key."""
        shares: Ints = self._share.take(self._rows(keys))
        return shares

    def outcomes(self, keys: Ints) -> tuple[Ints, Ints, Floats]:
        """For each outcome of each key: the key's index, the share and the chance."""
        rows = self._rows(keys)
        counts = self._count.take(rows)
        parent = np.arange(len(keys)).repeat(counts)
        outcome = (self._first.take(rows) + counts - counts.cumsum()).take(parent) + np.arange(len(parent))
        return parent, self._share.take(outcome), self._chance.take(outcome)


class _Turn:
    """Takes states one turn on."""

    def __init__(self, a: Behaviour, b: Behaviour) -> None:
        self._insides = insides = b.memories * FULL_LIFE
        self.keys = a.memories * FULL_LIFE * PLACEMENTS * insides
        """How many there are. The ends take the next three."""
        self._seats = sorted((_Seat(a, 0, insides), _Seat(b, 1, insides)), key=lambda seat: not seat.coin_free)
        first, second = ((bot.start_memory + 1) * FULL_LIFE - 1 for bot in (a, b))
        self.starts = self._merged((first * PLACEMENTS + np.arange(PLACEMENTS)) * insides + second)
        self.states_at_once = max(1, _TRANSITIONS_AT_ONCE // (self._seats[0].widest * self._seats[1].widest))
        self._placement, self._board_share = _placements_by_row(a.memories), _board_shares(insides)
        self._end_key = _end_keys(self.keys)

    def transitions(self, keys: Ints) -> tuple[Ints, Ints, tuple[Ints, Floats] | None]:
        """Each one's word before the board's share, and its next key. With coins, also its key's index and chance."""
        words, flips = self._placement.take(keys // self._insides), None
        for seat in self._seats:
            if seat.coin_free:
                words += seat.shares(keys)
            elif flips is None:
                parent, share, chance = seat.outcomes(keys)
                words, flips = words.take(parent) + share, (parent, chance)
            else:
                step, share, chance = seat.outcomes(keys.take(flips[0]))
                words, flips = words.take(step) + share, (flips[0].take(step), flips[1].take(step) * chance)
        after = words + self._board_share.take(words & (1 << _MOVE_BITS) - 1)
        end_key = self._end_key.take(after >> _MOVE_BITS & (1 << 2 * _LIFE_BITS) - 1)
        return words, np.maximum(self._merged(after >> _KEY_SHIFT), end_key), flips

    def _merged(self, keys: Ints) -> Ints:
        return self._seats[0].merged(self._seats[1].merged(keys))


class _Record:
    """Collects the transitions of state after state, in the order of their numbers."""

    def __init__(self, *, keep_words: bool) -> None:
        self._states, self._keep_words = ENDS, keep_words
        self._sources: list[States] = []
        self._targets: list[States] = []
        self._chances: list[Floats] = []
        self._words: list[Ints] = []

    def add(self, states: int, words: Ints, reached: Ints, flips: tuple[Ints, Floats] | None) -> None:
        self._targets.append(reached.astype(np.int32))
        if flips:
            self._sources.append(np.add(flips[0], self._states, dtype=np.int32))
            self._chances.append(flips[1])
        if self._keep_words:
            self._words.append(words)
        self._states += states

    def chain(self, found: Ints, keys: int) -> Chain:
        """`found` is every state's key, by number."""
        target = _joined(self._targets)
        _number(target, found, keys + ENDS)
        source = _joined(self._sources) if self._sources else np.arange(ENDS, self._states, dtype=np.int32)
        chance = _joined(self._chances) if self._chances else np.ones(len(target))
        return Chain(self._states, source, target, chance, _joined(self._words) if self._words else None)


def explore(a: Behaviour, b: Behaviour, *, budget: int = MAX_TRANSITIONS, keep_words: bool = False) -> Chain | None:
    """Breadth first from every start. None if the chain would pass `MAX_STATES`, or `budget` transitions."""
    turn, record = _Turn(a, b), _Record(keep_words=keep_words)
    waiting, at_once = turn.starts, turn.states_at_once
    seen = np.zeros(turn.keys + ENDS, bool)
    seen[turn.keys :] = seen[waiting] = True
    found = [np.arange(turn.keys, turn.keys + ENDS), waiting]
    states, transitions = PLACEMENTS, 0
    while len(waiting):
        batch = waiting[:at_once]
        words, reached, flips = turn.transitions(batch)
        fresh = _distinct(reached[~seen.take(reached)])
        seen[fresh] = True
        found.append(fresh)
        states, transitions = states + len(fresh), transitions + len(reached)
        if states > MAX_STATES or transitions > budget:
            return None
        if states <= _STATES_IN_CACHE:
            record.add(len(batch), words, reached, flips)
        waiting = fresh if len(waiting) <= at_once else np.concatenate([waiting[at_once:], fresh])
    del seen

    keys = _joined(found)
    if states > _STATES_IN_CACHE:
        # Near keys lead to near keys, so going over them again in order halves the time of every later turn.
        keys[STARTS.stop :].sort()
        record = _Record(keep_words=keep_words)
        for at in range(ENDS, len(keys), at_once):
            batch = keys[at : at + at_once]
            record.add(len(batch), *turn.transitions(batch))
    return record.chain(keys, turn.keys)


def _joined(parts: list[NDArray[Item]]) -> NDArray[Item]:
    """Empties the list, so that a large chain is never held twice over."""
    whole = np.concatenate(parts)
    parts.clear()
    return whole


def _number(target: States, found: Ints, keys: int) -> None:
    """Replaces each key in `target` with its index in `found`."""
    parts = [target[at : at + _TRANSITIONS_AT_ONCE] for at in range(0, len(target), _TRANSITIONS_AT_ONCE)]
    if keys <= _KEYS_IN_A_TABLE:
        number = np.empty(keys, np.int32)
        number[found] = np.arange(len(found), dtype=np.int32)
        for part in parts:
            part[:] = number.take(part)
    else:
        order = found.argsort()
        in_order = found[order].astype(np.int32)
        for part in parts:
            part[:] = order.take(in_order.searchsorted(part))


def _distinct(keys: Ints) -> Ints:
    """`np.unique` without its overhead. Sorted keys also keep neighbouring states close in memory."""
    if len(keys) < 2:
        return keys
    small = keys.astype(np.int32)
    small.sort()
    keep = np.empty(len(small), bool)
    keep[0] = True
    np.not_equal(small[1:], small[:-1], out=keep[1:])
    return small.compress(keep).astype(np.int64)


def _spare_memories(bot: Behaviour) -> Ints:
    """By memory and situation: how far above the lowest memory with the same choice it is."""
    lowest: Ints = (bot.choice[:, None] == bot.choice).argmax(axis=1)
    return np.arange(bot.memories)[:, None] - lowest


@lru_cache(maxsize=8)
def _situations_by_row(seat: int, memories: int) -> Ints:
    """Where each row lies in a flattened `Behaviour.choice`."""
    memory, life = np.divmod(np.arange(memories * FULL_LIFE), FULL_LIFE)
    situations = (memory * DUEL_SITUATIONS + life)[:, None] + geometry().view[seat] * FULL_LIFE
    return np.ravel(situations.T if seat else situations)


@lru_cache(maxsize=8)
def _placements_by_row(memories: int) -> Ints:
    return np.tile(np.arange(PLACEMENTS), memories * FULL_LIFE)


@lru_cache(maxsize=8)
def _board_shares(insides: int) -> Ints:
    """By move: the next placement, less the life that is lost, as it adds to a word."""
    board = geometry()
    harm = board.harm.astype(np.int64)
    key = (board.after - harm[0] * PLACEMENTS) * insides - harm[1]
    share = (key << _KEY_SHIFT) - (harm[0] << _LIFE_SHIFTS[0]) - (harm[1] << _LIFE_SHIFTS[1])
    return np.asarray(share)


@lru_cache(maxsize=8)
def _end_keys(keys: int) -> Ints:
    """By the two lives of a word: the key of the end that they mean, which is above all others, or else 0."""
    first_out, second_out = np.array(np.divmod(np.arange(1 << 2 * _LIFE_BITS), 1 << _LIFE_BITS)) <= _LIFE_OFFSET
    end = np.select([first_out & second_out, second_out], [BOTH_OUT, FIRST_WINS], SECOND_WINS)
    return np.where(first_out | second_out, keys + end, 0)

"""Telling apart the pupils of a register who share a name, and finding those who have an account already."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tablebots.kit.names import name_key

# The present names of the pupils whom an earlier register listed under a name.
ListedBefore = Callable[[str], list[str]]


@dataclass
class Line:
    name: str
    wanted: bool = True
    note: str = ""
    listed_as: str = ""  # What it will be known by in the next register: its name, and an initial if there is one.
    family: str = ""
    other_forms: list[str] = field(default_factory=list)  # What an account for it could have been called.


def tell_apart(lines: list[Line], *, in_a_table: bool) -> None:
    """Give namesakes their surnames' initials, or else numbers."""
    sharing = Counter(given for given, _family in set(map(_whole_name, lines)))
    seen: set[tuple[str, str]] = set()
    for line in lines:
        whole = _whole_name(line)
        line.other_forms.append(line.name)
        line.listed_as = f"{line.name} {line.family[:1].upper()}".strip()
        if whole in seen or sharing[whole[0]] > 1:
            line.note = _("“%(name)s” is in the list more than once.") % {"name": line.name}
            # The same surname too, in another row of a table, is more often one child twice.
            line.wanted = not (whole in seen and in_a_table and (line.family or " " in line.name))
        if sharing[whole[0]] > 1:
            line.name = line.listed_as
        seen.add(whole)
    _number_repeats(lines)


def _whole_name(line: Line) -> tuple[str, str]:
    return name_key(line.name), name_key(line.family)


def _number_repeats(lines: list[Line]) -> None:
    pasted = {name_key(line.name) for line in lines}
    seen: set[str] = set()
    for line in lines:
        if name_key(line.name) in seen:
            numbered = (f"{line.name} {number}" for number in range(2, len(lines) + 2))
            line.note = line.note or _("“%(name)s” is in the list more than once.") % {"name": line.name}
            line.name = line.listed_as = next(name for name in numbered if name_key(name) not in pasted | seen)
        seen.add(name_key(line.name))


def untick_those_there(lines: list[Line], *, taken: list[str], listed_before: ListedBefore) -> None:
    """Each account answers for one line at most, and the closest matches are made first."""
    present = {name_key(name): name for name in taken}

    def called(name: str) -> list[str]:
        return [present[name_key(name)]] if name_key(name) in present else []

    forms = [[line.listed_as, line.name, *line.other_forms] for line in lines]
    accounts: dict[int, str] = {}
    for closeness in range(max(map(len, forms), default=0)):
        for find in (listed_before, called):
            for index, names in enumerate(forms):
                if index not in accounts and closeness < len(names):
                    free = [name for name in find(names[closeness]) if name not in accounts.values()]
                    accounts.update({index: free[0]} if free else {})
    for index, line in enumerate(lines):
        if index in accounts and name_key(accounts[index]) != name_key(line.name):
            message = _("Already in this league, as “%(name)s”. For someone else, tick it.")
            line.wanted, line.note = False, message % {"name": accounts[index]}
        elif called(line.name):
            line.wanted, line.note = False, _("Already in this league. For someone else, add an initial and tick it.")

"""Whether an item stands on its own, or goes on with the work before it.

The layout does not tell: a new section may use the old data, and the next item may reuse its
names. So it is marked both ways, and the two sets of marks are compared.
"""

from __future__ import annotations

from collections.abc import Sequence

from symproj.marking.context.forms import Key, has_numerals, is_written_out
from symproj.marking.context.scope import Scope
from symproj.marking.marks import Mark, Verdict, found
from symproj.terms import Name, Number, Reals

Marks = Sequence[tuple[Mark, bool]]
_ONLY_BEFORE = found("unchecked", "this holds for the earlier data, but not in general")


def count(marks: Marks, *verdicts: Verdict) -> int:
    return sum(mark.finding.verdict in verdicts for mark, _ in marks)


def has_values(marks: Marks) -> bool:
    """Whether it works with numbers, of which a 1 or the size of a space is none."""
    members = (member for mark, _ in marks for member in mark.link.members)
    return any(has_numerals(m) and m != Number(1) and not isinstance(m, Reals) for m in members)


def described_in(scope: Scope) -> set[Key]:
    """The names that the work says something of, in words or by a hypothesis."""
    return scope.premises.introduced | scope.premises.described


def stands_alone(alone: Marks, after: Marks, *, has_data: bool, describes: bool) -> bool:
    """By its marks `alone` and `after` the earlier work, and what it says for itself."""
    gain = count(alone, "right") - count(after, "right", "follows")
    if gain > 0 or (describes and not has_values(alone)):
        return True
    is_all_wrong = count(after, "wrong") > 2 and not count(after, "right", "follows")
    is_clearer = count(alone, "wrong") > count(after, "wrong")
    has_data |= _arrays_given(after) > 1 and count(after, "wrong") > 0
    return gain == 0 and (has_data or is_all_wrong or is_clearer)


def _arrays_given(marks: Marks) -> int:
    given = (mark.link for mark, _ in marks if mark.finding.verdict == "given")
    return sum(isinstance(link.first, Name) and is_written_out(link.last) for link in given)


def reconciled(alone: Marks, after: Marks) -> list[tuple[Mark, bool]]:
    """The marks `alone`, which call nothing wrong that the earlier work would make right."""
    held = {mark[:2] for mark, _ in after if mark.finding.verdict == "right"}
    return [
        (mark._replace(finding=_ONLY_BEFORE), is_foreign)
        if mark.finding.verdict == "wrong" and mark[:2] in held and not has_values([(mark, False)])
        else (mark, is_foreign)
        for mark, is_foreign in alone
    ]

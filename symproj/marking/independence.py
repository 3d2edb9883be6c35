"""Whether an item stands on its own, or goes on with the work before it.

The layout does not tell: a new section may use the old data, and the next item may reuse its
names. So it is marked both ways, and the two sets of marks are compared.
"""

from __future__ import annotations

from collections.abc import Sequence

from symproj.marking.context.forms import Key, contains, has_numerals, is_written_out
from symproj.marking.context.scope import Scope
from symproj.marking.marks import Mark, Verdict, found
from symproj.marking.values.doubts import is_held_back
from symproj.terms import Name, Number

Marks = Sequence[tuple[Mark, bool]]
_ONLY_ALONE = found("unchecked", "this is false for the earlier data, but may not be about that")
_ONLY_BEFORE = found("unchecked", "this holds for the earlier data, but not in general")


def count(marks: Marks, *verdicts: Verdict) -> int:
    return sum(mark.finding.verdict in verdicts for mark, _ in marks)


def has_values(marks: Marks) -> bool:
    """Whether it works with numbers, of which I, 1 and the size of a space are none."""
    members = (member for mark, _ in marks for member in mark.link.members if member != Number(1))
    return any(has_numerals(member) and contains(member, Number) for member in members)


def described_in(scope: Scope) -> set[Key]:
    """The names that the work says something of, in words or by a hypothesis."""
    return scope.premises.introduced | scope.premises.described


def stands_alone(alone: Marks, after: Marks, *, has_data: bool) -> bool:
    """Of an item with numbers, by its marks `alone` and `after` the earlier work."""
    gain = count(alone, "right") - count(after, "right", "follows")
    is_clearer = count(alone, "wrong") > count(after, "wrong")
    unsettled = (mark for mark, _ in alone if mark.finding.verdict in ("given", "unchecked"))
    is_whole = all(isinstance(mark.link.first, Name) for mark in unsettled)
    is_whole &= count(alone, "unchecked") <= count(after, "unchecked")
    has_data |= _arrays_given(after) > 1 and count(after, "wrong") > 0 and is_whole
    return gain > 0 or (gain == 0 and (has_data or is_clearer))


def _arrays_given(marks: Marks) -> int:
    given = (mark.link for mark, _ in marks if mark.finding.verdict == "given")
    return sum(isinstance(link.first, Name) and is_written_out(link.last) for link in given)


def as_introduced(alone: Marks, after: Marks) -> Marks:
    """The marks of an item that starts "let P be …", though it may mean the earlier P."""
    held = {mark[:2] for mark, _ in after if mark.finding.verdict == "right"}
    return [
        (mark._replace(finding=_ONLY_BEFORE), is_foreign)
        if mark.finding.verdict == "wrong" and mark[:2] in held
        else (mark, is_foreign)
        for mark, is_foreign in alone
    ]


def filled_in(after: Marks, alone: Marks, *verdicts: Verdict) -> Marks:
    """Where the earlier work leaves a line open, with what is found of it `alone`.

    Once an item has defined a name for itself, the earlier work alone makes no line wrong.
    """
    own = {mark[:2]: mark for mark, _ in alone}
    marks, is_set_up = [], False
    for mark, is_foreign in after:
        other = own.get(mark[:2], mark)
        verdict = other.finding.verdict
        is_open = mark.finding.verdict in ("unchecked", "given")
        if (
            is_open
            and verdict in verdicts
            and not (verdict == "right" and is_held_back(mark.finding))
        ):
            marks.append((other, is_foreign))
        elif mark.finding.verdict == "wrong" and verdict in ("right", "given") and is_set_up:
            marks.append((mark._replace(finding=_ONLY_ALONE), is_foreign))
        else:
            marks.append((mark, is_foreign))
        is_set_up |= verdict == "given" and isinstance(mark.link.first, Name)
    return marks

"""A link that cannot be judged whole may be judged by a part of it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from symproj.derivation import say
from symproj.errors import SymprojError
from symproj.exact import Matrix
from symproj.marking.anysize.general import is_identity
from symproj.marking.context.claims import Claim
from symproj.marking.context.forms import (
    cells_of,
    contains,
    is_literal,
    is_written_out,
    undotted,
    unread_in,
)
from symproj.marking.context.readings import read
from symproj.marking.context.scope import Scope
from symproj.marking.introductions.data import gaps, miscopy
from symproj.marking.marks import Finding, found
from symproj.marking.values.comparison import compared, holds_in
from symproj.marking.values.congruence import rewriting
from symproj.marking.values.doubts import fair
from symproj.marking.values.nearness import is_close
from symproj.terms import Apply, Grid, Identity, Name, Number, factors_of, names_in, substitute

_WAY_BACK = say("this side is right, but it does not equal the one before, which has the slip")
_COPIED = found("right", "the part that changes is right, and the rest is copied")


def by_rewritten_part(scope: Scope, claim: Claim) -> Finding | None:
    findings = claim.statement.findings
    if unread_in(claim.left, claim.right) or any(f.mistake == "shapes" for f in findings):
        return None
    change = rewriting(claim.left, claim.right)
    if change is None or all(isinstance(t, Identity) for t in (change.before, change.after)):
        return None  # the value of an I has no size
    part = replace(claim, left=change.before, right=change.after)
    sides = read(scope, part)
    values = [None if scope.open_names(side) else scope.truth.get(side) for side in sides]
    if any(value is None for value in values):
        return _COPIED if part.is_law and is_identity(scope, part) else None
    if len({getattr(value, "shape", None) for value in values}) > 1:
        return None  # a row may stand for a column only where nothing is multiplied by it
    finding = fair(scope, part, sides, compared(scope, part, sides))
    if finding.verdict == "right":
        return _COPIED
    # Bx = Cx does not need B = C, so a matrix must have been worked out, and nearly rightly.
    value = values[1]
    is_worked = not isinstance(value, Matrix) or (
        not is_written_out(change.before) and is_close(value, finding.entries)
    )
    is_sure = change.is_decisive and is_worked and all(map(is_literal, sides))
    is_sure &= finding.verdict == "wrong"
    are_numbers = isinstance(change.before, Number) and isinstance(change.after, Number)
    is_sure &= not (claim.stands_alone and are_numbers)  # 4P = 2P, so P = 0
    message = say("in the part that changes, {}", finding.message)
    return finding._replace(message=message, entries=()) if is_sure else None


def by_copied_value(scope: Scope, claim: Claim) -> Finding | None:
    """The projection of v, worked out as a matrix times v with one entry changed."""
    match claim.left, factors_of(undotted(claim.right)):
        case Apply("proj", (_, Name() as name)), (*_, before, last) if is_literal(claim.right):
            meaning = scope.glossary.resolve(name)
        case _:
            return None
    is_known = not (scope.open_names(meaning) or meaning in scope.stale)
    true = scope.trail.own_world().get(meaning) if is_known else None
    copy = scope.truth.get(last) if cells_of(last) and contains(before, Grid) else None
    if not (isinstance(true, Matrix) and isinstance(copy, Matrix) and true.shape == copy.shape):
        return None
    is_telling = sum(x not in (0, 1) for x in true.flat) > 2
    is_slip = is_telling and len(gaps(copy, true)) == 1
    return miscopy(copy, true)._replace(entries=()) if is_slip else None


def as_way_back(scope: Scope, claim: Claim, finding: Finding) -> Finding:
    """After a slip in typing, the next member is right again. It is not the one to be changed."""
    findings = claim.statement.findings
    if finding.verdict != "wrong" or not findings or findings[-1].verdict != "wrong":
        return finding
    bridge = replace(claim, left=claim.statement.members[claim.index - 1])
    with suppress(SymprojError):
        sides = read(scope, bridge)
        is_open = bool(scope.open_names(*sides))
        if is_identity(scope, bridge) if is_open else holds_in([scope.truth], bridge, sides):
            return finding._replace(message=_WAY_BACK, hint=None, entries=())
    return finding


def by_earlier_result(scope: Scope, claim: Claim) -> Finding | None:
    """A name is replaced by what it was shown to be, in letters that were read otherwise."""
    for earlier in claim.statement.recent():
        head, verdicts = earlier.members[0], [finding.verdict for finding in earlier.findings]
        is_shown = verdicts[-1:] == ["right"] and {*verdicts} <= {"right", "given"}
        if is_shown and isinstance(head, Name) and head in names_in(claim.left):
            left = substitute(claim.left, {head: earlier.members[-1]})
            with suppress(SymprojError):
                if is_identity(scope, replace(claim, left=left)):
                    return found("unchecked", "it follows from a line before, in other letters")
    return None

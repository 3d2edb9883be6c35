"""Several sets of data, listed before any is worked on: (a) b = …, a = …; (b) b = …, a = …."""

from __future__ import annotations

import re
from collections.abc import Iterator

from symproj.marking.context import cues
from symproj.marking.context.claims import Claim, Statement
from symproj.marking.context.forms import Key, cells_of, is_literal, key_of
from symproj.marking.context.readings import read
from symproj.marking.context.scope import Case, Scope
from symproj.marking.values.comparison import holds
from symproj.marking.values.nearness import is_telling
from symproj.terms import Name, names_in
from symproj.terms.roles import A, b

_LABEL = r"\b[a-h]\)|\bi+\)|\b(?:part|case|first|second|third)\b"


def note_case(scope: Scope, claim: Claim) -> None:
    """Keep the data that this statement is about to replace, if nothing was done with it."""
    key = _given(claim.statement)
    is_listed = _may_start(claim) or claim.words.gap.strip() == ";"
    if key is None or scope.posed or not is_listed:
        return
    earlier = list(_listed_before(claim.statement))
    is_next_round = key in earlier and earlier.count(key) == max(map(earlier.count, earlier))
    if is_next_round and len({*map(earlier.count, earlier)}) == 1:
        scope.cases = [*scope.cases * (earlier.count(key) > 1), _current(scope, {*earlier})]


def choose_case(scope: Scope, claim: Claim) -> None:
    """Go over to the set that a line is right for."""
    if not scope.cases or (_given(claim.statement) and not _is_known(scope, claim)):
        return
    is_first_use = not scope.progress.is_worked and A in names_in(
        scope.glossary.resolve(claim.left)
    )
    if not (is_first_use or _may_start(claim)) or _is_right(scope, claim):
        return
    current = _current(scope, {key_of(name) for name in scope.cases[0].definitions})
    state = scope.trail, scope.progress, set(scope.stale), dict(scope.glossary.definitions)
    for case in scope.cases:
        _enter(scope, case)
        is_labelled = _is_labelled(claim)
        if _is_right(scope, claim) and (is_labelled or is_telling(scope, read(scope, claim))):
            scope.cases = [current if other is case else other for other in scope.cases]
            return
    scope.trail, scope.progress, scope.stale, scope.glossary.definitions = state
    scope.amend(current.task)


def _may_start(claim: Claim) -> bool:
    """Whether a case may start at this statement."""
    is_first = not re.search(r"[^\W\d]|\$", claim.words.before)
    return is_first or _is_labelled(claim)


def _is_labelled(claim: Claim) -> bool:
    return claim.statement.opens_part or cues.says(_LABEL, claim.words.gap)


def _given(statement: Statement) -> Key | None:
    match statement.members:
        case Name() as name, value if cells_of(value) and is_literal(value):
            return key_of(name)
    return None


def _listed_before(statement: Statement) -> Iterator[Key]:
    before = statement.previous
    while before and (key := _given(before)) and all(f.verdict == "given" for f in before.findings):
        yield key
        before = before.previous


def _is_known(scope: Scope, claim: Claim) -> bool:
    """Whether it gives a result, such as p, and not more data."""
    listed = {key_of(name) for name in scope.cases[0].definitions}
    return _given(claim.statement) not in listed


def _is_right(scope: Scope, claim: Claim) -> bool:
    sides = read(scope, claim)
    return not scope.open_names(*sides) and holds(scope, claim, sides)


def _current(scope: Scope, keys: set[Key]) -> Case:
    definitions = scope.glossary.definitions
    return Case(scope.task, {n: term for n, term in definitions.items() if key_of(n) in keys})


def _enter(scope: Scope, case: Case) -> None:
    scope.adopt(case.task)
    scope.glossary.definitions |= case.definitions
    scope.stale -= {A, b}
    scope.glossary.changed()

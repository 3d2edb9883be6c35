"""The problem's matrix and vector, as the writer copies them or gives them afresh."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations

from symproj.derivation import say
from symproj.exact import LeastSquares, Matrix, agree, scalars, written
from symproj.marking.context import cues
from symproj.marking.context.coefficients import arranged, is_order_stated
from symproj.marking.context.cues import Surroundings
from symproj.marking.context.forms import Column, cells_of, is_literal, key_of
from symproj.marking.context.letters import VECTORS
from symproj.marking.context.scope import Case, Scope
from symproj.marking.context.shifts import are_years
from symproj.marking.context.task import BY_HAND, Task, monomial, power_of
from symproj.marking.context.worlds import held
from symproj.marking.marks import FOLLOWS, Finding, Position, found, wrong
from symproj.marking.values.explanations import place_of
from symproj.marking.values.nearness import is_close
from symproj.marking.values.rounding import is_copy
from symproj.terms import Abridged, Name
from symproj.terms.roles import A, b, x_hat
from symproj.terms.symbolic import term_of

FRESH = found("given", "new data")
_NOT_THE_POINTS = found("unchecked", "this does not come from the points, and is taken as new data")
_FEWER_COLUMNS = found("unchecked", "this has too few columns for the curve that is asked for")
_ANOTHER_MODEL = rf"{cues.CHANGE}|\b(?:compar|also|both|other|two|first|for the)"
_OTHER_MODEL = say("its columns are not the functions of your model")


def gaps(value: Matrix, other: Matrix) -> list[Position]:
    pairs = enumerate(zip(value.flat, other.flat, strict=True))
    return [divmod(k, value.shape[1]) for k, (x, y) in pairs if not is_copy(x, y)]


def is_copy_of(value: Matrix, other: Matrix) -> bool:
    return value.shape == other.shape and not gaps(value, other)


def resembles(value: Matrix, other: Matrix) -> bool:
    """Whether it has the shape of `other`, and at least half of its entries."""
    return value.shape == other.shape and 2 * len(gaps(value, other)) <= len(value.flat)


def miscopy(value: Matrix, true: Matrix) -> Finding:
    first, *_ = off = gaps(value, true)
    where = place_of(first)
    message = say(
        "miscopied: {} is {} in the problem, not {}",
        where,
        written(true[first]),
        written(value[first]),
    )
    hint = say("miscopied: compare {} with the problem", where)
    return Finding("wrong", message, hint, "miscopied-data", tuple(off))


def state_matrix(scope: Scope, value: Matrix, words: Surroundings) -> Finding:
    """The writer says that the problem's matrix is `value`."""
    is_elsewhere = scope.is_foreign or scope.progress.is_astray
    if scope.posed and is_elsewhere and order_of(value, scope.posed.A):
        scope.adopt(scope.posed)
    task = scope.task
    is_known = task is not None and task.source != "equations"
    finding = (
        task
        and is_known
        and (_rearranged(scope, task, value) or _copied(scope, task, A, value, words))
    )
    afresh = _afresh(scope, value, A)
    if not finding:
        start_on(scope, value)
    scope.progress.is_ordered = True
    return _noted(scope, A, finding) if finding else afresh


def _afresh(scope: Scope, value: Matrix, quantity: Name) -> Finding:
    """The first matrix or vector after some points was surely meant to come from them."""
    task, progress = scope.task, scope.progress
    is_due = task and task.source == "points" and task.b and value.shape[0] == task.rows
    is_first = not (
        progress.results - {A, b} or quantity in progress.copied or quantity in scope.stale
    )
    is_explained = scope.survey.says(f"{cues.RESCALED}|{cues.CHANGE}") or scope.survey.has_table
    is_alike = task and value.shape[1] == (task.unknowns if quantity == A else 1)
    return _NOT_THE_POINTS if is_due and is_first and is_alike and not is_explained else FRESH


def start_on(scope: Scope, value: Matrix) -> None:
    """Go over to the problem that has this matrix."""
    if scope.task and scope.task.source != "equations" and agree(value, scope.task.A):
        return
    if scope.posed and agree(value, scope.posed.A):
        scope.adopt(scope.posed)
        return
    vector, is_inherited = _vector_for(scope, value.shape[0])
    if scope.task and scope.task.source == "matrices" and not scope.progress.is_used:
        scope.has_choice = True
        is_kept = any(case.task is scope.task for case in scope.cases)
        is_named_alike = len(scope.survey.whole.matrices) < 2  # or else the name tells them apart
        if is_named_alike and not (is_kept or scope.posed):
            scope.cases.append(Case(scope.task, {}))
    definitions = scope.glossary.definitions
    for name in [name for name, term in definitions.items() if isinstance(term, Column)]:
        del definitions[name]  # a₁ and q₁ are now those of the new matrix
    scope.adopt(Task(value, vector, "matrices"))
    for name in _vector_names(scope) if not is_inherited else ():
        is_data = isinstance(definitions[name], Abridged) or is_literal(definitions[name])
        if vector and is_data and agree(scope.truth.value(name), vector):  # it came first
            scope.glossary.define(name, b, "array")
    scope.recent -= {b} if is_inherited else set()
    scope.stale |= {b} if is_inherited else set()


def state_vector(scope: Scope, value: Matrix, words: Surroundings) -> Finding | None:
    """The writer says that the problem's vector is `value`. None if there is no matrix for it."""
    posed, task = scope.posed, scope.task
    if (
        posed
        and posed.b
        and task
        and scope.is_foreign
        and agree(value, posed.b)
        and agree(task.A, posed.A)
    ):
        scope.adopt(posed)
        task = scope.task
    if task is None or task.source == "equations" or value.shape != (task.rows, 1):
        return None
    if task.b and task.normals and task.source != "command" and not agree(value, task.b):
        scope.stale |= {A, b}
        return None  # it may run from a point of the plane
    if task.b and (finding := _copied(scope, task, b, value, words)):
        return _noted(scope, b, finding)
    afresh = _afresh(scope, value, b)
    if task.b is None:
        scope.complete(task.changed(b=value))
        scope.recent |= {b}
    else:
        names = {name for name, term in scope.glossary.definitions.items() if term == A}
        is_unnamed = names and scope.survey.names.isdisjoint(map(key_of, names))
        is_doubtful = A in scope.stale and is_unnamed and not scope.survey.says(r"\bsame\b")
        scope.adopt(task.changed(b=value, source="matrices"))
        scope.stale |= {A} if is_doubtful else set()
    return afresh


def _noted(scope: Scope, quantity: Name, finding: Finding) -> Finding:
    scope.stale.discard(quantity)
    scope.recent.add(quantity)
    scope.progress.copied.add(quantity)
    return finding


def _vector_names(scope: Scope) -> list[Name]:
    """The latest first."""
    return [
        n
        for n in reversed(scope.glossary.definitions)
        if (n.letter in VECTORS and not (n.accent or n.index)) or key_of(n) == scope.survey.response
    ]


def _vector_for(scope: Scope, rows: int) -> tuple[Matrix | None, bool]:
    """The vector that a new matrix goes with, and whether an earlier matrix had it."""
    earlier, glossary = scope.task and scope.task.b, scope.glossary
    for value in (*map(glossary.value, _vector_names(scope)), earlier):
        if isinstance(value, Matrix) and value.shape == (rows, 1) and not value.symbols:
            return value, bool(earlier and agree(value, earlier))
    return None, False


def _copied(
    scope: Scope, task: Task, quantity: Name, value: Matrix, words: Surroundings
) -> Finding | None:
    """The verdict on a copy of A or b. None if it is other data."""
    true = scope.truth.matrix(quantity)
    if is_copy_of(value, true):
        if not agree(value, true):
            scope.trail.depart(quantity, held(value), wrong=False)
        return found("right")
    if agree(value, scope.trail.own_world().value(quantity)):
        return FOLLOWS._replace(
            entries=tuple(gaps(value, true)) if value.shape == true.shape else ()
        )
    is_first_copy = quantity == b and scope.progress.copied == {A} and task.kind == "fit"
    if is_first_copy and value.shape == true.shape and order_of(value.T, true.T):
        if order_of(task.A.beside(value).T, task.A.beside(true).T):  # two rows of A are equal
            scope.amend(task.changed(b=value))
            return found("right", "with the points in your order")
        scope.trail.depart(b, held(value))
        message = say("its entries are not in the order of the rows of the matrix")
        return miscopy(value, true)._replace(message=message, hint=message)
    if not (resembles(value, true) or (scope.is_confined and value.shape == true.shape)):
        return None
    if quantity == A and task.source == "points" and task.b and task.b.flat in value.T.rows:
        return None  # the two columns of the data, the other way round
    if quantity == A and is_given_elsewhere(scope, value, true):
        return None
    if scope.cases:
        return None
    # Where the writer gave the data, the writer may give other data.
    is_own = task.source == "matrices" or bool(quantity == b and scope.posed and not scope.posed.b)
    has_moved_on = (
        cues.says(rf"{cues.CHANGE}|\bsame \$", words.before) or quantity not in scope.recent
    )
    is_past = quantity in scope.progress.copied or x_hat in scope.progress.results
    if (is_own or is_past) and has_moved_on:
        return None
    is_known = quantity in scope.progress.copied or (quantity == A and scope.progress.is_worked)
    if (is_own or is_known or task.source == "points") and not is_close(value, gaps(value, true)):
        return None
    is_restated = bool(task.labels) and scope.progress.copied == {A} and quantity == b
    if is_own and not is_restated and (words.is_introduced or not scope.survey.in_chapter):
        return None
    scope.trail.depart(quantity, held(value))
    return miscopy(value, true)


def is_given_elsewhere(scope: Scope, value: Matrix, true: Matrix) -> bool:
    """Whether the work has several matrices, and one of another name is the problem's."""
    written = [
        (name.letter, scope.truth.get(chain.last))
        for chain in scope.survey.whole.chains
        if isinstance(name := chain.first, Name) and name.letter in (*"ABCMZ",) and not name.index
        if cells_of(chain.last)
    ]
    own, right = ({c for c, m in written if m is not None and agree(m, x)} for x in (value, true))
    return bool(right - (own or {"A"}))


def order_of(value: Matrix, matrix: Matrix) -> Sequence[int] | None:
    """The order in which `value` has the columns of `matrix`, if it does."""
    if value.shape != matrix.shape:
        return None
    left = list(range(matrix.shape[1]))
    order = []
    for k in range(len(left)):
        match = next((j for j in left if agree(matrix.columns([j]), value.columns([k]))), None)
        if match is None:
            return None
        left.remove(match)
        order.append(match)
    return order


def _rearranged(scope: Scope, task: Task, value: Matrix) -> Finding | None:
    """Another matrix for the same problem: another basis of the subspace, or for a fit its
    columns or rows in another order."""
    is_own = task.source == "matrices" and not task.normals
    if agree(value, task.A) or is_own or value.shape[0] != task.rows:
        return None
    if task.roots and task.b and is_copy_of(value, scaled := task.roots @ task.A):
        scope.amend(task.changed(A=scaled, b=task.roots @ task.b, weights=None))
        return found("right", "with each row scaled by the root of its weight")
    if task.kind == "project" and task.is_spanned_by(value):
        scope.amend(task.changed(A=value))
        return found("right", "it spans the same subspace")
    if task.kind != "fit":
        return None
    is_fixed = scope.progress.is_ordered or is_order_stated(
        task, scope.glossary.model, scope.survey
    )
    as_listed = arranged(task, scope.glossary.model, scope.survey)
    is_fixed &= not (agree(value, as_listed.A) and not scope.progress.copied)  # in a later part
    if (order := order_of(value, task.A)) and is_fixed:
        scope.trail.depart(A, held(value))
        return wrong("swapped-coefficients", "its columns are not in the order of your unknowns")
    if order:
        scope.amend(task.reordered(order))
        return found("right", "with the columns in your order")
    if task.rows <= BY_HAND and not scope.progress.copied and (rows := order_of(value.T, task.A.T)):
        scope.amend(task.with_rows(rows))
        return found("right", "with the points in your order")
    return _rescaled(scope, task, value) or _remodelled(scope, task, value, is_fixed)


def _rescaled(scope: Scope, task: Task, value: Matrix) -> Finding | None:
    """The same model, with the predictor measured from its mean or as the words say."""
    if value.shape != task.A.shape or task.solver.free or not task.is_spanned_by(value):
        return None
    is_centered = any(scalars.is_zero(sum(column)) for column in value.T.rows)
    is_counted = task.points is not None and are_years(task.points.flat)
    if not (task.A.is_rational and (is_centered or is_counted or scope.survey.says(cues.RESCALED))):
        return None
    mixtures = (LeastSquares(task.A, value.columns([j])).x_hat.flat for j in range(task.unknowns))
    basis = (
        term_of(sum(scalars.expression(c) * f for c, f in zip(mix, task.functions, strict=True)))
        for mix in mixtures
    )
    scope.amend(task.changed(A=value, basis=tuple(basis)))
    return found("right", "with the predictor shifted or scaled")


def _remodelled(scope: Scope, task: Task, value: Matrix, is_fixed: bool) -> Finding | None:
    """The matrix of another model. If none fits, a miscopy is judged against the nearest."""
    has_model = task.source == "command" or bool(scope.glossary.model)
    others = [j for j in range(task.unknowns) if j != task.intercept]
    is_bare = task.intercept is not None and others and agree(value, task.A.columns(others))
    if is_bare and has_model and not scope.progress.copied:
        return without_intercept(
            scope,
            task.reordered(others),
            "the column of ones, which gives the intercept, is missing",
        )
    if task.points is None or task.points.shape[1] > 1:
        return None
    powers = [power_of(value.columns([j]), task.points) for j in range(value.shape[1])]
    if task.source == "points" and None not in powers:
        is_due = has_model and not (scope.progress.copied or scope.progress.results)
        own = Task.fit(task.points, task.b, [monomial(k or 0) for k in powers], "points")
        is_alone = len(scope.stated_models) == 1 and not scope.survey.says(_ANOTHER_MODEL)
        if is_due and is_alone and value.shape == task.A.shape:
            scope.trail.depart(A, held(value))
            return miscopy(value, task.A)._replace(message=_OTHER_MODEL, hint=_OTHER_MODEL)
        is_asked = scope.survey.says(r"\bfit an? (?:line|parabola) to") and not has_model
        is_short = own.unknowns < task.unknowns and not scope.progress.results
        scope.adopt(own)
        if is_asked and is_short and not scope.survey.says(f"{cues.NO_INTERCEPT}|{_ANOTHER_MODEL}"):
            return _FEWER_COLUMNS
        is_stated = frozenset(own.functions) in scope.stated_models
        is_polynomial = {*powers} == {*range(len(powers))}
        if is_asked and not (is_polynomial or is_stated or is_short):
            return found("unchecked", "its columns are not those of a line or a parabola")
        return (
            found("given", "the matrix of another model")
            if is_due and not is_stated
            else found("right")
        )
    if not is_fixed and value.shape == task.A.shape and task.unknowns <= 4:
        orders = permutations(range(task.unknowns))
        scope.amend(task.reordered(min(orders, key=lambda o: len(gaps(value, task.A.columns(o))))))
    elif not has_model and value.shape[1] > task.unknowns:
        rising = [monomial(k) for k in range(value.shape[1])]
        fits = (Task.fit(task.points, task.b, basis, "points") for basis in (rising, rising[::-1]))
        if near := next((fit for fit in fits if resembles(value, fit.A)), None):
            scope.adopt(near)
    return None


def without_intercept(scope: Scope, own: Task, message: str) -> Finding:
    """From here on, lines are judged by the writer's model, and at best follow."""
    scope.amend(own)
    scope.progress.is_astray = True
    return wrong("missing-ones-column", message)

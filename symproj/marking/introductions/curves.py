"""A fitted curve, such as y = t/2 + 2/3, whose coefficients are compared with the solution."""

from __future__ import annotations

from dataclasses import replace

import sympy

from symproj.derivation import Prose
from symproj.exact import evaluate, scalar, written
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim, Sides
from symproj.marking.context.recodings import transforms_response
from symproj.marking.context.scope import Scope
from symproj.marking.context.shifts import shifts_in
from symproj.marking.context.task import LINE, Task, monomial
from symproj.marking.marks import Finding, found
from symproj.marking.values.comparison import holds
from symproj.marking.values.explanations import place_of
from symproj.marking.values.rounding import approximately, decimals_in, is_copy
from symproj.marking.values.settling import settled
from symproj.terms import (
    Apply,
    Grid,
    Name,
    Number,
    Sum,
    Term,
    children,
    magnitude,
    names_in,
    substitute,
    terms_of,
)
from symproj.terms.roles import x_hat
from symproj.terms.symbolic import symbol_of

_T = Name("t")
Coefficients = dict[sympy.Expr, sympy.Expr]  # by the functions that they multiply
_TRIAL = rf"\b(?:{cues.LET}|consider|suppose|true|try|guess)\b"
_NUMBERED = r"\b(?:model|line|candidate) (?-i:[{}])\b"
_FUNCTION = found("given", "it introduces a function")


def fitted(
    scope: Scope, claim: Claim, formula: Term, form: sympy.Expr, predictors: list[Name]
) -> Finding | None:
    """The curve's coefficients are compared with the solution."""
    task = scope.task and scope.task.with_model(predictors)
    if (
        task is None
        or task.b is None
        or not set(predictors) <= set(task.predictors)
        or task.source == "equations"
    ):
        return None if claim.index else _FUNCTION
    variables = [symbol_of(name) for name in task.predictors]
    coefficients: Coefficients = {}
    for term in sympy.Add.make_args(form):
        number, function = term.as_independent(*variables, as_Add=False)
        coefficients[function] = coefficients.get(function, 0) + number
    is_beside = scope.is_solved and cues.says(r"\bline(?:ar)?\b", claim.words.lead)
    if is_beside and (smaller := _smaller_fit(task, coefficients, formula)):
        scope.earlier_fits.append(smaller)
        return _FUNCTION
    if coefficients.keys() <= set(task.functions):
        scope.amend(task)
    elif shifted := _by_shifted_basis(scope, task, claim, form):
        coefficients = shifted
    elif polynomial := _polynomial_fit(scope, task, form):
        scope.adopt(task := polynomial)
    else:
        return found("unchecked", "this is not a curve of the kind that the model fits")
    cells = [_as_written(coefficients.get(f, sympy.S.Zero), formula) for f in task.functions]
    if task.basis in (LINE, LINE[::-1]) and _is_through_a_point(formula):
        origin = {name: Number(0) for name in names_in(formula)}
        cells[task.row_of(slope=False)] = substitute(formula, origin)  # its decimals may be rounded
    sides = Sides(x_hat, Grid(tuple((cell,) for cell in cells)))
    response = claim.statement.members[0]
    is_transformed = isinstance(response, Apply) and response.function != task.transform
    is_transformed |= not scope.posed and any(
        transforms_response(earlier.members) for earlier in claim.statement.before()
    )
    if is_transformed and not (scope.progress.is_worked or holds(scope, claim, sides)):
        return found("unchecked", "it is not clear whether the points have been transformed")
    is_candidate = cues.says(_NUMBERED.format("A-C1-3") + r"\W*$", claim.words.lead)
    is_candidate &= scope.survey.says(_NUMBERED.format("B2"))
    is_candidate |= (
        cues.says(cues.OTHER_POINTS, claim.words.before) and not scope.progress.is_worked
    )
    if (is_candidate or cues.says(_TRIAL, claim.words.lead)) and not holds(scope, claim, sides):
        scope.trail.doubted[x_hat] = sides.right
        return _FUNCTION
    return _by_coefficient(settled(scope, claim, sides), task)


def _is_through_a_point(formula: Term) -> bool:
    """3 + 0.69(x − 1.75)."""
    brackets = (f for term in terms_of(formula) for f in children(magnitude(term)))
    is_shifted = any(isinstance(f, Sum) and names_in(f) for f in brackets)
    return is_shifted and len(names_in(formula)) == 1 and bool(decimals_in(formula))


def _smaller_fit(task: Task, coefficients: Coefficients, formula: Term) -> Task | None:
    """The best line, which is quoted beside the best parabola."""
    kept = [j for j, f in enumerate(task.functions) if f in coefficients]
    if not 1 < len(kept) == len(coefficients) < task.unknowns:
        return None
    smaller = replace(task.reordered(kept), source="points")
    values = [evaluate(_as_written(coefficients[f], formula)) for f in smaller.functions]
    is_best = all(map(is_copy, values, smaller.solver.x_hat.flat))
    has_more = any(x for j, x in enumerate(task.solver.x_hat.flat) if j not in kept)
    return smaller if is_best and has_more else None


def _by_shifted_basis(scope: Scope, task: Task, claim: Claim, form: sympy.Expr) -> Coefficients:
    """Those of 1 and t − c, for a line in the variable that was shifted."""
    t, written = symbol_of(_T), {name.letter for name in names_in(claim.right)}
    shifts = [shift for shift in shifts_in(scope.survey) if shift.old.letter in written]
    moving = [f for f in task.functions if f != 1]
    is_line = task.unknowns == 2 and len(moving) == 1 and form.diff(t).is_number
    if not (is_line and shifts and shifts[0].new.letter not in written and moving[0].diff(t) == 1):
        return {}
    slope = form.diff(t)
    return {moving[0]: slope, sympy.S.One: sympy.expand(form - slope * moving[0])}


def _polynomial_fit(scope: Scope, task: Task, form: sympy.Expr) -> Task | None:
    """Points with no model take the degree of the curve that is fitted to them."""
    is_open = task.source == "points" and not scope.glossary.model and not scope.progress.is_ordered
    t = symbol_of(_T)
    if not (
        is_open and task.points and form.is_polynomial(t) and sympy.degree(form, t) < task.rows
    ):
        return None
    return Task.fit(
        task.points, task.b, [monomial(k) for k in range(sympy.degree(form, t) + 1)], "points"
    )


def _as_written(coefficient: sympy.Expr, formula: Term) -> Term:
    """A decimal keeps its places, since it may be rounded."""
    value = scalar(coefficient)
    size = approximately(value)
    decimal = next(
        (d for d in decimals_in(formula) if size is not None and d.value == abs(size)), None
    )
    return written(value) if decimal is None or size is None else -decimal if size < 0 else decimal


def _by_coefficient(finding: Finding, task: Task) -> Finding:
    """A curve has coefficients where a vector has rows."""
    if finding.verdict != "wrong" or not finding.entries:
        return finding
    row = finding.entries[0][0]
    name = (
        "the constant"
        if row == task.intercept
        else "the slope"
        if task.is_line
        else f"coefficient {row + 1}"
    )

    def reworded(prose: Prose) -> Prose:
        return tuple(
            p.replace(place_of((row, 0)), name) if isinstance(p, str) else p for p in prose
        )

    return finding._replace(
        message=reworded(finding.message), hint=finding.hint and reworded(finding.hint)
    )

"""A link that gives the response as a function: the model y = mx + c, or a fitted curve."""

from __future__ import annotations

from dataclasses import replace

import sympy

from symproj.errors import SymprojError
from symproj.exact import agree, evaluate, scalars
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim
from symproj.marking.context.coefficients import Model, arranged, label_of
from symproj.marking.context.forms import (
    Call,
    Entry,
    contains,
    is_literal,
    is_unknown,
    key_of,
    slot,
)
from symproj.marking.context.scope import Scope
from symproj.marking.context.task import Task, curve_at
from symproj.marking.context.vocabulary import is_plain
from symproj.marking.introductions.curves import fitted
from symproj.marking.introductions.data import without_intercept
from symproj.marking.marks import Finding, found, wrong
from symproj.marking.values.rounding import decimals_in
from symproj.terms import (
    Apply,
    Coordinates,
    Derivative,
    Dots,
    Grid,
    Inner,
    Name,
    Negative,
    Norm,
    Power,
    Product,
    Sum,
    Summation,
    Term,
    Transpose,
    Unread,
    names_in,
    substitute,
    terms_of,
)
from symproj.terms.roles import b, x_hat
from symproj.terms.symbolic import name_of, sum_of, symbol_of, term_of

_RESPONSES = ("y", "Y", "b", "z", "f", "g", "h", "p", "P", "L")
_NOISE = ("epsilon", "varepsilon", "e", "u", "r")
_NOT_SCALAR = (Grid, Coordinates, Transpose, Norm, Inner, Summation, Derivative, Call, Unread, Dots)
_T = Name("t")
_MODEL = found("given", "the model")


def modelled(task: Task, model: Model) -> Task:
    """A fit of the same points with the writer's model."""
    functions = list(model.values())
    is_other = functions and set(functions) != set(task.functions)
    if (
        not is_other
        or task.points is None
        or any(f.free_symbols - {symbol_of(_T)} for f in functions)
    ):
        return task
    try:
        return Task.fit(task.points, task.b, [term_of(f) for f in functions], task.source)
    except SymprojError:
        return task


def curve(scope: Scope, claim: Claim) -> Finding | None:
    """The verdict on a link that gives the response as a function of the predictors."""
    claim = _solved_for_y(scope, claim)
    statement = claim.statement
    if isinstance(claim.right, Name) and is_literal(statement.members[-1]):
        return None  # x = y = 1
    is_function = isinstance(claim.left, Call) and not statement.variables  # y = f(x) = mx + c
    if (claim.index > 0 and not (statement.variables or is_function)) or _is_expanded(scope, claim):
        return None
    head = claim.left if is_function else statement.members[0]
    for response, whole in ((head, claim.right), (claim.right, claim.left)):
        formula = sum_of([term for term in terms_of(whole) if not _is_noise(term)])
        if variables := _variables(scope, response, formula):
            break
    else:
        return None
    renamed = substitute(formula, variables)
    form = sympy.expand(scalars.expression(evaluate(renamed)))
    known = {*map(symbol_of, variables.values()), *scope.parameters}
    unknowns = [symbol for symbol in map(symbol_of, names_in(renamed)) if symbol not in known]
    finding = (
        _model(scope, claim, form, unknowns)
        if unknowns
        else fitted(scope, claim, formula, form, [*variables.values()])
    )
    name, task = _name_of(response), scope.task
    if finding == _MODEL and task and name and _is_own_response(scope, name, formula):
        scope.amend(replace(task, observed=name.letter))
    if finding:
        statement.variables = {key_of(name): slot(name, "scalar", role="") for name in variables}
        is_fit = scope.task and scope.task.basis and finding.verdict != "given"
        body = curve_at(scope.task, list(variables)) if scope.task and is_fit else formula
        if name and not isinstance(response, Apply):
            scope.glossary.functions[key_of(name)] = tuple(variables), body
    return finding


def _is_expanded(scope: Scope, claim: Claim) -> bool:
    """A second formula for the f(t) that is to be minimized, just after the first."""
    call, previous = claim.left, claim.statement.previous
    if not (isinstance(call, Call) and previous and scope.survey.says("minimi[sz]")):
        return False
    is_again = previous.members[0] == call and key_of(call.function) in scope.glossary.functions
    return is_again and contains(claim.right, Power) and not claim.words.gap.strip(" \n.,")


def _solved_for_y(scope: Scope, claim: Claim) -> Claim:
    """The best line may be given as 14y = 20 + 13x, or through a point."""
    gap, y, task = claim.left - claim.right, Name("y"), scope.task
    is_said = cues.says(r"(?:best|fitted|squares|regression)[\w -]* line is:?$", claim.words.lead)
    if not (task and task.is_line and claim.stands_alone):
        return claim
    is_answer = (
        scope.posed and len(scope.survey.chains) == 1 and not cues.says(r"\w", scope.survey.words)
    )
    match claim.left, claim.right:
        case Sum((Name("y", ""), Negative(level))), Product((_, Sum((Name("x" | "t", ""), _)))):
            is_first = not (cues.says(r"\$|points|through", claim.words.before) or scope.is_solved)
            is_bare = is_plain(claim.words.leading) and not claim.words.is_introduced
            is_said |= is_literal(level) and is_first and is_bare
    if not (is_said or is_answer) or cues.says(r"\btotal\b", claim.words.lead):
        return claim
    match claim.left:
        case Sum((Name("y", "") as y, Negative(level))) if is_literal(level):
            return claim.naming(y, level + claim.right)  # with its decimals as they are
    is_exact = not (isinstance(claim.left, Name) or decimals_in(gap) or contains(gap, *_NOT_SCALAR))
    if not is_exact or {*names_in(gap)} not in ({y, Name("x")}, {y, _T}):
        return claim
    roots = sympy.solve(scalars.expression(evaluate(gap)), symbol_of(y))
    return claim.naming(y, term_of(roots[0])) if len(roots) == 1 else claim


def _name_of(response: Term) -> Name | None:
    """The y of y, y(t) or log y."""
    match response:
        case Call(name) | Apply("log", (Name() as name,)) | (Name() as name):
            return name
    return None


def _is_noise(term: Term) -> bool:
    return isinstance(term, Name) and term.letter in _NOISE and term.index in ("", "i", "t")


def _variables(scope: Scope, response: Term, formula: Term) -> dict[Name, Name]:
    """The writer's names for the predictors, and ours; nothing if this is no curve."""
    task, names = scope.task, names_in(formula)
    name = _name_of(response)
    transform = response.function if isinstance(response, Apply) else ""
    if task and task.source == "command" and transform != task.transform:
        return {}
    if name is None or contains(formula, *_NOT_SCALAR):
        return {}
    has_degree = isinstance(response, Call) and name.letter in "pP" and name.index.isdecimal()
    if name.index not in ("", "i") and not (has_degree and scope.survey.says(r"\bfit|least.sq")):
        return {}
    is_response = isinstance(response, Call) and name.letter in (*"lqsuv", "ell")
    is_response |= name.letter in (*_RESPONSES, task and task.observed)
    is_response |= _is_own_response(scope, name, formula)
    if not is_response or any(n.style != "plain" for n in (name, *names)):
        return {}
    if task and len(task.predictors) > 1 and set(task.predictors) & set(names):
        return {predictor: predictor for predictor in task.predictors}
    numbered = sorted(
        (n for n in names if n.letter in ("x", "t") and n.index.isdecimal()), key=key_of
    )
    if len(numbered) > 1 and name.letter in ("y", "Y"):
        return {n: n for n in numbered}
    if isinstance(response, Call):
        chosen = [n for n in names if (n,) == response.arguments]
    else:
        letters = ("x", "t", "X", task and task.predictor)
        indices = ("", "i", *["1"] * (task is not None and task.is_line and len(names) == 1))
        chosen = [n for n in names if n.letter in letters and n.index in indices and not n.accent]
    others = [n for n in names if n not in chosen]
    if len(terms_of(formula)) == 1:  # y = ax is a model, and y = Ax or y = Xβ is not
        has_matrix = chosen != [_T] and any(n.letter[0].isupper() for n in names)
        is_algebra = has_matrix or any(key_of(n) in scope.survey.arrays for n in others)
        is_algebra |= task is None and any(
            v in chosen and M in (Name("P"), Name("H"), Name("A"))
            for M, v in scope.survey.neighbours
        )
    else:
        is_algebra = any(
            n.letter[0].isupper() and slot(n, "array") in scope.glossary.definitions for n in others
        )
    return {chosen[0]: _T} if len(chosen) == 1 and not is_algebra else {}


def _is_own_response(scope: Scope, name: Name, formula: Term) -> bool:
    """F = kx or v = v₀ + at, as the first statement about a posed fit with that many unknowns."""
    task, first = scope.task, next((c for c in scope.survey.chains if c.links), None)
    if not (task and task.source == "command" and task.basis and first and first.first == name):
        return False
    names = {*names_in(formula)}
    unknowns = names - {_T, Name("x")}
    is_model = len(unknowns) == len(terms_of(formula)) == task.unknowns == len(names) - 1
    is_model &= not (task.is_line and contains(formula, Power))
    return is_model and name.letter in (*"FvVsdWNhqCm",) and name not in names


def _model(
    scope: Scope, claim: Claim, form: sympy.Expr, unknowns: list[sympy.Symbol]
) -> Finding | None:
    functions = [sympy.diff(form, unknown) for unknown in unknowns]
    is_linear = not any(f.has(*unknowns) for f in functions) and len(set(functions)) == len(
        functions
    )
    is_first = not claim.statement.variables
    if is_first and not is_linear and scope.task and scope.task.source == "points":
        scope.stale |= {b}  # its logarithm may keep the name y
    if not (is_first and is_linear) or form.xreplace(dict.fromkeys(unknowns, sympy.S.Zero)) != 0:
        return None
    model = {label_of(name_of(u)): f for u, f in zip(unknowns, functions, strict=True)}
    scope.glossary.model, progress = model, scope.progress
    scope.stated_models.add(frozenset(functions))
    scope.release_stale(map(name_of, unknowns))
    if scope.task is None or scope.task.source == "equations":
        return _MODEL
    task = scope.task.with_model()
    if finding := _misnamed(scope, claim, task, model):
        return finding
    if set(functions) == set(task.functions) or task.points is None:
        scope.amend(task if progress.is_ordered else arranged(task, model, scope.survey))
        return _MODEL
    is_bare = set(functions) == set(task.functions) - {sympy.S.One}
    if is_bare and task.source == "command" and not (progress.copied or progress.is_solving):
        return without_intercept(
            scope, modelled(task, model), "this model has no intercept, and the problem's has one"
        )
    own = modelled(replace(task, source="points"), model)
    if set(own.functions) != set(task.functions) and task.is_spanned_by(own.A):
        scope.amend(task.changed(A=own.A, basis=own.basis))  # such as a + b(t − 2)
    else:
        scope.adopt(own)
    return _MODEL


def _misnamed(scope: Scope, claim: Claim, task: Task, model: Model) -> Finding | None:
    """After values for a and b, "so y = a + bx" says which of them is the slope."""
    meanings = [scope.glossary.definitions.get(slot(Name(*label), "scalar")) for label in model]
    rows = [m.row for m in meanings if isinstance(m, Entry) and is_unknown(m) and m.row is not None]
    is_known = len(rows) == len(model) and {*model.values()} == {*task.functions}
    is_result = claim.statement.is_drawn or cues.says(
        r"\bthe (?:\w+ )?line is\W*$", claim.words.lead
    )
    if not (is_known and is_result):
        return None
    values, places = scope.truth.matrix(x_hat).flat, map(task.functions.index, model.values())
    if not all(agree(values[row], values[place]) for row, place in zip(rows, places, strict=True)):
        return wrong(
            "swapped-coefficients", "with your values, the coefficients have changed places"
        )
    return None

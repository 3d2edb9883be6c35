"""Doubts that arise where the books give one name to two things."""

from __future__ import annotations

from itertools import permutations

from symproj.exact import Matrix
from symproj.marking.anysize.usage import is_inverted
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim, Sides
from symproj.marking.context.forms import (
    cells_of,
    contains,
    has_numerals,
    is_literal,
    key_of,
    unstyled,
)
from symproj.marking.context.scope import Scope
from symproj.marking.context.statistics import numbered_predictor
from symproj.marking.context.task import data_behind, spread, squared_error
from symproj.marking.context.tidying import has_average
from symproj.marking.marks import Finding
from symproj.marking.values.comparison import holds
from symproj.marking.values.nearness import is_attempt
from symproj.marking.values.rounding import decimals_in, distance, is_copy
from symproj.terms import (
    Apply,
    Identity,
    Integral,
    Name,
    Number,
    Product,
    Quotient,
    Root,
    Sum,
    Summation,
    Term,
    factors_of,
    names_in,
    substitute,
    walk,
)
from symproj.terms.roles import P, b, p
from symproj.terms.symbolic import name_of


def may_be_studentized(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """An rᵢ that is worked out with a root is no plain residual."""
    head = claim.statement.members[0]
    is_named = isinstance(head, Name) and head.letter == "r" and len(head.index) == 1
    return is_named and contains(claim.right, Root)


def may_be_explained(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """Some books swap the meanings of SSE and SSR."""
    has_both = {("SSE", "", ""), ("SSR", "", "")} <= scope.survey.names
    is_named = any(Name("SSE") in names_in(member) for member in claim.statement.members)
    if not (has_both and is_named):
        return False
    true = scope.truth.get(squared_error(scope.task)) if scope.task else None
    stated = (c.last for c in scope.survey.chains if c.first == Name("SSR") and is_literal(c.last))
    is_swapped = true is not None and any(is_copy(scope.truth.value(x), true) for x in stated)
    if is_swapped and scope.task and claim.left == Name("SSE"):
        is_swapped = holds(scope, claim, Sides(spread(b, b, scope.task) - sides.left, sides.right))
    return is_swapped or scope.survey.says(r"\bexplained\b(?! by)")


def may_be_constant(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """Euler's e, or the j that engineers write for i."""
    letters = {n.letter for n in scope.open_names(*sides) if not n.index and n.style == "plain"}
    is_counter = any("j" in index for _, index, _ in scope.survey.names)
    return ("e" in letters and bool(decimals_in(sides.right))) or (
        "j" in letters and not is_counter
    )


def may_be_predictor(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """Beside X̄ or a 2×2 XᵀX, a list for X is the predictor, and not the design."""
    task = scope.task
    is_listed = task is not None and task.unknowns == 1 and not scope.posed
    names = {name for side in sides for name in scope.glossary.beneath(side)}
    is_averaged = ("X", "", "bar") in scope.survey.names
    has_two_rows = len(cells_of(claim.right) or ()) == 2 and finding.mistake == "shapes"
    is_averaged |= has_two_rows and Name("X") in names_in(unstyled(claim.left))
    return (
        is_listed
        and is_averaged
        and bool(data_behind(names))
        and not is_attempt(scope, sides, finding)
    )


def may_run_over_data(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """The m of Σm has many values, though it was read as one."""
    sums = (part for part in claim.parts if isinstance(part, Summation))
    bodies = [s.body for s in sums if s.counter is None]
    if any(contains(body, Identity) for body in bodies):
        return True  # a current, in ΣIV
    names = (name for body in bodies for name in names_in(body))
    if scope.task and any(numbered_predictor(name, scope.task) for name in names):
        return True  # they may count the ones, or be deviations
    letters = {name.letter for body in bodies for name in names_in(body)}
    return any(n.letter in letters and not n.index for n in scope.open_names(*sides))


def has_unread_value(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """The true value has a letter in it that the line does not, and whose value the writer had."""
    is_worked = has_numerals(claim.right) or decimals_in(claim.right)
    if not is_worked or claim.statement.is_derivative:
        return False
    true = scope.truth.get(sides.left)
    symbols = true.symbols - scope.parameters if isinstance(true, Matrix) else ()
    hidden = (*scope.open_names(sides.left), *map(name_of, symbols))
    written = {key_of(name) for side in (claim.left, claim.right) for name in names_in(side)}
    return any(key_of(name) not in written for name in hidden)


def may_be_positive(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """√(σ²) = σ."""
    gap = claim.left - claim.right
    names = scope.open_names(*sides) if contains(gap, Root) and not contains(gap, Integral) else []
    values: dict[Name, Term] = {name: Number(k) for k, name in enumerate(names, start=7)}
    return bool(names) and holds(scope, claim, Sides(*(substitute(s, values) for s in sides)))


def may_be_other_matrix(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """An H that the work has not had before, and that does not fit what it multiplies."""
    firsts = (factors_of(part)[0] for part in claim.parts if isinstance(part, Product))
    new = (n for n in firsts if isinstance(n, Name) and key_of(n) not in scope.premises.seen)
    if claim.left == Name("H") and is_inverted(scope.survey, Name("H")):
        return True
    return finding.mistake == "shapes" and any(
        n.letter == "H" and scope.glossary.resolve(n) == P for n in new
    )


def may_run_over_points(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """After the normal equations alone, a Σ is not over their rows."""
    is_system = scope.task is not None and scope.task.source == "equations"
    return is_system and any(isinstance(p, Summation) and p.upper is None for p in claim.parts)


def may_be_projected(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """Some write P for the vector p, or for the price in Q = 2 + 0.6P."""
    if finding.mistake == "shapes" and P in walk(sides.right) and decimals_in(claim.right):
        return isinstance(claim.right, Sum) and any(map(is_literal, claim.right.terms))
    if finding.mistake != "shapes" or P not in sides or ("p", "", "") in scope.survey.names:
        return False
    if cues.says("matrix", claim.words.lead) or scope.truth.get(p) is None:
        return False
    return holds(scope, claim, Sides(*(p if side == P else side for side in sides)))


def may_have_other_divisor(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """An error may be halved or averaged. A variance is over n, n − 1, or nothing at all."""
    if scope.task and claim.left == Name("least squares error"):
        counts = (2, scope.task.rows, 2 * scope.task.rows)
        means = [squared_error(scope.task) / Number(count) for count in counts]
        return any(holds(scope, claim, Sides(x, sides.right)) for x in (*means, *map(Root, means)))
    if not (scope.task and any(map(has_average, claim.statement.members))):
        return False
    divisors = map(Number, (1, scope.task.rows, max(1, scope.task.rows - 1)))
    scaled = (Product((k / m, sides.left)) for k, m in permutations(divisors, 2))
    if not is_literal(sides.right) or not decimals_in(sides.right):
        return any(holds(scope, claim, Sides(left, sides.right)) for left in scaled)
    size = distance(scope.truth, sides.right, Number(0))
    return any(30 * distance(scope.truth, left, sides.right) < size for left in scaled)


def may_rest_on_a_guess(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """A u that was given no value may have another length, and u₁ may be the second vector."""
    written = {key_of(name) for name in names_in(claim.left - claim.right)}
    guessed = written & scope.progress.unmeasured
    is_whole = contains(claim.left, Quotient, Apply) and len(names_in(claim.left)) > len(guessed)
    is_vector = is_literal(claim.right) and isinstance(scope.truth.get(sides.right), Matrix)
    if not guessed:
        return False
    return not (is_whole and is_vector and len(guessed) == scope.truth.task.unknowns)

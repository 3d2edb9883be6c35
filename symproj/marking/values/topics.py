"""Doubts that a line is about something else than the problem's own solution."""

from __future__ import annotations

import re
from itertools import islice

from flint import fmpq

from symproj.exact import Matrix, agree
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim, Sides
from symproj.marking.context.forms import (
    Entry,
    Key,
    has_numerals,
    is_literal,
    is_unknown,
    is_written_out,
    is_zero,
    key_of,
    undotted,
)
from symproj.marking.context.scope import Scope
from symproj.marking.context.task import data_behind
from symproj.marking.context.vocabulary import is_plain, is_qualified
from symproj.marking.marks import SPECIAL_CASE, Finding
from symproj.marking.values.comparison import holds_in
from symproj.marking.values.mending import is_mislabelled
from symproj.marking.values.nearness import is_attempt
from symproj.marking.values.shapes import misquoted
from symproj.marking.values.unknowns import has_unknowns
from symproj.terms import Name, Norm, Number, Product, Pseudoinverse, Quotient, Term, walk
from symproj.terms.roles import A, P, b, e, p, x_hat

_LYING = r"(?:perpendicular|orthogonal) to the|(?:in|inside) the (?:left )?(?:column|null)|空间"
_SOME_ROWS = r"\b(?:first|last|other) two (?:equations|points|rows),?(?: \w+){1,2}(?:\W|\band\b)*$"
_COPYING = ("arithmetic", "shapes", "miscopied-data", "swapped-coefficients")
_DESCRIBED = r"(?i)\b(?:the|an?|any) ((?:(?!\band\b)[^,.:;]){1,60}?) (?:is|are|has|such as)\W*$"
_RESULTS = (
    r"project|solution|estimat|answer|result|error|residual|\bfit|best|closest|nearest|least"
    r"|predict|minim|hat matri|component|part\b"
    r"|^(?:final |desired |required )?(?:matrix|vector|value|line|curve|parabola|model)s?$"
)


def note_result(scope: Scope, claim: Claim, finding: Finding) -> None:
    """The quantities that a chain has now brought to their right values."""
    is_valued = is_literal(claim.right) or claim.statement.variables
    if finding.verdict == "right" and is_valued and not claim.statement.has_slipped:
        scope.progress.results |= {*map(undotted, claim.statement.resolved.values())}


def is_of_another_size(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """Nobody works out AᵀA to the wrong size, but by a mistake that can be recognized."""
    is_stated = is_written_out(sides.right) and is_literal(sides.right) and not claim.index
    is_product = isinstance(undotted(claim.left), Product) and not has_numerals(claim.left)
    is_product |= bool(scope.trail.doubted) and sides.left == x_hat
    if is_stated and sides.left == P and finding.mistake == "shapes" and _has_answer(scope):
        value = scope.truth.get(sides.right)
        is_square = isinstance(value, Matrix) and value.shape[0] == value.shape[1]
        is_other = claim.left == Name("H") or not is_plain(claim.words.before)
        return is_square and is_other and not is_attempt(scope, sides, finding)
    is_only_model = scope.posed and not (scope.posed.is_line and scope.survey.says(cues.CURVED))
    if not (is_stated and is_product) or is_only_model or finding.mistake != "shapes":
        return False
    is_earlier = scope.progress.is_used and scope.truth.get(sides.left) is not None
    is_earlier &= bool(claim.words.gap.strip()) or "$" not in claim.words.before
    return is_earlier and not is_attempt(scope, sides, finding)


def _has_answer(scope: Scope) -> bool:
    return any(_is_found(scope, answer, scope.progress.results) for answer in (x_hat, p, P))


def is_extreme_case(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """Aᵀb = 0 and Pb = b, among words on where a vector may lie."""
    extremes = ((A.T @ b, Number(0)), (P @ b, Number(0)), (p, Number(0)), (P @ b, b), (p, b))
    head = undotted(claim.statement.resolved.get(0, sides.left))
    end = Number(0) if is_zero(sides.right) else sides.right
    is_said = cues.says(_LYING, claim.words.nearby) and not scope.progress.is_worked
    subjects = (key_of(term) for term in claim.statement.mentioned if isinstance(term, Name))
    is_said &= not any(letter in ("p", "e") for letter, _, _ in subjects)
    is_said &= not cues.says(r"\b(?:error|residual|projection)(?: \$)? is\b", claim.words.before)
    is_said &= not cues.says(r"\bnot in the column", claim.words.leading)
    return is_said and claim.is_law and (head, end) in extremes


def is_of_another_vector(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """After b onto a, "the projection of a onto b" is another problem."""
    if sides.left not in (p, e, x_hat) or not (scope.task and scope.task.b):
        return False
    projected = {*re.findall(r"[Pp]roject(?:ion of)?\s*\$\s*(\w)\b", scope.survey.text)}
    is_reversed = len(projected) > 1 or cues.says("other way", claim.words.before)
    if sides.left in scope.progress.results and is_reversed:
        return True
    is_said = cues.says(r"project\w* (?:of )?\$ on(?:to)? \$", claim.words.before)
    vector = _mentioned(scope, claim, 0) if len(claim.statement.mentioned) == 2 else None
    if cues.says(r"\bprojection of \$ is\W*$", claim.words.before) and claim.statement.mentioned:
        is_said, vector = True, _mentioned(scope, claim, -1)
    return is_said and vector is not None and vector.flat != scope.task.b.flat


def is_onto_one_vector(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """Of the several that span the subspace, or one that is not along the line."""
    if sides.left not in (p, e, P) or not scope.task:
        return False
    onto = _mentioned(scope, claim, -1) if claim.statement.mentioned else None
    is_said = cues.says(r"\b(?:onto|projection on) \$[^$]*$", claim.words.before)
    if not (is_said and onto is not None and 1 in onto.shape):
        return False
    is_normal = len(onto.flat) == scope.task.rows and agree(
        scope.task.A.inner(Matrix.column(onto.flat)), fmpq(0)
    )
    return scope.task.unknowns > 1 or is_normal


def _mentioned(scope: Scope, claim: Claim, position: int) -> Matrix | None:
    value = scope.glossary.value(scope.glossary.resolve(claim.statement.mentioned[position]))
    return value if isinstance(value, Matrix) else None


def _head(claim: Claim, sides: Sides) -> Term:
    return undotted(claim.statement.resolved.get(0, sides.left))


def _is_found(scope: Scope, quantity: Term, found: set[Term]) -> bool:
    task = scope.task
    if task and (is_unknown(quantity) or quantity in (task.gram, task.moments)):
        entries = {Entry(x_hat, j) for j in range(task.unknowns)}
        return quantity in found or x_hat in found or entries <= found
    return quantity in found


def is_outdated(scope: Scope, claim: Claim) -> bool:
    """Whether it is about a result that was found before the problem was varied."""
    head = claim.statement.resolved.get(0)
    if head is None or claim.is_law or scope.posed or not scope.progress.outdated:
        return False
    is_result = not {x_hat, p, e, P}.isdisjoint(scope.glossary.beneath(head))
    quantity = head.term if isinstance(head, Norm) else undotted(head)
    is_result |= isinstance(quantity, Name) and quantity.letter in ("p", "e") and not quantity.index
    outdated = scope.progress.outdated
    return is_result and any(_is_found(scope, q, outdated) for q in (undotted(head), quantity))


def is_another_case(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """Someone who has had the right value, and gives another among other words, has moved on."""
    head, words = _head(claim, sides), claim.words
    names = {*scope.glossary.beneath(head)}
    if is_literal(sides.left) or misquoted(claim) or is_mislabelled(scope, sides):
        return False
    previous = claim.statement.previous
    if scope.progress.cases and previous and previous.findings[-1:] == [SPECIAL_CASE]:
        return False  # that case is the one that it was judged for
    is_changed = claim.statement.previous_about(claim.left) is not None
    if cues.says(r"\bfrom \$ (?:down |up )?to\W*$", words.before) and is_changed:
        return True
    if not data_behind(names):  # "With the other sign, vᵀv = 6"
        is_past = head in scope.progress.past and not is_attempt(scope, sides, finding)
        return is_past or (head in scope.progress.results and is_qualified(words.before))
    if finding.mistake == "shapes" and scope.truth.get(sides.right) is None:
        return False  # it has no value in any case
    is_meant = is_attempt(scope, sides, finding)
    if not is_meant and _is_found(scope, head, scope.progress.past):
        return True  # a heading has come between
    if not _is_found(scope, head, scope.progress.results):
        is_prediction = claim.left == Name("y") and head != x_hat
        is_assumed = (
            isinstance(claim.left, Name)
            and not is_prediction
            and not names.isdisjoint({x_hat, p, e, P})
        )
        is_only = not _has_two_values(scope, claim.left)
        return is_assumed and not is_meant and is_qualified(words.before, by_label=is_only)
    if _is_in_a_list_of_cases(claim):
        return True
    # What was once right is miscopied, but hardly worked out again by a classic mistake.
    if is_meant and (finding.mistake in _COPYING or len(finding.entries) == 1):
        return is_qualified(words.before)
    since = words.earlier.rstrip(". ").rpartition(". ")[2] + " " + words.before
    is_named = not claim.statement.is_signed  # then the words say which quantity it is
    is_moved = bool(_lately_given(claim, 1)) or not (is_named or is_plain(since))
    return is_moved or is_qualified(words.before)


def _is_in_a_list_of_cases(claim: Claim) -> bool:
    """The line just before it gave the name yet another value, which was not blamed."""
    previous = claim.statement.previous_about(claim.statement.members[0])
    if previous is None:
        return False
    return [finding.verdict for finding in previous.findings] == ["unchecked"]


def _has_two_values(scope: Scope, name: Term) -> bool:
    """A name's only value is the writer's answer, whatever phrase leads to it."""
    chains = (chain for chain in scope.survey.chains if chain.links and chain.first == name)
    return (
        len({chain.last for chain in chains if has_numerals(chain.last) or name == Name("y")}) > 1
    )


def is_called_otherwise(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """In "the Hessian is H = …", the words say what H is."""
    said = re.search(_DESCRIBED, claim.words.before)
    is_bare = isinstance(claim.left, Name) and not claim.left.accent and len(claim.left.letter) == 1
    is_usual = is_bare and not (claim.index or claim.statement.variables)
    is_usual &= sides.left in (x_hat, p, e, P) and sides.left == scope.glossary.resolve(claim.left)
    if not (said and is_usual) or cues.says(_RESULTS, said[1]) or is_attempt(scope, sides, finding):
        return False
    return finding.mistake == "shapes" or not is_plain(said[1])


def is_at_a_trial(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """After "try x = (0, 0)", the residual may be the one at that x."""
    is_descent = cues.says(r"(?<!of )(?<!than )gradient (?:descent|step)", claim.words.before)
    if is_descent and has_unknowns(scope, sides.left) and sides.left != x_hat:
        return finding.mistake != "shapes"
    if {x_hat, p, e}.isdisjoint(scope.glossary.beneath(_head(claim, sides))):
        return False
    if (
        isinstance(head := claim.statement.members[0], Name)
        and _head(claim, sides) == x_hat
        and head.accent
    ):
        return False
    glossary, lately = scope.glossary, _lately_given(claim, 4)
    is_fit = bool(scope.task and scope.task.basis)  # there, a number x is a point
    # One unknown of several, such as a determinant d, is no trial.
    is_whole = len(lately) >= scope.truth.task.unknowns
    is_tried = any(
        is_literal(term) and is_unknown(usual) and _size(scope, usual) == _size(scope, term)
        for name, term in glossary.definitions.items()
        for usual, is_firm in glossary.meanings(name)
        if (is_firm and usual == x_hat) or (key_of(name) in lately and (is_whole or usual == x_hat))
        if not (is_fit and name.letter == "x")
    )
    return is_tried and not is_attempt(scope, sides, finding)


def _size(scope: Scope, term: Term) -> int:
    value = scope.truth.get(term)
    return len(value.flat) if isinstance(value, Matrix) else 1


def _lately_given(claim: Claim, reach: int) -> set[Key]:
    """The names that the last few statements gave numbers to."""
    return {
        key_of(name)
        for statement in islice(claim.statement.before(), reach)
        if isinstance(name := statement.members[0], Name) and is_literal(statement.members[1])
        if statement.findings and statement.findings[0].verdict == "given"
        if len(statement.members) == 2 or not isinstance(statement.members[1], Quotient)
    }


def rests_on_a_doubt(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """It is right by a value that was itself neither blamed nor accepted."""
    world = scope.trail.doubtful_world()
    names = {name for side in sides for name in scope.glossary.beneath(side)}
    is_restated = is_literal(sides.right) and sides.left in names
    resized = (n for n in names & scope.trail.doubted.keys() if not is_restated)
    if any(_size(scope, n) != _size(scope, scope.trail.doubted[n]) for n in resized):
        return True  # the name has gone over to something else
    is_answer = is_unknown(sides.left) and claim.statement.is_drawn
    return world is not None and not is_answer and holds_in([world], claim, sides)


def rests_on_wrong_factors(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """What is built from a wrong U, Σ or V is not the true A, x̂ or p."""
    names = {name for side in sides for name in scope.glossary.beneath(side)}
    is_built = not names.isdisjoint({x_hat, p, e, P}) or (A in names and sides.are_law)
    is_built |= Pseudoinverse(A) in walk(sides.left)
    return bool(scope.trail.misfactored) and is_built and finding.mistake == "arithmetic"


def is_of_some_rows(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """Two of the equations are solved, to show that the third then fails."""
    words = claim.words
    is_said = cues.says(_SOME_ROWS, words.before)
    is_shown = cues.says(
        rf"fail|miss|\bbut\b|\bnot\b|{cues.NO_SOLUTION}", words.after + words.later[:80]
    )
    return is_said and is_shown and has_unknowns(scope, sides.left)


def rests_on_an_unchecked_system(
    scope: Scope, claim: Claim, sides: Sides, finding: Finding
) -> bool:
    """After a slip, the writer solves equations of their own that could not be checked."""
    if not is_unknown(sides.left):
        return False
    is_open = any(
        isinstance(s.members[0], Product) and has_numerals(s.members[0])
        for s in claim.statement.recent()
        if s.findings and s.findings[-1].verdict == "unchecked"
    )
    return is_open and any(s.has_slipped for s in islice(claim.statement.before(), 6))

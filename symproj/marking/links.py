"""The verdict on one link: which kind of statement it is, and so which module judges it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from symproj import limits
from symproj.errors import InputError
from symproj.exact import Matrix, scalars
from symproj.marking.anysize.blocks import by_blocks
from symproj.marking.anysize.entries import by_entries
from symproj.marking.anysize.following import follows_by_copy
from symproj.marking.anysize.general import in_general, proved_in_general, system_in_general
from symproj.marking.appearances import blamed_once, by_form
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim, Sides
from symproj.marking.context.forms import (
    Call,
    cells_of,
    contains,
    is_literal,
    is_zero,
    key_of,
    listed_names,
    sort_of,
    undotted,
    unread_in,
)
from symproj.marking.context.readings import read
from symproj.marking.context.resolver import Slant
from symproj.marking.context.scope import Scope
from symproj.marking.context.tidying import has_average
from symproj.marking.introductions.asides import contradiction, point
from symproj.marking.introductions.bases import claimed_basis
from symproj.marking.introductions.cases import choose_case, note_case
from symproj.marking.introductions.copies import note_matrix_in_use
from symproj.marking.introductions.definitions import NEW_FACTOR, definition
from symproj.marking.introductions.directions import note_directions
from symproj.marking.introductions.factorings import note_factors
from symproj.marking.introductions.guesses import with_loose_names
from symproj.marking.introductions.heads import note_last_value, note_matrix_form
from symproj.marking.introductions.inputs import note_inputs
from symproj.marking.introductions.missing import (
    across,
    lacks_data,
    value_given,
    with_unread,
)
from symproj.marking.introductions.models import curve
from symproj.marking.introductions.patterns import design_pattern
from symproj.marking.introductions.quantities import note_quantity
from symproj.marking.introductions.remainders import not_normalized
from symproj.marking.introductions.residuals import squared_residuals
from symproj.marking.introductions.substitutions import note_unnamed_vector, substitution
from symproj.marking.introductions.systems import (
    components,
    forward_system,
    matrix_equation,
    named_unknowns,
    note_normal_equations,
    release_unknown,
    system_from,
)
from symproj.marking.introductions.variations import note_new_value
from symproj.marking.marks import FOLLOWS, PROVED, Finding, found
from symproj.marking.minimizing import minimized
from symproj.marking.parts import as_way_back, by_copied_value, by_earlier_result, by_rewritten_part
from symproj.marking.repeats import as_next_step
from symproj.marking.reservations import reserved
from symproj.marking.values.abridged import note_abridged_design, without_dots
from symproj.marking.values.algebra import with_symbols
from symproj.marking.values.comparison import holds
from symproj.marking.values.doubts import fair, solved_again
from symproj.marking.values.outlines import misfit_with_dots
from symproj.marking.values.reductions import are_equivalent, full_reduction
from symproj.marking.values.relations import other_relation
from symproj.marking.values.samples import on_sample
from symproj.marking.values.settling import settled
from symproj.marking.values.topics import note_result
from symproj.terms import (
    Coordinates,
    Dots,
    Grid,
    Identity,
    Name,
    Norm,
    Number,
    Space,
    Sum,
    Term,
    factors_of,
    names_in,
)
from symproj.terms.roles import A, Q, R, b, x_hat


def judged(scope: Scope, claim: Claim) -> Finding:
    try:
        finding = _judged(scope, claim)
    except InputError as error:
        limits.check_time()
        scope.premises.note_unknown(claim.left, claim.right)
        unjudged = found("unchecked", "{}", error.message)
        return by_entries(scope, claim, is_given=False) or unjudged
    if finding.verdict in ("given", "unchecked"):
        finding = _second_look(scope, claim, finding)
    else:
        finding = as_way_back(scope, claim, blamed_once(scope, claim, finding))
    if finding.verdict == "wrong" and claim.is_law and follows_by_copy(scope, claim):
        finding = FOLLOWS
    if finding.verdict == "wrong" and claim.is_law and not scope.has_data:
        finding = by_earlier_result(scope, claim) or finding
    is_posed = (
        finding.verdict == "given" and not isinstance(claim.left, Name) and claim.link.sign in "=⊥∈"
    )
    if is_posed or (finding.verdict == "unchecked" and _reopened(scope, claim)):
        scope.posed_equations.append(claim)
    if finding.verdict == "unchecked" and isinstance(claim.left, Name) and not claim.index:
        _unsettle(scope, claim.left)
    note_new_value(scope, claim, finding)
    note_result(scope, claim, finding)
    is_stated = isinstance(claim.left, Name) and is_literal(claim.right)
    scope.progress.is_used |= not is_stated or x_hat in scope.progress.results
    note_last_value(scope, claim, finding)
    note_matrix_form(scope, claim, finding)
    return reserved(scope, claim, finding)


def _second_look(scope: Scope, claim: Claim, finding: Finding) -> Finding:
    if claim.link.sign not in "=≈" or finding == NEW_FACTOR:
        return finding
    is_step = finding.verdict == "unchecked" or claim.index > 0
    looks: list[Callable[[Scope, Claim], Finding | None]]
    looks = [by_form, *[by_rewritten_part] * is_step, by_copied_value]
    is_named = isinstance(claim.left, Name | Call) or isinstance(claim.right, Name | Call)
    is_claimed = finding.verdict == "unchecked" or not (is_named or claim.words.is_introduced)
    looks += [not_normalized, *[by_blocks] * is_claimed]
    looks.append(partial(by_entries, is_given=finding.verdict == "given"))
    looks += [partial(as_next_step, judge=judged)] * (finding.verdict == "unchecked")
    return next(filter(None, (look(scope, claim) for look in looks)), finding)


def _unsettle(scope: Scope, name: Name) -> None:
    """What was not understood may have given the name a new value."""
    meaning = scope.glossary.resolve(name, Slant("array"))
    if meaning in (A, b, Q, R) or meaning in scope.glossary.definitions:
        scope.stale |= {*names_in(meaning)}


def _reopened(scope: Scope, claim: Claim) -> bool:
    """In the equation for a second eigenvector, v no longer stands for the first."""
    name = solved_again(scope, claim, read(scope, claim))
    if name:
        del scope.glossary.definitions[name]
        scope.glossary.changed()
    return name is not None


def _judged(scope: Scope, claim: Claim) -> Finding:
    if scope.survey.product and claim.statement.written.chain is scope.survey.product.chain:
        return found("given", "it defines the inner product")
    if finding := minimized(scope, claim, _judged):
        return finding
    note_case(scope, claim)
    choose_case(scope, claim)
    _choose_value(scope, claim)
    release_unknown(scope, claim)
    for member in (claim.left, claim.right):
        scope.release_stale(listed_names(factors_of(undotted(member))[-1]) or ())
    note_abridged_design(scope, claim)
    note_normal_equations(scope)
    note_factors(scope)
    note_matrix_in_use(scope, claim)
    note_unnamed_vector(scope, claim)
    note_directions(scope, claim)
    note_inputs(scope)
    note_quantity(scope, claim)
    if isinstance(call := claim.left, Call) and call.function.letter.lower() == "rref":
        matrix = call.arguments[0] if len(call.arguments) == 1 else Grid((call.arguments,))
        claim = replace(claim, left=matrix)
        return full_reduction(scope, claim, read(scope, claim))
    if _is_for_every_x(scope, claim):
        return in_general(scope, claim)
    is_of_spaces = isinstance(claim.left, Space) and isinstance(claim.right, Space)
    if claim.link.sign not in ("=", "≈") or is_of_spaces:
        return other_relation(scope, claim)
    models = (squared_residuals, curve, design_pattern)
    statements = (
        contradiction,
        point,
        claimed_basis,
        *models,
        on_sample,
        system_in_general,
        forward_system,
    )
    for judge in (
        *statements,
        named_unknowns,
        definition,
        matrix_equation,
        components,
        substitution,
    ):
        if finding := judge(scope, claim):
            return finding
    return _equation(scope, claim)


def _is_for_every_x(scope: Scope, claim: Claim) -> bool:
    """In ‖b − Ax̂‖ ≤ ‖b − Ax‖, the x is any vector. With the solution put in, it says nothing."""
    names = {key_of(name) for side in (claim.left, claim.right) for name in names_in(side)}
    if ("x", "", "") not in names or not (("x", "", "hat") in names or claim.words.is_universal):
        return False
    meaning = scope.glossary.resolve(Name("x"), Slant("array"))
    is_unknown = meaning == x_hat or bool(scope.open_names(meaning))
    return is_unknown and claim.is_law and contains(claim.left - claim.right, Norm)


def _choose_value(scope: Scope, claim: Claim) -> None:
    """After k = 1, a value with no k in it is for that case, unless it is right for every k."""
    if scope.progress.cases is not None:
        general, special = scope.progress.cases
        scope.amend(general)
        sides = read(scope, claim)
        if not claim.is_law and not scope.glossary.free(*sides) and not holds(scope, claim, sides):
            scope.amend(special)


def _equation(scope: Scope, claim: Claim) -> Finding:
    sides = without_dots(scope, with_loose_names(scope, claim, read(scope, claim)))
    if unread_in(*sides) and any(map(has_average, (claim.left, claim.right))) and claim.is_law:
        return in_general(scope, claim)
    if unread := unread_in(*sides):
        return with_unread(scope, claim, sides, unread)
    is_abridged = any(contains(side, Dots) for side in sides)
    if is_abridged and (misfit := misfit_with_dots(scope, claim)):
        return fair(scope, claim, sides, misfit)
    if is_literal(claim.right) and not is_zero(claim.right) and lacks_data(scope, sides.left):
        is_plain = isinstance(claim.right, Number) and not isinstance(claim.left, Name)
        if is_plain and proved_in_general(scope, claim):
            return PROVED
        return value_given(scope, claim, sides)
    if is_abridged:
        return found("unchecked", "dots leave out entries that are not known from elsewhere")
    free, task = scope.open_names(*sides), scope.task
    if any(name.style == "bold" for name in free) or _has_any_size(scope, sides):
        return in_general(scope, claim)
    is_general = sides.left == x_hat and contains(claim.right, Grid, Coordinates)
    if not free or (is_general and task and task.solver.free):
        return _or_in_general(scope, claim, _with_values(scope, claim, sides))
    is_unrelated = task is None or task.source == "equations"
    if is_unrelated and any(map(is_literal, sides)) and (system := system_from(scope, claim)):
        scope.adopt(system)
        return settled(scope, claim, read(scope, claim))
    return _or_in_general(scope, claim, with_symbols(scope, claim, sides))


def _has_any_size(scope: Scope, sides: Sides) -> bool:
    """tr Iₙ = n has no name of a matrix in it, and in 1 − P the P looks like a number."""
    names = {name for side in sides for name in names_in(side)}
    is_bare = scope.task is None and not any(name.role for name in names)
    is_projection = scope.survey.in_chapter or not scope.premises.described.isdisjoint(
        map(key_of, names)
    )
    if is_bare and {name.letter for name in names} in ({"P"}, {"H"}) and is_projection:
        return True
    return is_bare and sides.are_law and any(contains(side, Identity) for side in sides)


def _with_values(scope: Scope, claim: Claim, sides: Sides) -> Finding:
    findings = claim.statement.findings
    if findings and findings[-1].verdict != "right" and scope.truth.get(sides.left) is None:
        return across(scope, claim) or found(
            "unchecked", "its left side has no value, for the reason given above"
        )
    if not holds(scope, claim, sides):
        if _is_reduction(scope, claim, sides):
            return found(
                "unchecked", "the matrices are row equivalent, not equal; write ~ for that"
            )
        is_set = claim.words.is_introduced and claim.stands_alone and is_literal(claim.right)
        if (is_zero(claim.right) or is_set) and _is_parametric(scope, sides.left):
            scope.constraints.append(sides)
            return found("given", "a condition on the data")
        is_solved = scope.task and scope.task.source == "equations" and scope.progress.is_answered
        if is_solved and isinstance(claim.left, Sum) and not claim.statement.is_drawn:
            scope.adopt(None)  # the next system, in the same letters
            return _equation(scope, claim)
    return settled(scope, claim, sides)


def _or_in_general(scope: Scope, claim: Claim, finding: Finding) -> Finding:
    """A law that the numbers leave in doubt may be meant for any size."""
    if finding.verdict != "unchecked" or not claim.is_law or scope.task is None:
        return finding
    if A in scope.stale:
        return in_general(scope, claim)
    general = in_general(scope, claim) if claim.words.is_conditional else finding
    return general if general.verdict in ("right", "given") else finding


def _is_parametric(scope: Scope, term: Term) -> bool:
    """Whether it is a scalar that depends on the symbols in the data."""
    value = scope.truth.get(term)
    return sort_of(value) == "scalar" and bool(scalars.symbols(value) & scope.parameters)


def _is_reduction(scope: Scope, claim: Claim, sides: Sides) -> bool:
    before, after = (scope.truth.get(side) if cells_of(side) else None for side in sides)
    is_said = cues.says(cues.ROW_OPERATIONS, claim.words.nearby) or getattr(sides.left, "bar", None)
    if not (isinstance(before, Matrix) and isinstance(after, Matrix)) or after.shape[1] < 2:
        return False
    has_lost_a_row = not any(after.rows[-1]) and any(before.rows[-1])
    return bool(is_said or has_lost_a_row) and are_equivalent(before, after)

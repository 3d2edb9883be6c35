"""A name of the writer's own, with another value than it had: a slip, or a new meaning?"""

from __future__ import annotations

from flint import fmpq

from symproj.exact import Matrix, agree
from symproj.marking.context import cues
from symproj.marking.context.claims import Sides
from symproj.marking.context.forms import (
    cells_of,
    contains,
    has_numerals,
    is_literal,
    is_written_out,
    slot,
    unstyled,
)
from symproj.marking.context.scope import Scope
from symproj.marking.introductions.bases import not_orthonormal, note_basis
from symproj.marking.introductions.factorings import as_spectral
from symproj.marking.introductions.loose import is_nearly
from symproj.marking.introductions.naming import Naming, define
from symproj.marking.introductions.posings import answered
from symproj.marking.introductions.series import is_parallel
from symproj.marking.marks import NO_DATA, Finding, found
from symproj.terms import (
    Abridged,
    Constant,
    Name,
    Norm,
    Number,
    Product,
    Quotient,
    Root,
    Sum,
    Term,
    Times,
    factors_of,
    names_in,
    terms_of,
)

_EXPANDING = r"(?:write|express) \$ as (?:a|the) (?:linear combination|sum)"


def redefined(scope: Scope, named: Naming, sides: Sides) -> Finding | None:
    """None where it is a claim about the name, to be judged like any other."""
    words, defined = named.claim.words, slot(named.name, named.sort)
    is_data = not names_in(scope.glossary.definitions[defined])
    is_frozen = isinstance(scope.glossary.definitions[defined], Abridged) and names_in(named.term)
    is_new = (
        bool(is_frozen)
        or words.is_introduced
        or named.is_circular
        or (is_parallel(scope, named, defined) and not _is_unit(scope, defined))
    )
    if scope.open_names(named.resolved) and not is_new:
        return None
    if scope.open_names(sides.left) and is_literal(named.term) and not is_new:
        define(scope, named)
        return not_orthonormal(scope, named) or answered(scope, named) or NO_DATA
    is_factored = sum(map(bool, map(cells_of, factors_of(named.term)))) > 1
    is_factored &= scope.survey.says("factori[sz]|decompos") and defined in scope.recent
    is_formula = (names_in(named.term) and not cells_of(named.term)) or is_factored
    if is_data and not is_new and is_formula and named.name.letter[0].isupper():
        return None  # a factorization, such as M = LU
    is_pending = not is_data and defined in scope.recent and defined not in scope.valued
    is_pending |= _goes_on(named) or (not is_data and _is_recopied(scope, named, sides))
    if is_pending and not is_new and (has_numerals(named.term) or _is_next_form(named)):
        return None  # the formula that defined it, worked out
    resting = {n for n in scope.glossary.definitions if defined in scope.glossary.beneath(n)}
    define(scope, named)
    note_basis(scope, named)
    if is_data and (finding := as_spectral(scope, named)):
        return finding
    if is_data and (finding := answered(scope, named)) and finding.verdict == "right":
        return finding
    if is_data or is_new:
        return not_orthonormal(scope, named) or found("given", "it gives a name a new value")
    scope.stale |= resting - {defined}  # the e of e = b − p may be meant for the new p
    return found(
        "unchecked", "this differs from the name's earlier value, and is taken as a new one"
    )


def is_expansion(scope: Scope, named: Naming) -> bool:
    """A vector that was to be written as a sum, or in a basis, is so written."""
    name, words = named.name, named.claim.words
    if not (named.column and isinstance(named.term, Sum) and contains(named.term, Number)):
        return False
    is_first = scope.survey.heads[unstyled(name)] == 2
    request = scope.survey.request
    is_asked = bool(request and request.vector == name) or scope.survey.says(_EXPANDING)
    is_current = slot(name, "array") in scope.recent - scope.stale and not name.index
    is_bare = cues.says(
        rf"^\W*(?:{cues.THEREFORE}|then|and|we get)?\W*$", words.gap.rpartition(".")[2]
    )
    return is_first and is_asked and is_current and is_bare and not named.is_circular


def _is_unit(scope: Scope, name: Name) -> bool:
    """A formula such as v/‖v‖ leaves no choice of length or sign."""
    formula = scope.glossary.definitions[name]
    is_pending = bool(names_in(formula)) and name not in scope.valued
    return is_pending and agree(scope.truth.value(Norm(name) ** 2), fmpq(1))


def _goes_on(named: Naming) -> bool:
    """Whether the statement before this one left the same name at a calculation not yet done."""
    previous = named.claim.statement.previous_about(named.name)
    if previous is None:
        return False
    last = previous.members[-1]
    if named.sort == "array":
        cells = [cell for row in cells_of(factors_of(last)[-1]) or () for cell in row]
        return is_literal(last) and (not is_written_out(last) or any(map(is_undone, cells)))
    is_next = not (isinstance(last, Quotient) and named.claim.words.gap.strip(" .,\n"))
    return is_literal(last) and is_undone(last) and is_next


def _is_next_form(named: Naming) -> bool:
    """The line just before it, with no words between, gave the name a sum that starts alike."""
    previous = named.claim.statement.previous_about(named.name)
    if previous is None or named.claim.words.gap.strip(" \n."):
        return False
    before, after = previous.members[-1], named.term
    is_alike = isinstance(before, Sum) and terms_of(before)[0] == terms_of(after)[0]
    return is_alike and {*names_in(after)} <= {*names_in(before)}


def is_undone(number: Term) -> bool:
    is_fraction = isinstance(number, Quotient) and contains(number, Sum, Times, Product)
    return (is_fraction or isinstance(number, Sum | Times)) and not contains(number, Root, Constant)


def _is_recopied(scope: Scope, named: Naming, sides: Sides) -> bool:
    """Whether a matrix that was worked out is written again with one entry changed."""
    before, value = scope.trail.own_world().get(sides.left), named.value
    is_current = sides.left in scope.recent - scope.stale
    return (
        isinstance(before, Matrix)
        and isinstance(value, Matrix)
        and is_current
        and is_nearly(value, before)
        and not cues.says(cues.CHANGE, named.claim.words.sentence)
    )

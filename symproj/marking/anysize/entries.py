"""Formulas in entries, rows and sums, for any size. They are tried exactly, on random matrices."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, permutations, product
from typing import get_args

from symproj.derivation import say
from symproj.errors import ShapeError, SymprojError
from symproj.exact import Matrix, agree, operations
from symproj.marking.anysize.givens import is_order, is_shape, names_of
from symproj.marking.anysize.instances import Instance, Length, Slicing, indices_of, loose_counters
from symproj.marking.anysize.keeping import kept
from symproj.marking.anysize.theory import Theory
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim
from symproj.marking.context.forms import Call, contains, is_zero, key_of, outside_sums, variants
from symproj.marking.context.scope import Scope
from symproj.marking.context.vocabulary import is_qualified
from symproj.marking.marks import Finding, found
from symproj.marking.values.changes import Changes, any_change, rescaled
from symproj.reading.givens import Property
from symproj.terms import (
    Coordinates,
    Derivative,
    Name,
    Number,
    Product,
    Term,
    map_children,
    names_in,
    walk,
)
from symproj.terms.nodes import Subscripted

_HOLDS = found("right", "it holds exactly on random matrices")
_HINT = say("check each index, sign, factor and transpose of this step")
_SIZES = (5, 3), (8, 4)  # so that a count does not come out right by chance
_SLICE = r"\$(?:\\\w+\s*)?\{{?{0}\}}?_\{{?[ijk1]\}}?"
_TURNED = r"(?:\^T|')\$"
_DESCRIBED = r"[^$.]{{0,20}}(?:\$\w\$[^$.]{{0,6}})?\b"
_SAID: dict[Slicing, str] = {
    "column": (
        rf"columns?(?: are)? {_SLICE}|{_SLICE}[^$^']{{{{0,20}}}}\${_DESCRIBED}column(?! vector)"
    ),
    "upright": (
        rf"rows?(?: are)? {_SLICE}{_TURNED}|{_SLICE}{_TURNED}{_DESCRIBED}row"
        rf"|{_SLICE}\s*\\in\W*(?:mathbb\W*)?R\}}}}?\^\{{{{?[pd]\}}}}?\$"
    ),
    "row": rf"{_SLICE}\$ (?:is|be) a row vector",
}
_TRIES = 120  # changes to one side
_AROUND = 30  # statements on each side that show what xᵢ stands for
# Under these, a line that fails for random matrices may hold for the work's own.
_SPECIAL = (
    rf"{cues.SPECIAL_DATA}|intercept|column of ones|symmetric|diagonal|triangular|eigen|normali[sz]"
    r"|orthonormal|orthogonal (?:col|design)|\bunit\b|binary|indicator|dummy"
)


def by_entries(scope: Scope, claim: Claim, *, is_given: bool) -> Finding | None:
    """`is_given`: it was taken to introduce a name, which only an entry of a matrix does not."""
    glossary = scope.glossary
    names = glossary.beneath(glossary.resolve(claim.left - claim.right))
    bodies = [glossary.definitions[name] for name in names if name in glossary.definitions]
    names = [name for term in (claim.left, claim.right, *bodies) for name in names_in(term)]
    is_entry = isinstance(claim.left, Name) and len(indices_of(claim.left)) == 2
    if not any(map(indices_of, names)) or claim.link.sign != "=" or scope.has_data:
        return None
    is_entry |= isinstance(claim.left, Call) and claim.left.function.letter == "entry"
    is_definition = isinstance(claim.left, Name | Call) and not is_entry
    is_definition |= isinstance(claim.right, Name) and claim.right.letter not in (*"npd", "delta")
    if is_given and (claim.words.is_introduced or is_definition):
        return None
    try:
        theory = Theory(scope, replace(claim, left=Number(0), right=Number(0)))
    except SymprojError:
        return None
    if scope.survey.is_complex or scope.survey.says("complex"):
        return None
    readings = _readings(theory, claim)
    if any(_holds(instances, claim.left, claim.right) for instances in readings):
        is_counted = scope.survey.says("intercept") and {Name("p"), Name("d")} & {
            *outside_sums(claim.right)
        }
        return None if is_counted else _HOLDS  # that p may leave the intercept out
    slipped = {name for head in scope.premises.wrong for name in names_in(head)}
    is_carried = isinstance(claim.left, Derivative) and slipped & {*names_in(claim.left.body)}
    if (
        is_zero(claim.right)
        or is_carried
        or scope.survey.says(cues.SKEW)
        or is_qualified(claim.words.before)
    ):
        return None
    for instances in readings:
        is_false = _truth(instances[0], claim.left, claim.right) is False
        # No hypothesis makes up for a wrong sign or a lost 2.
        changes = (
            partial(_changes, loose_counters(claim.left))
            if _is_generic(theory, instances[0])
            else rescaled
        )
        if is_false and (slip := _slip(instances, claim, changes)):
            return kept(scope, claim, slip)
    return None


def _holds(instances: Sequence[Instance], left: Term, right: Term) -> bool:
    return all(_truth(instance, left, right) for instance in instances)


def _readings(theory: Theory, claim: Claim) -> list[list[Instance]]:
    """Each likely way to take its names, at two sizes."""
    return [
        [Instance(theory, slicing, others, size) for size in _SIZES]
        for slicing in _slicings(theory, claim)
        for others in get_args(Length)
    ]


def _slicings(theory: Theory, claim: Claim) -> list[Slicing]:
    """As the words say; else those in which the most of the work around it makes sense."""
    sliced = [name for name in names_in(claim.left - claim.right) if _has_slice(name)]
    if not sliced or sliced[0].letter == "q":
        return ["column"] if sliced else ["upright"]
    for slicing, pattern in _SAID.items():
        if re.search(pattern.format(sliced[0].letter), theory.scope.survey.text):
            return [slicing]
    statement = claim.statement
    around = [*islice(statement.before(), _AROUND), statement, *statement.following[:_AROUND]]
    members = [m for s in around for m in s.members if m not in (claim.left, claim.right)]
    scores = {
        slicing: sum(
            bool(_truth(Instance(theory, slicing, "columns", _SIZES[0]), member, member))
            for member in filter(_has_slice, members)
        )
        for slicing in _SAID
    }
    return [slicing for slicing, score in scores.items() if score == max(scores.values())]


def _has_slice(term: Term) -> bool:
    return any(len(indices_of(n)) == 1 and n.letter in (*"aqxzAQXZ", "phi") for n in names_in(term))


def _truth(instance: Instance, left: Term, right: Term) -> bool | None:
    """For the first few values of each loose index. None where that cannot be told."""
    counters = loose_counters(left, right)
    is_slope = contains(left - right, Derivative)
    try:
        for values in product(range(3 if len(counters) < 3 else 2), repeat=len(counters)):
            at = instance.at(dict(zip(counters, values, strict=True)))
            first = at.value(left)
            try:
                second = first if right is left else at.value(right)
            except ShapeError:
                return False if right is not left else None
            if not (
                agree(first, second) or (is_slope and agree(operations.transpose(first), second))
            ):
                return False
    except SymprojError:
        return None
    return True


def _is_generic(theory: Theory, instance: Instance) -> bool:
    """Whether only shapes and ranks are said of the names that were drawn at random."""
    scope = theory.scope
    said = (
        given
        for given in scope.premises.givens
        if not is_shape(given) and not is_order(given)
        if not (isinstance(given, Property) and any(k in given.kind for k in ("col", "invertible")))
    )
    described = {key_of(name)[0].lower() for given in said for name in names_of(given)}
    drawn = {key[0].lower() for key in instance.drawn}
    is_built = drawn <= {"q", "b", "x", "y"} and "q" in drawn  # it has the columns that are said
    # A square matrix is often symmetric with nothing said, and some write xⱼᵢ for the design's xᵢⱼ.
    is_square = any(
        isinstance(x, Matrix) and x.shape[0] == x.shape[1] > 1 for x in instance.drawn.values()
    )
    is_square |= any(key[0] in "CGHKS" for key in instance.drawn)
    if is_square or re.search(r"[$=] ?[ax]_\{j,?i\}\$", scope.survey.text):
        return False
    return described.isdisjoint(drawn) and (is_built or not scope.survey.says(_SPECIAL))


def _slip(instances: Sequence[Instance], claim: Claim, changes: Changes) -> Finding | None:
    fixed = _variables(claim.right)
    changed = (term for term in variants(claim.right, changes) if _variables(term) <= fixed)
    for mended in islice(dict.fromkeys(changed), _TRIES):
        if _holds(instances, claim.left, mended):
            return Finding(
                "wrong", say("this should be {}", as_written(mended)), _HINT, "arithmetic"
            )
    return None


def _variables(term: Term) -> set[Term | None]:
    """The names of its functions, variables and counters, which no slip is in."""
    fields = ("function", "variable", "counter", "lower", "upper")
    return {getattr(part, field, None) for part in walk(term) for field in fields}


def _changes(counters: Sequence[str], term: Term) -> Iterator[Term]:
    for old, new in permutations(counters, 2) if isinstance(term, Name) else ():
        if isinstance(term, Name) and old in indices_of(term):
            yield replace(term, index=term.index.replace(old, new))
    if isinstance(term, Name) and len({*indices_of(term)}) == 2:
        yield replace(term, index=term.index[::-1])
    if isinstance(term, Product) and len(term.factors) == 2:
        first, second = term.factors
        is_gram = first == second.T or second == first.T
        yield from [Product((second, first))] * is_gram
    yield from any_change(term)


def as_written(term: Term) -> Term:
    """A call is shown as a name before a bracket."""
    term = map_children(term, as_written)
    if isinstance(term, Call) and term.function.letter == "entry":
        return Subscripted(term.arguments[0], term.function.index)
    return Product((term.function, Coordinates(term.arguments))) if isinstance(term, Call) else term

"""The small changes that make a right line of a slip: a sign, a factor, a transpose."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from symproj.derivation import say
from symproj.marking.context.forms import flattened, variants
from symproj.terms import (
    Identity,
    Inverse,
    Name,
    Negative,
    Norm,
    Number,
    Power,
    Product,
    Quotient,
    Root,
    Sum,
    Term,
    Transpose,
    factors_of,
    magnitude,
    map_children,
    names_in,
)
from symproj.terms.symbolic import product_of

Changes = Callable[[Term], Iterator[Term]]
MISPRINT = say("check each sign, factor, square and inverse of this step")


def rescaled(term: Term) -> Iterator[Term]:
    yield term.term if isinstance(term, Negative) else -term
    if isinstance(term, Number):
        yield from (Number(k) for k in (1, 2, 4) if k != term.value)
    if isinstance(term, Product):
        yield product_of([*term.factors[1:]]) if term.factors[0] == Number(2) else Number(2) @ term


def resigned(term: Term, count: int = 1) -> Iterator[Term]:
    """A sum with so many of its signs turned."""
    parts = term.terms if isinstance(term, Sum) else ()
    turned = [magnitude(part) if isinstance(part, Negative) else -part for part in parts]
    for chosen in combinations(range(len(parts)), count):
        yield Sum(tuple((turned if k in chosen else parts)[k] for k in range(len(parts))))


def with_other_signs(term: Term) -> Iterator[Term]:
    for count in (1, 2, 3, 4):
        yield from resigned(term, count)


def transposed(term: Term) -> Iterator[Term]:
    if isinstance(term, Transpose):
        yield term.term
    elif isinstance(term, Name | Sum):
        yield term.T


def swapped(term: Term) -> Iterator[Term]:
    factors = term.factors if isinstance(term, Product) else ()
    for k in range(len(factors) - 1):
        yield Product((*factors[:k], factors[k + 1], factors[k], *factors[k + 2 :]))


def turned(term: Term) -> Iterator[Term]:
    yield from (*transposed(term), *swapped(term))


def squared(term: Term) -> Iterator[Term]:
    if isinstance(term, Norm):
        yield term**2
    elif isinstance(term, Power) and isinstance(term.base, Norm):
        yield term.base


def misprints(term: Term) -> Iterator[Term]:
    """A sign or a coefficient in a sum, the square of a length, or the inverse of a bracket."""
    yield from (*resigned(term), *squared(term))
    parts = term.terms if isinstance(term, Sum) else ()
    for k, part in enumerate(parts):
        yield from (Sum((*parts[:k], other, *parts[k + 1 :])) for other in _recounted(part))
    match term:
        case Inverse(Product() | Sum() as inner):
            yield inner
        case Product(factors):
            for k in range(len(factors) - 1):
                if factors[k] == factors[k + 1].T:
                    gram = Inverse(Product(factors[k : k + 2]))
                    yield product_of([*factors[:k], gram, *factors[k + 2 :]])
        case Name("sigma", "", ""):
            yield term**2


def _recounted(term: Term) -> Iterator[Term]:
    if isinstance(term, Negative):
        yield from (-other for other in _recounted(term.term))
        return
    first, *rest = factors_of(term)
    count, rest = (first.value, rest) if isinstance(first, Number) else (1, [first, *rest])
    for other in (k for k in (1, 2, 4) if k != count and rest):
        yield product_of([*[Number(other)] * (other > 1), *rest])


def are_reordered(term: Term, other: Term) -> bool:
    """Whether they differ only in the order of the terms of their sums."""

    def ordered(part: Term) -> Term:
        part = map_children(part, ordered)
        return Sum(tuple(sorted(part.terms, key=repr))) if isinstance(part, Sum) else part

    return ordered(flattened(term)) == ordered(flattened(other))


def are_misprints(term: Term, other: Term) -> bool:
    """Whether one misprint is all that tells them apart."""
    changes = (*variants(term, misprints), *with_other_signs(term), *transposed(term), term.T)
    return any(are_reordered(changed, other) for changed in changes)


def any_change(term: Term) -> Iterator[Term]:
    yield from (*rescaled(term), *transposed(term), *squared(term))
    if isinstance(term, Inverse):
        yield term.term
    is_root = isinstance(term, Name) and term.index.startswith("½")
    if is_root or (isinstance(term, Name) and term.letter in ("R", "Sigma")):
        yield Inverse(term)
    if is_root or (isinstance(term, Name) and term.letter in ("lambda", "Sigma", "sigma", "D")):
        yield term**2
    if isinstance(term, Power) and isinstance(term.base, Name):
        yield term.base
    if isinstance(term, Name) and term.index in ("1", "2"):
        yield replace(term, index=str(3 - int(term.index)))
    if isinstance(term, Root):
        yield term.term
    if isinstance(term, Sum) and any(Identity() in factors_of(part) for part in term.terms):
        yield Inverse(term)
    if isinstance(term, Quotient):
        yield term.denominator / term.numerator
    if isinstance(term, Product):
        factors = term.factors
        yield Inverse(term)
        yield from [factors[0] @ Inverse(Product(factors[1:]))] if factors[2:] else ()
        for W in (n for n in names_in(term) if n.letter == "W"):  # the weights, left out of a side
            yield from (Product((*factors[:k], W, *factors[k:])) for k in range(len(factors)))
        for k in range(len(factors)):
            yield product_of([*factors[:k], *factors[k + 1 :]])
        yield from swapped(term)
        for k in range(len(factors) - 1):
            yield product_of(
                [*factors[:k], Inverse(Product(factors[k : k + 2])), *factors[k + 2 :]]
            )


def with_factor(term: Term, factors: Sequence[Term]) -> Iterator[Term]:
    """With one of these put in, where a product or a term of a sum may have lost it."""
    parts = term.factors if isinstance(term, Product) else ()
    for k, factor in product(range(len(parts) + 1), factors) if parts else ():
        yield Product((*parts[:k], factor, *parts[k:]))
    terms = term.terms if isinstance(term, Sum) else ()
    for (k, part), factor in product(enumerate(terms), factors):
        if isinstance(name := magnitude(part), Name):
            whole = factor @ name if part == name else -(factor @ name)
            yield Sum((*terms[:k], whole, *terms[k + 1 :]))

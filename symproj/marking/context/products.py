"""An inner product that the work defines, as ⟨u, v⟩ = uᵀWv or as an integral."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from symproj.marking.context.forms import Key, contains, has_numerals, key_of, typed, unstyled
from symproj.terms import (
    Bracket,
    Chain,
    Coordinates,
    Grid,
    Inner,
    Integral,
    Name,
    Product,
    Term,
    Transpose,
    children,
    factors_of,
    map_children,
    names_in,
)
from symproj.terms.symbolic import product_of


class InnerProduct(NamedTuple):
    chain: Chain  # that defines it
    first: Name
    second: Name
    body: Term

    @property
    def is_integral(self) -> bool:
        return contains(self.body, Integral)

    def pair_in(self, term: Term) -> tuple[Term, ...] | None:
        """The two arguments, if this is the product in any brackets that the work uses for it."""
        if term is self.chain.first or not isinstance(term, Inner | Coordinates | Grid):
            return None
        is_alike = type(term) is type(self.chain.first) and len(children(term)) == 2
        is_alike &= not isinstance(term, Grid) or term.bar == 1
        is_angled = isinstance(term, Coordinates) and self.is_integral and "langle" in typed(term)
        is_pair = isinstance(term, Inner) or is_alike or (is_angled and len(children(term)) == 2)
        return tuple(children(term)) if is_pair else None

    def of(self, left: Term, right: Term) -> Term:
        values = {key_of(self.first): left, key_of(self.second): right}

        def put(term: Term) -> Term:
            if isinstance(term, Name):
                return values.get(key_of(term), term)
            return map_children(term, put)

        return put(self.body)


def defined_product(chains: Sequence[Chain]) -> InnerProduct | None:
    """The work's own, if it has just one."""
    products = [*filter(None, map(_product, chains))]
    return products[0] if len(products) == 1 else None


def _product(chain: Chain) -> InnerProduct | None:
    match chain.members:
        case (
            Inner(Name() as first, Name() as second)
            | Coordinates((Name() as first, Name() as second))
            | Grid(((Name() as first, Name() as second),), 1),
            body,
        ) if chain.links[0].sign == "=":
            pair = {key_of(first), key_of(second)}
        case _:
            return None
    body = _without_variable(body, pair)
    names = [*map(key_of, names_in(body))]
    is_bilinear = len(pair) == 2 and all(names.count(key) == 1 for key in pair)
    is_weighted = contains(body, Transpose) and len(names) == 3 and not has_numerals(body)
    is_angled = isinstance(chain.first, Inner)
    is_own = isinstance(factors_of(body)[-1], Integral) or (
        is_angled and is_weighted and isinstance(body, Product)
    )
    return InnerProduct(chain, first, second, body) if is_bilinear and is_own else None


def _without_variable(body: Term, functions: set[Key]) -> Term:
    """f(x) stands for the expression in x that is put in for f."""
    if not (isinstance(body, Integral) and isinstance(body.body, Product)):
        return map_children(body, lambda child: _without_variable(child, functions))
    factors = [f.term if isinstance(f, Bracket) else f for f in body.body.factors]
    kept = [
        factor
        for before, factor in zip((None, *factors), factors, strict=False)
        if not (isinstance(before, Name) and key_of(before) in functions)
        or unstyled(factor) != body.variable
    ]
    return replace(body, body=product_of(kept))

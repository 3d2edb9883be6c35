"""An inner product that the work defines, as ⟨u, v⟩ = uᵀWv or as an integral."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from symproj.marking.context.forms import contains, has_numerals, key_of, unstyled
from symproj.terms import (
    Bracket,
    Chain,
    Inner,
    Integral,
    Name,
    Product,
    Term,
    Transpose,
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
        case Inner(Name() as first, Name() as second), body if chain.links[0].sign == "=":
            pair = {key_of(first), key_of(second)}
        case _:
            return None
    body = _without_variable(body, pair)
    names = [*map(key_of, names_in(body))]
    is_bilinear = len(pair) == 2 and all(names.count(key) == 1 for key in pair)
    is_weighted = contains(body, Transpose) and len(names) == 3 and not has_numerals(body)
    is_own = isinstance(body, Integral) or (is_weighted and isinstance(body, Product))
    return InnerProduct(chain, first, second, body) if is_bilinear and is_own else None


def _without_variable(body: Term, functions: set[tuple[str, str, str]]) -> Term:
    """f(x) stands for the expression in x that is put in for f."""
    if not (isinstance(body, Integral) and isinstance(body.body, Product)):
        return body
    factors = [f.term if isinstance(f, Bracket) else f for f in body.body.factors]
    kept = [
        factor
        for before, factor in zip((None, *factors), factors, strict=False)
        if not (isinstance(before, Name) and key_of(before) in functions)
        or unstyled(factor) != body.variable
    ]
    return replace(body, body=product_of(kept))

"""An inner product that the work defines, as ⟨u, v⟩ = uᵀWv or as an integral."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from symproj.marking.context.forms import Call, Key, contains, has_numerals, key_of, typed, unstyled
from symproj.marking.context.typography import is_called
from symproj.terms import (
    Bracket,
    Chain,
    Coordinates,
    Grid,
    Inner,
    Integral,
    Name,
    Number,
    Product,
    Term,
    Transpose,
    Unread,
    children,
    factors_of,
    map_children,
    names_in,
    walk,
)
from symproj.terms.symbolic import product_of

_CONSTANTS = (*"abcdkmn", "alpha", "beta", "gamma", "lambda")
_INTERVAL = r"\b(?:[Oo]n|interval|over) \$\s*(?:\\left)?\[([^$\[\]]+,[^$\[\]]+?)(?:\\right)?\]"
_BLANK = r"[\s{}]"


class InnerProduct(NamedTuple):
    chain: Chain  # that defines it
    first: Name
    second: Name
    body: Term
    heads: frozenset[Key] = frozenset()  # the names that the work gives a value
    functions: frozenset[Key] = frozenset()  # and those that it defines as f(x) = …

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
        if isinstance(term, Coordinates) and all(n.letter in _CONSTANTS for n in names_in(term)):
            is_alike &= term.entries == (Number(1), Number(1))  # any other is a point
        is_pair = isinstance(term, Inner) or is_alike or (is_angled and len(children(term)) == 2)
        return tuple(children(term)) if is_pair else None

    def of(self, left: Term, right: Term) -> Term:
        if self.is_integral:
            left, right = self._of_variable(left), self._of_variable(right)
        values = {key_of(self.first): left, key_of(self.second): right}

        def put(term: Term) -> Term:
            if isinstance(term, Name):
                return values.get(key_of(term), term)
            return map_children(term, put)

        return put(self.body)

    def _of_variable(self, term: Term) -> Term:
        """A bare f is f(x) under the integral, and no constant."""
        if not isinstance(term, Name):
            return map_children(term, self._of_variable)
        variable = next(part.variable for part in walk(self.body) if isinstance(part, Integral))
        if key_of(term) in self.functions:
            return term if is_called(term) else Call(term, (variable,))
        is_known = key_of(term) in self.heads or term == variable or term.letter in _CONSTANTS
        return term if is_known else Unread(typed(term), "the work does not give this function")


def defined_product(chains: Sequence[Chain], text: str) -> InnerProduct | None:
    """The work's own, if it has just one."""
    products = [*filter(None, map(_product, chains))]
    if len(products) != 1 or _has_other_interval(products[0], text):
        return None
    heads = [factors_of(chain.first) for chain in chains if chain.links]
    named = [
        (key_of(name), rest)
        for name, *rest in heads
        if isinstance(name, Name) and (not rest or is_called(name))
    ]
    return products[0]._replace(
        heads=frozenset(key for key, rest in named if not rest),
        functions=frozenset(key for key, rest in named if rest),
    )


def _has_other_interval(product: InnerProduct, text: str) -> bool:
    bounds = {
        re.sub(_BLANK, "", f"{typed(part.lower)},{typed(part.upper)}")
        for part in walk(product.body)
        if isinstance(part, Integral)
    }
    said = {re.sub(_BLANK, "", interval) for interval in re.findall(_INTERVAL, text)}
    return bool(bounds and said - bounds)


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

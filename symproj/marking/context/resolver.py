"""A term as written → the same term, with each name replaced by what it stands for."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from symproj.exact import Matrix, agree
from symproj.marking.context import cues
from symproj.marking.context.forms import (
    At,
    Call,
    Column,
    Each,
    Entry,
    Key,
    Sort,
    Total,
    cells_of,
    contains,
    flattened,
    is_array,
    is_literal,
    is_unknown,
    is_writers,
    is_written_out,
    key_of,
    outside_sums,
    replaced,
    slot,
    typed,
    undotted,
)
from symproj.marking.context.statistics import running
from symproj.marking.context.task import T, curve_at, mean, total
from symproj.marking.context.worlds import held
from symproj.terms import (
    Apply,
    Bars,
    Coordinates,
    Derivative,
    Grid,
    Identity,
    Inner,
    Inverse,
    Name,
    Negative,
    Norm,
    Number,
    Product,
    Space,
    Sum,
    Summation,
    Term,
    Times,
    Transpose,
    Unread,
    Zero,
    map_children,
    names_in,
    substitute,
    walk,
)
from symproj.terms.greek import GREEK
from symproj.terms.roles import A, P, auxiliary, b, p
from symproj.terms.symbolic import symbol_of

if TYPE_CHECKING:
    from symproj.marking.context.glossary import Glossary
    from symproj.marking.context.survey import Survey

_COUNTERS = {"i", "j", "k"}
_VARIABLES = 12


class Slant(NamedTuple):
    """One way to read a line, where its names allow several."""

    sort: Sort | None = None  # of each plain name that could be either
    trial: Mapping[Key, Term] = {}  # meanings that hold for this line alone
    apart: bool = False  # β and β̂ both occur, so β is not the estimate
    summing: str | None = None  # the counter of the sum that we are in


class Resolver:
    def __init__(self, glossary: Glossary, slant: Slant) -> None:
        self.glossary, self.slant, self.task = glossary, slant, glossary.task

    def _slanted(self, **changes: object) -> Resolver:
        return Resolver(self.glossary, self.slant._replace(**changes))  # type: ignore[arg-type]

    def whole(self, term: Term) -> Term:
        """A term with a loose index, such as yᵢ − ŷᵢ, is the column of its values."""
        counters = {name.index for name in outside_sums(term) if is_writers(name)} & _COUNTERS
        if len(counters) == 1 and (body := self._summed(term, *counters)):
            return Each(body)
        term = self.term(term)
        for fact, name in self.glossary.facts.items():
            term = replaced(term, fact, name)
        return term

    def term(self, term: Term, sort: Sort | None = None) -> Term:
        """`sort` is what the place of a name suggests that it is."""
        match term:
            case Number():
                return term
            case Name():
                return self._name(term, sort)
            case Call():
                return self._call(term)
            case Derivative(Call() as call) if at := self._at(term, call):
                return at
            case Grid() | Coordinates():
                return self._written_out(term)
            case Summation(body, counter, lower, upper) if self._counts_rows(lower, upper):
                if summed := self._summed(body, counter.letter if counter else "i"):
                    return _total(summed)
                is_counted = isinstance(upper, Number) and not self.task and not self.glossary.facts
                term = term if is_counted and contains(body, Sum) else Summation(body)
            case Inner(left, right) if summed := self._over_points(left, right):
                return _total(summed)
            case Apply("proj", (onto, vector)):
                return self._projection(onto, self.term(vector, "array"))
            case Product((M, Number(0))) | Times((M, Number(0)), "dot") if _is_matrix(M):
                return Product((self.term(M), Zero()))  # that 0 may be a vector
            case Product(factors):
                first, *rest = _with_rows(factors)
                after = (
                    self.term(f, "array" if _is_matrix(m) else None)
                    for m, f in zip(factors, rest, strict=False)
                )
                return flattened(replace(term, factors=(self.term(first), *after)))
            case Sum() if axes := self._axes(term):
                return map_children(term, self._slanted(trial={**self.slant.trial, **axes}).term)
            case Transpose(_, True) if self.task and self.task.A.is_rational:
                term = replace(term, conjugate=False)
        inner: Sort | None = "array" if isinstance(term, Transpose | Norm | Inner | Space) else None
        term = map_children(term, lambda child: self.term(child, inner))
        is_centered = (
            isinstance(term, Sum)
            and term.terms[0] == b
            and self.task
            and term.terms[1:] == (Negative(mean(b, self.task)),)
        )
        return Each(Sum((Entry(b, None), *term.terms[1:]))) if is_centered else term  # type: ignore[attr-defined]

    def _axes(self, term: Sum) -> dict[Key, Term]:
        """In the x + ‖x‖e₁ of a reflector, e₁ is a column of the identity."""
        survey, first = self.glossary.survey, term.terms[0]
        names = [n for n in names_in(term) if n.letter == "e" and n.index.isdecimal()]
        if not (names and survey.says(cues.REFLECTING)) or names[0] in names_in(first):
            return {}
        if key_of(names[0]) in survey.written_out or key_of(names[0]) in self.slant.trial:
            return {}
        value = self.glossary.value(self.term(first, "array"))
        size = len(value.flat) if isinstance(value, Matrix) and value.shape[1] == 1 else 0
        axes = (name for name in names if 0 < int(name.index) <= size)
        return {key_of(n): held(Matrix.identity(size).columns([int(n.index) - 1])) for n in axes}

    def _name(self, name: Name, sort: Sort | None) -> Term:
        slant = self.slant
        if name.role:
            return name
        if key_of(name) in slant.trial:
            return slant.trial[key_of(name)]
        if slant.summing and (column := self._column(name)):
            is_row = column == T and key_of(name) in self.glossary.survey.arrays and name.index
            return Column(A.T, None) if is_row else Entry(column, None)  # xᵢᵀβ, or else a number
        sort = "array" if name.style != "plain" else sort or slant.sort
        if (
            sort != "array"
            and self.task
            and symbol_of(slot(name, "scalar", role="")) in self.task.symbols
        ):
            return slot(name, "scalar", role="")
        meaning = self.glossary.meaning(name, sort)
        if meaning and not (slant.apart and is_unknown(meaning) and not name.accent):
            return meaning
        is_word = len(name.letter) > 1 and name.letter not in GREEK
        is_sum = name.letter == "S" and name.index.isalpha()
        is_number = key_of(name) in self.glossary.survey.scalars and name.letter in "CDKN"
        is_capital = name.letter[0].isupper() and not (is_word or is_sum or is_number)
        looks_array = is_capital or key_of(name) in self.glossary.survey.arrays
        return slot(name, sort or ("array" if looks_array else "scalar"), role="")

    def _call(self, call: Call) -> Term:
        glossary, function, arguments = self.glossary, call.function, call.arguments
        parameters, body = glossary.functions.get(key_of(function), ((), call))
        if parameters == arguments and slot(function, "scalar") in glossary.definitions:
            return glossary.defined(slot(function, "scalar"))
        if len(parameters) == len(arguments) and not contains(body, Call):
            pairs = zip(parameters, arguments, strict=True)
            given = {
                key_of(name): self.term(value) for name, value in pairs if isinstance(name, Name)
            }
            return self._slanted(trial={**self.slant.trial, **given}).term(body)
        if (
            function.letter == "y"
            and self.task
            and self.task.b
            and len(arguments) == len(self.task.predictors)
        ):
            return curve_at(self.task, [self.term(argument) for argument in arguments])
        is_factor = function.letter == "MSE" or slot(function, "array") in glossary.definitions
        if is_factor and len(arguments) == 1:
            return self.term(function @ arguments[0])
        if function.letter == "entry" and len(arguments) == 1:
            return self._entry(function, self.term(arguments[0], "array"))
        if function.letter == "pi" and len(arguments) == 1:
            onto = Name(function.index or "W")
            return self._projection(onto, self.term(arguments[0], "array"))
        if function.letter in ("onenorm", "maxnorm") and len(arguments) == 1:
            return self._other_norm(function.letter, self.term(arguments[0], "array"))
        if function.letter == "sign" and len(arguments) == 1:
            return self.term(arguments[0] / Bars(arguments[0]))
        if function.letter.lower() == "adj" and len(arguments) == 1:
            return self.term(Apply("det", arguments) @ Inverse(arguments[0]))
        usual = glossary.meaning(function, None) if function.letter in ("RSS", "SSE") else None
        return usual or Unread(
            function.letter, f"the work does not say what {function.letter}(…) is"
        )

    def _entry(self, function: Name, whole: Term) -> Term:
        """(AᵀA)₁₂, or the (Ax − b)ᵢ of a sum over the rows."""
        digits, value = function.index.replace(",", ""), self.glossary.value(whole)
        if isinstance(value, Matrix) and len(digits) == 1 + (1 not in value.shape):
            is_from_zero = any(index.startswith("0") for _, index, _ in self.glossary.survey.names)
            if digits.isdecimal() and not is_from_zero and "0" not in digits:
                return Entry(whole, *(int(digit) - 1 for digit in digits))
            if digits == self.slant.summing and self.task and len(value.flat) == self.task.rows:
                return Entry(whole, None)
        return Unread(typed(function), "this entry has no value here")

    def _at(self, derivative: Derivative, call: Call) -> Term | None:
        """∂f/∂a (1, 2) is differentiated first, and has its point put in afterwards."""
        parameters, _ = self.glossary.functions.get(key_of(call.function), ((), call))
        variable, is_gradient = derivative.variable, derivative.is_gradient
        if len(parameters) != len(call.arguments):
            return None
        if re.search(r"\{d\s*\w\}\s*(?:\\left)?[(\[]", typed(derivative)) and is_literal(
            call.arguments[0]
        ):
            return Unread(typed(call), "it may be the derivative at that point, or of a constant")
        point = self.term(call.arguments[0])
        value = self.glossary.value(point) if parameters != call.arguments else None
        if isinstance(value, Matrix) and len(parameters) == 1:
            return self._gradient_at(call, point, value)
        if not (is_gradient or all(map(is_literal, call.arguments))):
            is_clear = (
                len(parameters) == 1 or parameters == call.arguments or variable not in parameters
            )
            return None if is_clear else Unread(typed(call), "it may be a point or a substitution")
        bound = tuple(auxiliary("variable", str(k)) for k in range(len(parameters)))
        body = self.term(replace(call, arguments=bound))
        slopes = [
            Derivative(body, own)
            for own, name in zip(bound, parameters, strict=True)
            if is_gradient or name == variable
        ]
        slope = Coordinates(tuple(slopes)) if is_gradient else next(iter(slopes), None)
        return slope and At(slope, bound, tuple(map(self.term, call.arguments)))

    def _gradient_at(self, call: Call, point: Term, value: Matrix) -> Term:
        """∇f(θ₀), for a function of one vector."""
        if value.shape[1] != 1 or len(value.flat) > _VARIABLES:
            return Unread(typed(call), "this gradient has too many variables to be worked out")
        bound = tuple(auxiliary("variable", str(k)) for k in range(len(value.flat)))
        body = self.term(replace(call, arguments=(Grid(tuple((x,) for x in bound)),)))
        slopes = Grid(tuple((Derivative(body, x),) for x in bound))
        return At(slopes, bound, tuple(Entry(point, k) for k in range(len(bound))))

    def _other_norm(self, kind: str, vector: Term) -> Term:
        """‖v‖₁ or ‖v‖∞."""
        value = self.glossary.value(vector)
        if not (isinstance(value, Matrix) and 1 in value.shape and value.is_rational):
            return Unread(kind, "this norm is worked out only for a vector of rational numbers")
        sizes = [Bars(Entry(vector, k)) for k in range(len(value.flat))]
        largest = max(range(len(sizes)), key=lambda k: abs(value.flat[k]))
        return Sum(tuple(sizes)) if kind == "onenorm" else sizes[largest]

    def _written_out(self, term: Grid | Coordinates) -> Term:
        """Plain names in a matrix are its entries, unless all of them are blocks."""
        names = [cell for row in cells_of(term) or () for cell in row if isinstance(cell, Name)]
        if isinstance(term, Coordinates) and all(map(is_written_out, term.entries)):
            return self.term(Grid((term.entries,)))  # a set of vectors, side by side
        if not names:
            return map_children(term, self.term) if contains(term, Name) else term
        meanings = [self._name(name, None) for name in names]
        arrays = self.glossary.survey.arrays
        are_blocks = all(
            is_array(m) and (not is_writers(m) or key_of(m) in arrays) for m in meanings
        )
        is_partitioned = contains(term, Identity) or Name("O") in names
        is_partitioned |= all(n.letter.isupper() for n in names) and self.glossary.survey.says(
            "block|partition"
        )
        if is_partitioned:
            return map_children(term, lambda cell: self.term(cell, "array"))
        if are_blocks and self.slant.sort != "scalar":
            return map_children(
                Grid((term.entries,)) if isinstance(term, Coordinates) else term, self.term
            )
        is_plain = not contains(term, Transpose, Norm, Inner)
        return map_children(term, (self._slanted(sort="scalar") if is_plain else self).term)

    def _projection(self, onto: Term, vector: Term) -> Term:
        """In proj_W b, a W that has no other meaning is the subspace of the command."""
        spanning = self.term(onto, "array")
        if isinstance(spanning, Name) and isinstance(
            space := self.glossary.definitions.get(spanning), Space
        ):
            spanning = self.term(space)
        is_posed = self.task and (self.task.source == "command" or self.task.kind == "project")
        if isinstance(spanning, Space) and spanning.kind == "C" and not spanning.perp:
            spanning = spanning.term
        is_named = is_writers(spanning) and spanning.letter in "WVUSL" and not spanning.index
        is_plain = self.task is not None and not (self.task.weights or self.task.anchor)
        if is_plain and self.task and self.task.b:
            pairs = ((spanning, self.task.A), (vector, self.task.b))
            if all((x := self.glossary.value(t)) and agree(x, data) for t, data in pairs):
                return p  # so that it follows from the writer's own dot products
        if (is_posed and is_named) or (is_plain and spanning == A):
            return p if vector == b else P @ vector
        return Apply("proj", (spanning, vector))

    def _over_points(self, *functions: Term) -> Term | None:
        """In a fit, ⟨φ₀, φ₁⟩ sums their product over the points. An f is what is fitted."""
        task, definitions = self.task, self.glossary.definitions
        if not (task and task.kind == "fit" and task.points) or _has_other_product(
            self.glossary.survey
        ):
            return None
        bodies = [
            definitions.get(slot(f, "scalar"), f) if isinstance(f, Name) else f for f in functions
        ]
        product = substitute(Product(tuple(bodies)), {Name("f"): Name("y")})
        is_plain = {*names_in(product)} <= {Name(c) for c in "xty"} and not task.weights
        is_function = not contains(product, Grid, Coordinates, Transpose)
        return self._summed(product, "i") if is_plain and is_function else None

    def _counts_rows(self, lower: Term | None, upper: Term | None) -> bool:
        is_all = not isinstance(upper, Number) or not self.task or upper.value == self.task.rows
        return lower in (None, Number(1)) and isinstance(upper, Name | Number | None) and is_all

    def _summed(self, body: Term, counter: str) -> Term | None:
        """`body` at the row that `counter` has reached, if it runs down the data."""
        if self.task is None:
            return None
        summed = self._slanted(summing=counter).term(body)
        is_open = any(
            is_writers(name) and counter in (name.index, name.letter) for name in names_in(summed)
        )
        has_data = any(
            part == Column(A.T, None) or (isinstance(part, Entry) and part.row is None)
            for part in walk(summed)
        )
        return summed if not is_open and (has_data or self.task.kind == "fit") else None

    def _column(self, name: Name) -> Term | None:
        """The column that a name in a sum runs down. In Σxy, the index is left out."""
        glossary, whole = self.glossary, replace(name, index="")
        if self.task is None or name.index not in (self.slant.summing, "") or name.accent == "bar":
            return None
        if not name.index and (
            slot(whole, "scalar") in glossary.definitions or name.letter not in "xtyXYe"
        ):
            return None
        defined = slot(whole, "array")
        is_usual = defined not in glossary.definitions or name.letter in ("X", "x", "t")
        if is_usual and (column := running(whole, self.task)):
            return column
        return glossary.defined(defined) if defined in glossary.definitions else None


def _has_other_product(survey: Survey) -> bool:
    return survey.has_integral or survey.says(r"weight|averag")


def _total(body: Term) -> Term:
    """Σ y·x and Σ xy are one quantity."""
    match undotted(body):
        case Product((Entry(first, None), Entry(second, None))):
            return total(*sorted((first, second), key=lambda column: column != T))
    return Total(body)


def _is_matrix(factor: Term) -> bool:
    if isinstance(factor, Inverse):
        return not isinstance(factor.term, Number | Name)
    return isinstance(factor, Transpose | Grid) or (
        isinstance(factor, Name) and factor.letter in "AXPHQW"
    )


def _with_rows(factors: tuple[Term, ...]) -> list[Term]:
    """In [1 2 3][4; 5; 6] and in (1, 2)ᵀ(3, 4), the first list is a row."""
    result = list(factors)
    for k, (first, second) in enumerate(pairwise(factors)):
        is_column = isinstance(second, Grid) and len(second.rows) > 1
        is_transposed = isinstance(second, Coordinates) and not typed(first).rstrip().endswith(
            (")", "]")
        )
        if isinstance(first, Coordinates) and (is_column or is_transposed):
            result[k] = Grid((first.entries,))
    return result

"""A look over one problem's work before it is marked: what it is about, and what its data is."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise

from symproj.marking.context import cues
from symproj.marking.context.designs import (
    designs_in,
    is_ridge,
    is_solution_x0,
    residual_in,
)
from symproj.marking.context.forms import (
    Key,
    cells_of,
    contains,
    has_numerals,
    key_of,
    terms_in,
    typed,
    unstyled,
)
from symproj.marking.context.letters import NOISE
from symproj.marking.context.minima import objectives_in
from symproj.marking.context.requests import Request, request_in, request_shown
from symproj.marking.context.typography import has_mark, is_primed
from symproj.marking.context.uses import USUAL_DESIGNS, Uses
from symproj.reading.documents import Heading, Item, Sentence, Tabular
from symproj.terms import (
    Chain,
    Inner,
    Integral,
    Name,
    Reals,
    Sum,
    Term,
    Transpose,
    factors_of,
    names_in,
)

_TOPIC = r"least.squares?|\bOLS\b|regress|project|\bfit|hat matrix|orthonormal|symmetric|idempotent"
_NOT_DESIGNS = (*"QUVPHRLDSWYI", "Sigma")
_DISTANCE_TO_SPAN = (
    r"[dD]istance from\s*(?:\$[^$]*\$|\w)\s*to"
    r"(?: the (?:line spanned|line through \$[^$]*\$ and the origin"
    r"|span|subspace|column space)|\W{0,3}(?:\w+\{)?[Ss]pan)"
)
_ONES = (
    r"\$\s*([^$=]{1,24}?)\s*(?:\\in\b[^$]*)?\$ (?:be|is|denotes?) (?:an?|the) "
    r"(?:\$[^$]{1,16}\$[- ])?(?:(?:column(?: vector)?|vector) of (?:all )?ones|all.ones vector)"
)
# x̂, β̂, the slope by sums or (MᵀM)⁻¹, as they are typed.
_USUAL_FORMULA = (
    r"\\(?:wide)?hat\W*(?:\\[a-z]+\W*)?(?:x|\\beta)|[_^]hat|\bSSE\b|_\W*(?:\\\w+\{)?(?:O?LS|ols)\b"
    r"|\\hat\W*(?:\\[a-z]+\W*)?b\W*="
    r"|\\hat\W*(?:\\[a-z]+\W*)?[yY]\W*=\W*(?:\\[a-z]+\W*)?H\W*(?:\\[a-z]+\W*)?[yY]"
    r"|\bS_?\{?xy\b|\\sum\W{0,3}(?:xy|x_i\W{0,2}y_i)\W{0,3}-"
    r"|([A-Z])\}?(?:\^\S{1,9}|')\s*\S{0,9}\1\}?\s*(?:\\right)?\)\s*\^"
)


class Survey(Uses):
    """Of some `items`, together with the `stem` that leads up to them.

    A matrix Φ that they only write out may be known from the `whole` problem for its design.
    """

    def __init__(
        self, items: Sequence[Item], stem: Sequence[Item] = (), whole: Survey | None = None
    ) -> None:
        items = [*stem, *items]
        sentences = [item for item in items if isinstance(item, Sentence)]
        self._items, self.whole = items, whole or self
        chains = [written.chain for sentence in sentences for written in sentence.statements]
        chains += filter(None, map(objectives_in, list(chains)))
        super().__init__(chains, _text_of(items))
        self._hear(chains)
        self.has_heading = any(isinstance(item, Heading) for item in items)
        self.has_table = any(isinstance(item, Tabular) for item in items)
        self.in_chapter = self.says(cues.THIS_CHAPTER) or any(
            re.search(pattern, self.text) for pattern in (_USUAL_FORMULA, _DISTANCE_TO_SPAN)
        )
        for M, v in filter(None, map(residual_in, terms_in(self.chains))):
            self.in_chapter |= M[0] in (*"AXZM", "Phi") and v[0] in (*"byYt",)
            if self.in_chapter and self.designs in ({}, {M: None}):
                self.designs[M] = v
        if whole and not self.design and whole.design in self.written_out - USUAL_DESIGNS:
            self.designs, self.in_chapter = dict(whole.designs), whole.in_chapter
        self.in_chapter |= self.design in self.inverted
        self.in_chapter |= request_shown(self.chains) is not None
        has_parts = self.names >= {("p", "", ""), ("e", "", "")}
        self.in_chapter |= bool(self.response or (self.design and has_parts))

    def _hear(self, chains: list[Chain]) -> None:
        self.words = cues.topic_of(self.text) + " ridge" * is_ridge(chains)  # said in symbols
        self._said: dict[str, bool] = {}

    def without_last(self, count: int) -> Survey:
        """Deaf to the words of its last items: a ridge in part (c) has no bearing on part (a).

        Answers that name no topic of their own may be explained by any later word.
        """
        if not count:
            return self
        early = copy(self)
        early._items = self._items[:-count]
        early.text = _text_of(early._items)
        early._hear([w.chain for sentence in early._sentences for w in sentence.statements])
        if not early.says(_TOPIC) or re.search(r"\bW ?=|lambda ?=", early.text):
            return self
        for name in ("has_svd", "request"):  # these rest on words
            vars(early).pop(name, None)
        early.request = self.request or early.request
        return early

    @property
    def _sentences(self) -> list[Sentence]:
        return [item for item in self._items if isinstance(item, Sentence)]

    def says(self, cue: str) -> bool:
        if cue not in self._said:
            self._said[cue] = cues.says(cue, self.words)
        return self._said[cue]

    @cached_property
    def is_complex(self) -> bool:
        return re.search(r"(?:\\mathbb\s*\{?C\}?|ℂ)\s*\^", self.text) is not None

    @cached_property
    def count(self) -> str:
        """Its letter for the number of points."""
        found = re.search(r"(?:[ijkn] ?= ?1\} ?\^|[xt]_|SE\}*+ ?[/{]) ?\{?([mN])\b", self.text)
        return found[1] if found else "n"

    @cached_property
    def has_svd(self) -> bool:
        has_factors = self.names >= {(letter, "", "") for letter in ("U", "Sigma", "V")}
        return has_factors or self.says(r"\bSVD\b|singular.val")

    @cached_property
    def has_own_product(self) -> bool:
        """Whether it gives ⟨u, v⟩ a formula, or quotes one such as u₁v₁ + 2u₂v₂."""
        formulas = (chain.last for chain in self.chains if isinstance(chain.first, Inner))
        is_defined = any(
            contains(f, Integral) or (contains(f, Transpose, Sum) and not has_numerals(f))
            for f in formulas
        )
        is_quoted = re.search(r"[a-z]_\{?1\}?[a-z]_\{?1\}? ?\+ ?\d ?[a-z]_\{?2", self.text)
        return is_defined or bool(is_quoted and self.says("inner product"))

    @cached_property
    def ones(self) -> set[Term]:
        """The names that are said to be the vector of ones."""
        said = re.findall(_ONES, self.text)
        firsts = (c.first for c in self.chains if not c.links or isinstance(c.last, Reals))
        return {
            unstyled(n)
            for n in firsts
            if isinstance(n, Name) and cues.plainly(typed(n)).strip() in said
        }

    @cached_property
    def true_parameters(self) -> set[str]:
        """The β of y = Xβ* + ε, whose star does not mark the estimate."""
        sums = (part.terms for part in terms_in(self.whole.chains) if isinstance(part, Sum))
        starred = (
            factors_of(fit)[-1]
            for fit, noise, *_ in sums
            if isinstance(noise, Name) and noise.letter in (*NOISE, "eta") and not noise.accent
        )
        return {names_in(x)[0].letter for x in starred if has_mark(x) and not is_primed(x)}

    @cached_property
    def solves_for_x0(self) -> bool:
        """Some books call the least-squares solution x₀."""
        return ("x", "1", "") not in self.names and any(map(is_solution_x0, self.chains))

    @cached_property
    def has_integral(self) -> bool:
        return re.search(r"\\int(?![a-z])|∫", self.text) is not None

    @property
    def design(self) -> Key | None:
        """The name of the problem's matrix: the M of MᵀM."""
        return next(filter(self._may_be_design, self.designs), None)

    @property
    def matrix(self) -> Name:
        """The design, or else A."""
        return Name(*(self.design or ("A", ""))[:2])

    def _may_be_design(self, key: Key) -> bool:
        """An M that is neither given nor put before a vector, as in Mᵀy, may well be I − P."""
        is_vague = key[0] == "M" and not (self.designs.get(key) or key in self.written_out)
        return key[0] not in _NOT_DESIGNS and key not in self.derived and not is_vague

    def is_estimate(self, name: Name) -> bool:
        """The X of MᵀMX, unless it is also a matrix of some problem."""
        return key_of(name) == self.estimate and self.estimate not in self.designs

    @cached_property
    def request(self) -> Request | None:
        is_asked = (
            self.says(
                "project|closest|nearest|best approx|distance from|how far|as .{0,12}a vector in"
            )
            or "proj" in self.text
        )
        return request_in(self._sentences) if is_asked else request_shown(self.chains)

    @cached_property
    def matrices(self) -> list[Key]:
        """The names of the matrices of all its problems."""
        keys = (key for chain in self.chains for key in designs_in(chain.members))
        return [*filter(self._may_be_design, dict.fromkeys(keys))]

    @cached_property
    def heads(self) -> Counter[Term]:
        """How many statements each term stands at the head of, in any typeface."""
        return Counter(unstyled(chain.first) for chain in self.chains if chain.links)

    @cached_property
    def neighbours(self) -> list[tuple[Term, Term]]:
        """Each two factors that stand side by side."""
        return [pair for part in terms_in(self.chains) for pair in pairwise(factors_of(part))]

    @property
    def response(self) -> Key | None:
        """The name of its vector: the v of Mᵀv."""
        return self.designs[self.design] if self.design else self.designs.get(("Q", "", ""))

    @cached_property
    def gives_matrix(self) -> bool:
        return any(
            c.links and c.first in (Name("A"), Name("X")) and cells_of(c.last)
            for c in map(_unstyled, self.chains)
        )

    @property
    def poses_vectors(self) -> bool:
        """Whether it speaks of a span, has no matrix, and writes out v₁ and v₂."""
        written = {
            c.first.index for c in self.chains if _writes_out(c) and isinstance(c.first, Name)
        }
        has_matrix = USUAL_DESIGNS & self.names
        is_said = cues.says(f"span|{cues.GRAM_SCHMIDT}", self.text)
        return is_said and written >= {"1", "2"} and not has_matrix


def _text_of(items: Sequence[Item]) -> str:
    titles = (item.title for item in items if isinstance(item, Heading))
    return cues.plainly(" ".join([*titles, *(i.text for i in items if isinstance(i, Sentence))]))


def _writes_out(chain: Chain) -> bool:
    return len(chain.links) == 1 and cells_of(chain.last) is not None


def _unstyled(chain: Chain) -> Chain:
    return chain._replace(first=unstyled(chain.first))

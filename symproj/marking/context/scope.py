"""All that the marker knows while it reads the work on one problem."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import sympy

from symproj.exact import Matrix, agree
from symproj.marking.context.claims import Claim, Sides
from symproj.marking.context.coefficients import arranged
from symproj.marking.context.forms import (
    Column,
    Key,
    is_literal,
    is_unknown,
    key_of,
    listed_names,
    replaced,
    slot,
)
from symproj.marking.context.glossary import Glossary
from symproj.marking.context.letters import ESTIMATES, VECTORS
from symproj.marking.context.premises import Premises
from symproj.marking.context.settings import Setting
from symproj.marking.context.survey import Survey
from symproj.marking.context.task import BY_HAND, T, Task, V, mean
from symproj.marking.context.trail import Trail
from symproj.marking.context.worlds import World, held
from symproj.reading.documents import Written
from symproj.terms import Grid, Inverse, Name, Term, walk
from symproj.terms.roles import A, P, Q, R, b, e, p, x_hat
from symproj.terms.symbolic import symbol_of

_NAMED = 12  # of the writer's latest names, whose values may turn up written out


@dataclass
class Progress:
    """How far the writer has got with one set of data."""

    copied: set[Name] = field(default_factory=set)  # A, b, Q and R, once they are written out
    spanning: set[Key] = field(default_factory=set)  # the vectors that A was put together from
    unmeasured: set[Key] = field(default_factory=set)  # those whose lengths the work leaves open
    results: set[Term] = field(default_factory=set)  # what has been brought to its right value
    past: set[Term] = field(default_factory=set)  # those of them from before the last heading
    outdated: set[Term] = field(default_factory=set)  # and from before a variation
    recoded: set[str] = field(default_factory=set)  # variables made after the points were given
    is_ordered: bool = False  # the order of the unknowns has been fixed
    has_inputs: bool = False  # names have been sought for the columns of A
    is_used: bool = False  # something has been said of this data
    is_worked: bool = False  # a line with numbers has been right for this data
    is_solving: bool = False  # the normal equations have been started on
    is_answered: bool = False  # an unknown has been given a value
    is_varied: bool = False  # this part changes the data or the model in words
    is_guessed: bool = False  # the data is from a table with other headings than x and y
    is_astray: bool = False  # the model is not the problem's, by mistake
    inverting: Term | None = None  # the M of a reduction that began with [M | I]
    mended: tuple[Matrix, Matrix] | None = None  # a matrix with a slip, and what it should be
    picked: list[Matrix] = field(default_factory=list)  # what was said of one solution of many
    cases: tuple[Task, Task] | None = None  # in general, and at one value of a symbol


class Case(NamedTuple):
    """One of several sets of data."""

    task: Task | None
    definitions: dict[Name, Term]


class Scope:
    def __init__(self, survey: Survey, posed: Task | None, is_confined: bool) -> None:
        self.posed = posed  # by the command
        self.is_confined = is_confined  # the user said that these lines work that problem
        self.glossary = Glossary(survey, None)
        self.premises = Premises()
        self.posed_equations: list[Claim] = []  # the writer's own, in names that had no value
        self.constraints: list[Sides] = []  # those in scalars, and what was drawn from them
        self.stale: set[Name] = set()  # data from earlier, which this part may not share
        self.recent: set[Name] = set()  # data given since the last heading
        self.valued: set[Name] = set()  # names that a formula defined and the writer worked out
        self.has_choice = False  # several matrices were listed before any was worked on
        self.retired: set[Name] = set()  # the names of earlier data
        self.updated: dict[Key, Written] = {}  # the first v ← …; then v may be old or new
        self.cases: list[Case] = []  # those that are not being worked on now
        self.earlier_fits: list[Task] = []  # the fits that were worked on before
        self.stated_models: set[frozenset[sympy.Expr]] = set()  # the functions of each
        self.setting = Setting()  # for formulas that hold for any points
        self.progress = Progress()
        self.adopt(posed)

    @property
    def survey(self) -> Survey:
        return self.glossary.survey

    @property
    def task(self) -> Task | None:
        return self.glossary.task

    @property
    def truth(self) -> World:
        return self.glossary.truth

    @property
    def has_data(self) -> bool:
        """Whether there are numbers that this part of the work is surely about."""
        return self.task is not None and (self.posed is not None or A not in self.stale)

    @property
    def has_square_matrix(self) -> bool:
        task = self.task if self.has_data else None
        return task is not None and task.source == "matrices" and task.rows == task.unknowns

    @property
    def is_solved(self) -> bool:
        """Whether the unknown has a value, be it under a name that the writer defined."""
        found = self.valued & self.progress.results
        return self.progress.is_answered or any(name.letter in ESTIMATES for name in found)

    @property
    def is_foreign(self) -> bool:
        """Whether the work has moved on from the problem that the command posed."""
        return self.posed is not None and (self.task is None or self.task.source != "command")

    @property
    def parameters(self) -> set[sympy.Symbol]:
        """The symbols in the problem's data."""
        task = self.progress.cases[0] if self.progress.cases else self.task
        return task.symbols if task else set()

    def open_names(self, *terms: Term) -> list[Name]:
        """The names that have no value, the problem's own symbols aside."""
        free = self.glossary.free(*terms)
        return [n for n in free if n.style == "bold" or symbol_of(n) not in self.parameters]

    def adopt(self, task: Task | None) -> None:
        """Start on new data."""
        if self.task and self.task.basis and (self.progress.is_worked or self.progress.copied):
            self.earlier_fits.append(self.task)
        self.retired |= {name for name, term in self.glossary.definitions.items() if term in (A, b)}
        definitions = self.glossary.definitions
        for name in list(definitions) if self.task and self.task.b else ():
            if any(key_of(name) == key_of(q) and self._agree(name, q) for q in (p, e)):
                del definitions[name]  # it was worked out for the data before
        self.freeze({A, b, P, p, e, x_hat})
        for name in [n for n, term in definitions.items() if term == x_hat and n.style == "plain"]:
            del definitions[name]  # the one unknown of a line is not the vector of the next problem
        self.trail, self.progress = Trail(self.glossary), Progress()
        self.stale -= {A, b}
        self.recent |= {A, b}
        self.glossary.chosen, self.glossary.released = {}, set()
        self.complete(task and arranged(task, self.glossary.model, self.survey))

    def release_retired(self) -> None:
        """Data that comes with no names takes over those of the data before it."""
        models = {n for n in self.glossary.definitions if n.letter in VECTORS and n.style == "bold"}
        loose = {n for n in models if not n.accent and (n in self.stale or self.glossary.free(n))}
        for name in self.retired | loose:
            if self.glossary.definitions.get(name) not in (A, b):
                self.glossary.definitions.pop(name, None)
        self.retired = set()
        self.glossary.changed()

    def release_stale(self, names: Iterable[Term]) -> None:
        """The m and c of a new model or of f(m, c) are not those of an earlier problem."""
        scalars = {slot(name, "scalar") for name in names if isinstance(name, Name)}
        for name in scalars & self.stale & self.glossary.definitions.keys():
            del self.glossary.definitions[name]
            self.stale.discard(name)
            self.glossary.changed()

    def complete(self, task: Task | None) -> None:
        """With data that was missing. A usual formula now gives way to the usual meaning."""
        glossary = self.glossary
        self.amend(task)
        for name in list(glossary.definitions):
            usual = next((term for term, firm in glossary.meanings(name) if firm), None)
            if usual and self._agree(name, usual):
                del glossary.definitions[name]
                glossary.changed()
            elif listed_names(glossary.definitions[name]) and self._agree(name, x_hat):
                glossary.define(name, x_hat, "array")

    def _agree(self, *terms: Term) -> bool:
        values = [self.glossary.value(term) for term in terms]
        return all(value is not None for value in values) and agree(*values)

    def amend(self, task: Task | None) -> None:
        """The same problem, in the writer's arrangement."""
        self.glossary.task = task
        self.glossary.changed()

    def freeze(self, changing: set[Name]) -> None:
        """Names that rest on what is about to change keep the values that they have."""
        glossary, frozen = self.glossary, {}
        for name, term in glossary.definitions.items():
            if name in changing or is_unknown(term) or term in (P, p, e) or is_literal(term):
                continue
            if changing & {*glossary.beneath(name)} and not glossary.free(name):
                frozen[name] = glossary.truth.get(name)
        glossary.definitions |= {n: held(value) for n, value in frozen.items() if value is not None}
        glossary.changed()

    @contextmanager
    def sampling(self) -> Iterator[None]:
        """With random data, where the work gives none."""
        understood = dict(self.glossary.understood)
        task, model = self.setting.sample(), self.glossary.model
        self.amend(task if self.setting.is_ordered else arranged(task, model, self.survey))
        estimates = [slot(w, "array") for w in [self.setting.estimate] if w]
        lent = [w for w in estimates if w not in self.glossary.definitions]
        self.glossary.definitions |= dict.fromkeys(lent, x_hat)
        try:
            yield
        finally:
            for w in lent:
                self.glossary.definitions.pop(w, None)
            self.amend(None)
            self.glossary.understood = understood

    def quantities(self) -> list[Term]:
        """The terms whose values the writer is likely to have copied or rounded."""
        task, named = self.task, [*self.glossary.definitions][-_NAMED:]
        if task is None or task.unknowns > BY_HAND:
            return [*named]
        small = [task.gram, task.moments, Inverse(task.gram), x_hat]
        small += [mean(T, task), mean(b, task)] if task.points and task.b else []
        factors = [Q, R] * (("Q", "", "") in self.survey.names and task.A.is_rational)
        large = [A, A.T, b, *small, p, e, P, *factors, *named]
        return large if task.rows <= BY_HAND else [*small, *named]

    def long_quantities(self) -> Iterator[Term]:
        """The terms that a matrix with dots may stand for."""
        if task := self.task:
            yield from (A, A.T, b, b.T, p, e, T, x_hat)
            yield from [P] if task.rows <= 10 * BY_HAND else []
            for matrix in (A, V, Q) if task.unknowns <= BY_HAND else ():
                yield from (matrix, *(Column(matrix, j) for j in range(task.unknowns)))
        yield from [*self.glossary.definitions][-_NAMED:]

    def recognized(self, term: Term) -> Term:
        """With the name of each matrix that is written out, in place of its entries."""
        worlds = dict.fromkeys((self.truth, self.trail.own_world()))
        for grid in [part for part in walk(term) if isinstance(part, Grid) and is_literal(part)]:
            value = self.truth.get(grid)
            for quantity in self.quantities() if isinstance(value, Matrix) else ():
                if any(
                    agree(value, known) for w in worlds if (known := w.get(quantity)) is not None
                ):
                    term = replaced(term, grid, quantity)
                    break
        return term

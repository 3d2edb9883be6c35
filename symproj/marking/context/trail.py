"""The writer's own values, where they are not the true ones, and what follows from them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from symproj.exact import LeastSquares, Matrix, Scalar, Value, agree
from symproj.exact.operations import collapsed
from symproj.marking.context.forms import Entry, mentions, undotted
from symproj.marking.context.glossary import Glossary
from symproj.marking.context.places import places_of
from symproj.marking.context.worlds import World, held
from symproj.terms import Name, Term
from symproj.terms.roles import Q, R, e, p, x_hat

_RECENT = 8  # departures and equations that are tried one by one


class Departure(NamedTuple):
    """The writer's own value for a term. It is `wrong`, or else only rounded."""

    value: Term
    wrong: bool


class Equations(NamedTuple):
    """Linear equations in the unknowns, as the rows of [C | d]."""

    rows: Matrix
    wrong: bool = False
    exact: bool = True


class Trail:
    def __init__(self, glossary: Glossary) -> None:
        self.glossary = glossary
        self.departures: dict[Term, Departure] = {}
        self.equations: list[Equations] = []
        self.doubted: dict[Term, Term] = {}  # false values that were not called wrong
        self.misfactored: list[Value] = []  # wrong eigenvalues and factors; no one value is right

    @property
    def has_slipped(self) -> bool:
        return any(d.wrong for d in self.departures.values()) or any(
            system.wrong for system in self.equations
        )

    def depart(self, term: Term, value: Term, *, wrong: bool = True) -> None:
        self.departures.pop(key := undotted(term), None)
        self.departures[key] = Departure(value, wrong)
        task, truth = self.glossary.task, self.glossary.truth
        places = places_of(key, task, truth) if task else []
        own = truth.get(value) if places else None
        for quantity, (i, j) in places if own is not None and not isinstance(own, Matrix) else ():
            rows = [[*row] for row in self.own_world().matrix(quantity).rows]
            rows[i][j] = own
            self.departures[quantity] = Departure(held(collapsed(Matrix.of(rows))), wrong)

    def forget(self, name: Name) -> None:
        self.departures = {key: d for key, d in self.departures.items() if not mentions(key, name)}

    def own_world(self) -> World:
        """With every value of the writer's own."""
        return next(self.worlds(wrong=self.has_slipped), self.glossary.truth)

    def doubtful_world(self) -> World | None:
        own = {key: departure.value for key, departure in self.departures.items()}
        return World(self.glossary, own | self.doubted) if self.doubted else None

    def worlds(self, *, wrong: bool) -> Iterator[World]:
        """The ways in which a line may rest on earlier ones: on all of them, or only on some.

        Unless `wrong`, only rounded values are used.
        """
        if wrong and not self.has_slipped:
            return
        own = {key: d.value for key, d in self.departures.items() if wrong or not d.wrong}
        solutions = self._solutions(wrong)
        is_stated = x_hat in own and not any(isinstance(key, Entry) for key in own)
        latest = next(solutions, None)
        if latest and not is_stated:
            yield World(self.glossary, own, None, {x_hat: latest})
        recent = list(own)[-_RECENT:] if len(own) > 1 else []
        subsets = [own] * bool(own) + [{key: own[key]} for key in recent]
        subsets += [{k: v for k, v in own.items() if k != key} for key in recent if len(own) > 2]
        # One of p and e may have been found on its own, and not from the other.
        pinned = {p, e} - own.keys() if own.keys() & {p, e} else ()
        subsets += [own | {key: held(self.glossary.truth.value(key))} for key in pinned]
        yield from (World(self.glossary, subset) for subset in subsets)
        for solution in chain([latest] if latest else [], solutions, self._by_factors(own)):
            for subset in (own, {}) if own else ({},):
                yield World(self.glossary, subset, None, {x_hat: solution})

    def _by_factors(self, own: dict[Term, Term]) -> Iterator[Matrix]:
        """The solution of Rx = Qᵀb with the writer's own Q, where R was found before the slip."""
        task, truth = self.glossary.task, self.glossary.truth
        if not (task and task.b and any(mentions(key, Q) for key in own)):
            return
        for route in task.routes_by_factors.get(x_hat, ()):
            solution = World(self.glossary, {R: held(truth.value(R))} | own).get(route)
            yield from [solution] if isinstance(solution, Matrix) else []

    def _solutions(self, wrong: bool) -> Iterator[Matrix]:
        """What the unknowns come to, by the writer's latest equations or all but two of them."""
        task = self.glossary.task
        usable = [s for s in self.equations if wrong or not s.wrong][-_RECENT:][::-1]
        if task is None or task.b is None or all(s.exact for s in usable):
            return
        usable = [s for s in usable if s.rows.shape[1] == task.unknowns + 1]
        posed = task.system if task.source == "equations" else task.normal_system
        groups = [s.rows.rows for s in usable] + [[row] for row in posed.rows]
        positions = range(min(len(groups), _RECENT))
        seen = [task.solver.x_hat]
        for left_out in chain([()], combinations(positions, 1), combinations(positions, 2)):
            rows = [row for k, group in enumerate(groups) if k not in left_out for row in group]
            if not rows or Matrix.of(rows).columns(range(task.unknowns)).rank() < task.solver.rank:
                continue  # too few equations are left to fix the unknowns
            if not any(agree(solution := solution_of(rows), other) for other in seen):
                seen.append(solution)
                yield solution


def solution_of(rows: Sequence[Sequence[Scalar]]) -> Matrix:
    """A solution of the first independent rows of [C | d]."""
    system = Matrix.of(rows)
    size = system.shape[1] - 1
    kept = system.part(system.columns(range(size)).T.pivots(), range(size + 1))
    if not kept.shape[0]:
        return Matrix.zeros(size, 1)
    return LeastSquares(kept.columns(range(size)), kept.columns([size])).x_hat

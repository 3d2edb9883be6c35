"""The usual names of statistics: words such as SSE, sums such as S_xy, and the data's own xᵢ."""

from __future__ import annotations

import re
from dataclasses import replace

from symproj.marking.context.forms import ROWS, Column, Entry, Total
from symproj.marking.context.letters import NOISE, REFLECTION, VECTORS, Usual
from symproj.marking.context.survey import Survey
from symproj.marking.context.task import (
    WEIGHTS,
    T,
    Task,
    correlation,
    determination,
    mean,
    spread,
    squared_error,
    total,
)
from symproj.terms import Identity, Name, Number, Product, Root, Term, names_in
from symproj.terms.roles import A, P, Q, b, e, p, x_hat

_BY_NORMAL = r"(?:\\[dt]?frac\{)?\s*(?:\\left)?\|"  # |n·v − c|/‖n‖
_STANDARD = r"standard|\bstd|slope|coefficient"  # beside which SE is a standard error
_TO_SPAN = (
    r"[dD]istance from \$?(?:\\\w+\W*)?[by]\b[^$]{0,60}?\$? to "
    r"(?:the (?:line|subspace|span|column sp)|\$?[UVW]\b)"
)


def by_word(name: Name, task: Task, survey: Survey) -> list[Usual]:
    """The keys of the JSON, and the names that statistics uses."""
    if name.accent or (name.index and name.letter != "SS"):
        return []
    match name.letter + name.index:
        case "I_minus_P":
            return [Usual(Identity() - P)]
        case "projector":
            return [Usual(P)]
        case "reflection":
            return [Usual(REFLECTION)]
        case "rank":
            return [Usual(Number(task.solver.rank))]
        case "n" | "m" | "N" as letter if task.source == "sample":
            is_size = re.search(rf"{survey.count} ?\\times ?n\b", survey.text)
            return [Usual(ROWS)] * (letter == survey.count or (letter == "n" and not is_size))
        case "n":
            return [Usual(ROWS, task.kind == "fit"), Usual(Number(task.unknowns), False)]
        case "m" if any(
            c.first == Name("m") and names_in(c.last) for c in survey.chains if c.links
        ):
            return []  # what has a formula is no count
        case "m" | "N":
            return [Usual(ROWS, False)]
        case "answer" if task.source == "command":  # among other lines, it may be of some step
            vector = p if task.b else P
            main = {"project": vector, "orthogonalize": Q}.get(task.kind, x_hat)
            return [Usual(main, len(survey.chains) == 1)]
        case _ if task.b is None:
            return []
        case "orthogonal part":
            return [Usual(e)] * (task.unknowns == 1)
        case "solution":
            return [Usual(x_hat)]
        case "projection":
            return [Usual(p)]
        case "residual" | "residuals":
            return [Usual(e)]
        case "reflected":
            return [Usual(Number(2) @ p - b)]
        case "distance":
            return [Usual(Root(squared_error(task)))]
        case "d" | "D" as letter if task.normals and survey.says("distance from"):
            formulas = re.findall(rf"\b{letter}\s*=\s*({_BY_NORMAL})?", survey.text)
            return [Usual(Root(squared_error(task)))] * (len(formulas) == 1 and all(formulas))
        case "the distance":
            is_asked = survey.says(
                r"distance (?:from|of)\b.{1,22}\b(?:to|from) the (?:hyper)?plane"
            )
            is_asked &= task.normals is not None
            is_asked |= task.kind == "project" and re.search(_TO_SPAN, survey.text) is not None
            is_only = survey.words.lower().count("distance") == 2
            return [Usual(Root(squared_error(task)))] * (is_asked and is_only)
        case "r_squared":
            is_centered = task.has_constant and not survey.says(r"uncent|without cent|\braw\b")
            return [Usual(determination(task), task.kind == "fit" or is_centered)]
        case "r" if task.is_line and task.has_constant and not task.weights:
            return [Usual(correlation(task), False)]
        case "least squares error":
            error = squared_error(task)
            return [Usual(Root(error)), Usual(error, False), Usual(e, False)]
        case "error_squared" | "RSS" | "SSE" | "SSres":
            return [Usual(squared_error(task))]
        case "TSS" | "SST" | "SSTO" | "SStot":
            return [Usual(spread(b, b, task))]
        case "MSE" | "RMSE" as word:
            counts = (task.rows, task.rows - task.solver.rank, 2 * task.rows)
            means = [squared_error(task) / Number(count) for count in counts if count]
            is_firm = not survey.says(r"\btest|valid|ridge|regulari")
            return [
                Usual(Root(m) if word == "RMSE" else m, is_firm and m == means[0]) for m in means
            ]
        case "E" | "S" | "SSR" | "SE" as word:
            is_firm = word == "SE" and "RMSE" in survey.text and not survey.says(_STANDARD)
            return [Usual(squared_error(task), is_firm)]
        case words if re.search(r"error|residual|distance|squares", words):
            error = squared_error(task)
            return [Usual(term, False) for term in (Root(error), error, e)]
        case "intercept" | "slope" as word if task.is_line:
            return [Usual(Entry(x_hat, task.row_of(slope=word == "slope")))]
    return []


def by_sums(name: Name, task: Task) -> list[Usual]:
    """x̄ and S_xy. The latter is not always centered, and s_xy is divided by n or n − 1."""
    columns: dict[str, Term] = (
        dict.fromkeys(("x", "t", task.predictor.lower()), T) if len(task.predictors) == 1 else {}
    )
    columns |= (
        dict.fromkeys(("y", task.observed.lower(), *["b"] * (task.kind == "fit")), b)
        if task.b
        else {}
    )
    if name.accent == "bar" and (column := numbered_predictor(name, task)):
        return [Usual(mean(column, task), False)]
    indices = ("", *("wW" if task.weights else ""))
    if name.accent == "bar" and name.index in indices and name.letter.lower() in columns:
        return [Usual(mean(columns[name.letter.lower()], task))]
    letters = name.index.lower().replace(",", "")
    if (
        name.letter not in ("S", "SS", "s")
        or len(letters) != 2
        or not set(letters) <= columns.keys()
    ):
        return []
    first, second = sorted((columns[letter] for letter in letters), key=lambda column: column != T)
    centered = spread(first, second, task)
    others = [total(first, second), centered / ROWS, centered / (ROWS - Number(1))]
    weighted = Total(Product(tuple(Entry(column, None) for column in (WEIGHTS, first, second))))
    others += [weighted] * bool(task.weights) + [ROWS @ centered] * (name.letter != "s")
    return [Usual(centered, name.letter != "s"), *(Usual(term, False) for term in others)]


def observations(name: Name, task: Task) -> list[Usual]:
    """x₁ or yₙ, in a fit."""
    column = (
        running(replace(name, index=""), task) if task.kind == "fit" and not name.accent else None
    )
    row = (
        task.rows
        if name.index in ("n", "N", "m")
        else int(name.index)
        if name.index.isdecimal()
        else 0
    )
    return (
        [Usual(Entry(column, row - 1), task.source == "sample")]
        if column in (T, b) and column and 0 < row <= task.rows
        else []
    )


def running(name: Name, task: Task) -> Term | None:
    """The column that xᵢ, yᵢ or tᵢ runs down, where the writer has not said."""
    is_predictor = name.letter in ("x", "X", "t", task.predictor) and name.letter != task.observed
    if is_predictor and not name.accent and task.points:
        return T
    if name.letter == "w" and task.weights:
        return WEIGHTS
    letters: dict[str, dict[Name, tuple[str, ...]]] = {
        "": {b: (*VECTORS, task.observed), e: ("e", "r"), p: ("p",)},
        "hat": {p: (*VECTORS, task.observed), e: ("e", "u", *NOISE)},
    }
    columns = letters.get(name.accent, {}) if task.b else {}
    return next((column for column, names in columns.items() if name.letter in names), None)


def numbered_predictor(name: Name, task: Task) -> Term | None:
    """The column that x₁ or X₂ is, in a design with ones in front and several predictors."""
    has_ones = task.unknowns > 2 and task.A.is_rational and {*task.A.T.rows[0]} == {1}
    is_named = name.letter in ("x", "X") and name.index.isdecimal() and len(task.predictors) != 1
    j = int(name.index) if is_named and has_ones else 0
    return Column(A, j) if 0 < j < task.unknowns else None

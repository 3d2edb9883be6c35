"""Signs that the words ask another question than the one that a line answers."""

from __future__ import annotations

import re

from symproj.exact import Matrix
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim
from symproj.marking.context.forms import Entry, is_literal, key_of
from symproj.marking.context.readings import read
from symproj.marking.context.scope import Scope
from symproj.marking.context.task import BY_HAND, LINE, squared_error
from symproj.marking.values.rounding import approximately
from symproj.marking.values.unknowns import rows_of
from symproj.terms import (
    Inner,
    Name,
    Norm,
    Sum,
    factors_of,
    names_in,
    terms_of,
)
from symproj.terms.roles import A, P, b, e, p, x_hat
from symproj.terms.symbolic import symbol_of

_OTHER_MODEL = (
    rf"\bfit (?:an? |the )?(?:horizontal|constant)|\bfit\b.{{0,30}}(?:{cues.NO_INTERCEPT})"
)
_OTHER_DATA = rf"{cues.OTHER_POINTS}|\b(?:double|halve) (?:every|each|all)"
_SWAPPED = r"(?i)regress\w* (?:of )?\$x\$ on \$y\$"
_OTHER_FIT = rf"\b(?:{cues.OTHER_ESTIMATE})|subject to"
_PENALTY = r"(?i)minimi[sz]e \$[^$]*\^2\s*\+\s*(?:\\lambda\s*)?\\\|"
_OTHER_FORMULA = r"\\lambda\s*I|(?:\^T|')\s*W"
_OTHER_SPACE = rf"onto .{{0,24}}(?:{cues.OTHER_SUBSPACE}|perpendicular to|with normal|first column)"
_PROJECTS_ELSEWHERE = rf"\$([PH])\$ projects? onto the (?:left )?(?:{cues.OTHER_SUBSPACE})"
_OTHER_SPACE_IN_SYMBOLS = r"onto \$[^$]*(?:\\perp|N\(|[Nn]ul|ker)"


def _is_result(scope: Scope, claim: Claim) -> bool:
    """Whether it gives the estimate, or what is made from it, for data that the work states."""
    is_curve = claim.left == Name("y") and bool({*names_in(claim.right)} & {Name("x"), Name("t")})
    is_valued = is_curve or is_literal(claim.right) or not claim.is_law
    if scope.posed or not (scope.task and is_valued):
        return False
    meant = scope.glossary.beneath(scope.glossary.resolve(claim.left))
    return is_curve or not {x_hat, p, e, P}.isdisjoint(meant)


def is_other_model(scope: Scope, claim: Claim) -> bool:
    is_line = bool(scope.task and scope.task.is_line)
    return is_line and cues.says(_OTHER_MODEL, claim.words.leading) and _is_result(scope, claim)


def is_other_data(scope: Scope, claim: Claim) -> bool:
    if re.search(_SWAPPED, scope.survey.text) and cues.says("regress", claim.words.leading):
        return not is_literal(claim.left)
    is_as_given = bool(scope.task and scope.task.source == "points")
    is_other = is_as_given and cues.says(_OTHER_DATA, claim.words.leading)
    return (is_other or _is_other_system(scope, claim)) and _is_result(scope, claim)


def _is_other_system(scope: Scope, claim: Claim) -> bool:
    """The solution of Bx = c, where the data is A and b."""
    system = claim.statement.previous
    if not (system and cues.says(r"solution (?:of|to) \$ is\W*$", claim.words.before)):
        return False
    sides = factors_of(system.members[0])[0], system.members[-1]
    meanings = [scope.glossary.resolve(side) for side in sides if isinstance(side, Name)]
    return len(meanings) == 2 and meanings != [A, b]


def is_other_estimate(scope: Scope, claim: Claim) -> bool:
    if cues.says(r"\badjusted\W*$", claim.words.lead) and not is_literal(claim.left):
        return True
    is_exempt = cues.says(r"ordinary|\bOLS\b|unweighted", claim.words.sentence)
    if is_exempt or claim.index or (scope.task and scope.task.weights):
        return False
    previous = claim.statement.previous
    is_shown = previous and re.search(_OTHER_FORMULA, cues.plainly(previous.written.source.text))
    is_aim = cues.says(r"minimi[sz]e \$", claim.words.leading) and re.search(
        _PENALTY, scope.survey.text
    )
    if not (is_shown or is_aim or cues.says(_OTHER_FIT, claim.words.leading)):
        return False
    names = {key_of(name) for name in names_in(claim.left - claim.right)}
    estimates = {key for key in names if key[0] == "e" or key[2] == "hat"}
    is_plain = estimates and all(key[0] in "AXby" for key in names - estimates)
    is_own = isinstance(previous and previous.members[0], Name) and ("e", "", "") not in names
    return bool(claim.is_law and is_plain and not is_own) or _is_result(scope, claim)


def is_other_subspace(scope: Scope, claim: Claim) -> bool:
    if claim.is_law and (said := re.search(_PROJECTS_ELSEWHERE, scope.survey.text)):
        letters = {name.letter for name in names_in(claim.left - claim.right)}
        is_usual = scope.survey.heads[Name(said[1])] == 0 and not scope.posed
        return is_usual and said[1] in letters and bool(letters & {"A", "X"})
    if not _is_result(scope, claim) or scope.truth.task.normals:
        return False
    is_said = cues.says(_OTHER_SPACE, claim.words.leading) or (
        cues.says(r"onto \$", claim.words.before)
        and re.search(_OTHER_SPACE_IN_SYMBOLS, scope.survey.text)
    )
    return bool(is_said) and scope.glossary.resolve(claim.left) in (p, P)


def is_other_norm(scope: Scope, claim: Claim) -> bool:
    if claim.is_law and not scope.glossary.definitions:
        return False
    if claim.link.sign != "⊥" and not any(isinstance(x, Inner | Norm) for x in claim.parts):
        return False
    is_weighted = any(
        isinstance(chain.first, Inner)
        and isinstance(chain.last, Sum)
        and all(name.index.isdecimal() for name in names_in(chain.last))
        and any(len(factors_of(term)) == 3 and names_in(term) for term in terms_of(chain.last))
        for chain in scope.survey.chains
    )
    is_bare = any(isinstance(part, Norm) and not part.index for part in claim.parts)
    is_named = cues.says(r"\b(?:1|infinity|max|spectral|operator).norm", claim.words.before)
    return is_weighted or (is_bare and is_named)


def is_misnamed(scope: Scope, claim: Claim) -> bool:
    """The words call it the slope, a unit vector or the only solution, and it is none."""
    words, task = claim.words, scope.task
    if not (task and isinstance(claim.left, Name)):
        return False
    meaning = scope.glossary.resolve(claim.left)
    if task.b and meaning == squared_error(task):
        return cues.says(rf"{cues.EXPLAINED} is\W*$", words.lead)
    said = re.search(r"(?i)(?<!of )the (slope|intercept) is\W*$", words.lead)
    if said and task.is_line and isinstance(meaning, Entry):
        return meaning != Entry(x_hat, task.row_of(slope=said[1].lower() == "slope"))
    if cues.says(r"(?:unit vector|normali[sz]ing,)\W*(?:\$,? ?)*$", words.before):
        value = scope.truth.get(claim.right) if is_literal(claim.right) else None
        square = approximately(value.inner(value)[0, 0]) if isinstance(value, Matrix) else None
        return square is not None and abs(square - 1) > 0.1
    if meaning != x_hat or claim.is_law or not task.b:
        return False
    if cues.says(r"\bthe exact solution", words.before):
        residual = scope.truth.get(e)
        return isinstance(residual, Matrix) and not residual.is_zero()
    free = len({*names_in(claim.right)})
    is_all = cues.says(r"\b(?:unique|all|general) (?:least.squares? )?solution", words.lead)
    is_shortest = cues.says(cues.SHORTEST, words.sentence)
    return is_all and not is_shortest and free < task.unknowns - task.solver.rank


def is_rescaled(scope: Scope, claim: Claim) -> bool:
    """Once t is shifted or scaled, the coefficients are not the line's slope and intercept."""
    task, t = scope.task, symbol_of(Name("t"))
    is_recoded = any(letter in scope.progress.recoded for letter, _, _ in claim.statement.variables)
    if task and is_recoded and task.basis in (LINE, LINE[::-1]) and not scope.posed:
        return True
    if not (task and task.is_line and claim.left in (Name("slope"), Name("intercept"))):
        return False
    predictor = task.functions[task.row_of(slope=True)]
    if predictor.free_symbols != {t}:
        return False
    return bool(predictor.diff(t) != 1 if claim.left == Name("slope") else predictor.subs(t, 0))


def is_of_one_solution(scope: Scope, claim: Claim) -> bool:
    """An equation in the unknowns that was tried on only the shortest of many solutions."""
    task = scope.task
    if not (task and task.b and task.rows <= BY_HAND and isinstance(claim.left, Sum)):
        return False
    if not task.solver.free or x_hat in scope.glossary.chosen or scope.survey.says(cues.SHORTEST):
        return False
    rows = rows_of(scope, read(scope, claim))
    return rows is not None and task.normal_system.T.beside(rows.T).rank() > task.solver.rank

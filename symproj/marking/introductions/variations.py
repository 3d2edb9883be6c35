"""Signs that the work has gone on from a solved problem to a variation of it.

Its data is then stale or varied, which holds back `wrong`, and its results are outdated, which
holds back `right` for a line that repeats one.
"""

from __future__ import annotations

from symproj.exact import Matrix, agree
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim
from symproj.marking.context.forms import is_literal
from symproj.marking.context.recodings import recoding
from symproj.marking.context.scope import Scope
from symproj.marking.introductions.points import powers_in
from symproj.marking.marks import Finding
from symproj.terms import Name
from symproj.terms.roles import A, P, b, e, p, x_hat

_ANOTHER = (
    rf"{cues.OTHER_POINTS}|\bchange the \w+ entry"
    r"|\bcent(?:e?red) \w+ \$|^\W*(?:now )?onto\b"
    r"|^\W*project [\w$] onto the (?:(?:\$|[xyz]{1,2}).)?(?:plane|axis)"
    r"|^\W*(?:now )?try \$"
)
# These are sought with their formulas.
_CENTERING = r"subtract\w* the (?:mean|average).{0,16} from (?:each )?\$[tx]\$"
_CENTERING += r"|mean.deviation|([xt])\^\{?\*\}? ?= ?\1 ?-"
_OTHER_VECTOR = r"now project \$(?:[ep]|a\$ onto \$b)\$|(?:replace|double|halve) \$[by]\$"


def note_variation(scope: Scope, sentence: str) -> None:
    """Before a solution, only centering changes the problem."""
    task, progress, words = scope.task, scope.progress, cues.topic_of(sentence)
    is_varied = bool(task and task.kind == "fit") and cues.says(_CENTERING, sentence)
    if scope.is_solved:
        scope.stale |= {A, b} if cues.says(cues.VARIATION, words) else set()
        is_varied |= cues.says(cues.REFITTING, words)
    is_varied |= bool(progress.results & {x_hat, p}) and cues.says(_OTHER_VECTOR, sentence)
    progress.is_varied |= is_varied
    if is_varied or cues.says(_ANOTHER, words) or _is_other_curve(scope, words):
        _outdate(scope)


def _is_other_curve(scope: Scope, words: str) -> bool:
    task, powers = scope.task, powers_in(words.replace("quadratic function", ""))
    return bool(task and task.kind == "fit" and powers and len(powers) != task.unknowns)


def note_new_value(scope: Scope, claim: Claim, finding: Finding) -> None:
    """ "For c = (4, 1, 4)", or a second x̂ or p that could not be checked."""
    name = claim.statement.members[0]
    if claim.statement.variables and x_hat in scope.trail.doubted:
        _outdate(scope)  # another curve
    is_gloss = cues.says(r"\b(?:where|with|here)\W*$", claim.words.gap)
    if isinstance(name, Name) and scope.task and recoding(name, claim.right) and not is_gloss:
        scope.progress.recoded.add(name.letter)
    if not (scope.task and isinstance(name, Name) and is_literal(claim.right)):
        return
    value = scope.truth.get(claim.right)
    is_data = isinstance(value, Matrix) and len(value.flat) == scope.task.rows
    is_data &= finding.verdict == "given" and name.letter not in ("t", "x")
    is_second = name.letter in ("b", "y") and name.index in ("2", "′", "new")
    parts = (scope.truth.get(part) for part in (p, e) if is_second and is_data)
    is_second &= not any(part is not None and agree(part, value) for part in parts)
    is_data &= is_second or cues.says(r"\b(?:for|project)\W*$", claim.words.gap)
    scope.progress.is_varied |= is_data and not scope.progress.results.isdisjoint({x_hat, p})
    is_result = scope.glossary.resolve(name) in (x_hat, p, P)
    is_free = name.letter == "x" and name.index.isdecimal() and x_hat in scope.glossary.chosen
    if (
        is_data
        or (is_result and finding.verdict == "unchecked")
        or (is_free and finding.verdict == "given")
    ):
        _outdate(scope)


def _outdate(scope: Scope) -> None:
    scope.progress.outdated |= scope.progress.results

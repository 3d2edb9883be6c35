"""Many writers repeat the left side on each line, where others would write one chain."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from symproj.marking.context import cues
from symproj.marking.context.claims import Claim, Statement
from symproj.marking.context.forms import contains, is_literal, is_zero, key_of
from symproj.marking.context.scope import Scope
from symproj.marking.context.vocabulary import is_plain
from symproj.marking.introductions.restatements import is_undone
from symproj.marking.marks import FOLLOWS, Finding
from symproj.terms import Derivative, Name, Norm, Summation, Transpose, names_in


def as_next_step(
    scope: Scope, claim: Claim, judge: Callable[[Scope, Claim], Finding]
) -> Finding | None:
    """The verdict on the step from the end of the line before."""
    statement, previous = claim.statement, claim.statement.previous_about(claim.left)
    if claim.index or previous is None or not _goes_on(claim, previous):
        return None
    chain = statement.written.chain
    links = (*(link._replace(place=None) for link in previous.written.chain.links), *chain.links)
    joined = replace(
        statement,
        written=statement.written._replace(chain=chain._replace(links=links)),
        members=(*previous.members, *statement.members[1:]),
        previous=previous.previous,
        findings=[*previous.findings],
        resolved={**previous.resolved},
    )
    finding = judge(scope, Claim(joined, len(previous.findings), previous.members[-1], claim.right))
    if finding.verdict == "right" and previous.has_slipped:
        return FOLLOWS
    if finding.verdict == "right" and any(f.verdict == "unchecked" for f in previous.findings):
        return None  # the step holds, but the line says more than that
    return finding if finding.verdict in ("right", "wrong") else None


def _goes_on(claim: Claim, previous: Statement) -> bool:
    """Equations of one system, or two formulas for two cases, share a left side too."""
    statement, words, before = claim.statement, claim.words, previous.members[-1]
    signs = {link.sign for s in (previous, statement) for link in s.written.chain.links}
    if signs != {"="} or previous.case != statement.case:
        return False
    names, known = ({*map(key_of, names_in(term))} for term in (claim.right, before))
    is_algebra = contains(before, Transpose, Norm, Summation, Derivative) and not is_literal(before)
    is_algebra |= bool(known) and known <= {("P", "", ""), ("H", "", "")}
    is_worked_out = is_literal(before) and is_undone(before) and not is_undone(claim.right)
    is_algebra |= is_worked_out and cues.says(r"\$[ ,]*$", words.before)
    if any(s.members[0] == claim.left and is_zero(s.members[-1]) for s in statement.following[:1]):
        return False  # on the way to a gradient of 0, a factor may be dropped
    is_circular = isinstance(claim.left, Name) and key_of(claim.left) in known
    is_next = words.earlier.rstrip(". ").endswith("$") or "$" in words.before
    is_bare = is_plain(words.gap + words.tail) and not words.is_introduced
    is_bare &= not cues.says(r"\band\b|divid|multipl|factor", words.gap)
    is_claim = len(previous.findings) == len(previous.members) - 1 and not (
        (isinstance(claim.left, Name) and previous.findings[0].verdict == "given")
        or cues.says(cues.GOAL, previous.words.lead)
    )
    return is_algebra and names <= known and is_next and is_bare and is_claim and not is_circular

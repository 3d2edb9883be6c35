"""Doubts about what a sentence asserts: where it is cut, and what its words deny or limit."""

from __future__ import annotations

import re
from contextlib import suppress

from symproj.errors import SymprojError
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim, Sides
from symproj.marking.context.designs import inverted_design
from symproj.marking.context.forms import (
    cells_of,
    contains,
    has_numerals,
    is_literal,
    listed_names,
    unread_in,
)
from symproj.marking.context.scope import Scope
from symproj.marking.context.vocabulary import is_plain
from symproj.marking.marks import Finding, found
from symproj.marking.values.changes import MISPRINT
from symproj.marking.values.nearness import is_attempt
from symproj.marking.values.rounding import agreement
from symproj.terms import (
    Chain,
    Coordinates,
    Grid,
    Inner,
    Inverse,
    Name,
    Product,
    Reals,
    Sum,
    names_in,
    walk,
)


def is_cut_off(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    members = claim.statement.members
    is_in_doubt = claim.index in (0, len(members) - 2) or unread_in(*members) is not None
    written = claim.statement.written
    is_misjoined = finding.mistake == "shapes" and written.origin(claim.index) in written.joins
    beside = claim.statement.mentioned[-1:] if not claim.words.gap.strip(" ,") else ()
    if finding.mistake == "shapes" and listed_names(claim.left) and any(map(cells_of, beside)):
        return True  # a wide space has parted it from its matrix
    return (written.doubtful and is_in_doubt) or (is_misjoined and not _has_same_names(claim))


def _has_same_names(claim: Claim) -> bool:
    """Or numbers on both sides, so that the one is plainly worked out from the other."""
    return {*names_in(claim.left)} == {*names_in(claim.right)}


_OPERATION = (
    r"(?:^|[,;:]|\b(?:so|and|then|thus))\W*(?:the )?"
    r"(?:inverse|transpose|determinant|length|norm|rank|trace|square|sum|mean|gradient) of\W*$"
)
OF_ITS_OWNER = found("unchecked", "the words before it make it about something else than the name")
_OWNER = (
    r"(?:^|[,;:]|\b(?:so|and|then|thus))\W{0,8}(?:the )?(?:orthogonal )?(?:projection of \$ onto"
    r"|(?:inverse|transpose|determinant|trace|sum|mean|kernel|null ?space|eigenvalues) of)\s*$"
)
_NO_VERB = r"^\W*(?:$|(?:and|so|since|because)\b)"
_ANY_MATRIX = (
    r"(?:^\W*|\b(?:for|but) )(?:(?:an?|any|every) (?:\w+ )?project(?:ion|or)\b(?! onto| of)"
    r"|orthogonal project(?:ion|or)s\b|(?:symmetric|orthogonal|idempotent) (?:\$|matrices))"
)
_MEANING = r"^\W*(?:\w+ )?(?:idempoten|symmetr)\w+ (?:just )?means(?: that)?\W*$"
_WISHED = (
    r"\b(?:if|when) \$ (?:(?:is|was|were|\w+ (?:out )?to be) (?:square|invertible)"
    r"|ha[sd] an inverse|exists)"
    r"|\bfor (?:an )?invertible|\bwould (?:like|do|just|normally)|does(?: not|n't) work"
    r"|but \$ is(?: not|n't) (?:square|inv)"
)
_POSSIBLE = r"\b(?:may|might|could|sometimes|special|let|take|consider)\b"
_REJECTED = r"^\W*(?:(?:answer|ans|solution)\W*)?(?:this is |that is )?(?:false|not true)\b"
_REDUCED = r"\b(?:in|its|the) (?:rref|reduced (?:row )?(?:echelon )?form)(?: of)?\W*$"


def is_other_subject(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    since = f"{claim.words.earlier.rpartition('$')[2]} {claim.words.before}"
    is_vague = claim.left == Name("MSE") and not is_plain(since)
    if claim.statement.is_signed:  # "inverse of AᵀA = …" is about the inverse
        is_open = not (claim.index or cues.says(r"\b(?:is|equals)\b", claim.words.tail))
        is_reduced = cues.says(_REDUCED, claim.words.gap) and not isinstance(claim.left, Name)
        return is_reduced or (is_open and cues.says(_OPERATION, claim.words.gap))
    return finding.mistake == "shapes" or is_vague


def is_about_its_owner(scope: Scope, claim: Claim) -> bool:
    """In "the kernel of A = 0", or "the inverse of B = …" where it is so, no name gets a value."""
    words = claim.words
    is_said = cues.says(_OWNER, words.before) and cues.says(_NO_VERB, words.tail)
    if claim.index or not (is_said and isinstance(claim.left, Name)):
        return False
    if not contains(claim.right, Grid, Coordinates, Name):
        return claim.left.letter[0].isupper()
    owner = scope.glossary.resolve(claim.left)
    on_its_line = Inner(owner, claim.right) / Inner(owner, owner) @ owner
    meanings = {"inverse": Inverse(owner), "transpose": owner.T, "projection": on_its_line}
    with suppress(SymprojError):
        return any(
            cues.says(rf"{word} of (?:\$ onto)?\s*$", words.before)
            and agreement(scope.truth, meaning, claim.right)
            for word, meaning in meanings.items()
        )
    return False


def is_general(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """After a counterexample P, "a projection has Pᵀ = P" is not about that one."""
    is_said = cues.says(_ANY_MATRIX, claim.words.before)
    is_said &= not cues.says(r"\b(?:indeed|ours?|here|we)\b", claim.words.before)
    is_property = claim.is_law and len({*names_in(claim.left - claim.right)}) == 1
    is_valued = not (scope.open_names(*sides) or scope.posed or finding.mistake == "shapes")
    return (is_said or scope.premises.is_general) and is_property and is_valued


def is_glossed(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """In "idempotent means XX = X", the X is any matrix."""
    is_said = cues.says(_MEANING, claim.words.gap) and finding.mistake == "shapes"
    return is_said and len(names_in(claim.left - claim.right)) == 1


def is_up_to_sign(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    return cues.says(r"up to (?:an? |the )?(?:sign|scal|multiple)", claim.words.sentence)


def is_denied(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    words, place = claim.words, claim.link.place
    if re.match(r"\W*[A-Z][a-z]+ .*\?\s*$", words.after):  # a sentence of its own, after a display
        words = words._replace(after="")
    is_step = claim.index < len(claim.statement.members) - 2
    is_step &= claim.index > 0 or "?" in words.after
    if is_step and cues.says(rf"^\W*{cues.THEREFORE}", words.after):
        words = words._replace(after="")  # what is drawn from its end does not deny its steps
    close = f"{words.lead} {words.tail}"
    is_asked = place is not None and "?" in place.text[place.start : place.end]
    is_absurd = not has_numerals(claim.left) or all(map(is_literal, sides))
    # One who doubts their own attempt wants to be told where it fails.
    is_own = cues.says(r"\bI (?:get|got)\W*$|\bmy (?:attempt|work|try)\W*$", words.lead)
    return (
        is_asked
        or (finding.mistake in ("shapes", "split-inverse") and is_wished_inverse(claim))
        or cues.says(r"\b(?:rather than|instead of|as opposed to|not|never)\W*$", words.gap)
        or cues.says(_REJECTED, words.later)
        or (cues.says(cues.DENIAL, words.sentence if sides.are_law else close) and not is_own)
        or (
            is_absurd
            and claim.stands_alone
            and cues.says(r"contradict|absurd|impossible", words.sentence)
        )
    )


def is_wished_inverse(claim: Claim) -> bool:
    """ "If A were invertible, x = A⁻¹b", or "x = A⁻¹b does not work"."""
    is_inverted = any(isinstance(part, Inverse) for part in claim.parts)
    is_said = claim.link.sign == "≠" or cues.says(_WISHED, claim.words.sentence)
    is_of_gram = any(contains(term, Product) for term in claim.statement.mentioned)
    is_said &= not is_of_gram
    return is_inverted and is_said and not any(map(inverted_design, walk(claim.right)))


def is_the_condition(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    return claim.is_law and claim.stands_alone and cues.says(r"\bif\W*$", claim.words.gap)


def is_conditional(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    if is_the_condition(scope, claim, sides, finding):
        return True
    if all(map(is_literal, sides)) or finding.mistake in ("misquoted-formula", "wrong-gram"):
        return False
    if finding.hint == MISPRINT and not claim.stands_alone:
        return False
    shapes = (given.last for given in scope.premises.givens if isinstance(given, Chain))
    is_oblong = any(isinstance(shape, Reals) and len({*shape.sizes}) > 1 for shape in shapes)
    if finding.mistake == "shapes" and (is_oblong or not scope.survey.says(cues.SQUARE)):
        return False
    if sides.are_law:
        # For any size, the prover has had the hypotheses, and a step is one edit from right.
        is_worked = claim.index > 0 or contains(claim.right, Sum)
        is_step = (
            is_worked
            and finding.mistake in ("arithmetic", "square-root")
            and bool(scope.open_names(*sides))
        )
        is_step &= not cues.says(r"\bif (?:it|they|both)\b", claim.words.before)
        return claim.words.is_conditional and not is_step
    words = claim.words.clause + claim.words.tail
    if not cues.says(f"{cues.CONDITION}|{cues.CHANGE}|{_POSSIBLE}", claim.words.earlier):
        words = re.sub(r"(?i)in this case", "", words)  # there is no case but the problem's
    is_said = cues.says(cues.CONDITION, words)
    return is_said and not (claim.words.is_attained or is_attempt(scope, sides, finding))

"""Words that describe a name, such as "Q has orthonormal columns" → what they assume."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from symproj.errors import SymprojError
from symproj.marking.context import cues
from symproj.marking.context.attributes import PLACED, SHAPE, UNIT, leading, possessed, trailing
from symproj.marking.context.forms import Key, key_of
from symproj.reading.expressions import read_term
from symproj.reading.givens import PHRASES, Given, Property
from symproj.reading.grammar.scripts import sizes_of
from symproj.terms import (
    Name,
    Number,
    Reals,
    Sign,
    Space,
    Term,
    equation,
    names_in,
    relation,
)

MATH = r"\$([^$]+)\$"
# Plain text sets no dollars around a letter. Formulas are matched too, to be passed over.
_BARE = (
    r"\$[^$]*\$|(?<![\w'.-])[A-HJ-Za-z]"
    r"(?= (?:is|be|are|has|have|of size)\b| and [A-HJ-Za-z] (?:be|are|have)\b)"
    r"|\b([a-wyz]) ?(?:x|×|by) ?([a-wyz])\b(?<!\wx\w)"
)
_SUBJECTS = r"((?:\$[^$]+\$[\s,]*(?:and\s+)?){1,4}?)"
_WORDS = rf"(?:[\w\s,-]|{SHAPE})"
_SAID = (
    rf"(?P<columns>columns of\s+)?(?P<subjects>{_SUBJECTS})\s*"
    r"(?:is|are|be|has|have|with|of(?= size))\s"
    rf"(?P<words>{_WORDS}{{1,80}})(?:{MATH})?"
)
_DESCRIBED = (
    rf"\b(?:an?|any|the|every|for|let)\s(?P<words>{_WORDS}{{0,50}}?"
    r"(?:matrix|vector|project(?:or|ion)(?= \$[A-Z]\$)"
    r"|diagonal|symmetric|definite|(?<=an )orthogonal|idempotent|invertible))"
    r"\s*(?P<subjects>\$[^$]+\$)"
)
_APPOSED = (
    r"\b(?:with|where|for)\s(?P<subjects>\$[^$]+\$)\s"
    r"(?P<words>(?:square,? )?orthogonal(?! to)|symmetric|invertible|idempotent|positive definite)"
)
_TERSE = (
    r"(?P<subjects>\$[^$]+\$),? (?P<words>orthonormal col(?:umn)?s|orthogonal project(?:or|ion)"
    r"|symmetric|diagonal|idempotent|full col(?:umn)? rank)(?=\s*(?:[,.;$]|and\b|$))"
)
# "any $x$ orthogonal to $u$", and "$b$ $\in$ column space"
_BESIDE = (
    rf"{MATH}\s*(?:is |be )?(?P<how>(?:orthogonal|perpendicular) to|\$\\perp\$|\$\\in\$)\s*"
    rf"(?:{MATH}|(?:the )?column space(?! of))"
)
# The words that describe a subject end where the next clause starts.
_NEXT_CLAUSE = (
    r"\b(?:then|so|we|whose|such|that|which|where|if|its?|their|show|prove|find|there)\b"
    r"|\b(?:(?<!and )hence|thus|therefore|implies|mean(?:s|ing)|The(?:n|refore)|Now|Expand|Proof)\b"
    r"|(?:,|\band)\s+(?:the|this|our|each|every|any|all)\b|(?<!\S)[A-HJ-Z](?![\w-])"
)
_DESIGN = r"\b(?:design|data|regressors|model matrix)\b"
_ALONG = (
    r"project\w+ (?:onto (?:\$[^$]*\$|\w+ \w+) )?(?:along|parallel to)"
    r"|project\w+[^.$]*not (?:\w+ )?orth"
)
_OBJECT = (
    r"(?:(?<!both )\b(?:of|onto|on|by|to|from|times|minus|plus|nearest|between)|associated with"
    r"|(?:(?<!design )matrix|residual) for|error in)"
    r"(?: the (?!problem|question|hypothesis|definition|theorem|above|assumption)\w+)?\s*$"
)
_NOT_ASSUMED = (
    rf"{cues.GOAL}|\b(?:so|thus|hence|therefore|then|iff|only if|whether|means)\b"
    r"|(?:\bnot|n't) (?:\w+ )?(?:know|assum|given|told|requir)\w*(?: that)?\s*$"
)
_SUPPOSED = r"\b(?:let|suppos\w+|assum\w+|if|when(?:ever)?|where|given|consider|with)\b"
_TO_BE_SHOWN = ("symmetric", "idempotent", "projection", "orthogonal")
_GENERIC = (
    r"\b(?:an?|any|and|both|two|of|with|has|real|arbitrary|fixed|tall|full|rank|positive|upper|lower"
    r"|triangular|column|vectors?|matri(?:x|ces)|scalars?|numbers?)\b"
)
_ASKED = r"true or false|is it true|\?\s*$"


class Description(NamedTuple):
    subjects: set[Key]  # of which all that is said was understood
    givens: list[Given]
    unsure: list[Given]  # what its other words may be saying
    words: cues.Surroundings


def with_dollars(sentence: str) -> str:
    return re.sub(_BARE, _in_dollars, sentence)


def descriptions_in(sentence: str) -> Iterator[Description]:
    """Those that are assumed, and not those that are concluded or to be shown."""
    for pattern in (_SAID, _DESCRIBED, _APPOSED, _TERSE, _BESIDE):
        for match in re.finditer(pattern, sentence):
            *_, clause = re.split(r"[,;]|\b(?:since|because|if|as)\b", sentence[: match.start()])
            is_any = pattern == _DESCRIBED and cues.says(r"\bthat $", clause) and match[0][0] != "t"
            if is_any or not cues.says(_NOT_ASSUMED, cues.words_of(clause)):
                stated = [*(_beside(match) if pattern == _BESIDE else _said(match))]
                start = match.start("subjects" if pattern != _BESIDE else 0)
                words = cues.Surroundings(*map(cues.words_of, (sentence[:start], sentence[start:])))
                assumed = [given for given in stated if not _is_claimed(given, match)]
                unsure = [g for g in _hinted(match) if g not in stated] if pattern == _SAID else []
                yield Description(_subjects(match), assumed, unsure, words)


def _subjects(match: re.Match[str]) -> set[Key]:
    """Those of a description that has no word in it of unknown effect."""
    words = re.split(_NEXT_CLAUSE, match.groupdict().get("words") or "?")[0]
    if re.search(r"\w", re.sub(rf"(?i){SHAPE}|{'|'.join(PHRASES.values())}|{_GENERIC}", "", words)):
        return set()
    terms = map(subject_of, re.findall(MATH, match.groupdict().get("subjects") or ""))
    return {key_of(term) for term in terms if isinstance(term, Name)}


def subject_of(text: str) -> Term | None:
    with suppress(SymprojError):
        return read_term(re.split(r"=|\\in(?![a-zA-Z])", text)[0])
    return None


def _in_dollars(match: re.Match[str]) -> str:
    if match[1]:
        return f"${match[1]}×{match[2]}$"
    return match[0] if "$" in match[0] else f"${match[0]}$"


def _is_claimed(given: Given, match: re.Match[str]) -> bool:
    """In "BC is symmetric because …", that is what is being shown, and no hypothesis."""
    if not isinstance(given, Property) or match.re.pattern != _SAID:
        return False
    before, rest = match.string[: match.start()], match.string[match.start("words") :]
    is_compound = not isinstance(given.term, Name) and given.kind in _TO_BE_SHOWN
    is_argued = re.match(r"[\w\s,-]*(?:\bbecause|\bsince|:)\s*\$[^$]*=", rest) is not None
    is_argued |= re.match(r"[\w\s-]*\b(?:iff|if and only if)\b", rest) is not None
    is_open = is_compound or is_argued or cues.says(_ASKED, match.string)
    return is_open and not cues.says(_SUPPOSED, cues.words_of(before))


def _beside(match: re.Match[str]) -> Iterator[Given]:
    with suppress(SymprojError):
        subject, other = read_term(match[1]), read_term(match[3]) if match[3] else None
        if not (_is_matrix(subject) or (other and _is_matrix(other)) or _is_object(match)):
            sign: Sign = "∈" if "\\in" in match["how"] else "⊥"
            yield relation(subject, sign, other or Space("C", Name("A")))


def _said(match: re.Match[str]) -> Iterator[Given]:
    words = re.split(_NEXT_CLAUSE, match["words"])[-(match.re.pattern == _DESCRIBED)]
    if cues.says(r"\bnot\b|n't|\bnon-?(?!singular|zero)", words):
        return
    subjects = [*filter(None, map(subject_of, re.findall(MATH, match["subjects"])))]
    try:
        after = match.groups()[-1] if match.re.pattern == _SAID else None
        other = read_term(after) if after and words.rstrip().endswith((" of", " to")) else None
    except SymprojError:
        return
    verb = match.string[match.end("subjects") : match.start("words")].strip()
    is_listed = len(subjects) > 1 and not re.search(r"\band\s+\$[^$]+\$\s*$", match["subjects"])
    if verb in ("is", "has") and not match["columns"] and (is_listed or not _is_object(match)):
        subjects = subjects[-1:]  # as in "in y = Xβ, X is n×p"
    elif verb in ("is", "are", "has", "have") and _is_object(match):
        return
    is_of_part = verb == "with" or (verb == "has" and cues.says(rf"{_DESIGN}|matrix", words))
    if is_of_part and _is_formula(match["subjects"]):
        subjects, words = _described_parts(match, words), leading(re.sub(r"\bin\s*$", "", words))
    elif match.groupdict().get("columns"):
        words = re.sub(r"(independent|orthonormal)\b", r"\1 columns", words)
        words = possessed(words)
    elif verb in ("has", "have", "with"):
        words = possessed(words)
    else:
        words = trailing(words) if match.re.pattern == _DESCRIBED else leading(words)
    if cues.says(_ALONG, match.string):
        words = re.sub(r"(?<!orthogonal )projection", "idempotent", words)
    if len(subjects) > 1 and all(name.letter == "X" for s in subjects for name in names_in(s)):
        words = words.replace("orthogonal", "")  # to each other, perhaps
    for subject in subjects:
        yield from _properties(subject, words, other)
    if cues.says(r"\bcommuting\b", words):
        yield from (equation(M @ N, N @ M) for M, N in combinations(subjects, 2))
    are_vectors = not any(map(_is_matrix, subjects)) and not match.groupdict().get("columns")
    if are_vectors and cues.says(
        r"\b(?:orthogonal|perpendicular|orthonormal)\b(?! to\b| proj)", words
    ):
        yield from (relation(u, "⊥", v) for u, v in combinations(subjects, 2))


def _hinted(match: re.Match[str]) -> Iterator[Given]:
    """Any property that is named after "is", whatever stands around it."""
    words = re.split(rf"{_NEXT_CLAUSE}|\b(?:for|from|onto|used|with|of)\b", match["words"])[0]
    is_denied = cues.says(r"\b(?:not?|n?either|never|non)\b|n't", words)
    if not (is_denied or _is_object(match)) and re.search(
        r"\b(?:is|are|be)\s*$", match.string[: match.start("words")]
    ):
        for subject in filter(None, map(subject_of, re.findall(MATH, match["subjects"]))):
            yield from _properties(subject, re.sub(SHAPE, "", words), None)


def _is_object(match: re.Match[str]) -> bool:
    """The b of "the projection of b is in the column space"."""
    return cues.says(_OBJECT, match.string[: match.start()])


def _is_formula(subjects: str) -> bool:
    return re.search(r"=[^$]*\$\W*$", subjects) is not None and "\\begin" not in subjects


def _described_parts(match: re.Match[str], words: str) -> list[Term]:
    """In "A = QR with orthogonal Q" and "H = … with an n×p design", a factor is described."""
    head, _, formula = re.findall(MATH, match["subjects"])[-1].partition("=")
    matrices = [n for n in names_in(subject_of(formula) or Number(0)) if _is_matrix(n)]
    rest = match.string[match.start("words") + len(words) :]
    said = re.match(r"\s*\$?(?:\\\w+\W?)?([A-Z])\b", rest)
    if said and not words.rstrip().endswith((" of", " to")):
        return [name for name in matrices if name.letter == said[1]]
    if not matrices and cues.says(r"\bcol", words):  # U = [u₁ u₂]
        return [*filter(None, [subject_of(head)])]
    is_of_design = cues.says(rf"{_DESIGN}|\bcol", words) and len(matrices) == 1
    return [*matrices] if is_of_design else []


def _is_matrix(subject: Term) -> bool:
    return any(name.letter[0].isupper() for name in names_in(subject))


def _properties(subject: Term, words: str, other: Term | None) -> Iterator[Given]:
    if shape := re.search(SHAPE, words):
        yield relation(subject, "∈", Reals(sizes_of(f"{shape[1]}×{shape[2]}")))
    if placed := re.search(PLACED, words):
        matrix = other or Name("A")
        space = Space(
            "N" if "null" in placed[2] else "C", matrix.T if "left" in placed[2] else matrix
        )
        yield relation(subject, "∈" if placed[1] == "in" else "⊥", space)
    elif cues.says(UNIT, words) and not _is_matrix(subject):
        yield equation(subject.T @ subject, Number(1))
    elif _is_matrix(subject):
        if cues.says(r"\b(?:tall|thin|skinny|rectangular)\b", words):
            words = re.sub(r"orthogonal(?= matri)", "orthonormal columns", words)
        words = words.replace("complex symmetric", "")  # its star is not its transpose
        words, skews = re.subn(cues.SKEW, "", words)
        yield from [equation(subject.T, -subject)] * skews
        words = re.sub(r"(?<!orthogonal )projector|oblique project\w+", "idempotent", words)
        words = re.sub(
            r"least.squares?|orthogonal (?=project|complement|to\b|columns)|full rank", "", words
        )
        is_diagonal = cues.says(r"(?<!block.)(?<!off.)\bdiagonal\b(?! (?:entr|elem|block))", words)
        if is_diagonal and subject in [*map(Name, (*"WDTV", "Lambda", "Omega"))]:
            yield Property(subject, "symmetric")
        for kind, phrase in PHRASES.items():
            if re.search(rf"(?i)\b(?:{phrase})\b", words):
                yield Property(subject, kind)

"""What the rest of the work on a problem shows of its names. Every line asks, so it is cached."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import islice, pairwise

from symproj.marking.anysize.cast import cast_of
from symproj.marking.context import cues
from symproj.marking.context.claims import Statement
from symproj.marking.context.designs import is_other_objective, residual_in
from symproj.marking.context.forms import Key, cells_of, contains, key_of, undotted, unstyled
from symproj.marking.context.letters import ESTIMATES, NOISE
from symproj.marking.context.survey import Survey
from symproj.terms import (
    Apply,
    Coordinates,
    Grid,
    Identity,
    Inverse,
    Name,
    Negative,
    Norm,
    Number,
    Product,
    Quotient,
    Reals,
    Sum,
    Term,
    Transpose,
    factors_of,
    names_in,
    walk,
)

_OTHER_MATRICES = {"P": "permut|pivot", "H": "hessian|householder|hilbert matri"}
# That XᵀX or H is square says nothing of X.
_ALWAYS_SQUARE = r"\$(?:[^$]{0,24}(?:\^|')[^$]{0,24}|\W*(?:\w+\W+)?[HP]\W*)\$"
_ALWAYS_SQUARE += r" is (?:an? )?(?:\$[^$]*\$ )?square"
_SATURATED = (
    r"saturat|as many (?:\w+ ){1,2}as|\b(two|three|four|five|six|\d) (?:data )?"
    r"(?:points|equations|observations),? (?:and|in|with) \1 (?:coeff|unknown|param)"
)
_OTHER_W = r"instrument|spatial|\b(?:any|arbitrary) (?:\w+ )?matri"
_WEIGHTED = r"weight|\b[WG]LS\b|diagonal|variance|precision|加权"
_BESIDE_WEIGHTS = (
    r"ridge|regulari[sz]|penal|constrain|subject to|prior|lasso|ordinary|unweighted|\bOLS\b"
)
_STEPS = 4  # statements, from a sum of squares to its normal equations
_cached = lru_cache(maxsize=16)


@_cached
def _parts(survey: Survey) -> dict[Term, None]:
    """Every term of the work, and all that is inside them, in the order written."""
    members = (unstyled(member) for chain in survey.chains for member in chain.members)
    return dict.fromkeys(part for member in members for part in walk(member))


@_cached
def _equations(survey: Survey) -> list[tuple[Term, Term]]:
    """The first link of each chain that starts with =."""
    chains = (c for c in survey.chains if c.links and c.links[0].sign == "=")
    return [(unstyled(c.first), unstyled(c.links[0].term)) for c in chains]


def spelling(term: Term) -> str:
    """The letters of a product of names, some of which may be transposed."""
    factors = (f.term if isinstance(f, Transpose) else f for f in factors_of(undotted(term)))
    return " ".join(factor.letter if isinstance(factor, Name) else "?" for factor in factors)


@_cached
def multiplies(survey: Survey, letters: str) -> bool:
    return any(f" {letters} " in f" {spelling(part)} " for part in _parts(survey))


@_cached
def equates(survey: Survey, letters: str) -> bool:
    """Whether something is said to be the product of these letters."""
    return any(spelling(side) == letters for sides in _equations(survey) for side in sides)


@_cached
def may_be_square(survey: Survey) -> bool:
    sizes = {Name(letter) for letter in "mnp"}
    words = cues.words_of(re.sub(_ALWAYS_SQUARE, "", survey.text))
    is_said = cues.says(f"{cues.SQUARE}|{_SATURATED}", words)
    is_said |= re.search(r"column space is (?:all of )?\$\\mathbb", survey.text) is not None
    shifted = survey.matrix - Name("lambda") @ Identity()
    is_said |= shifted in _parts(survey)  # it has eigenvalues
    is_said |= any(
        isinstance(c.first, Name)
        and key_of(c.first) == survey.design
        and isinstance(c.last, Reals)
        and len(c.last.sizes) == 2
        and len({*c.last.sizes}) == 1
        for c in survey.chains
    )
    M = survey.matrix
    is_said |= Apply("det", (M,)) in _parts(survey)
    is_said |= any({*sides} in ({M, M.T}, {M, M**2}) for sides in _equations(survey))
    return is_said or any({*sides} <= sizes for sides in _equations(survey))


@_cached
def fitted_vector(survey: Survey, M: Key) -> Key | None:
    """The q of (MᵀM)⁻¹Mᵀq, where the vector has none of the usual names."""
    for part in _parts(survey):
        match factors_of(part)[-3:]:
            case Inverse(), Transpose(Name() as N), Name() as v if key_of(N) == M:
                if v.letter.islower():
                    return key_of(v)
    return None


@_cached
def estimates(survey: Survey, M: Name, formula: Term) -> list[Name]:
    """The θ of Mθ, and the ĉ of ĉ = `formula`. A plain x may be any vector somewhere else."""
    matrix, formula = unstyled(M), unstyled(formula)
    terms = [left for left, right in _equations(survey) if undotted(right) == formula]
    terms += [x for part in _parts(survey) for N, x in pairwise(factors_of(part)) if matrix == N]
    plain = (Name("theta"), Name("w"))
    hatted = (Name(letter, accent="hat") for letter in ESTIMATES[:6])
    return [name for name in (*plain, *hatted) if name in terms]


def has_points_in_columns(survey: Survey, M: Name, v: Name) -> bool:
    """Then the estimate is (MMᵀ)⁻¹Mv, and MᵀM is never inverted."""
    N, parts = unstyled(M), _parts(survey)
    return Inverse(N @ N.T) @ N @ unstyled(v) in parts and Inverse(N.T @ N) not in parts


@_cached
def is_other_estimate(survey: Survey, M: Name, v: Name) -> bool:
    """Whether the work may be after something else than the x that minimizes ‖Mx − v‖."""
    for part in _parts(survey):
        match part:
            case Norm(Sum((Product(), added))) if added == unstyled(v):
                return True
    return survey.says(cues.OTHER_ESTIMATE) or has_points_in_columns(survey, M, v)


@_cached
def is_only_weighted(survey: Survey) -> bool:
    """Whether its rᵀWr is all that is minimized: with no penalty, no limit and no rival."""
    cast = cast_of(survey)
    if (
        cast is None
        or survey.says(_BESIDE_WEIGHTS)
        or any(c.links[0].sign in "≥≤" for c in survey.chains if c.links)
    ):
        return False
    own = {cast.design, *cast.unknowns, *cast.data, *cast.weights, *map(Name, "nNm")}
    sums = ({*names_in(part)} for part in _parts(survey) if isinstance(part, Sum))
    return all(names <= own for names in sums if cast.design in names)


def follows_other_objective(statement: Statement) -> bool:
    """Whether the last sum of squares before it has weights or a penalty, with no word of that."""
    for earlier in islice(statement.before(), _STEPS):
        parts = [part for member in earlier.members for part in walk(unstyled(member))]
        if any(map(is_other_objective, parts)):
            return True
        if any(map(residual_in, parts)):
            return False
    return False


def is_said_orthonormal(survey: Survey, M: Name) -> bool:
    """Whether MᵀM = I or MMᵀ = I stands somewhere, perhaps only after it is used."""
    N = unstyled(M)
    return any((gram, Identity()) in _equations(survey) for gram in (N.T @ N, N @ N.T))


def has_formula(survey: Survey, formula: Term) -> bool:
    return unstyled(formula) in _parts(survey)


def is_complement(survey: Survey, M: Name) -> bool:
    """Whether M is called the annihilator, or some line has it opposite an I − P."""

    def has_complement(term: Term) -> bool:
        sums = (part.terms for part in walk(term) if isinstance(part, Sum))
        return any(
            isinstance(first, Identity) and isinstance(rest[0], Negative) for first, *rest in sums
        )

    is_shown = any(
        unstyled(M) in names_in(side) and has_complement(other)
        for sides in _equations(survey.whole)
        for side, other in (sides, sides[::-1])
    )
    return is_shown or survey.says(r"annihilat|residual.maker")


def is_weighting(survey: Survey, W: Name) -> bool:
    """Whether it is the W of the MᵀWMβ or the (MᵀWM)⁻¹ of a weighted fit."""
    cast = cast_of(survey)
    if cast and cast.weights == {unstyled(W)} and W.letter not in (*"HMPW",):
        return survey.says(_WEIGHTED) and not survey.says(_OTHER_W)
    is_said = W.letter in ("T", "R", "D") and survey.says(r"weighted|\bWLS\b|加权")
    if not (is_said or (W.letter == "W" and not survey.says(f"symmetric|{_OTHER_W}"))):
        return False
    grams = [Name(letter).T @ unstyled(W) @ Name(letter) for letter in ("X", "A", "Phi")]
    return any(
        part == Inverse(gram) or factors_of(part)[-4:-1] == gram.factors
        for part in _parts(survey)
        for gram in grams
    )


@_cached
def is_inverted(survey: Survey, name: Name) -> bool:
    """By itself, or as the last factor of a product. Nobody inverts the projection."""
    inverted = (part.term for part in _parts(survey) if isinstance(part, Inverse))
    return any(factors_of(term)[-1] == unstyled(name) for term in inverted)


def is_other_matrix(survey: Survey, name: Name) -> bool:
    """A P or an H that is inverted, or stands among such words, need not be the projection."""
    cue = _OTHER_MATRICES.get(name.letter)
    if cue is None:
        return False
    N = unstyled(name)
    is_root = any(  # PᵀP = Ω⁻¹
        square in (N.T @ N, N @ N.T) and isinstance(other, Inverse)
        for sides in _equations(survey)
        for square, other in (sides, sides[::-1])
    )
    supposed = rf"(?i)\b(?:let|suppose|assume|iff?)(?: that)? \$\s*{name.letter}\^2\s*="
    is_idempotent = survey.design is None and re.search(supposed, survey.text) is not None
    is_idempotent &= not survey.says("hat matrix|the projection matrix")
    return survey.says(cue) or is_root or is_idempotent or is_inverted(survey, name)


@_cached
def has_capital_vectors(survey: Survey) -> bool:
    """A, B and C are the vectors of Gram–Schmidt to those who divide by AᵀA there."""
    is_said = survey.says(rf"{cues.ORTHOGONALIZING}|perpendicular to \$")
    return is_said and divides_by_square(survey, Name("A"))


@_cached
def line_of(survey: Survey) -> Key | None:
    """The a of a projection onto a line: the one vector whose square is divided by."""
    vectors = [
        key
        for key in survey.arrays
        if key[0].islower() and key[1:] == ("", "") and divides_by_square(survey, Name(key[0]))
    ]
    is_inverted = Inverse(Name("a").T @ Name("a")) in _parts(survey)
    return vectors[0] if len(vectors) == 1 else ("a", "", "") if is_inverted else None


def divides_by_square(survey: Survey, v: Name) -> bool:
    """To divide by vᵀv shows that v is a column."""
    square = unstyled(v.T @ v)
    return any(isinstance(t, Quotient) and t.denominator == square for t in _parts(survey))


@_cached
def partitioned(survey: Survey) -> list[Grid]:
    """The matrices that have a matrix or a vector for an entry."""

    def is_block(cell: Term) -> bool:
        is_named = any(n.letter[0].isupper() or key_of(n) in survey.arrays for n in names_in(cell))
        return is_named or contains(cell, Identity)

    lists = (Grid((part.entries,)) for part in _parts(survey) if isinstance(part, Coordinates))
    grids = (*lists, *(part for part in _parts(survey) if isinstance(part, Grid)))
    return [grid for grid in grids if any(is_block(cell) for row in grid.rows for cell in row)]


def is_one_of_several(survey: Survey, M: Name) -> bool:
    """Beside X₂, an X₁ is a part of the design. The e of the whole fit is not its residual."""
    return bool(M.index) and any(
        letter == M.letter and index not in ("", M.index) for letter, index, _ in survey.names
    )


@_cached
def is_one_column(survey: Survey, M: Name) -> bool:
    """As in X = 1, for a fit by a constant."""
    vectors = (right for left, right in _equations(survey) if left == unstyled(M))
    return (M.letter.islower() and divides_by_square(survey, M)) or any(
        (isinstance(v, Name) and not v.letter[0].isupper()) or len((cells_of(v) or ((),))[0]) == 1
        for v in vectors
    )


@_cached
def counted_columns(survey: Survey) -> str | None:
    """The d of an I_d, or the p + 1 of an Iₚ₊₁ where the intercept is counted apart."""
    sizes = {str(t.size) for t in _parts(survey) if isinstance(t, Identity)}
    sizes = {size for size in sizes if ("+" in size and "n" not in size) or size in ("d", "D", "K")}
    return sizes.pop() if len(sizes) == 1 else None


def written_model(survey: Survey, M: Name) -> Term | None:
    """The first Xβ + u of the work, in its own letters."""
    for part in _parts(survey):
        match part:
            case Sum((Product((N, Name(accent="") | Transpose(Name(), True))), Name() as noise)):
                is_noise = noise.letter in (*NOISE, "u", "nu", "eta") and not noise.accent
                if unstyled(M) == N and is_noise:
                    return part
    return None


def is_all_ones(survey: Survey, J: Name) -> bool:
    """The J of J/n, in a regression."""
    means = (Name("J") / Name("n"), Product((Number(1) / Name("n"), Name("J"))))
    return (
        key_of(J) == ("J", "", "") and survey.in_chapter and any(m in _parts(survey) for m in means)
    )

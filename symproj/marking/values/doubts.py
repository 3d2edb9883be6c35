"""Reasons to hold back a verdict of wrong. A false line may not be a slip."""

from __future__ import annotations

from collections.abc import Callable

from symproj.derivation import say
from symproj.exact import Matrix, agree
from symproj.marking.context import cues
from symproj.marking.context.claims import Claim, Sides
from symproj.marking.context.forms import (
    Call,
    contains,
    has_numerals,
    is_literal,
    is_zero,
    key_of,
)
from symproj.marking.context.letters import NOISE
from symproj.marking.context.scope import Scope
from symproj.marking.context.task import data_behind
from symproj.marking.context.usual import is_ordinary
from symproj.marking.context.vocabulary import is_plain
from symproj.marking.marks import Finding
from symproj.marking.values import namesakes, notation, precision, quotations, refits, sorts, topics
from symproj.marking.values.comparison import holds
from symproj.marking.values.conditions import may_rest_on_a_condition
from symproj.marking.values.nearness import is_attempt, is_void
from symproj.marking.values.phrasing import (
    is_conditional,
    is_cut_off,
    is_denied,
    is_general,
    is_glossed,
    is_other_subject,
    is_the_condition,
    is_up_to_sign,
)
from symproj.marking.values.shapes import misquoted
from symproj.marking.values.unknowns import has_unknowns, rows_of
from symproj.reading.givens import Property
from symproj.terms import (
    Apply,
    Chain,
    Identity,
    Inverse,
    Name,
    Norm,
    Product,
    Quotient,
    Sum,
    factors_of,
    names_in,
    terms_of,
    walk,
)
from symproj.terms.roles import A, P, Q, R, e, p, x_hat
from symproj.terms.symbolic import name_of

Doubt = Callable[[Scope, Claim, Sides, Finding], bool]
_HELD_BACK = "this does not hold as it is read here, but "
_UNNORMALIZED = r"(?:without|not|before) (?:yet )?normali|unnormali"
_STARTING = r"\b(?:start|begin)\w* (?:from|at|with)\W*$|\binitial(?:i[sz]| guess| point| iterate)"
_VARIABLES = (*"abcdkmnrstuvwxyz", "lambda", "mu", "alpha", "theta", "sigma")


def fair(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> Finding:
    """`finding`, unless it says wrong and there is a doubt."""
    if finding.verdict == "wrong":
        for doubt, reason in DOUBTS:
            if doubt(scope, claim, sides, finding):
                return Finding("unchecked", (_HELD_BACK, *say("{}", reason)))
    return finding


def is_held_back(finding: Finding) -> bool:
    """Whether it would have been wrong, but for a doubt."""
    return finding.message[:1] == (_HELD_BACK,)


def is_asserted(scope: Scope, claim: Claim) -> bool:
    """Whether the writer says that it holds, and it was read whole."""
    sides, finding = Sides(claim.left, claim.right), Finding("wrong", mistake="shapes")
    doubts = (
        is_cut_off,
        is_denied,
        is_glossed,
        is_the_condition,
        _is_known_singular,
        quotations.is_rule_for_inverses,
        sorts.is_said_otherwise,
        notation.may_be_moment,
        sorts.is_used_as_row,
    )
    return not any(doubt(scope, claim, sides, finding) for doubt in doubts)


def _is_other_factor(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """Q may be square, with rows of zeros in R to match, or be said to have longer columns."""
    factors = {Q, R} & {name for side in sides for name in scope.glossary.beneath(side)}
    is_early = cues.says(r"^\W*(?:and )?(?:after |then )?normali[sz]ing,? \$", claim.words.after)
    if factors and (is_early or scope.survey.says(_UNNORMALIZED)):
        return True
    is_factor = claim.left in (Name("Q"), Name("R")) and finding.mistake == "shapes"
    if is_factor and cues.says(r"\b(?:thin|reduced|economy|full)\b", claim.words.before):
        return True
    if Q in sides and cues.says(r"orthogonal columns|\brows of", claim.words.sentence):
        return True
    is_entry = not is_literal(sides.left) and sides.left not in (Q, R) and not claim.is_law
    is_settled = factors and factors <= {*scope.progress.copied, *scope.progress.results}
    if is_settled and is_entry and not is_plain(claim.words.before):
        return holds(scope, claim, Sides(-sides.left, sides.right))  # with the other signs
    is_open = sides.are_law and factors - scope.progress.copied
    return finding.mistake == "shapes" and bool(is_open) and scope.survey.says(cues.FULL_QR)


def _is_pseudoinverse(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """Σ⁻¹ for the Σ⁺ of an SVD, where the writer says so. A⁻¹ stays a mistake."""
    inverted = [part.term for side in sides for part in walk(side) if isinstance(part, Inverse)]
    is_other = (
        finding.mistake == "split-inverse" and bool(inverted) and {A, A.T}.isdisjoint(inverted)
    )
    return is_other and scope.survey.says(r"pseudo|moore")


def _is_known_singular(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """One who goes on to say that A⁻¹ does not exist has only quoted it."""
    is_said = cues.says(r"\$,? (?:which )?does(?: not|n't) (?:even )?exist", claim.words.after)
    return is_said and contains(claim.left - claim.right, Inverse)


def has_special_names(scope: Scope, claim: Claim) -> bool:
    """Whether a formula or a property makes its matrix or its vector a special one."""
    written = {key_of(name) for name in names_in(claim.right)}
    written |= {key_of(name) for name in names_in(claim.left) if name != claim.left}
    kinds = ("symmetric", "orthonormal columns", "idempotent", "projection")
    said = [g.term for g in scope.premises.givens if isinstance(g, Property) and g.kind in kinds]
    said += [
        g.first for g in scope.premises.givens if isinstance(g, Chain) and g.last == Identity()
    ]
    special = {key_of(name) for term in said for name in names_in(term) if name.letter != "Q"}
    noise = (*NOISE, "u")
    special |= {
        key_of(name)
        for name, term in scope.glossary.definitions.items()
        if name.letter in "MQby" and not name.accent and isinstance(term, Product | Sum)
        if not has_numerals(term) and not any(n.letter in noise for n in names_in(term))
    }
    special |= {  # unit vectors
        key_of(name)
        for name, term in scope.glossary.definitions.items()
        if isinstance(term, Quotient) and isinstance(term.denominator, Norm)
    }
    previous = claim.statement.previous
    is_said = scope.survey.says(r"(?:one|single) regressor") or (
        previous is not None and previous.members[-1] == Identity() and claim.statement.is_drawn
    )
    return is_said or not written.isdisjoint(special)


def _is_special_formula(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    is_quoted = scope.task is None and claim.is_law and finding == misquoted(claim)
    is_quoted &= not (claim.index and finding.mistake == "wrong-gram")
    return is_quoted and has_special_names(scope, claim)


def _is_definiteness(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """XᵀX ≥ 0, for a positive semidefinite matrix."""
    return claim.link.sign in "<≤>≥" and finding.mistake == "shapes" and any(map(is_zero, sides))


def _is_stale(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    if is_void(scope, sides.right):
        return False
    names = {name for side in sides for name in scope.glossary.beneath(side)}
    here = claim.statement.written
    updates = (scope.updated.get(key_of(n), here) for n in (*names, *names_in(claim.left)))
    if any(update is not here for update in updates) and not scope.open_names(*sides):
        return True
    is_open = scope.progress.is_varied or (scope.progress.is_guessed and A in scope.stale)
    if is_open and (data_behind(names) or names & scope.valued):
        return True
    is_given_again = sides.left in scope.glossary.facts.values()
    is_old = is_given_again or bool(scope.stale & (names | data_behind(names)))
    return is_old and not is_attempt(scope, sides, finding)


def _is_other_model(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """Points are taken to be fitted by a line until the work shows its model."""
    is_guess = scope.task and scope.task.source == "points" and not scope.glossary.model
    is_unshown = is_guess and not (scope.progress.is_ordered or scope.progress.is_solving)
    are_valued = all(scope.truth.get(side) is not None for side in sides)
    is_said = not scope.posed and cues.says(cues.CURVED, claim.words.before)
    model = {} if scope.posed or not claim.is_law else scope.glossary.model
    betas = {(n.letter, n.index) for n in claim.parts if isinstance(n, Name) and n.letter == "beta"}
    if {*model} & betas and any(index and (c, index) not in model for c, index in betas):
        return True  # a β₀, after a model that has none
    return bool(is_unshown or is_said) and finding.mistake == "shapes" and are_valued


def solved_again(scope: Scope, claim: Claim, sides: Sides) -> Name | None:
    """The λ of λ² − 5λ + 6 = 0 or the v of Av = 3v, where it has a value from earlier."""
    definitions = scope.glossary.definitions
    answers = [s.members[0] for s in claim.statement.following[:1] if is_literal(s.members[-1])]
    is_posed = claim.stands_alone and any(isinstance(side, Sum) for side in sides)
    for name in (name for side in sides if is_posed for name in names_in(side)):
        is_point = name.letter in ("x", "t") and name.style == "plain" and name in definitions
        if is_point and Name(name.letter) in answers and is_literal(definitions[name]):
            return name
    if not (claim.stands_alone or is_zero(claim.right)) or cues.says(cues.GOAL, claim.words.before):
        return None
    is_system = isinstance(sides.left, Product) and not has_numerals(claim.right)
    is_system &= not isinstance(claim.left, Call | Apply)
    lasts = (factors_of(term)[-1] for term in terms_of(sides.left))
    for name in (n for last in lasts if not isinstance(last, Inverse) for n in names_in(last)):
        is_variable = (
            name in definitions and name.letter in _VARIABLES and is_literal(definitions[name])
        )
        is_scalar = name.style == "plain" and name != sides.left and not name.accent
        if is_variable and (is_scalar or is_system):
            return name
    return None


def _is_solved_again(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    return solved_again(scope, claim, sides) is not None


def _is_other_estimate(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    if cues.says(cues.OTHER_STATISTIC, claim.words.lead) and claim.index == 0:
        return True
    is_named = claim.left in (Name("SSE"), Name("RSS"))
    if is_named and cues.says(cues.EXPLAINED, claim.words.lead + claim.words.tail):
        return True
    is_estimate = any(x_hat in scope.glossary.beneath(side) for side in sides)
    is_estimate |= sides.left in (p, e) and not claim.statement.is_signed  # "the residual is"
    is_estimate &= not claim.statement.is_derivative
    return is_estimate and scope.task is not None and not is_ordinary(scope.task, scope.survey)


def _is_other_subspace(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    is_said = cues.says(
        rf"onto .{{0,24}}(?:{cues.OTHER_SUBSPACE}|(?:plane|line) perpendicular to \$)",
        claim.words.before,
    )
    is_said |= sides.left in scope.progress.results and cues.says(r"\bnow\b", claim.words.lead)
    is_said |= sides.left == P and Name("e") in names_in(claim.right)
    return is_said and finding.mistake == "complement" and not scope.truth.task.normals


def _is_nonlinear(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """x² + y² = 1 is one more condition, and does not follow from linear equations."""
    is_system = scope.task is not None and scope.task.source == "equations"
    is_early = is_system and not scope.progress.is_answered and isinstance(claim.left, Sum)
    return is_early and has_unknowns(scope, sides.left) and rows_of(scope, sides) is None


def _is_filled_in(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """After A = [1 x₁; 1 x₂; 1 x₃], numbers for AᵀA are those of data that was not read."""
    value = scope.truth.get(sides.left) if is_literal(sides.right) and not scope.posed else None
    symbols = value.symbols if isinstance(value, Matrix) else set()
    return sum(bool(name_of(symbol).index) for symbol in symbols & scope.parameters) > 1


def _is_worked_at_one_point(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """f(y) = …, where y has a value, may have some of its numbers already put in."""
    glossary = scope.glossary
    calls = (part for part in claim.parts if isinstance(part, Call))
    return any(
        parameters != call.arguments
        and has_numerals(body)
        and all(isinstance(glossary.value(glossary.resolve(v)), Matrix) for v in parameters)
        for call in calls
        if key_of(call.function) in glossary.functions
        for parameters, body in [glossary.functions[key_of(call.function)]]
    ) and not is_attempt(scope, sides, finding)


def _is_observation(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """a ≈ 12, b ≈ 20, b − a ≈ 5 are measurements, which need not agree."""
    previous = claim.statement.previous
    is_listed = previous is not None and previous.written.chain.links[0].sign == "≈"
    is_linear = isinstance(claim.left, Sum) and not claim.is_law and not is_literal(claim.left)
    is_listed &= not has_numerals(claim.left) and is_literal(claim.right)
    return claim.link.sign == "≈" and is_listed and is_linear and not claim.statement.is_drawn


def _is_first_iterate(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """The θ₀ of gradient descent is no intercept."""
    noughts = {name for name in names_in(claim.left - claim.right) if name.index == "0"}
    return any(
        s.members[0] in noughts and cues.says(_STARTING, s.words.before)
        for s in (claim.statement, *claim.statement.recent())
    )


def _is_defined_after(scope: Scope, claim: Claim, sides: Sides, finding: Finding) -> bool:
    """In "w = Ay, where A = …", the A is not the one from before."""
    glossary, clause = scope.glossary, claim.statement.following[:3]
    names = names_in(claim.left) + names_in(claim.right)
    pairs = (
        [glossary.value(glossary.resolve(member)) for member in other.members[:2]]
        for other in clause
        if other.members[0] in names and cues.says(r"\b(?:where|with)\W*$", other.words.lead)
    )
    return cues.says(r"^\W*(?:where|with)\b", claim.words.tail) and any(
        old is not None and new is not None and not agree(old, new) for old, new in pairs
    )


DOUBTS: tuple[tuple[Doubt, str], ...] = (
    (is_cut_off, "it is not clear where the statement starts or ends"),
    (is_other_subject, "the words before it may be about something else"),
    (_is_other_factor, "Q and R may be other factors than the usual ones"),
    (_is_pseudoinverse, "its inverse may stand for the pseudoinverse"),
    (_is_known_singular, "the words after it say that its inverse does not exist"),
    (_is_special_formula, "the usual formula may take this form for its special matrix"),
    (quotations.is_rule_for_inverses, "it may be the rule for any square matrix"),
    (quotations.is_rule_for_vectors, "it may be the rule for any two vectors"),
    (quotations.is_onto_its_own_letter, "its b may be the direction of the line"),
    (_is_definiteness, "it may say that a matrix is definite"),
    (is_up_to_sign, "it is only said to hold up to a sign or a factor"),
    (is_denied, "the words around it question or deny it"),
    (is_general, "it may be about any such matrix, and not the one with numbers"),
    (is_glossed, "it may only say what a word means"),
    (is_conditional, "the words around it set a condition"),
    (_is_stale, "it may be about other data than was last given"),
    (_is_solved_again, "it may be a new equation in a name that was used before"),
    (sorts.has_loose_blocks, "its blocks may have other sizes"),
    (sorts.may_be_row, "a vector that is written along the line may be a row or a column"),
    (sorts.is_said_otherwise, "the words give one of its names another shape"),
    (sorts.is_used_as_row, "one of its vectors is used as a row throughout"),
    (sorts.may_be_vector, "a letter in it may stand for a vector"),
    (sorts.may_be_scalars, "its letters may stand for numbers"),
    (sorts.may_be_columns, "its capitals may stand for vectors"),
    (notation.may_be_inner_product, "its brackets or its dot may stand for an inner product"),
    (notation.may_be_decimal, "its comma may be a decimal point"),
    (notation.may_be_entrywise, "it may be meant for each entry of a vector"),
    (notation.may_sum_further, "its Σ may run over the terms after it too"),
    (notation.may_have_unit, "it may end in a unit"),
    (notation.has_matrix_root, "it may take the root of a matrix"),
    (notation.may_be_moment, "its square may stand for an outer product"),
    (notation.may_be_count, "its p may be the number of coefficients"),
    (notation.is_decorated, "something raised in it may not be a power"),
    (notation.is_other_arithmetic, "a function or a modulus in it may be meant otherwise"),
    (notation.is_other_norm, "it may use another norm or inner product"),
    (notation.is_unfamiliar, "a name or a mark in it may mean something that is not known here"),
    (namesakes.may_be_studentized, "its residual may be a studentized one"),
    (namesakes.may_be_explained, "its SSE may be the explained sum of squares"),
    (namesakes.may_have_other_divisor, "its error or variance may have another divisor"),
    (namesakes.may_rest_on_a_guess, "the work does not say which vector one of its letters is"),
    (namesakes.may_be_constant, "a letter in it may stand for a constant"),
    (namesakes.may_be_positive, "its letters may stand for positive numbers"),
    (namesakes.may_be_other_matrix, "its H may not be the projection"),
    (namesakes.may_be_projected, "its P may be the projection, and not its matrix"),
    (namesakes.has_unread_value, "it may use a value that was not read"),
    (namesakes.may_be_predictor, "its X may be the predictor, and not the design"),
    (namesakes.may_run_over_data, "a letter under its sum may run over the data"),
    (namesakes.may_run_over_points, "its sum may run over points that were not read"),
    (_is_other_model, "the work may fit another model than a line"),
    (_is_other_estimate, "the work may be after another kind of estimate"),
    (_is_other_subspace, "it may project onto the complement on purpose"),
    (_is_nonlinear, "it may be one more condition on the unknowns"),
    (may_rest_on_a_condition, "it may use a condition on its symbols"),
    (_is_filled_in, "its symbols may have been given values"),
    (topics.is_of_another_size, "it has another size, and so may be about other data"),
    (topics.is_extreme_case, "it may be about any vector that lies where the words say"),
    (topics.is_of_another_vector, "it may be the projection of another vector"),
    (topics.is_onto_one_vector, "it may be the projection onto just one of the vectors"),
    (topics.is_of_some_rows, "it may solve only some of the equations on purpose"),
    (topics.rests_on_a_doubt, "it rests on an earlier value that was left unchecked"),
    (topics.rests_on_an_unchecked_system, "it may follow from equations that were left unchecked"),
    (topics.rests_on_wrong_factors, "it may rest on the factors that were wrong"),
    (topics.is_at_a_trial, "it may be for the trial values, and not the solution"),
    (refits.is_of_an_earlier_model, "it holds for a model that was fitted before"),
    (refits.is_weighted_otherwise, "it holds with no weights, or with points that are repeated"),
    (refits.is_of_recoded_points, "it may be about the fit in the new variable"),
    (refits.is_beside_the_sums, "the words before it may be about another line or sample"),
    (refits.is_of_shifted_points, "it holds for the shifted points"),
    (topics.is_called_otherwise, "the words before it give the name another meaning"),
    (topics.is_another_case, "the words before it may be about another case"),
    (_is_worked_at_one_point, "its function may have been written out for one vector only"),
    (_is_first_iterate, "it may be where an iteration starts"),
    (_is_observation, "it may be one of several measurements"),
    (_is_defined_after, "a name in it gets a new value just after it"),
    (precision.is_in_floating_point, "it may be meant in floating point"),
    (precision.rests_on_rounding, "rounding in the values of its names may explain the gap"),
    (precision.rests_on_unseen_rounding, "it may rest on coefficients that were rounded earlier"),
    (precision.rests_on_named_decimals, "rounding in its decimals may explain the gap"),
    (precision.is_rounded_to_whole, "it is said to be rounded"),
    (precision.is_rough, "it is only said to be approximate"),
)

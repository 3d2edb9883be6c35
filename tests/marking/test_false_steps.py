"""A step that the prover refutes is wrong where the work leaves nothing unsaid."""

import pytest

QR = r"Let $A = QR$, with $R$ upper triangular and invertible. Find the projector. "
ONES = r"Let $\iota$ be the $n$-vector of ones and $M^0 = I - \frac1n\iota\iota'$. "
TALL = r"$A$ is tall, and $\hat x$ is the least-squares solution. "


@pytest.mark.parametrize(
    ("work", "true", "false"),
    [
        (
            r"Let $a$ be a nonzero vector and $P = \frac{aa^T}{a^Ta}$. "
            r"$Pa = \frac{aa^Ta}{a^Ta} = @$",
            "a",
            r"\frac{a}{a^Ta}",
        ),
        (
            r"Let $P$ and $Q$ be orthogonal projections. $(P+Q)^2 = (P+Q)(P+Q) = @$",
            "P + PQ + QP + Q",
            "P^2 + 2PQ + Q^2",
        ),
        (
            QR + r"$(R^TR)^{-1}R^TQ^Tb = @R^TQ^Tb = R^{-1}Q^Tb$",
            "R^{-1}R^{-T}",
            "R^{-T}R^{-1}",
        ),
        (
            r"$\|u - cv\|^2 = \|u\|^2 - 2c\langle u, v\rangle + @\|v\|^2"
            r" = \langle u-cv, u-cv\rangle$",
            "c^2",
            "c",
        ),
        (ONES + r"$M^0M^0 = I - \frac2n\iota\iota' + @\iota\iota'$", r"\frac1n", r"\frac1{n^2}"),
        (
            TALL + r"$(Ax)^Tb = (Ax)^T(A\hat x + b - A\hat x) = x^T@(A\hat x + b - A\hat x)$",
            "A^T",
            "A",
        ),
        (
            r"In the model $y = X\beta + \epsilon$, $X$ is $n \times p$. "
            r"$(y - X\beta)^T(y - X\beta) = y^Ty - @\beta^TX^Ty + \beta^TX^TX\beta$",
            "2",
            "",
        ),
    ],
)
def test_a_false_step_is_found_and_the_true_one_passes(mark, work, true, false):
    assert {line.verdict for line in mark(work.replace("@", true))} <= {"given", "right"}
    assert "wrong" in {line.verdict for line in mark(work.replace("@", false))}


def test_a_hypothesis_may_be_a_chain(mark):
    lines = mark(
        "Let $P$, $Q$ be orthogonal projections with $PQ = QP = Q$. "
        "$(P-Q)^2 = P - PQ - QP + Q = P - Q$"
    )
    assert [line.verdict for line in lines] == ["given", "given", "right", "right"]


def test_nothing_is_proved_from_a_hypothesis_that_makes_a_name_vanish(mark):
    lines = mark(r"Suppose $I = I - uu^T$. Then $(I - uu^T)^2 = I + 5uu^T$.")
    assert lines[-1].verdict != "right"


def test_a_solution_follows_from_the_writers_wrong_gradient(mark):
    lines = mark(
        r"Ridge: $E(w) = \frac12\|Xw - y\|^2 + \frac\lambda2\|w\|^2$. "
        r"$\nabla E = X^T(Xw - y) + \lambda w = (X^TX - \lambda I)w - X^Ty$. "
        r"So $w^* = (X^TX - \lambda I)^{-1}X^Ty$."
    )
    assert [line.verdict for line in lines] == ["given", "right", "wrong", "follows"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $P$ and $Q$ be commuting projection matrices. Then $PQPQ = PPQQ = PQ$.",
        r"Show that an orthogonal $Q$ keeps lengths. $\|Qx\|^2 = x^TQ^TQx = x^Tx$.",
        r"$Q$ orthonormal columns, $P = QQ^T$. $P^2 = QQ^TQQ^T = QQ^T$.",
        r"Least squares: $J = (y-X\theta)^TW(y-X\theta)$. $\nabla J = 2X^TWX\theta - 2X^TWy$.",
    ],
)
def test_a_hypothesis_that_is_barely_said_is_used(mark, text):
    lines = mark(text)
    assert {line.verdict for line in lines} <= {"given", "right"}
    assert lines[-1].verdict == "right"


@pytest.mark.parametrize(
    "text",
    [
        r"$⟦1&2⟧⟦3\\4⟧ = 3+9 = 11$.",
        r"Let $A$ and $B$ be any matrices. "
        r"$(A+B)^T(A+B) = A^TA + A^TB + BA + B^TB = A^TA + A^TB + B^TA + B^TB$.",
    ],
)
def test_the_member_after_a_typing_slip_is_not_corrected(mark, text):
    slip, way_back = mark(text)
    assert slip.verdict == way_back.verdict == "wrong"
    assert "should be" in slip.message
    assert "this side is right" in way_back.message


@pytest.mark.parametrize(
    ("work", "true", "false"),
    [
        (r"Let $P$ be an orthogonal projection. $\|x\|^2 = \|Px\|^2 @ \|(I-P)x\|^2$", "+", "-"),
        (r"Let $A$ and $B$ be orthogonal projections. $(A-B)^2 = A @ AB @ BA + B$", "-", "+"),
        (
            r"Weighted least squares: $J(\theta) = \frac12(X\theta-y)^TW(X\theta-y)$. "
            r"$\nabla_\theta J = X^TWX\theta @ X^TWy$",
            "-",
            "+",
        ),
        (
            r"Regression: $X$ is $n\times p$ and $H = X(X'X)^{-1}X'$. "
            r"$\operatorname{tr}(I_n) - \operatorname{tr}(H) = @$",
            "n - p",
            "p - n",
        ),
        (
            r"$\|p\| = \int_0^1 x^2 dx$. $q = x^2 - \frac13 - (x - \frac12)"
            r" = x^2 - \frac13 - x @ \frac12$",
            "+",
            "-",
        ),
    ],
)
def test_no_hypothesis_excuses_a_sign(mark, work, true, false):
    assert mark(work.replace("@", true))[-1].verdict == "right"
    assert mark(work.replace("@", false))[-1].verdict == "wrong"


@pytest.mark.parametrize(
    "text",
    [
        r"The reduced QR is $A = \hat Q\hat R$. Then $A^*A = \hat R^*\hat R$.",
        r"Ridge regression, with $X = UDV^T$. Then $X^TX = VD^2V^T$.",
        r"Regression: $\tilde\beta = ((X'X)^{-1}X' + D)y$ is to be unbiased, so we need $DX = 0$. "
        r"$((X'X)^{-1}X' + D)(X(X'X)^{-1} + D') = (X'X)^{-1} + DD'$.",
        r"GLS: $\Omega^{-1} = P'P$. $(X'P'PX)^{-1}X'P'Py = (X'\Omega^{-1}X)^{-1}X'\Omega^{-1}y$.",
    ],
)
def test_a_textbook_notation_brings_its_hypotheses(mark, text):
    assert mark(text)[-1].verdict == "right"


def test_an_inverse_is_not_split_over_a_sum(mark):
    (line,) = mark(r"Ridge: $(X^TX+\lambda I)^{-1}X^Ty = ((X^TX)^{-1}+\frac1\lambda I)X^Ty$.")
    assert line.verdict == "wrong"
    assert "inverse of a sum" in line.message


@pytest.mark.parametrize(("size", "verdict"), [("p", "right"), ("n", "wrong")])
def test_the_end_of_a_trace_shows_the_size_of_its_identity(mark, size, verdict):
    work = r"Regression: $\operatorname{tr}(X'X(X'X)^{-1}) = \operatorname{tr}(I_@) = p$."
    assert mark(work.replace("@", size))[0].verdict == verdict


def test_an_f_statistic_is_no_finite_field(mark):
    assert mark(r"$F_0 = 3$ and $26.5(106) + 5(20) = 2900$.")[-1].verdict == "wrong"

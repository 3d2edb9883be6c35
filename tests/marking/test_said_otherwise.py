import json

import pytest

import symproj

SOLVED = r"$A=\begin{bmatrix}1&0\\1&1\\1&3\end{bmatrix}$, $b=\begin{bmatrix}2\\0\\5\end{bmatrix}$. "


def last_verdict(work):
    report = json.loads(symproj.check("Least squares: " + SOLVED + work).to_json())
    return report["files"][0]["lines"][-1]["verdict"]


@pytest.mark.parametrize(
    ("work", "verdict"),
    [
        (r"The $\ell_1$ error is $\|e\|=27/7$.", "unchecked"),
        (r"The error is $\|e\|=27/7$.", "wrong"),
        (r"Rounded, $\hat x=(1,1)$.", "unchecked"),
        (r"Rounded, $\hat x=(4,1)$.", "wrong"),
        (r"So $\hat x=(1,1)$.", "wrong"),
    ],
)
def test_words_that_give_a_line_another_meaning_hold_back_wrong(work, verdict):
    assert last_verdict(work) == verdict


@pytest.mark.parametrize(
    ("item", "verdict"),
    [
        (r"$p=(9,9,9)$", "wrong"),
        (r"The squared error is $\|e\|^2=40$.", "wrong"),
        (r"We get $A\hat x=(9,9,9)$.", "wrong"),
        (r"$p=(5/7,27/14,61/14)$ \item So $e=(5,5,5)$.", "wrong"),
        (r"$\hat x=(8,9)$", "unchecked"),
        (r"$\hat x=(8,9)$ \item $p=(9,9,9)$", "unchecked"),
        (r"For the rainfall table, $p=(9,9,9)$.", "unchecked"),
        (r"For the data on page 12, $p=(9,9,9)$.", "unchecked"),
        (r"$u=(1,2,3)$, $v=(1,1,1)$. The projection is $p=(2,2,2)$.", "unchecked"),
        (r"The projection of $(1,2,3)$ on $(1,1,1)$ is $p=(2,2,2)$.", "right"),
        (r"Now $p=(9,9,9)$.", "unchecked"),
    ],
)
def test_an_item_that_only_adds_a_result_keeps_the_data(mark, item, verdict):
    first = rf"\item Least squares: {SOLVED} $\hat x=(5/7,17/14)$."
    assert mark(rf"\begin{{enumerate}}{first} \item {item}\end{{enumerate}}")[-1].verdict == verdict


@pytest.mark.parametrize(
    ("work", "verdict"),
    [
        (SOLVED + r"$\hat x=(A^TA)^- A^Tb$, $A^TA=⟦1&0\\1&1\\1&3⟧⟦1&0\\1&1\\1&3⟧$", "wrong"),
        (SOLVED + r"$\hat x=⟦3&4\\4&10⟧^{-}⟦7\\15⟧$, $p=\hat xA$", "wrong"),
        (r"$X\in\mathbb R^{n\times p}$, $H=X(X'X)^{-}X'$, $HX=XH$", "wrong"),
        (SOLVED + r"$AA^{-}A=A$", "unchecked"),
    ],
)
def test_a_bar_on_a_square_matrix_excuses_no_shapes(mark, work, verdict):
    assert mark("Least squares: " + work)[-1].verdict == verdict


def test_a_derivative_that_is_off_by_a_row_of_the_system_is_wrong(mark):
    lines = mark(
        r"Fit $y=a+bx$ to $(0,1)$, $(1,1)$, $(2,4)$. $E=(a-1)^2+(a+b-1)^2+(a+2b-4)^2$, so "
        r"$\frac{\partial E}{\partial b}=2(a+b-1)+2(a+2b-4)=0$."
    )
    assert [line.verdict for line in lines[-2:]] == ["wrong", "follows"]
    assert "not the derivative" in lines[-2].message


@pytest.mark.parametrize(
    ("work", "words"),
    [
        ("$1+10^{-18}=1$", "should be 1.000000000000000001"),
        ("$1=1+0.000000000000000001$", "1.000000000000000001"),
        (r"$\frac13=0.33333339$", "≈ 0.33333333"),
    ],
)
def test_a_message_has_the_digits_that_show_the_gap(mark, work, words):
    assert words in mark(work)[0].message


@pytest.mark.parametrize(("slope", "verdict"), [("6a+6b-12", "right"), ("3a+3b-6", "unchecked")])
def test_a_derivative_that_agrees_only_at_the_solution_is_not_called_right(mark, slope, verdict):
    lines = mark(
        r"Fit $y=a+bx$ to $(0,1)$, $(1,1)$, $(2,4)$. $E=(a-1)^2+(a+b-1)^2+(a+2b-4)^2$, so "
        r"$\frac{\partial E}{\partial a}=" + slope + "=0$."
    )
    assert [line.verdict for line in lines[-2:]] == [verdict, "right"]


GRAM_SCHMIDT = "Gram-Schmidt on $x_1 = (1,0,1)$, $x_2 = (2,1,0)$. "
FIT = "Fit a line to the points (0, 2), (1, 0), (3, 5). "


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (GRAM_SCHMIDT + r"An orthogonal basis is $\{(1,0,1), %s\}$.", "(1,1,-1)", "(1,1,1)"),
        (
            GRAM_SCHMIDT + r"The orthonormal basis for $W$ is "
            r"$B = \left\{\frac1{\sqrt2}⟦1\\0\\1⟧, \frac1{\sqrt%s}⟦1\\1\\-1⟧\right\}$.",
            "3",
            "2",
        ),
        (FIT + "The best line is $5/7 + %s t$.", r"\frac{17}{14}", "2"),
        (FIT + "At $x = 2$ the prediction is $y = %s$.", "22/7", "3"),
        (
            "Project $b = (1,2,2)$ onto $a = (1,0,0)$. "
            "The distance from $b$ to the subspace is $%s$.",
            r"\sqrt8",
            "8",
        ),
    ],
)
def test_a_final_answer_in_other_words(mark, text, right, wrong):
    assert [mark(text % value)[-1].verdict for value in (right, wrong)] == ["right", "wrong"]


def test_orthogonal_vectors_of_another_subspace_are_not_called_right(mark):
    lines = mark(GRAM_SCHMIDT + r"An orthogonal basis is $\{(1,0,0), (0,1,0)\}$.")
    assert "right" not in [line.verdict for line in lines]


@pytest.mark.parametrize(("sign", "verdict"), [("+", "right"), ("-", "wrong")])
def test_a_squared_norm_called_e_is_no_expectation(mark, sign, verdict):
    lines = mark(
        r"With a bias column, $E(w) = \|t - Xw\|^2 + \lambda w^Tw$. "
        rf"$\frac{{\partial E}}{{\partial w}} = -2X^Tt + 2X^TXw {sign} 2\lambda w$."
    )
    assert lines[-1].verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        FIT + r"By ordinary least squares, and not weighted, $y = \frac57 + \frac{17}{14}x$.",
        r"Let $A$ be $m \times n$ with $m > n$ and independent columns. $(A^TA)^{-1}A^TA = I_n$.",
        r"$\frac{\partial}{\partial x}(x^2 + y^2) = 2x$",
        r"Let $u = (3, 4)$. The unit vector $v = (3/5, 4/5)$ has $\|v\| = 1$.",
        r"Let $u = (30, 41)$. $\|u\| \approx 50$.",
    ],
)
def test_a_true_line_beside_a_reservation_is_still_right(mark, text):
    assert mark(text)[-1].verdict == "right"

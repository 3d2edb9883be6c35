"""The fit by calculus and by sums, for any number of points."""

import pytest

LINE = r"Least squares: $E(a,b) = \sum_{i=1}^n (ax_i + b - y_i)^2$. "
PARABOLA = r"We minimise $\sum_{k=1}^m (y_k - c_0 - c_1t_k - c_2t_k^2)^2$. "
VECTORS = r"Regression: $L(w) = \sum_{n=1}^N (t_n - w^Tx_n)^2$. "
RIDGE = r"Ridge regression: $J(w) = \sum_{i=1}^n (y_i - w^Tx_i)^2 + \lambda\|w\|^2$. "
SLOPE_FIRST = r"Least squares with $A = ⟦t_1&1\\t_2&1\\\vdots&\vdots\\t_m&1⟧$. "
CENTERED = r"Regress on $X = ⟦1&x_1 - \bar x\\\vdots&\vdots\\1&x_n - \bar x⟧$. "
POINTS = "Fit a line to the points (0, 2), (1, 0), (3, 5). "


@pytest.mark.parametrize(
    ("stem", "right", "wrong"),
    [
        (
            LINE,
            r"\frac{\partial E}{\partial a} = 2\sum_{i=1}^n (ax_i + b - y_i)x_i",
            r"\frac{\partial E}{\partial a} = \sum_{i=1}^n (ax_i + b - y_i)x_i",
        ),
        (
            LINE,
            r"\frac{\partial E}{\partial a} = 2\sum (ax_i + b - y_i)x_i = 0",
            r"\frac{\partial E}{\partial a} = 2\sum (ax_i + b - y_i) = 0",
        ),
        (LINE, r"a\sum x_i + nb = \sum y_i", r"a\sum x_i + b = \sum y_i"),
        (LINE, r"b = \bar y - a\bar x", r"b = \bar y + a\bar x"),
        (
            PARABOLA,
            r"mc_0 + c_1\sum t_k + c_2\sum t_k^2 = \sum y_k",
            r"mc_0 + c_1\sum t_k + c_2\sum t_k^3 = \sum y_k",
        ),
        (
            VECTORS,
            r"\nabla L(w) = -2\sum_{n=1}^N (t_n - w^Tx_n)x_n",
            r"\nabla L(w) = 2\sum_{n=1}^N (t_n - w^Tx_n)x_n",
        ),
        (
            RIDGE,
            r"\nabla_w J = -2\sum_{i=1}^n (y_i - w^Tx_i)x_i + 2\lambda w",
            r"\nabla_w J = -2\sum_{i=1}^n (y_i - w^Tx_i)x_i + \lambda w",
        ),
        (
            SLOPE_FIRST,
            r"A^TA = ⟦\sum t_j^2&\sum t_j\\\sum t_j&m⟧",
            r"A^TA = ⟦m&\sum t_j\\\sum t_j&\sum t_j^2⟧",
        ),
        (
            CENTERED,
            r"X^TX = ⟦n&0\\0&\sum (x_i - \bar x)^2⟧",
            r"X^TX = ⟦n&0\\0&\sum x_i^2⟧",
        ),
        (POINTS, r"\langle 1, x^2 \rangle = 10", r"\langle 1, x^2 \rangle = 16"),
        (POINTS, r"\langle f, x \rangle = 15", r"\langle f, x \rangle = 17"),
        (
            POINTS + r"$\phi_0 = 1$, $\phi_1 = x$. ",
            r"\langle \phi_0, \phi_1 \rangle = 4",
            r"\langle \phi_0, \phi_1 \rangle = 3",
        ),
    ],
)
def test_the_model_is_the_one_that_the_work_shows(mark, stem, right, wrong):
    start = len(mark(stem))
    assert {line.verdict for line in mark(f"{stem}${right}$")[start:]} == {"right"}
    assert mark(f"{stem}${wrong}$")[start].verdict == "wrong"


@pytest.mark.parametrize(
    ("verdict", "text"),
    [
        ("wrong", r"$E = \sum_{i=1}^n (y_i - \beta_0 + \beta_1x_i)^2$"),
        ("wrong", r"Fit $y = a + bx$. $E = \sum_{i=1}^n (y_i - a + bx_i)^2$"),
        ("given", r"Fit $y = a - bx$. $E = \sum_{i=1}^n (y_i - a + bx_i)^2$"),
        ("given", r"$E = \sum_{i=1}^n (y_i - a + bx_i)^2$"),
        ("wrong", r"$X = ⟦1&x_1\\2&x_2\\\vdots&\vdots\\1&x_n⟧$"),
        ("wrong", r"$X = ⟦1&x_1&x_1^2\\1&x_2&x_2\\\vdots&\vdots&\vdots\\1&x_n&x_n^2⟧$"),
        ("given", r"$X = ⟦1&0&x_1\\1&0&x_2\\\vdots&\vdots&\vdots\\1&1&x_n⟧$"),
    ],
)
def test_the_model_itself(mark, verdict, text):
    assert mark(text)[-1].verdict == verdict


def test_a_derivative_that_is_set_to_zero_may_lose_its_factor(mark):
    line = mark(LINE + r"$\frac{\partial E}{\partial b} = \sum (ax_i + b - y_i) = 0$")[1]
    assert line.verdict == "unchecked"


def test_an_inner_product_by_an_integral_is_no_sum_over_the_points(mark):
    text = POINTS + r"Here $\langle f, g \rangle = \int_0^1 fg\,dx$. $\langle 1, x \rangle = 1/2$"
    assert mark(text)[-1].verdict == "right"


@pytest.mark.parametrize(
    ("verdicts", "text"),
    [
        ("ggw", r"For $x_i \in \mathbb R$, " + LINE + r"$nb = \sum (ax_i - y_i)$"),
        (
            "grw",
            r"$E = \sum w_i(y_i - a - bx_i)^2$. $a\sum w_i + b\sum w_ix_i = \sum w_iy_i$, "
            r"$a\sum w_ix_i + b\sum w_ix_i^2 = \sum x_iy_i$",
        ),
        (
            "rr",
            r"WLS: $\sum_{i=1}^N w_i(y_i - x_i^T\beta)^2 = (y - X\beta)^TW(y - X\beta)$. "
            r"$(y^TWX\beta)^T = \beta^TX^TWy$, with $X^TWX\beta$.",
        ),
        ("gr", r"$E_{in}(w) = \|Xw - y\|^2$, $\nabla E_{in}(w) = 2X^T(Xw - y)$"),
        ("gg", LINE + r"$(a, b) = \arg\min E$"),
    ],
)
def test_other_spellings_of_the_squared_error(mark, verdicts, text):
    assert "".join(line.verdict[0] for line in mark(text)) == verdicts


@pytest.mark.parametrize(("slope", "verdict"), [("XY}/S_{XX", "right"), ("XX}/S_{XY", "wrong")])
def test_beside_x_and_y_a_b_is_a_coefficient(mark, slope, verdict):
    work = r"Regression. $X=⟦1&X_1\\1&X_2\\\vdots&\vdots\\1&X_n⟧$. $b=(X'X)^{-1}X'Y$. "
    assert mark(f"{work}Then $b_1=S_{{{slope}}}$.")[-1].verdict == verdict

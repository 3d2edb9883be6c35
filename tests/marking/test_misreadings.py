"""Lines that would be false only if a name had a meaning that the work never gave it."""

import pytest

CHAPTER = "Least squares, with $A^TA$ invertible. "


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        (None, CHAPTER + r"At the minimum $\hat y$, $A^T(A\hat y - b) + c(c^T\hat y - d) = 0$."),
        (None, CHAPTER + r"With $\mathbf b$ the data, $\frac{\mathbf y^T\mathbf 1}{N} = b$."),
        (None, CHAPTER + r"The line $\frac{x + 1}{7} = \frac{y - 2}{3}$ and $\vec x$."),
        ("system", r"The line $\frac{x + 1}{7} = \frac{y - 2}{3}$, or $\vec x$."),
        ("system", r"With $X^TX$, the plane is $⟦5/7&17/14⟧x = 5/7 + 17x_1/14$."),
        ("line", r"$\theta = (\mathbf x^T\mathbf x)^{-1}\mathbf x^Ty$"),
        ("system", r"$A = ⟦1&0\\1&1\\1&2⟧$ and $B = ⟦1&0\\1&1\\1&3⟧$. $B^TB = ⟦3&4\\4&10⟧$"),
        (
            None,
            r"Least squares: $\vec\lambda = ⟦\lambda_1\\-\lambda_2⟧$, "
            r"$⟦1&0\\1&1\\1&3⟧\vec\lambda = ⟦2\\0\\5⟧$, $⟦\lambda_1\\-\lambda_2⟧ = ⟦5/7\\17/14⟧$",
        ),
        (
            None,
            r"$⟦1&2\\3&4⟧⟦a\\b⟧ = ⟦5\\6⟧ \mystery ⟦2&4\\3&4⟧⟦a\\b⟧ = ⟦10\\6⟧$",
        ),
        (
            None,
            r"$P = A(A^TA)^{-1}A^T = ⟦1&0\\0&0⟧$. Next, $P = B(B^TB)^{-1}B^T = ⟦0&0\\0&1⟧$ "
            r"and $P⟦3\\4⟧ = ⟦0\\4⟧$.",
        ),
    ],
)
def test_no_line_is_blamed(mark, problem, text):
    assert not {"wrong", "follows"} & {line.verdict for line in mark(text, problem)}


def test_a_misfit_in_a_usual_name_is_a_slip_if_one_transpose_mends_it(mark):
    assert mark(CHAPTER + "Then $A^Tb - A^TA\\hat x = Ae$.")[-1].mistake == "shapes"


def test_the_response_is_not_taken_for_the_slope(mark):
    text = r"Least squares: $A = ⟦1\\1⟧$, $b = ⟦0\\1⟧$. The line is $y = \frac12$."
    assert mark(text)[-1].verdict != "right"


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (r"$c = \mystery = ⟦3\\4⟧$, $\|c\| = 5$", r"$c = \mystery = ⟦3\\4⟧$, $\|c\| = 6$"),
        (r"$v = ⟦1+2\\3+4⟧$ $v = ⟦3\\7⟧$", r"$v = ⟦1+2\\3+4⟧$ $v = ⟦3\\8⟧$"),
        (
            r"$\vec w - ⟦1+2\\3+4\\5+1⟧ = ⟦9\\8\\7⟧ - ⟦3\\7\\6⟧$",
            r"$\vec w - ⟦1+2\\3+4\\5+1⟧ = ⟦9\\8\\7⟧ - ⟦3\\7\\5⟧$",
        ),
        (
            "$P$ is an orthogonal projector. $(I - 2P)^2 = I - 4P + 4P^2 = I$",
            "$P$ is an orthogonal projector. $(I - 2P)^2 = I - 4P + 4P^2 = 0$",
        ),
        (
            "Regression, with $X'X$ invertible and $M$ the annihilator: $M^2X = MX = 0$",
            "Regression, with $X'X$ invertible and $M$ the annihilator: $MM = M^TM = -M$",
        ),
    ],
)
def test_what_can_be_checked_of_a_line_is(mark, right, wrong):
    assert mark(right)[-1].verdict in ("right", "given")
    assert mark(wrong)[-1].verdict == "wrong"


HAT = r"Regression, with $H = X(X^TX)^{-1}X^T$, $X\hat w$ and $H\epsilon$. "
CASES = (
    r"Project $b$ onto the columns of $A$. (a) $A = ⟦1&0\\1&1\\1&3⟧$, $b = ⟦2\\0\\5⟧$ "
    r"(b) $A = ⟦1&2\\0&1\\4&0⟧$, $b = ⟦3\\3\\1⟧$. "
)


@pytest.mark.parametrize(
    ("verdicts", "stem", "text"),
    [
        ("wu", HAT, r"$H(\hat wX + \epsilon) = H\hat wX + H\epsilon = \hat wX + H\epsilon$"),
        ("w", HAT, r"$E_{in}(w) = \|\epsilon(H - I)\|^2$"),
        ("u", HAT, r"$E_{in}(w) = \epsilon^T\epsilon H$"),
        ("g", HAT, r"$y = w^Tx + \epsilon$"),
        ("w", HAT, r"$X^TX$ is square, so $XX = X^TX$"),
        ("w", "", r"$\vec y^TA\vec z = (\vec y^TA)^T\vec z$"),
        ("rrr", CASES, r"$A^Tb = ⟦7\\15⟧$, $A^TA = ⟦3&4\\4&10⟧$, (b) $A^Tb = ⟦7\\9⟧$"),
        ("rw", CASES, r"$A^Tb = ⟦7\\9⟧$, $A^TA = ⟦3&4\\4&10⟧$"),
        ("rw", CASES, r"$A^Tb = ⟦7\\15⟧$, $A^TA = ⟦3&4\\4&9⟧$"),
        ("r", "", r"$B(⟦1&2\\3&4⟧⟦1&0\\1&1⟧)^{-1}\vec x = B⟦3&2\\7&4⟧^{-1}\vec x$"),
        ("w", "", r"$B(⟦1&2\\3&4⟧⟦1&0\\1&1⟧)^{-1}\vec x = B⟦3&2\\7&5⟧^{-1}\vec x$"),
        ("u", "", r"$\|⟦3\\4⟧\|B\vec x = \|⟦4\\4⟧\|B\vec x$"),
        ("w", r"$v = ⟦3\\4\\5⟧$. ", r"$\operatorname{proj}_U v = ⟦1&0&0\\0&0&0\\0&0&1⟧⟦3\\4\\6⟧$"),
        ("u", "Least squares. ", r"$(A^TA)^{-1}A^Ty + z = A^Ty + z$, as $A^TA = I$."),
    ],
)
def test_a_line_is_judged_by_the_parts_that_can_be(mark, verdicts, stem, text):
    lines = mark(stem + text)[len(mark(stem)) if stem else 0 :]
    assert "".join(line.verdict[0] for line in lines).startswith(verdicts)


def test_the_arguments_of_a_function_are_no_points(mark):
    text = (
        r"Fit the data: $\phi(1, 1) = 1$, $\phi(1, 3) = 3$, $\phi(3, 2) = 6$. $X = ⟦1&1\\1&3\\1&6⟧$"
    )
    assert mark(text)[-1].verdict == "given"


def test_letters_keep_the_places_that_the_vector_of_unknowns_gives_them(mark):
    text = (
        r"\begin{enumerate}\item $m = 17/14$, $b = 5/7$. \item Least squares: "
        r"$X = ⟦1&0\\1&1\\1&3⟧$, $y = ⟦2\\0\\5⟧$, $X^TX\theta = X^Ty$, "
        r"$\theta = ⟦b\\m⟧ = ⟦17/14\\5/7⟧$\end{enumerate}"
    )
    assert mark(text)[-1].verdict == "wrong"


@pytest.mark.parametrize(("verdict", "value"), [("unchecked", "4.356"), ("wrong", "4.456")])
def test_coefficients_may_have_been_rounded_in_another_section(mark, verdict, value):
    text = r"\section{Fit} $\beta = (0.714, 1.214)$ "
    text += rf"\section{{Errors}} $A^Tb = (7, 15)$, $p_3 = {value}$"
    assert mark(text, "line")[-1].verdict == verdict


@pytest.mark.parametrize(
    ("verdicts", "problem", "text"),
    [
        ("rr", "line", r"$X = ⟦0\\1\\3⟧$. With the bias, $X = ⟦1&0\\1&1\\1&3⟧$, as in $X^TX$."),
        ("w", "line", r"$X = ⟦0\\1\\3⟧$, as in $X^TX$."),
        ("w", "line", r"The line is $y = 5/7 - 17x_1/14$."),
        ("gr", None, r"Regression: $H = X(X^TX)^{-1}X^T$, $(H - I_N)^2 = I_N - H$"),
        ("g", None, r"Ridge regression: $w = (\lambda I_D + \Phi^T\Phi)^{-1}\Phi^Ty$"),
        ("w", None, r"Least squares: $w = (X^TX)^1X^Ty$"),
        ("w", None, r"$x = (V^TV)^{-1}VV^Tw$"),
    ],
)
def test_letters_of_other_courses(mark, verdicts, problem, text):
    assert "".join(line.verdict[0] for line in mark(text, problem)) == verdicts


SOLVED = r"Least squares: $A = ⟦1&0\\1&1\\1&3⟧$, $b = ⟦2\\0\\5⟧$. "


@pytest.mark.parametrize(
    ("verdict", "text"),
    [
        ("right", r"QR: $A = ⟦1&4\\2&0\\2&1⟧ = ⟦a_1&a_2⟧$, $b = ⟦1\\0\\1⟧$, $\|a_1\| = 3$"),
        (
            "right",
            r"Regression: $X = ⟦1&0\\1&1\\1&3⟧$, $Y = ⟦2\\0\\5⟧$, $b = (X^TX)^{-1}X^TY$, "
            r"$\hat Y = Xb = ⟦0.714\\1.929\\4.357⟧$, $Y^TY = 29$",
        ),
        ("right", SOLVED + r"With $\hat x = ⟦s\\t⟧$, $3s + 4t = 7$"),
        ("wrong", SOLVED + r"With $\hat x = ⟦s\\t⟧$, $14t = 17$ and $7s = 4$"),
        ("right", r"Regression. $H$ is symmetric: $H^T = X(X^TX)^{-1}X^T$, and $HX = X$"),
        (
            "wrong",
            r"$L(w) = \sum_i (x_i^Tw - y_i)^2 = \|Xw - y\|^2$, so $\nabla L(w) = 2X^TXw + 2X^Ty$",
        ),
        ("right", r"Least squares: $x = \underbrace{(A^TA)^{-1}A^T}_{=:K}b$, so $KA = I$"),
        (
            "wrong",
            r"Let $A$ be an $m \times n$ matrix. A square matrix may have an inverse. "
            r"If $h = x - z$, $\|Ah\|^2 + (Ah)^Tb = \|Ah\|^2 + h^TAb$.",
        ),
    ],
)
def test_what_the_work_has_said_of_a_name_holds(mark, verdict, text):
    assert mark(text)[-1].verdict == verdict


def test_a_second_derivative_is_no_sum_of_squares(mark):
    text = r"$S(a, b) = (a - 2)^2 + (a + b)^2 + (a + 3b - 5)^2$, $S_{bb} = 20$"
    assert mark(text, "line")[-1].verdict != "wrong"


def test_a_problem_may_have_a_letter_for_its_number(mark):
    text = "\\section*{Set}\nProblem A: $A^Tb = (7, 15)$\n\nProblem B: Project $y = ⟦7\\\\1⟧$."
    assert [line.verdict for line in mark(text, "line")] == ["right"]


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        ("Let $f(x) = x + 1$. $f(2^2) = 5$, $f(2)^2 = 9$, $f(2^2) = 9$", "given right right wrong"),
        (
            "[2 4 | 6; 1 3 | 5]\nR1 -> R1/2\n[1 2 | 3; 1 3 | 5]\nthen\n[1 2 | 3; 0 1 | 1]",
            "right wrong",
        ),
        (r"$B^TB = ⟦5 & 2 \\ 2 & 2⟧$, where $B = ⟦1 & 0 \\ 2 & 1⟧$", "wrong given"),
        (r"$⟦3 \\ 4⟧^T = ⟦3 \\ 4⟧$", "wrong"),
        (r"$⟦1 & 5 \\ 2 & 4⟧ \xrightarrow{RREF} ⟦1 & 5 \\ 0 & -6⟧$", "unchecked"),
        (r"$v = ⟦2.50e{-1} \\ 1⟧$, $4v = ⟦1 \\ 4⟧$", "given right"),
        (r"$u = (1, 2)$, $v = (3, 1)$, $u\dot{}v = 5$", "given given right"),
        (r"$S = \begin{Bmatrix}⟦1 \\ 0⟧⟦2 \\ 3⟧\end{Bmatrix}$", "given"),
        (r"$m = \frac{4(9) - 2 \cdot 3}{4(5) - 5}$ \[m = 3\]", "given wrong"),
        (
            r"Apply Gram-Schmidt to $\{(1,0,1), (2,1,0)\}$. $u_1 = (1,0,1)$, $u_2 = (1,1,1)$.",
            "right wrong",
        ),
        (
            r"$⟦2&4&6\\1&3&5⟧ \xrightarrow{R_1/2} ⟦1&2&4\\1&3&5⟧"
            r"\xrightarrow{R_2 - R_1} ⟦1&2&4\\0&1&2⟧ \xrightarrow{R_1 - 2R_2} ⟦1&0&-1\\0&1&2⟧$",
            "wrong follows follows",
        ),
    ],
)
def test_a_line_is_read_as_it_is_meant(mark, text, verdicts):
    assert " ".join(line.verdict for line in mark(text)) == verdicts


def test_a_design_that_lies_on_its_side_is_the_slip(mark):
    lines = mark(r"$X = ⟦1&1&1\\0&1&3⟧$, $(X^TX)^{-1} = \frac1{14}⟦10&-4\\-4&3⟧$", "line")
    assert [line.verdict for line in lines] == ["wrong", "right"]


def test_the_size_on_a_zero_is_heeded(mark):
    lines = mark("$A^Te = 0_2$ and $A^Te = 0_3$", "system")
    assert [line.verdict for line in lines] == ["right", "unchecked"]


@pytest.mark.parametrize(
    "remark",
    [r"\qquad\text{(add and subtract }nx)", r"\quad\text{by adding } nx", r"&&\text{(put } k=1)"],
)
def test_a_chain_goes_on_past_a_remark_with_a_formula_in_it(mark, remark):
    lines = mark(rf"\begin{{align*}} 1+1 &= 2 {remark} \\ &= 3 \end{{align*}}")
    assert [line.verdict for line in lines[:2]] == ["right", "wrong"]

"""Work that defines its inner product, or marks a derivative with a prime."""

import pytest

WEIGHTED = (
    r"Use $\langle u, v\rangle = u^T M v$ with $M = ⟦3&1\\1&2⟧$. "
    r"Let $a = ⟦1\\2⟧$ and $c = ⟦2\\-1⟧$. "
)
INTEGRAL = r"Let $\langle f, g\rangle = \int_0^2 f(t)g(t)\,dt$, $p_0 = 1$ and $p_1 = t - 1$. "
COST = r"$J(w) = \frac12\|Xw - y\|^2$, $X = ⟦1&2\\1&0⟧$, $y = ⟦1\\3⟧$, $w_0 = ⟦1\\1⟧$. "
REFLECTOR = r"A Householder step for $x = ⟦1\\2\\2⟧$: "


@pytest.mark.parametrize(
    ("work", "true", "false"),
    [
        (WEIGHTED + r"$\langle a, c\rangle = @$", "5", "6"),
        (WEIGHTED + r"$\langle a, a\rangle = @$", "15", "14"),
        (INTEGRAL + r"$\langle 1, 1\rangle = @$", "2", "1"),
        (INTEGRAL + r"$\langle t^2, p_1\rangle = @$", r"\frac43", r"\frac23"),
        (INTEGRAL + r"$\|p_1\|^2 = @$", r"\frac23", r"\frac13"),
        (r"$E(c) = (c - 1)^2 + (2c - 3)^2$, so $E'(c) = @$", "10c - 14", "10c - 7"),
        (COST + r"$\nabla J(w_0) = @$", r"⟦0\\4⟧", r"⟦0\\2⟧"),
        (REFLECTOR + r"$v = x + 3e_1 = @$", r"⟦4\\2\\2⟧", r"⟦4\\5\\2⟧"),
    ],
)
def test_a_line_is_judged_by_the_writers_definition(mark, work, true, false):
    assert mark(work.replace("@", true))[-1].verdict == "right"
    assert mark(work.replace("@", false))[-1].verdict == "wrong"


@pytest.mark.parametrize("work", [WEIGHTED, INTEGRAL])
def test_the_definition_of_an_inner_product_is_not_called_right(mark, work):
    assert mark(work)[0].verdict == "given"


def test_two_inner_products_in_one_problem_leave_their_values_unchecked(mark):
    second = r"Now $\langle f, g\rangle = \int_0^1 f(t)g(t)\,dt$. $\langle t, t\rangle = \frac13$"
    assert mark(INTEGRAL + second)[-1].verdict in ("given", "unchecked")


def test_a_prime_is_not_shown_as_a_transpose(mark):
    assert "top" not in mark("f(t) = (t - 1)^2\nf'(t) = 2t - 2")[-1].latex


@pytest.mark.parametrize(("value", "verdict"), [(2, "right"), (1, "wrong")])
def test_a_product_may_be_written_in_round_brackets(mark, value, verdict):
    work = rf"We use $(f,g) = \int_{{-1}}^1 f(t)g(t)\,dt$. Then $(1,1) = {value}$."
    assert mark(work)[-1].verdict == verdict


@pytest.mark.parametrize(("value", "verdict"), [(r"2\pi", "right"), ("0", "wrong")])
def test_a_bare_name_stands_for_its_function(mark, value, verdict):
    work = r"Let $\langle f, g\rangle = \int_{-\pi}^{\pi} f(x)g(x)\,dx$ and $f(x) = x$. "
    assert mark(work + rf"Then $\langle f, \sin x\rangle = {value}$.")[-1].verdict == verdict

"""One link of a chain, with all that is known of where it stands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, takewhile
from typing import NamedTuple

from symproj.marking.context.cues import CONSEQUENCE, Surroundings, says, words_of
from symproj.marking.context.forms import (
    Key,
    contains,
    has_numerals,
    is_literal,
    is_written_out,
    is_zero,
    key_of,
)
from symproj.marking.context.survey import Survey
from symproj.marking.context.tidying import tidied
from symproj.marking.context.unsigned import (
    as_bare_det,
    as_continuation,
    as_reduction,
    with_heading,
    with_subject,
)
from symproj.marking.marks import Finding
from symproj.reading.documents import Heading, Item, Sentence, Written
from symproj.terms import (
    Coordinates,
    Derivative,
    Grid,
    Inverse,
    Link,
    Name,
    Product,
    Term,
    Transpose,
    names_in,
    walk,
)

_NEAR = 600  # characters of the words around a statement that may bear on it
_LEADING = 8  # sentences before a statement that may bear on it
_NO_PART = r"^\W*(?:solution|answer|proof|$)"
_GOING_ON = r"^\W*(?:so|thus|hence|therefore|then)\b"
_MENTIONS = 8  # statements back in a sentence, among which its subject is sought
_FOLLOWING = 12  # statements that may belong to one system of equations


class Sides(NamedTuple):
    """The two sides of a link, resolved."""

    left: Term
    right: Term

    @property
    def are_law(self) -> bool:
        """Whether they are in names alone, and so may hold under some condition."""
        return not any(map(has_numerals, self))


@dataclass(eq=False, repr=False)
class Statement:
    written: Written
    members: tuple[Term, ...]  # tidied
    words: Surroundings
    is_signed: bool = True  # or else words or layout make a statement of it
    following: list[Statement] = field(default_factory=list)  # the next few
    previous: Statement | None = None
    mentioned: tuple[Term, ...] = ()  # with no sign, in its sentence or a question before it
    opens_part: bool = False  # a label such as (b) stands just before it
    case: int = 0  # of the premises, when it was judged
    findings: list[Finding] = field(default_factory=list)  # of the links judged so far
    resolved: dict[int, Term] = field(default_factory=dict)  # the members compared so far
    variables: dict[Key, Term] = field(default_factory=dict)  # the t of y = 2 + 3t is no data

    def before(self) -> Iterator[Statement]:
        """The statements before it, the latest first."""
        statement = self
        while statement.previous:
            yield (statement := statement.previous)

    def recent(self) -> Iterator[Statement]:
        """The last few, from which a slip may still be copied."""
        return islice(self.before(), 3)

    def previous_about(self, head: Term) -> Statement | None:
        """The statement just before it, if that starts with `head`."""
        return self.previous if self.previous and self.previous.members[0] == head else None

    @property
    def is_drawn(self) -> bool:
        """Whether an arrow or a word says that it follows from what came before."""
        return self.written.implied or says(CONSEQUENCE, self.words.gap)

    @property
    def has_slipped(self) -> bool:
        return any(finding.verdict in ("wrong", "follows") for finding in self.findings)

    @property
    def is_derivative(self) -> bool:
        """Whether it works out a derivative, and does not just set one to zero."""
        return contains(self.members[0], Derivative) and not any(map(is_zero, self.members))


@dataclass
class Claim:
    statement: Statement
    index: int
    left: Term
    right: Term

    @property
    def link(self) -> Link:
        return self.statement.written.chain.links[self.index]

    @property
    def words(self) -> Surroundings:
        return self.statement.words

    @property
    def parts(self) -> list[Term]:
        return [*walk(self.left), *walk(self.right)]

    @property
    def roughly(self) -> bool:
        return self.link.sign == "≈"

    @property
    def is_law(self) -> bool:
        return Sides(self.left, self.right).are_law

    @property
    def is_after_right(self) -> bool:
        """Whether the link before it in its chain was right."""
        return self.index > 0 and self.statement.findings[-1].verdict == "right"

    @property
    def stands_alone(self) -> bool:
        return len(self.statement.members) == 2

    def naming(self, name: Name, term: Term) -> Claim:
        """name = term, which this link says in passing."""
        return Claim(Statement(self.statement.written, (name, term), self.words), 0, name, term)


def statements_of(items: Sequence[Item], survey: Survey) -> dict[int, list[Statement]]:
    """The statements of each sentence, by its position, with the words around them."""
    sentences = {k: item for k, item in enumerate(items) if isinstance(item, Sentence)}
    words = {k: words_of(sentence.text) for k, sentence in sentences.items()}
    statements: dict[int, list[Statement]] = {k: [] for k in sentences}
    last: Written | None = None  # the latest that ends in a matrix
    is_after_matrix = False
    for k, sentence in sentences.items():
        last = last if k - 1 in sentences else None
        leading = _leading_to(items, k)
        earlier, passage = (
            "".join(words.get(j, "") for j in span)[-_NEAR:]
            for span in (leading, _passage(items, leading))
        )
        later = "".join(words.get(j, "") for j in (k + 1, k + 2))[:_NEAR]
        at = end = 0  # in the words, where each statement is one $; and in the text
        for written in sentence.statements:
            at, end = at + written.span[0] - end + 1, written.span[1]
            beside = words[k][max(0, at - _NEAR) : at - 1], words[k][at : at + _NEAR]
            around = Surroundings.spaced(*beside, earlier, later)._replace(passage=passage)
            before = sentence.text[: written.span[0]]
            said = with_subject(
                written, before, around.after, is_alone=len(survey.chains) == 1
            ) or (last and as_reduction(last, written, around, before))
            said = said or (last and is_after_matrix and as_bare_det(last, written, around)) or None
            meant = said or written
            members = tuple(tidied(member, survey) for member in meant.chain.members)
            if _is_named_last(meant, members):
                members = members[::-1]
            bare = tuple(s.members[0] for s in statements[k][-_MENTIONS:] if len(s.members) == 1)
            asked = statements.get(k - 1, [])[-_MENTIONS:]
            if not bare and all(len(s.members) == 1 for s in asked):
                bare = tuple(s.members[0] for s in asked)
            headed = with_heading(written, before, around.after)
            if headed := headed or (last and as_continuation(last, written, around)):
                sides = tuple(tidied(member, survey) for member in headed.chain.members)
                statements[k].append(Statement(headed, sides, around, False, mentioned=bare))
            statements[k].append(Statement(meant, members, around, not said, mentioned=bare))
            last = meant if contains(meant.chain.last, Grid) else last
            is_after_matrix = last is meant and not contains(meant.chain.first, Inverse)
    for k, group in statements.items():
        if k and isinstance(heading := items[k - 1], Heading) and heading.letter and group:
            group[0].opens_part = True
    linked = [
        statement
        for group in statements.values()
        for statement in group
        if len(statement.members) > 1
    ]
    for position, statement in enumerate(linked):
        statement.following = linked[position + 1 : position + 1 + _FOLLOWING]
    latest = None  # a lone formula has a previous statement too, but is none
    for statement in (statement for group in statements.values() for statement in group):
        statement.previous = latest
        latest = statement if len(statement.members) > 1 else latest
    return statements


def _leading_to(items: Sequence[Item], k: int) -> range:
    """The last few sentences of its part. Many writers make a paragraph or a bullet of each."""
    start = k
    while start > max(0, k - _LEADING) and not _starts_part(items[start - 1]):
        start -= 1
    return range(start, k)


def _passage(items: Sequence[Item], leading: range) -> range:
    """Those of them since a paragraph or a bullet last ended in a result."""
    later = items[leading.stop]
    for j in reversed(leading):
        item = items[j]
        if isinstance(item, Sentence) and isinstance(later, Sentence):
            is_apart = item.paragraph != later.paragraph and not says(_GOING_ON, later.text)
            if is_apart and any(written.chain.links for written in item.statements):
                return range(j + 1, leading.stop)
            later = item
    return leading


def _starts_part(item: Item) -> bool:
    return isinstance(item, Heading) and not (item.rank == "part" and says(_NO_PART, item.title))


def _is_named_last(written: Written, members: Sequence[Term]) -> bool:
    """2 = x says what x = 2 says."""
    signs = [link.sign for link in written.chain.links]
    return signs == ["="] and is_literal(members[0]) and isinstance(members[1], Name)


def in_order_of_use(statements: Sequence[Statement]) -> list[Statement]:
    """In "AᵀA = …, where A = …", the numbers of A come first."""
    for k, statement in enumerate(statements):
        used = {key_of(name) for member in statement.members for name in names_in(member)}
        if _is_result(statement) and says(r"^\W*(?:where|with)\W*$", statement.words.tail):
            values = [*takewhile(partial(_gives_one_of, used), statements[k + 1 :])]
            rest = statements[k + 1 + len(values) :]
            if values:
                return [*statements[:k], *values, statement, *in_order_of_use(rest)]
    return [*statements]


def _is_result(statement: Statement) -> bool:
    """A matrix that is worked out or factored, as against a law that is being tried."""
    first, last = statement.members[0], statement.members[-1]
    whole = first.term if isinstance(first, Transpose) else first
    is_factored = isinstance(whole, Name) and whole.letter in "ABM" and isinstance(last, Product)
    return is_factored or (len(statement.members) > 1 and is_written_out(last) and is_literal(last))


def _gives_one_of(names: set[Key], statement: Statement) -> bool:
    name, value = statement.members[0], statement.members[-1]
    is_joined = says(r"^\W*(?:where|with|and)?\W*$", statement.words.gap)
    is_matrix = is_literal(value) and contains(value, Grid, Coordinates)
    return isinstance(name, Name) and key_of(name) in names and is_matrix and is_joined

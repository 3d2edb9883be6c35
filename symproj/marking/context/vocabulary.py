"""The words of plain working. Any other word may change what a line is about.

The cues list what is known to matter, and no such list is ever complete. This lists what is known
not to matter, so that wording which nobody foresaw leads to a doubt and not to a false alarm.
"""

from __future__ import annotations

import re

_WHOLE = """
a about above add added adding adds after again all already also an and ans any are around as
asked at attempt back be because been before below best bit both bottom but by can careful case
check closest column columns comparing could cross data did direct do does doing done dot down
each earlier easy end enough entries entry equal equals everything exercise fact far figure final
first foot form found four from full general get gets getting give given gives giving go good got
gram had hand has have hence here how however i idea if in indeed info information instead into
is it item items its just know knowing known last later least left let like line linear little ll
long look looking looks make matlab may me mean means more much must my need needed next note
notice now number numbers numpy observe of off on once one onto or order other our out output
over overall part places plain point points possible problem put putting python qr question quick
quite remember right row rows rule same sanity say says scalar second see seen set setting shall
short should show showing shown shows side sides since smallest so some something space spaces
standard state stated step still such sum sums sure take taking tell tells term terms than that
the their them then there these thing things think third this those though three through thus
tidy to together too top total trend try trying turn turns two until up us use used using value
values ve very want wanted was way we well were what when whence where which while whose why will
with words work worked working works would yes yet you your
"""
# Each stands for all the words that begin with it.
_STEMS = """
algebra answer appl approximat arithmetic arriv augment becom brief calcul cancel carr cholesky
clear coefficient collect combin complet comput conclu confirm consequent consider continu
correspond cramer decimal denominator deriv desired determin diagonal difference differentiat
digit distance divid eliminat equation error estimat evaluat eventual exact expand explicit
express factor find finish fit follow formula fraction function gauss indicat insert intercept
invers invert length matri method minim multipl norm numer obtain operation optim orthogonal
orthonormal parabola perpendicular plug predict previous proceed process product project read
rearrang recall recap reduc regression relat report represent requir residual result reveal rewrit
round schmidt simplif slope solution solv squar start straight subspace substitut subtract summar
system task therefor transpos unknown vector verif writ yield
"""
_FAMILIAR = re.compile(
    rf"(?:{'|'.join(_WHOLE.split())})|(?:{'|'.join(_STEMS.split())})\w*|(?!only)\w+ly"
)
_PREPOSITION = r"(?:for|with(?:out)?|in|at|on|onto|after|under|if|when|[a-z]+ing)\b"
_OF_A_NAME = r"(?i:for|.*onto|with|at) -?(?:\$|[A-Zb-z](?![A-Za-z]))"
# A label, or an opening phrase such as "With centered times," or "Dropping a point gives".
_OPENING = re.compile(
    rf"(?:^|[:;]|\b(?:and|but|then)\s)\W{{0,9}}(?:\(\w\)\s*)?(?:(?:now|then|next),? )?"
    rf"(?P<phrase>{_PREPOSITION}[^,:]{{0,120}}?"
    rf"(?=[,:]|\b(?:we|gives?|yields?|changes?|the \w+ is)\b|$))"
    rf"|^\W{{0,9}}(?P<label>\w[\w$ ,-]{{0,40}}):",
    re.IGNORECASE,
)


def is_plain(words: str) -> bool:
    words = re.sub(r"(?i)\b(?:the|our|my|this) model\b", "", words)  # as against a reduced one
    return all(_FAMILIAR.fullmatch(word) for word in re.findall(r"[^\W\d_]{2,}", words.lower()))


def is_qualified(before: str, *, by_label: bool = False) -> bool:
    """Whether the words `before` a line open by naming some case."""
    if by_label:
        return any(not is_plain(match["label"] or "") for match in _OPENING.finditer(before))
    openings = (match["label"] or match["phrase"] for match in _OPENING.finditer(before))
    return any(not is_plain(opening) or re.match(_OF_A_NAME, opening) for opening in openings)

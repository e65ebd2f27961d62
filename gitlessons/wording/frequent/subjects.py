"""The form of a commit's subject or a pull request's title, as in "imperative, max 72 characters".

Such a line is a list of qualities, and often only its heading says whose they are.
"""

import re

from gitlessons.wording import headings
from gitlessons.wording.frequent.unread import NEVER, Unread, words
from gitlessons.wording.instruction_words import GENERAL
from gitlessons.wording.orders import words_in
from gitlessons.wording.parts import parts_of, takes_back
from gitlessons.wording.passages import Context

_TITLES = r"(?:pr|pull request) titles?"
_SUBJECTS = r"(?:subjects?|summary line|first line|header)(?: lines?)?|commit titles?"
_MESSAGES = r"(?<!conventional[ -])commits?(?: messages?)?"
_BOTH = rf"(?:and|&) {_TITLES}|{_TITLES} (?:and|&) commit"
_OF_GIT = r"(?i)\b(?:commit|pr\b|pull request)"
_SOFTENING = r"(?i)\b(?:soft|hard|limit|guideline|target|ideal\w*|longer)\b"
_OF_HEADINGS = GENERAL | words("""
    commit commits committing conventional creation github how line lines message messages pr prs
    pull request requests subject submission title titles
""")
_LENGTH = r"(?:[<\u2264]=? ?)?(\d{2,3})[ -]?char(?:acter)?s?"
_AT_MOST = r"max(?:imum)?|under|within|at most|no more than|up to|or (?:less|fewer)|limit(?:ed)?"
_HARD_LIMIT = r"\d\d[ -]?char\w* \(hard (?:cap|limit|max) (?:of )?(\d{2,3})\)"
_WRAPPED = r"(?i)wrap (?:the |commit |message )*body (?:at|to) (\d{2,3})(?: char\w*| columns)?"
_NO_PERIOD = (
    rf"(?:no|without an?|{NEVER} end with an?) (?:trailing |final )?(?:period|full stop)"
    r"(?: at the end)?"
)
_CONVENTIONAL = r"conventional[ -]commits?"
_ITS_SHAPE = r"`<?(?:type|label)>?(?:\[optional scope\]|\[?\(<?scope>?\)\]?)!?: <?[\w -]+>?`"
_SAMPLES = r"\((?:e\.g\.,? )?[`\"][^()]*(?:\([^()]*\)[^()]*)*\)|(?:such as|e\.g\.,?) `.*"
_ITS_SOURCE = r"\w+'s(?= commit)|(?:enforced|accepted) by `[\w./-]+`"
# No check sees these, and they take nothing from the others.
_OF_STYLE = words("""
    brief capitalize capitalized clear concise descriptive exact imperative lowercase mood present
    short tense
""")
_IDLE = _OF_STYLE | words("""
    a all always an and are be convention conventions each every follow following follows for format
    formatted in is keep length must of prefix prefixes semantic should spec specification style the
    this to use uses using with write your
""")


def subject_orders(text: str, over: list[Context]) -> list[str]:
    """Of the line's first part. None unless its headings are about all commits or pull requests."""
    first, *others = parts_of(text) or [""]
    said = " ".join([first, *(context.text for context in over)])
    if not (all(map(_is_about_messages, over)) and re.search(_OF_GIT, said)):
        return []
    if takes_back(first) or any(map(_may_soften, others)):
        return []
    unread = Unread(re.sub(_HARD_LIMIT, r"\1 characters", first))
    unread.take(_ITS_SOURCE)
    owners = _owners_taken_from(unread) or _owners_by_heading(over)
    if (wrapped := re.fullmatch(_WRAPPED, first)) and "commit subjects" in owners:
        return [f"wrap the commit body at {wrapped[1]} characters"]
    forms = _length_taken_from(unread) if _names_one_line(said) else []
    forms += _forms_taken_from(unread)
    unread.take(_SAMPLES)
    is_read = owners and unread.is_only(_IDLE)
    return [f"{' and '.join(owners)} {form}" for form in forms] if is_read else []


def _may_soften(part: str) -> bool:
    """As "the hard limit is 72" does."""
    return takes_back(part) or bool(re.search(_SOFTENING, part))


def _is_about_messages(context: Context) -> bool:
    return _OF_HEADINGS.issuperset(words_in(context.text)) and not headings.forbids(context)


def _owners_taken_from(unread: Unread) -> list[str]:
    """In "PR titles follow the commit message format", only the titles are bound."""
    are_both = unread.has(_BOTH)
    titles = ["PR titles"] if unread.take(_TITLES) else []
    commits = ["commit subjects"] if unread.take(_SUBJECTS) + unread.take(_MESSAGES) else []
    return commits + titles if are_both else titles or commits


def _owners_by_heading(over: list[Context]) -> list[str]:
    """The nearest that names either decides. Under "Commits and PRs", a form is the commits'."""
    named = (_owners_taken_from(Unread(context.text)) for context in reversed(over))
    return next(filter(None, named), [])


def _names_one_line(said: str) -> bool:
    """A length of "commit messages" may be that of the subject, of each line or of all."""
    return bool(re.search(rf"(?i)\b(?:{_SUBJECTS}|{_TITLES})\b", said))


def _length_taken_from(unread: Unread) -> list[str]:
    is_a_limit = unread.take(_AT_MOST) or unread.has(r"[<\u2264]")
    lengths = unread.take(_LENGTH) if is_a_limit else []
    return [f"must be under {max(map(int, lengths))} characters"] if lengths else []


def _forms_taken_from(unread: Unread) -> list[str]:
    forms = ["must not end with a period"] if unread.take(_NO_PERIOD) else []
    named = unread.take(_CONVENTIONAL)
    if len(named) > 1:
        return []  # it may be asked of the one, and banned for the other
    if named + unread.take(_ITS_SHAPE):
        is_banned = unread.take(rf"{NEVER} (?:use|follow)|^no")
        forms.append(f"must {'not ' if is_banned else ''}use conventional commits")
    return forms

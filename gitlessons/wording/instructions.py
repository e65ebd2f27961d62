"""Finding the rules in an instruction file for agents, such as CLAUDE.md."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from gitlessons.wording import headings
from gitlessons.wording.banned_names import banned_names
from gitlessons.wording.compile import Compiled, compile_rule
from gitlessons.wording.enforcing import REMINDER, enforced
from gitlessons.wording.frequent.checklists import checklist_order
from gitlessons.wording.frequent.messages import CO_AUTHORED, CONVENTIONAL, SIGNED_OFF
from gitlessons.wording.frequent.reading import reworded
from gitlessons.wording.front_matter import Scope
from gitlessons.wording.instruction_words import DESCRIBING, PRESCRIBING
from gitlessons.wording.orders import (
    CODE,
    bare,
    gives_rule,
    hints_at_rule,
    is_entry,
    is_foreign,
    states_a_convention,
    surely_gives_rule,
    words_in,
)
from gitlessons.wording.parts import undressed
from gitlessons.wording.passages import HEADING, ITEM, LEAD, TITLE, Context, Passage, passages
from gitlessons.wording.statements import statements_in

RULE, DOUBT, DESCRIPTION = "rule", "doubt", "description"
_OWN_POLARITY = r"(?i)\W*(?:never|always|do not|don't|avoid|no|must|only|instead)\b"
_EXCEPTION = r"(?i)[\W_]*(?:except|exceptions?|unless|but)\b"
_OCCASION = r"(?i)\b(?:before|after)\b"
_ASIDE = (
    r"(?i)\W*(?:this (?:file|document|guide) (?:provides|contains|defines|describes|helps|is)\b"
    r"|(?:(?:bad|good|wrong) )?examples?\b[^:]{0,40}:|(?:bad|good|e\.g\.|more information at):)"
)
# Tools append to these sections what each piece of work used or changed.
_LOG = r"(?i)active technologies|recent changes"
_READING_LIST = r"(?i)(?:\w+ )?(?:resources|references|links)|see also|further reading"
_LONGEST_LIST = 600  # characters, of items that are joined into one rule


class Line(NamedTuple):
    number: int
    rule: str  # with each heading and lead-in in front that changes its meaning
    reads_as: str  # RULE, DESCRIPTION, or DOUBT where only a reader can tell
    compiled: Compiled
    said: str  # the line's own words
    heading: str  # all that stands over it
    unproven: Compiled = REMINDER  # it holds only if the repository's files bear it out

    @property
    def is_rule(self) -> bool:
        return self.reads_as == RULE


def lines_in(
    text: str, scope: Scope | None = None, folder: str = "", spelled: Callable[[str], str] = str
) -> Iterator[Line]:
    """`spelled` puts names for words such as "the default branch", for the grammar alone."""
    scope = scope or Scope([])
    about = " ".join([folder, *scope.globs])
    over_all = [Context(scope.condition, HEADING)] if scope.condition else []
    whole = _with_exceptions(filter(_says_something, passages(text)))
    statements = (each for passage in whole for each in statements_in(passage))
    last = Line(0, "", DESCRIPTION, REMINDER, "", "")  # with a check
    for passage in _with_lists_joined(statements):
        line = _line(passage._replace(contexts=over_all + passage.contexts), about, spelled)
        # Under "Use conventional commits:", every item would have the check of its lead-in.
        is_same = bool(line.compiled.checks) and line.compiled == last.compiled
        is_repeat = is_same and line.heading.startswith(last.heading)
        if scope.is_beyond_checks or (
            is_repeat and not enforced(line.said, [], None, about).checks
        ):
            line = line._replace(compiled=REMINDER, unproven=REMINDER)
        last = line if line.compiled.checks else last
        yield line


def _says_something(passage: Passage) -> bool:
    if passage.form == "heading":
        return _is_rule_by_itself(passage.text)
    is_include = re.fullmatch(r"@\S+", passage.text)
    return bool(re.search(r"\w", passage.text)) and not is_include


def _is_rule_by_itself(heading: str) -> bool:
    """As "Never edit vendor/" is. Most headings only say what follows."""
    title = bare(headings.title_of(heading))
    is_firm = re.match(r"(?i)(?:never|always|do not|don't|no|avoid|prefer|use|keep) \S+", title)
    points_on = re.search(r"(?i):\W*$|\b(?:these|this|following|cases?|forget|do)$", heading)
    is_whole = not headings.forbids(Context(heading, HEADING))
    is_duty = re.search(r"(?i)\w must \w|^conventional commits\b", title)
    return bool(is_firm or is_duty) and is_whole and not points_on


def _with_exceptions(found: Iterable[Passage]) -> list[Passage]:
    """An exception may have a bullet of its own."""
    joined: list[Passage] = []
    for passage in found:
        if joined and re.match(_EXCEPTION, passage.text):
            gap = ", " if passage.text[0].islower() else ". "
            joined[-1] = joined[-1]._replace(text=joined[-1].text.rstrip(".:") + gap + passage.text)
        else:
            joined.append(passage)
    return joined


def _with_lists_joined(found: Iterable[Passage]) -> Iterator[Passage]:
    """A lead-in like "Use a class when:" and its list are one rule."""
    for contexts, group in groupby(found, _contexts_if_completing):
        items = list(group)
        text = "; ".join(item.text.rstrip(".;,") for item in items)
        if contexts and len(items) > 1 and len(text) <= _LONGEST_LIST:
            yield items[0]._replace(text=text)
        else:
            yield from items


def _contexts_if_completing(passage: Passage) -> list[Context]:
    lead = passage.contexts[-1:]
    if not lead or headings.forbids(lead[0]):
        return []
    if any(re.search(_OCCASION, each.text) for each in passage.contexts[-2:]):
        return []
    return passage.contexts if _is_order(lead[0]) and not gives_rule(passage.text) else []


def _is_order(context: Context) -> bool:
    return context.kind == LEAD and gives_rule(f"{context.text.rstrip(':*')} it")


def _line(passage: Passage, about: str, spelled: Callable[[str], str]) -> Line:
    said, passage = passage.text, passage._replace(text=spelled(passage.text))
    ban = _ban_over(passage)
    kept = [each for each in passage.contexts if each is ban or _is_needed(each, passage, about)]
    is_rule = ban or checklist_order(undressed(passage.text), kept)
    reads_as = RULE if is_rule else _reads_as(passage)
    compiled = unproven = REMINDER
    if reads_as != DESCRIPTION and not _leans_on_example(passage) and not _may_invert(passage, ban):
        compiled = enforced(passage.text, kept, ban, about)
        if reads_as == RULE and not compiled.checks and not ban:
            unproven = banned_names(passage.text, kept)
    if compiled.checks and any(_has_own_check(each) for each in kept if each is not ban):
        compiled = REMINDER
    if compiled.checks:
        kept = _shown_over(passage.text, kept, ban, about)
    titles = [headings.title_of(each.text) for each in kept]
    heading = " > ".join(filter(None, (headings.title_of(each.text) for each in passage.contexts)))
    rule = ": ".join([*titles, said])
    reads_as = RULE if compiled.checks else reads_as
    return Line(passage.number, rule, reads_as, compiled, said, heading, unproven)


def _shown_over(text: str, kept: list[Context], ban: Context | None, about: str) -> list[Context]:
    """A topic that leaves the checks as they are would only seem to limit them."""
    needed = [each for each in kept if each is ban or not headings.is_topic(each)]
    is_same = enforced(text, needed, ban, about) == enforced(text, kept, ban, about)
    return needed if is_same and gives_rule(text) else kept


def _has_own_check(context: Context) -> bool:
    """Then it is listed as a rule itself, and the lines below would only repeat its check."""
    return context.kind != LEAD and bool(compile_rule(context.text).checks)


def _ban_over(passage: Passage) -> Context | None:
    if re.match(_OWN_POLARITY, bare(passage.text)) or passage.text.startswith("\u2705"):
        return None
    for context in reversed(passage.contexts):
        if headings.forbids(context):
            return context
        if headings.recommends(context) or context.kind == ITEM:
            break
    return None


def _leans_on_example(passage: Passage) -> bool:
    """A sample of a commit message only shows a form that is known already."""
    if not passage.has_example:
        return False
    return reworded(undressed(passage.text)) not in (CONVENTIONAL, CO_AUTHORED, SIGNED_OFF)


def _may_invert(passage: Passage, ban: Context | None) -> bool:
    """A cross says that the line shows what not to do, which the grammar would not see."""
    is_crossed = re.match(r"\W*?[\u274c\u2717\u2718\U0001f6ab]", passage.text)
    return bool(is_crossed) and not ban and not re.match(_OWN_POLARITY, bare(passage.text))


def _is_needed(context: Context, passage: Passage, about: str) -> bool:
    if headings.forbids(context):
        # The line has a "never" of its own, and needs only the rest: "In tests, never:".
        return headings.limits(headings.without_ban(context), passage.text, about)
    completes_it = _is_order(context) and not gives_rule(passage.text)
    return completes_it or headings.limits(context, passage.text, about)


def _reads_as(passage: Passage) -> str:
    text = passage.text
    if re.match(_ASIDE, bare(text)) and not surely_gives_rule(text):
        return DESCRIPTION
    if any(re.fullmatch(_LOG, headings.title_of(each.text)) for each in passage.contexts):
        return DESCRIPTION
    if _is_further_reading(passage) or _is_an_example(passage):
        return DESCRIPTION
    if passage.form in ("heading", "contrast") or _is_duty(passage):
        return RULE
    if passage.form == "commands":
        return DESCRIPTION
    section = _section(passage.contexts)
    if gives_rule(text):
        may_describe = section == DESCRIPTION and not surely_gives_rule(text)
        return DOUBT if may_describe or _only_shows_how(passage) or _only_leads_on(text) else RULE
    # In another language few verbs are known, so the person is asked.
    is_likely = section == RULE or (section == DOUBT and is_foreign(text))
    if is_likely and passage.form == "item" and _could_prescribe(text):
        return RULE
    if section != DESCRIPTION and passage.form != "row" and states_a_convention(text):
        return RULE
    is_plain = section == DESCRIPTION or is_entry(text) or passage.form == "row"
    return DESCRIPTION if is_plain and not hints_at_rule(text) else DOUBT


def _is_further_reading(passage: Passage) -> bool:
    titles = [headings.title_of(each.text) for each in passage.contexts[-1:]]
    is_a_link = re.match(r"\W*\[[^\]]+\]\(", passage.text) and not surely_gives_rule(passage.text)
    return bool(is_a_link) and any(re.fullmatch(_READING_LIST, title) for title in titles)


def _is_an_example(passage: Passage) -> bool:
    """As a quoted commit subject under "Examples:" is, though it reads like an order."""
    titles = [headings.title_of(each.text).lower() for each in passage.contexts[-1:]]
    is_quoted = re.fullmatch(r'"[^"]+"|`[^`]+`', passage.text)
    return bool(is_quoted) and titles in (["example"], ["examples"])


def _section(contexts: list[Context]) -> str:
    """What the nearest heading that tells says of its lines."""
    for context in reversed(contexts):
        words = set(words_in(context.text))
        if context.kind == ITEM or (context.kind == TITLE and len(contexts) > 1):
            continue
        if words & PRESCRIBING:
            return RULE
        if words & DESCRIBING:
            return DESCRIPTION
    return DOUBT


def _could_prescribe(item: str) -> bool:
    """A bare name, or a name and what it does, cannot."""
    return not is_entry(item) and any(word != CODE for word in words_in(item))


def _only_leads_on(text: str) -> bool:
    return text.endswith(":") and bool(re.search(r"\b(?:these|following|below)\b", text))


def _is_duty(passage: Passage) -> bool:
    """Under "Always run:" or "Before committing", a bare command is one."""
    if passage.form == "prose" or not passage.contexts:
        return False
    nearest = passage.contexts[-1]
    is_occasion = nearest.kind != ITEM and re.match(r"\W*(?:\w+ )?(?i:before|after) ", nearest.text)
    return bool(is_occasion) or any(map(_is_order, passage.contexts[-2:]))


def _only_shows_how(passage: Passage) -> bool:
    """As in a table of tasks and where they are done, whose first column is no order."""
    return passage.form == "row" and not gives_rule(passage.text.partition(": ")[2] or passage.text)

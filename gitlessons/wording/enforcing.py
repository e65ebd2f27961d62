"""The checks for one line of an instruction file.

Nobody worded these lines for us, so the grammar is given only their plain orders, one at a time.
The rest of the line and the headings over it can narrow an order or veto it, and never add one.
"""

import re
from functools import lru_cache

from gitlessons.model.content import CheckEntry
from gitlessons.wording import headings
from gitlessons.wording.compile import Compiled, compile_rule, merged
from gitlessons.wording.frequent import duties
from gitlessons.wording.frequent.checklists import NOT_EACH_TIME, checklist_order
from gitlessons.wording.frequent.messages import CONVENTIONAL
from gitlessons.wording.frequent.reading import about_first_name, reworded, trimmed
from gitlessons.wording.frequent.secrets import SECRETS
from gitlessons.wording.frequent.subjects import subject_orders
from gitlessons.wording.grammar.bans.files import as_generated
from gitlessons.wording.grammar.reach import (
    holds_in_any_part,
    holds_under_any_topic,
    is_about_commits,
    is_about_files,
    is_about_generated,
    is_about_one_use,
    is_named_again,
    required_commands,
)
from gitlessons.wording.grammar.skills import would_stop_its_skill
from gitlessons.wording.grammar.sure_checks import is_sure
from gitlessons.wording.grammar.sure_shapes import has_sure_shape
from gitlessons.wording.parts import (
    allows_for_need,
    is_firm,
    is_not_english,
    parts_of,
    takes_back,
    undressed,
)
from gitlessons.wording.passages import LEAD, Context
from gitlessons.wording.statements import label_apart

REMINDER = Compiled([])
# An order is read again under each of its headings.
_compiled = lru_cache(maxsize=64)(compile_rule)
_OWN_TIME = rf"(?i)\b(?:when|if|after|for|only|unless)\b|{NOT_EACH_TIME}"
_DECLINING = r"(?i)^(?:no|never)\W*$|(?:not|n't) (?:use|used|required)\b"
_ADVICE = r"(?i)(?:always |only )?use (?!.* (?:for|to|when|in) )|never |do not |don't |no "
_CODES = r"`[^`]+`(?:(?:,? (?:or|and) |, | / )`[^`]+`)*"


def enforced(text: str, over: list[Context], ban: Context | None, about: str) -> Compiled:
    """`over` are the headings that may change its meaning, and `ban` the one that forbids it."""
    text = undressed(text)
    if ban:
        return _joined(_part_by_part(text, over, ban))
    if order := checklist_order(text, over):
        compiled = _compiled(order)
        return compiled if is_sure(compiled.checks, compiled.level, order) else REMINDER
    of_subjects = [_compiled(order) for order in subject_orders(text, over)]
    text, over = _label_moved_up(text, over, about)
    text, over = _language_moved_down(text, over)
    return _joined([*_part_by_part(text, over, None), *of_subjects])


def _part_by_part(text: str, over: list[Context], ban: Context | None) -> list[Compiled]:
    if over and (order := _completing(over[-1], text)):
        text, over = order, over[:-1]
    if not (parts := parts_of(text)):
        return []
    if ban and headings.is_bare_ban(ban):
        parts[0], over, ban = f"never {parts[0]}", [each for each in over if each is not ban], None
    found: list[Compiled] = []
    for at, order in _orders(parts, over, ban):
        others = [*parts[:at], *parts[at + 1 :]]
        compiled = _under(over, ban, order)
        if compiled.checks and _leaves_no_doubt(compiled, over, ban, order):
            found.append(_beside(compiled, others, at, _whole(over, text)))
    return found


def _leaves_no_doubt(
    compiled: Compiled, over: list[Context], ban: Context | None, order: str
) -> bool:
    if ban:
        verb = "change" if is_about_files(compiled.checks[0]) else "use"
        said = f"never {verb} {order}" if re.match(_CODES, order) else f"never {order}"
    else:
        said = _whole(over, order) if required_commands(compiled.checks[0]) else order
    are_shaped = all(has_sure_shape(check, said) for check in compiled.checks)
    return are_shaped and is_sure(compiled.checks, compiled.level, _whole(over, order))


def _completing(lead: Context, text: str) -> str:
    """The frequent rule that a lead-in and its list make together, if they do."""
    start = undressed(headings.title_of(lead.text))
    if reworded(start) == CONVENTIONAL and not re.search(_DECLINING, text):
        return CONVENTIONAL  # its list only shows the form
    whole = f"{start}: {text}"
    return whole if reworded(whole).endswith("` by hand") else ""


def _label_moved_up(text: str, over: list[Context], about: str) -> tuple[str, list[Context]]:
    """The label in "Git: never force push" is a heading like any other."""
    label, rest = label_apart(text)
    order = text.rstrip(".")
    is_one_wording = reworded(order) != order
    if is_one_wording or not any(is_firm(reworded(part)) for part in parts_of(rest)):
        return text, over
    context = Context(label, LEAD)
    return rest, [*over, context] if headings.limits(context, rest, about) else over


def _language_moved_down(text: str, over: list[Context]) -> tuple[str, list[Context]]:
    """Under "Rust", a command to run before committing is for changes to Rust files."""
    languages = {context: name for context in over if (name := headings.language_of(context))}
    if len(languages) != 1 or not (duty := duties.read(trimmed(text.rstrip(".")))):
        return text, over
    if " after " in duty:
        return text, over
    (name,) = languages.values()
    return f"{duty} after {name} changes", [each for each in over if each not in languages]


def _orders(parts: list[str], over: list[Context], ban: Context | None) -> list[tuple[int, str]]:
    """Each with the place of its part."""
    if re.fullmatch(_CODES, parts[0]) and any(map(headings.sets_a_duty, over)):
        has_own_time = re.search(_OWN_TIME, " ".join(parts[1:]))
        return [] if has_own_time else [(0, parts[0])]
    if order := about_first_name(parts):
        return [(0, order)]
    if ban or is_not_english(parts[0]):
        return [(0, trimmed(parts[0]))]
    orders = enumerate(map(reworded, parts))
    return [(at, order) for at, order in orders if is_firm(order)]


def _whole(over: list[Context], text: str) -> str:
    return ": ".join([*dict.fromkeys(map(headings.gist, over)), text])


def _under(over: list[Context], ban: Context | None, order: str) -> Compiled:
    """A heading must show in the checks, unless it is a topic that cannot narrow them."""
    if any(map(headings.is_about_titles, over)):
        return REMINDER  # only `subject_orders` knows whose form it is
    if _is_of_every_commit(order, over):
        over = [each for each in over if not headings.is_about_committing(each)]
    elif _holds_at_all_times(order, over):
        over = []
    limits = [each for each in over if each is ban or not headings.is_topic(each)]
    compiled = _taking_in(limits, ban, order)
    if _holds_anyway(compiled, over):
        return compiled
    if any(map(headings.is_about_testing, over)):
        return REMINDER
    return _taking_in(over, ban, order)


def _is_of_every_commit(order: str, over: list[Context]) -> bool:
    """Then "When committing" takes nothing from it."""
    checks = _compiled(order).checks if any(map(headings.is_about_committing, over)) else []
    return bool(checks) and all(map(is_about_commits, checks))


def _holds_at_all_times(order: str, over: list[Context]) -> bool:
    """A file that a tool makes is so during any work, and a secret stays one."""
    checks = _compiled(order).checks if over else []
    are_generated = bool(checks) and all(map(is_about_generated, checks))
    is_timeless = are_generated or order.startswith(SECRETS)
    return is_timeless and not any(map(headings.may_suspend, over))


def _holds_anyway(compiled: Compiled, topics: list[Context]) -> bool:
    if any(map(headings.names_a_part, topics)):
        return all(map(holds_in_any_part, compiled.checks))
    if all(map(required_commands, compiled.checks)):
        return all(map(headings.is_about_routine, topics))
    return all(map(holds_under_any_topic, compiled.checks))


def _taking_in(over: list[Context], ban: Context | None, order: str) -> Compiled:
    """A check counts only if the grammar has taken in every title, and not passed over one."""
    if ban and (verb := headings.banned_verb(ban)):
        over, order = [each for each in over if each is not ban], f"never {verb} {order}"
    whole = _compiled(_whole(over, order))
    if not _stands_by_itself(over, ban, order):
        return REMINDER
    for at in range(len(over)):
        shorter = _compiled(_whole([*over[:at], *over[at + 1 :]], order))
        if (shorter.checks, shorter.level) == (whole.checks, whole.level):
            return REMINDER
    return whole


def _stands_by_itself(over: list[Context], ban: Context | None, order: str) -> bool:
    """What is banned or required must come from the order, and not from a name in a heading."""
    completing = [each for each in over if each is ban or headings.sets_a_duty(each)]
    return bool(_compiled(_whole(completing, order)).checks)


def _beside(compiled: Compiled, others: list[str], at: int, line: str) -> Compiled:
    """What is left of an order's checks beside the other parts of its line."""
    if any(map(allows_for_need, others)) or _may_be_scoped(compiled, others[:at]):
        return REMINDER
    if would_stop_its_skill(compiled.checks, line):
        return REMINDER
    if re.search(r"(?i)generat", line):
        compiled = compiled._replace(checks=list(map(as_generated, compiled.checks)))
    whole = _compiled(line)
    narrowed = [_narrowed(check, whole.checks) for check in compiled.checks]
    if all(narrowed):
        return Compiled(narrowed, compiled.level, whole.instead)
    is_loosened = any(map(takes_back, others)) or is_named_again(compiled.checks, others)
    return REMINDER if is_loosened else compiled


def _may_be_scoped(compiled: Compiled, earlier: list[str]) -> bool:
    """What comes before an order may say when it holds, or what use of a name it is about."""
    if earlier and headings.is_occasion(earlier[0]):
        return True
    is_after_advice = all(re.match(_ADVICE, reworded(part)) for part in earlier)
    return not is_after_advice and any(map(is_about_one_use, compiled.checks))


def _narrowed(check: CheckEntry, of_whole_line: list[CheckEntry]) -> CheckEntry:
    """The same check as the whole line gives it, which lets its advice through. Or nothing."""
    ((kind, fields),) = check.items()
    for other in of_whole_line:
        if kind in other and fields.items() <= other[kind].items():
            return other
    return {}


def _joined(found: list[Compiled]) -> Compiled:
    """A lesson has one level, so where its orders differ it asks."""
    checks = merged([check for each in found for check in each.checks])
    if not checks:
        return REMINDER
    level = "ask" if any(each.level == "ask" for each in found) else "block"
    return Compiled(checks, level, found[0].instead)

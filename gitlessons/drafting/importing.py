"""Having `lessons.model` read the rules of instruction files, and the lines in doubt."""

from collections.abc import Callable
from typing import NamedTuple

from gitlessons.decisions.imports import Found
from gitlessons.decisions.placing import kept_within, patterns_of
from gitlessons.decisions.workspace import Workspace
from gitlessons.drafting.precedence import is_settled_by_grammar, overrules_grammar
from gitlessons.drafting.reading import Question, Reading, read
from gitlessons.drafting.shown_commands import stops_a_shown_command
from gitlessons.model.content import Content, without
from gitlessons.wording.instructions import DESCRIPTION


class Read(NamedTuple):
    found: list[Found]
    problems: dict[str, list[str]]  # by problem, the places that have it


def is_worth_asking(found: Found) -> bool:
    """Each question spends the person's quota."""
    if found.source is None or found.source.scope.is_beyond_checks:
        return False
    has_context = bool(found.heading or patterns_of(found.source))
    if is_settled_by_grammar(found.fields["checks"], has_context):
        return False
    return not found.known_as and found.reads_as != DESCRIPTION


def read_by_model(
    workspace: Workspace, found: list[Found], progress: Callable[[str], None]
) -> Read:
    asked = [at for at, each in enumerate(found) if is_worth_asking(each)]
    readings = read(workspace, [_question(found[at]) for at in asked], progress)
    result = Read(list(found), {})
    for at, reading in zip(asked, readings, strict=True):
        fitting = _unless_contradicted(reading, found[at])
        result.found[at] = _as_read(found[at], fitting)
        if fitting.problem:
            result.problems.setdefault(fitting.problem, []).append(found[at].place)
    return result


def _unless_contradicted(reading: Reading, found: Found) -> Reading:
    checks = (reading.fields or {}).get("checks", [])
    if found.source and stops_a_shown_command(checks, found.fields["rule"], found.source.text):
        return reading._replace(problem="its check stops a command that the same file shows")
    return reading


def _question(found: Found) -> Question:
    scope = patterns_of(found.source) if found.source else []
    return Question(found.fields["rule"], found.heading, tuple(scope), found.is_rule)


def _as_read(found: Found, reading: Reading) -> Found:
    if reading.fields is None or not reading.is_answered:
        return found
    if not overrules_grammar(reading):
        return found._replace(is_rule=True)
    # The file's own words stay, so that the next import knows them.
    fields = reading.fields | Content(rule=found.fields["rule"])
    if found.source and patterns_of(found.source):
        fields["when"] = found.fields["when"]
    return found._replace(is_rule=True, fields=_in_scope(fields, found))


def _in_scope(fields: Content, found: Found) -> Content:
    checks = kept_within(fields["checks"], found.source) if found.source else fields["checks"]
    if checks == fields["checks"]:
        return fields
    level = fields["level"] if checks else "remind"
    return without(fields, "examples") | Content(checks=checks, level=level)

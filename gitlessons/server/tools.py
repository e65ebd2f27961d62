"""What each tool does. None approves, retires or loosens."""

import os
from collections.abc import Callable

from gitlessons.decisions import adjustments, proposals
from gitlessons.decisions.records import as_json_item
from gitlessons.decisions.workspace import Workspace
from gitlessons.drafting.guide import guide
from gitlessons.gates.explanation import explanation, kind_of
from gitlessons.hosts.presence import running_agent
from gitlessons.model.content import Skill, Tightening, as_content
from gitlessons.model.errors import LessonsError
from gitlessons.model.findings import Finding
from gitlessons.model.lesson import Document, stricter
from gitlessons.model.text import listing
from gitlessons.repo.git import open_clone
from gitlessons.server import catalogue, proposing
from gitlessons.server.arguments import sorted_out
from gitlessons.snapshot.load import Snapshots
from gitlessons.snapshot.locate import home_of
from gitlessons.state import allowances, errands, personal
from gitlessons.state.clone import Clone
from gitlessons.state.verification import Verification
from gitlessons.wording.describe import catches


def call(name: str, arguments: Document) -> object:
    schemas = {tool["name"]: tool["inputSchema"] for tool in catalogue.tools()}
    if name not in schemas:
        raise LessonsError(
            f"there is no tool {name}",
            f"Use {listing(schemas)}. Only a person decides on a lesson.",
        )
    given, errors = sorted_out(arguments, schemas[name])
    for clone in home_of(os.getcwd()):
        errands.wait(clone)
    if name == "lesson_propose" and "rule" in given:
        return proposing.propose(given, errors)
    if errors:
        raise errors[0]
    return _TOOLS[name](given)


def _place() -> Clone:
    return next(iter(home_of(os.getcwd())), None) or Workspace(open_clone()).require_founded().clone


def _workspaces() -> list[Workspace]:
    """The repository's, if it has lessons, and the personal one, if there is one."""
    clones = dict.fromkeys([_place(), personal.repository()])
    return [Workspace(clone) for clone in clones if clone and not clone.external_state]


def _get(_: Document) -> list[dict[str, object]]:
    clone = _place()
    verification = Verification(clone)
    fields = ("id", "rule", "level", "why", "instead", "when", "source")
    found = []
    for lesson in Snapshots(None).of(clone).lessons:
        if not lesson.binds_on(running_agent()):
            continue
        about = {field: getattr(lesson, field) for field in fields if getattr(lesson, field)}
        about["catches"] = list(map(catches, lesson.checks))
        about["verification"] = verification.state_of(lesson)
        found.append(about)
    return found


def _list(_: Document) -> dict[str, list[object]]:
    statuses = ("active", "kept", "proposed", "retired", "rejected", "replaced")
    keys = ("id", "name", "rule", "level", "binds", "source")
    groups: dict[str, list[object]] = {status: [] for status in statuses}
    for workspace in _workspaces():
        source = personal.SOURCE if personal.is_it(workspace.clone) else ""
        for item in workspace.lessons:
            if item.status in groups:
                row = dict(as_json_item(item, source))
                groups[item.status].append({key: row[key] for key in keys})
    return groups


def _tighten(given: Document) -> dict[str, object]:
    reference, workspaces = given.pop("id"), _workspaces()
    workspace = next((each for each in workspaces if each.named(reference)), workspaces[0])
    item = workspace.find(reference, lambda item: item.binds_here)
    if not adjustments.tighten(workspace, item, _tightening(given)):
        raise LessonsError(
            f"that would not make {item.name} any tighter", "Only a person loosens a lesson."
        )
    return {"id": item.id, "result": "It is tighter in this clone. Tell the person."}


def _tightening(given: Document) -> Tightening:
    more = Tightening()
    if "level" in given:
        more["level"] = given["level"]
    if "binds" in given:
        more["binds"] = given["binds"]
    # Only to validate them.
    proposals.from_options(as_content({"id": "draft", "rule": "-", "checks": [], **more}))
    if "paths" in given:
        more["paths"] = list(map(str, given["paths"]))
    return more


def _check(given: Document) -> dict[str, object]:
    clone, text = _place(), given["text"]
    kind = given.get("kind") or ("path" if "content" in given else kind_of(text))
    found = explanation(clone, kind, text, given.get("content"), [])
    suspended = allowances.suspensions(clone)
    findings = [each for each in found.findings if each.lesson.id not in suspended]
    verdict = stricter(
        "remind", *(each.level for each in findings), *(guard.level for guard in found.guards)
    )
    return {
        "as": kind,
        "verdict": "pass" if verdict == "remind" else verdict,
        "lessons": list(map(_finding_as_json, findings)),
        "guards": [guard.reason for guard in found.guards],
    }


def _finding_as_json(finding: Finding) -> dict[str, object]:
    return {
        "id": finding.lesson.id,
        "rule": finding.lesson.rule,
        "level": finding.level,
        "why": finding.match.what,
        "instead": finding.instead,
    }


def _skills(given: Document) -> object:
    skills = _skills_for(running_agent())
    if not (name := given.get("name")):
        return [
            {"name": name, "description": skill["description"]} for name, skill in skills.items()
        ]
    if name not in skills:
        raise LessonsError(
            f"no approved skill is named {name}", "Call this with no name to see them."
        )
    return {"name": name, "description": skills[name]["description"], "body": skills[name]["body"]}


def _skills_for(agent: str | None) -> dict[str, Skill]:
    active = {}
    for workspace in _workspaces():
        for item in workspace.skills:
            if item.is_active:
                active[item.content["rule"]] = item.content["skill"]
    return {name: skill for name, skill in active.items() if agent in skill.get("agents", [agent])}


_TOOLS: dict[str, Callable[[Document], object]] = {
    "lessons_get": _get,
    "lessons_list": _list,
    "lesson_guide": lambda _: guide(),
    "lesson_tighten": _tighten,
    "lesson_check": _check,
    "skills_get": _skills,
}

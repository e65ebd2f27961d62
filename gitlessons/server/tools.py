"""What each tool does. None approves, retires or loosens."""

import os
from collections.abc import Callable

from jsonschema import Draft202012Validator

from gitlessons.decisions import adjustments, proposals, related
from gitlessons.decisions.records import as_json_item
from gitlessons.decisions.workspace import Workspace
from gitlessons.gates.explanation import explanation, kind_of
from gitlessons.hosts.presence import running_agent
from gitlessons.learning import reporting
from gitlessons.model.content import Content, Skill, Tightening, as_content
from gitlessons.model.errors import LessonsError
from gitlessons.model.findings import Finding
from gitlessons.model.lesson import Document, stricter
from gitlessons.model.origin import provenance
from gitlessons.model.text import listing
from gitlessons.proving import evidence
from gitlessons.proving.warnings import warnings_about
from gitlessons.repo.git import open_clone
from gitlessons.server import catalogue
from gitlessons.snapshot.load import Snapshots
from gitlessons.snapshot.locate import home_of
from gitlessons.state import allowances, personal
from gitlessons.state.clone import Clone
from gitlessons.state.verification import Verification
from gitlessons.wording.describe import catches
from gitlessons.wording.samples import example_fault

_TO_CHECK = (
    "Correct that, and call it again. Or leave `checks` and `examples` out, "
    "to have the rule compiled."
)
_SHAPES = (
    "A check has one key, its kind, with that kind's fields under it. "
    'An example, and each step of a {"turn": [...]} example, looks '
    'like {"shell": "npm ci"} or {"write": "src/a.js", "content": "..."}. '
    "The description of this tool shows each."
)


def call(name: str, arguments: Document) -> object:
    schemas = {tool["name"]: tool["inputSchema"] for tool in catalogue.tools()}
    if name not in schemas:
        raise LessonsError(
            f"there is no tool {name}",
            f"Use {listing(schemas)}. Only a person decides on a lesson.",
        )
    given = {key: value for key, value in arguments.items() if value is not None}
    return _TOOLS[name](_checked(given, schemas[name]))


def _checked(given: Document, schema: Document) -> Document:
    """Only the outermost shape. A lesson's own validation words the rest."""
    known = schema["properties"]
    if unknown := [key for key in given if key not in known]:
        hint = f"Use {listing(known)}." if known else "It takes none."
        raise LessonsError(f"there is no argument `{unknown[0]}`", hint)
    if missing := [key for key in schema["required"] if not str(given.get(key, "")).strip()]:
        raise LessonsError(f"`{missing[0]}` is missing", known[missing[0]]["description"])
    return {key: _checked_value(key, value, known[key]) for key, value in given.items()}


def _checked_value(key: str, value: object, schema: Document) -> object:
    if schema["type"] == "array" and not isinstance(value, list):
        value = [value]
    outermost = {word: schema[word] for word in ("type", "enum") if word in schema}
    if not Draft202012Validator(outermost).is_valid(value):
        raise LessonsError(f"`{key}` must be {_expected(schema)}")
    return value


def _expected(schema: Document) -> str:
    if "properties" in schema:
        return f"an object with a list under {listing(schema['properties'])}"
    return listing(schema.get("enum", [f"a {schema['type']}"]))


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


def _personal_workspace() -> Workspace:
    if not (clone := personal.repository()):
        raise LessonsError(
            "the person has no personal lessons",
            "They set those up with: git lessons init --global",
        )
    return Workspace(clone)


def _propose(given: Document) -> dict[str, object]:
    if given.pop("everywhere", False):
        workspace = _personal_workspace()
    else:
        workspace = Workspace(open_clone()).require_founded()
    quote = given.pop("quote")
    fields = _stated_fields(given, workspace.clone)
    _require_right(fields)
    item, is_new = reporting.propose(workspace, fields, {}, quote)
    content = proposals.editable(item)
    look_out = list(warnings_about(workspace, content))
    look_out += [related.in_words(*each) for each in related.exactly_related(workspace, content)]
    if not content.get("checks") and content["level"] != "remind":
        look_out.append("with no check its level stops nothing")
    next_step = "Follow the rule from now on."
    if item.waiting:
        where = "--global " if personal.is_it(workspace.clone) else ""
        next_step += f" Tell the person that they can run: git lessons approve {where}{item.name}"
    return {
        "id": item.id,
        "status": item.status if is_new else f"{item.status} already",
        "level": content["level"],
        "catches": list(map(catches, content.get("checks", []))) or "nothing: it is a reminder",
        "look_out": look_out,
        "origin": provenance(content.get("origin", {})),
        "next": next_step,
    }


def _stated_fields(given: Document, clone: Clone) -> Content:
    named = given.pop("evidence", [])
    fields = given | {"rule": " ".join(given["rule"].split())}
    if given.get("case"):
        fields["case"] = {"run": given["case"]}
    if named:
        fields["evidence"] = [each for text in named for each in evidence.named(clone, str(text))]
    return as_content({key: value for key, value in fields.items() if value not in ("", {})})


def _require_right(fields: Content) -> None:
    """A draft with a wrong check would only be one more thing for the person to turn down."""
    try:
        content = proposals.from_options(Content(id="draft") | fields)
    except LessonsError as error:
        raise LessonsError(str(error), f"{_SHAPES} {_TO_CHECK}") from error
    examples = fields.get("examples", {})
    if fields.get("checks") and not (examples.get("violates") and examples.get("fine")):
        shape = '{"violates": [{"shell": "..."}], "fine": [{"shell": "..."}]}'
        raise LessonsError(f"`checks` need `examples` of both kinds, as in {shape}", _TO_CHECK)
    if fault := example_fault(content):
        caught = list(map(catches, content["checks"])) or ["nothing, since it is a reminder"]
        message = f"this example {fault}. The lesson catches: {listing(caught, 'and')}"
        raise LessonsError(message, _TO_CHECK)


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
    "lesson_propose": _propose,
    "lesson_tighten": _tighten,
    "lesson_check": _check,
    "skills_get": _skills,
}

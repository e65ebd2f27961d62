"""Making private proposals of what was heard, and putting them to the person."""

import glob
from collections.abc import Sequence
from pathlib import Path

from gitlessons.comparing.relation import Relation
from gitlessons.decisions import proposals, related, skills
from gitlessons.decisions.drafts import save_private
from gitlessons.decisions.steps import now
from gitlessons.decisions.subfolder import Viewpoint
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.judge.examples import is_caught
from gitlessons.learning import fingerprints, signals
from gitlessons.learning.cards import card
from gitlessons.learning.notices import HOW_TO_APPROVE
from gitlessons.linting.by_model.consent import has_check
from gitlessons.linting.consent import commands_in
from gitlessons.model.content import Content, Origin
from gitlessons.model.errors import LessonsError
from gitlessons.model.names import new_id
from gitlessons.model.origin import may_be_planted, provenance
from gitlessons.model.record import TypedDict
from gitlessons.model.sameness import rule_key
from gitlessons.model.text import plain_line
from gitlessons.state import outbox
from gitlessons.state.sessions import Where
from gitlessons.wording.compile import compile_rule
from gitlessons.wording.occasions import when_of
from gitlessons.wording.screening import cleaned

_LONGEST_CARD = 3000  # characters. Nobody reads more before a yes, and a host may cut it short


class Proposed(TypedDict):
    proposed: list[str]
    waiting: list[str]  # earlier proposals that were said again
    is_known: bool  # a rule was met that is a lesson, or that waits or was turned down
    repeated: dict[str, bool]  # lessons that were said again, each with whether it has a check


def from_prompt(
    workspace: Workspace,
    rules: list[str],
    where: Where,
    is_stated: bool,
    is_lasting: bool,
    host: str,
    folders: list[str],
) -> Proposed:
    """A rule that is not `is_lasting` is only a correction, unless it repeats one or a lesson.

    `folders` are where the person may have been as they said it. No card is made yet.
    """
    clone, session = workspace.clone, where["session"]
    outcome = Proposed(proposed=[], waiting=[], is_known=False, repeated={})
    for rule in map(cleaned, rules):
        content = content_said_in(Viewpoint(clone.root, *folders), rule, host)
        known = same_as(workspace, content)
        wording = fingerprints.of_wording(clone, rule)
        more = marks(workspace, content, known)
        if is_stated:
            signals.record(clone, "stated", wording, where, **more)
        else:
            is_repeat = signals.record_correction(
                clone, wording, where, bool(known), is_lasting=is_lasting, **more
            )
            if not is_repeat and not is_lasting:
                continue
        outcome["is_known"] |= bool(known)
        if known and known.binds_here and is_stated:
            outbox.post(clone, plain_line(f"git lessons: {known.name} says that already"), session)
        elif known and known.binds_here:
            outcome["repeated"][known.id] = bool(known.content.get("checks"))
        elif known and known.waiting:
            outcome["waiting"].append(known.id)
        elif not known or is_stated:  # what was turned down comes again only when it is asked for
            save_private(clone, content)
            outcome["proposed"].append(content["id"])
    return outcome


def marks(workspace: Workspace, content: Content, known: Item | None) -> dict[str, str]:
    """What ties a signal to its lesson, however either is worded."""
    meaning = fingerprints.of_checks(workspace.clone, content["checks"])
    return {"meaning": meaning, "lesson": known.id if known else content["id"]}


def content_said_in(viewpoint: Viewpoint, rule: str, host: str) -> Content:
    content = content_for(viewpoint.worded({"rule": rule}), host)
    return content | viewpoint.stated({"when": content["when"]}) if "when" in content else content


def content_for(fields: Content, host: str = "") -> Content:
    """What is said to an agent binds agents."""
    origin = Origin(via="chat")
    if host:
        origin["host"] = host
    origin["at"] = now()
    given = Content(id=new_id(), binds=["agents"], origin=origin) | fields
    content = proposals.from_options(given)
    if content["checks"] or "when" in content:
        return content
    when = when_of(content["rule"])
    return proposals.from_options(given | Content(when=when)) if when else content


def same_as(workspace: Workspace, content: Content) -> Item | None:
    """The lesson with these checks or these very words, whatever has become of it.

    Similar wording is not enough.
    """
    same = _every_same(workspace, content)
    return max(same, key=lambda item: (item.binds_here, bool(item.waiting)), default=None)


def _every_same(workspace: Workspace, content: Content) -> list[Item]:
    key, as_worded = rule_key(content["rule"]), compile_rule(content["rule"]).checks

    def is_same(item: Item) -> bool:
        checks = item.content.get("checks", [])
        if content["checks"] and all(check in checks for check in content["checks"]):
            return True
        is_about_another_folder = bool(checks) and content["checks"] != as_worded
        return rule_key(item.content["rule"]) == key and not is_about_another_folder

    return [item for item in workspace.lessons if item.status != "deleted" and is_same(item)]


def offer(
    workspace: Workspace,
    content: Content,
    session: str = "",
    notes: Sequence[str] = (),
    is_theirs: bool | None = None,
    is_in_doubt: bool = False,
) -> None:
    """`notes` are more lines for the card, such as what a replay found.

    A yes keeps only what `is_theirs`, as a rule that was heard in chat is. What `is_in_doubt` may
    have been prompted by somebody else's text, and a plain yes does not keep it.
    """
    origin = content.get("origin", {})
    related_pairs = related.exactly_related(workspace, content)
    look_out = [f"Look out: {related.in_words(*pair)}" for pair in related_pairs]
    more = [f"  {line}" for line in (*notes, *look_out, *provenance(origin))]
    text = "\n".join(map(plain_line, [*card(content), *more]))
    if is_theirs is None:
        is_theirs = origin.get("via") == "chat"
    needs_terminal = is_opposed(related_pairs) or _needs_terminal(workspace, content)
    if is_theirs and not needs_terminal and len(text) <= _LONGEST_CARD:
        needs_name = is_in_doubt or may_be_planted(origin)
        outbox.post_offer(workspace.clone, text, session, content, needs_name)
    else:
        hint = plain_line(f"{HOW_TO_APPROVE} {content['id']}")
        outbox.post(workspace.clone, f"{text}\n{hint}", session, content["id"])


def _needs_terminal(workspace: Workspace, content: Content) -> bool:
    runs_something = "case" in content or bool(commands_in(content["checks"]))
    statuses = [item.status for item in _every_same(workspace, content)]
    needs_judging = has_check(content["checks"])  # only the terminal's card shows a model's result
    return (
        runs_something
        or needs_judging
        or any(status in ("rejected", "retired", "replaced") for status in statuses)
    )


def is_opposed(related_pairs: list[tuple[Relation, Item]]) -> bool:
    """Then it would have to replace a lesson, which a yes in chat never does."""
    return any(relation.kind == "conflicts" for relation, _ in related_pairs)


def from_habit(workspace: Workspace, rule: str, why: str, session: str, path: str = "") -> None:
    """Behaviour shows less than words do, so the lesson only asks."""
    checks = [{"path": {"write": [f"/{glob.escape(path)}"]}}] if path else compile_rule(rule).checks
    try:
        content = content_for({"rule": rule, "why": why, "level": "ask", "checks": checks})
    except LessonsError:
        return  # a file's name may hold what a lesson must not
    if checks and not same_as(workspace, content) and not _is_held(workspace, content):
        offer(workspace, save_private(workspace.clone, content).content, session)


def _is_held(workspace: Workspace, content: Content) -> bool:
    binding = [item.content for item in workspace.lessons if item.binds_here]
    checks = [check for lesson in binding for check in lesson.get("checks", [])]
    violations = content.get("examples", {}).get("violates", [])
    return bool(violations) and is_caught(checks, violations[0])


def from_procedure(workspace: Workspace, steps: list[str], session: str) -> dict[str, str]:
    content = skills.draft_of_procedure(workspace, steps)
    name = content["rule"]
    lines = [
        f"git lessons drafted the skill {name} ({content['id']}) "
        "from steps that recurred in three sessions.",
        f"  Nothing uses it yet. Read it with: git lessons skills show {name}",
    ]
    outbox.post(workspace.clone, "\n".join(lines), session, content["id"])
    return {"id": content["id"]}


def withdraw(workspace: Workspace, ids: list[str]) -> None:
    """Of what turned out not to be the person's, nothing is left."""
    for item in workspace.items:
        if item.id in ids and item.status == "proposed" and item.waiting:
            if item.waiting.source == "private":
                Path(item.waiting.path).unlink()
            outbox.withdraw(workspace.clone, item.id)

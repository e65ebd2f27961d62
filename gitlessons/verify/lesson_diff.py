"""What a pull request does to the lessons, for its reviewer."""

from collections.abc import Iterator
from typing import NamedTuple

from gitlessons.comparing.direction import direction
from gitlessons.decisions.drafts import content_of
from gitlessons.files.reader import FileError, YamlFile
from gitlessons.hosts.skill import is_skill
from gitlessons.model.content import Content
from gitlessons.model.lesson import POLICY, PROPOSED, Lesson, substance
from gitlessons.proving.replay import replay
from gitlessons.repo import history
from gitlessons.repo.diffs import changes
from gitlessons.repo.git import Git
from gitlessons.state.clone import Clone
from gitlessons.trust.gather import gather
from gitlessons.trust.keys import fingerprint
from gitlessons.trust.ledger import LessonState, states_of
from gitlessons.trust.links import Source
from gitlessons.trust.proposed_tree import ProposedTree
from gitlessons.trust.versions import Version
from gitlessons.verify.verify import pull_request
from gitlessons.wording.describe import audience, case_lines, catches, differences

# In the order in which a reviewer should read them.
KINDS = (
    "loosened",
    "retired",
    "approvers",
    "unsigned",
    "added",
    "tightened",
    "unchanged",
    "proposed",
)
_REPLAY_SECONDS = 30


class Note(NamedTuple):
    kind: str
    title: str
    details: list[str]
    signed_by: str = ""
    id: str = ""


def notes_on(clone: Clone, base: str) -> list[Note]:
    tree = pull_request(clone, gather(clone), base)
    # A decision that the branch made and then reverted comes into force all the same, so history counts.
    before = states_of(tree.base_versions, [], {})
    after = states_of(
        list({v.digest: v for v in (*tree.base_versions, *tree.written)}.values()), [], {}
    )
    lessons = [note for id_, state in after.items() if (note := _lesson(before.get(id_), state))]
    drafts = list(_drafts(tree, base))
    signed = [
        after[note.id].content
        for note in lessons
        if _has_new_checks(before.get(note.id), after[note.id])
    ]
    replays = _replays(clone, base, [*signed, *(content for _, content in drafts if content)])
    changes = [
        note._replace(details=[*note.details, *replays.get(note.id, [])]) for note in lessons
    ]
    changes += [
        note._replace(details=[*note.details, *replays.get(content.get("id", ""), [])])
        for note, content in drafts
    ]
    notes = [*changes, *_approvers(tree), *_lapsed(tree), *_unsigned(tree)]
    notes += linked_changes(*tree.sources) if tree.touches_links else []
    return sorted(notes, key=lambda note: KINDS.index(note.kind))


def linked_changes(before: list[Source], after: list[Source]) -> list[Note]:
    old, new = (
        {
            (each.link.name, id_): s
            for each in sources
            for id_, s in states_of(each.versions, [], {}).items()
        }
        for sources in (before, after)
    )
    found = [(key[0], _lesson(old.get(key), state)) for key, state in new.items()]
    gone = ((key[0], state) for key, state in old.items() if key not in new and state.in_force)
    found += [
        (name, Note("retired", each.content["rule"], ["no longer followed"], id=each.id))
        for name, each in gone
    ]
    notes = [
        note._replace(title=f"{note.title} (from {name})")
        for name, note in found
        if note and note.kind != "unchanged"
    ]
    return sorted(notes, key=lambda note: KINDS.index(note.kind))


def _has_new_checks(before: LessonState | None, after: LessonState) -> bool:
    old = before.content.get("checks") if before and before.in_force else []
    return bool(after.in_force) and after.content.get("checks", []) not in ([], old)


def _replays(clone: Clone, base: str, contents: list[Content]) -> dict[str, list[str]]:
    """Commits only: this summary is published, and nobody's sessions belong in it."""
    lessons = [Lesson.of(content, "") for content in contents]
    tallies = replay(
        clone,
        lessons,
        history.require_commit(Git(clone.root), base),
        calls=0,
        seconds=_REPLAY_SECONDS,
    )
    return {
        tally.lesson.id: [
            tally.summary,
            *(f"such as {sample['where']}: {sample['what']}" for sample in tally.samples[:3]),
            *([f"look out: {tally.warning}"] if tally.warning else []),
        ]
        for tally in tallies
        if tally.seen
    }


def _lesson(before: LessonState | None, after: LessonState) -> Note | None:
    known = {version.digest for version in before.versions} if before else set()
    new = [version for version in after.heads if version.digest not in known]
    if not new:
        return None
    content, decision = substance(new[-1].content), new[-1].decisions[-1]
    title = content["rule"] or (before.content["rule"] if before else "") or f"lesson {after.id}"
    note = Note(
        "unchanged",
        title,
        [f"decision: {decision.get('action')}"],
        str(decision.get("by")),
        after.id,
    )
    earlier = [substance(version.content) for version in before.in_force] if before else []
    kept = [
        f"kept beside lesson {id_}, against the comparison"
        for id_ in sorted(new[-1].overruled - _overruled(before))
    ]
    if new[-1] not in after.in_force:
        return (
            note._replace(
                kind="retired",
                details=[f"{new[-1].status}{_successor(new[-1])}: no longer enforced"],
            )
            if earlier
            else note
        )
    if not earlier:
        return note._replace(
            kind="added",
            details=[
                *([f"was {before.status} before"] if before else []),
                *_summary(content),
                *kept,
            ],
        )
    directions = {direction(old, content) for old in earlier}
    kind = (
        "loosened"
        if "looser" in directions
        else "tightened"
        if "tighter" in directions
        else "unchanged"
    )
    return note._replace(
        kind=kind,
        details=[line for old in earlier for line in differences(old, content)] + kept
        or note.details,
    )


def _overruled(state: LessonState | None) -> set[str]:
    return state.latest.overruled if state else set()


def _successor(version: Version) -> str:
    return (
        f" by lesson {version.content['replaced_by']}" if "replaced_by" in version.content else ""
    )


def _summary(content: Content) -> list[str]:
    if is_skill(content):
        return [f"a skill: {content['skill']['description']}"]
    checks = [f"catches {catches(check)}" for check in content.get("checks", [])] or [
        "a reminder, with no check"
    ]
    case = [f"case: {line}" for line in case_lines(content["case"])] if "case" in content else []
    return [*checks, f"level {content['level']}; binds {audience(content)}", *case]


def _approvers(tree: ProposedTree) -> Iterator[Note]:
    own, base = tree.own_policy, tree.base.policy
    if POLICY in tree.changed and base.entries and own.entries and own.id != base.id:
        details = ["every approver and every seal is replaced"]
        yield Note(
            "loosened", f"The lessons are founded anew by {own.founding.get('email')}", details
        )
    written = [policy for policy in tree.policies_written if policy.extends(tree.policy)]
    longest = max([tree.policy, *written], key=lambda policy: len(policy.entries))
    for entry in (entry.document for entry in longest.entries[len(base.entries) :]):
        title = f"{entry['action']} {entry.get('email', '')}" + (
            f" as {entry['role']}" if "role" in entry else ""
        )
        details = (
            [f"key {fingerprint(entry['key'])}"] if entry["action"] in ("found", "add") else []
        )
        title += f"{entry['name']}" if "name" in entry else ""
        details += (
            [f"{entry.get('url')}, with the founding {entry['founding']}"]
            if "founding" in entry
            else []
        )
        yield Note("approvers", title, details, str(entry["by"]))


def _lapsed(tree: ProposedTree) -> Iterator[Note]:
    for version in tree.lapsed:
        decision = version.decisions[-1]
        detail = f"a decision to {decision.get('action')} it by {decision.get('by')}, whose key has been removed"
        yield Note(
            "unsigned", version.content["rule"] or f"lesson {version.id}", [detail], id=version.id
        )


def _unsigned(tree: ProposedTree) -> Iterator[Note]:
    present = {version.id for version in tree.versions.values()}
    for path, old in sorted(tree.changed.items()):
        if path == POLICY:
            if not (tree.is_policy_whole() and tree.own_policy.extends(tree.base.policy)):
                yield Note(
                    "unsigned",
                    path,
                    ["not a signed extension of the base's approvers, so it changes nothing"],
                )
        elif path in tree.files and path not in tree.versions:
            yield Note(
                "unsigned",
                path,
                ["changed without an approver's signature, so the change is not in force"],
            )
        elif path not in tree.files and tree.document(old).get("id") not in list(present):
            yield Note(
                "unsigned", path, ["deleted without an approver's signature, which changes nothing"]
            )


def _drafts(tree: ProposedTree, base: str) -> Iterator[tuple[Note, Content]]:
    """Each with its content, if that is valid."""
    git = tree.sealed_files.git
    for change in (
        c for c in changes(git, history.merge_bases(git, base, "HEAD"), "HEAD", PROPOSED) if c.new
    ):
        document = tree.document(change.new)
        details = [f"{change.path} waits for a signature and binds nobody yet"]
        try:
            content = content_of(YamlFile(change.path, document, {}), "draft") | {"id": change.path}
        except FileError:
            content = {}
        yield Note("proposed", str(document.get("rule", change.path)), details), content

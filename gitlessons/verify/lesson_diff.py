"""What a pull request does to the lessons, for its reviewer."""

from collections.abc import Iterator
from typing import NamedTuple

from gitlessons.comparing.direction import direction
from gitlessons.decisions.drafts import content_of
from gitlessons.files.reader import FileError, YamlFile
from gitlessons.hosts.skill import is_skill
from gitlessons.model.content import Content
from gitlessons.model.lesson import POLICY, PROPOSED, Lesson, substance
from gitlessons.proving.replay import Tally, replay
from gitlessons.repo import history
from gitlessons.repo.diffs import changes
from gitlessons.repo.git import Git
from gitlessons.state.clone import Clone
from gitlessons.trust.keys import fingerprint
from gitlessons.trust.ledger import LessonState, states_of
from gitlessons.trust.links import Source
from gitlessons.trust.proposed_tree import ProposedTree
from gitlessons.trust.seal import Sealed
from gitlessons.trust.versions import Version, parents_of
from gitlessons.verify.verify import pull_request
from gitlessons.wording.describe import audience, case_lines, catches, differences

# In the order in which a reviewer should read them.
NOTE_ORDER = (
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
_DIVERGED = "it was changed on another branch too; both versions apply until one is approved"


class Note(NamedTuple):
    kind: str
    title: str
    details: list[str]
    signed_by: str = ""
    id: str = ""


def notes_on(clone: Clone, base: str) -> list[Note]:
    _, tree = pull_request(clone, base)
    before = states_of(tree.base_versions, [], {})
    # A decision that the branch made and then reverted comes into force all the same,
    # so history counts.
    versions = {version.digest: version for version in (*tree.base_versions, *tree.written)}
    after = states_of(list(versions.values()), [], {})
    lessons = []
    to_replay = []
    for lesson_id, state in after.items():
        if found := _lesson(before.get(lesson_id), state):
            lessons += found
            if _has_new_checks(before.get(lesson_id), state):
                to_replay.append(state.content)
    drafts = list(_drafts(tree, base))
    to_replay += [content for _, content in drafts if content]
    replays = _replays(clone, base, to_replay)
    notes = [_with_details(note, replays.get(note.id, [])) for note in lessons]
    for note, content in drafts:
        notes.append(_with_details(note, replays.get(content.get("id", ""), [])))
    notes += [*_approvers(tree), *_lapsed(tree), *_unsigned(tree)]
    if tree.touches_links:
        notes += linked_changes(*tree.sources)
    return _in_reading_order(notes)


def _with_details(note: Note, more: list[str]) -> Note:
    return note._replace(details=[*note.details, *more])


def _in_reading_order(notes: list[Note]) -> list[Note]:
    return sorted(notes, key=lambda note: NOTE_ORDER.index(note.kind))


def linked_changes(before: list[Source], after: list[Source]) -> list[Note]:
    old, new = _linked_states(before), _linked_states(after)
    notes = []
    for (link, lesson_id), state in new.items():
        for note in _lesson(old.get((link, lesson_id)), state):
            if note.kind != "unchanged":
                notes.append(note._replace(title=f"{note.title} (from {link})"))
    for (link, lesson_id), state in old.items():
        if (link, lesson_id) not in new and state.in_force:
            title = f"{state.content['rule']} (from {link})"
            notes.append(Note("retired", title, ["no longer followed"], id=state.id))
    return _in_reading_order(notes)


def _linked_states(sources: list[Source]) -> dict[tuple[str, str], LessonState]:
    """By the link's name and the lesson's id."""
    states = {}
    for source in sources:
        for lesson_id, state in states_of(source.versions, [], {}).items():
            states[source.link.name, lesson_id] = state
    return states


def _has_new_checks(before: LessonState | None, after: LessonState) -> bool:
    old = before.content.get("checks") if before and before.in_force else []
    return bool(after.in_force) and after.content.get("checks", []) not in ([], old)


def _replays(clone: Clone, base: str, contents: list[Content]) -> dict[str, list[str]]:
    """Commits only: this summary is published, and nobody's sessions belong in it."""
    lessons = [Lesson.of(content, "") for content in contents]
    tip = history.require_commit(Git(clone.root), base)
    tallies = replay(clone, lessons, tip, calls=0, seconds=_REPLAY_SECONDS)
    return {tally.lesson.id: _replay_lines(tally) for tally in tallies if tally.seen}


def _replay_lines(tally: Tally) -> list[str]:
    lines = [tally.summary]
    lines += [f"such as {sample['where']}: {sample['what']}" for sample in tally.samples[:3]]
    if tally.warning:
        lines.append(f"look out: {tally.warning}")
    return lines


def _lesson(before: LessonState | None, after: LessonState) -> list[Note]:
    old_versions = before.versions if before else []
    known = {version.digest for version in old_versions}
    return [_version(before, after, head) for head in after.heads if head.digest not in known]


def _version(before: LessonState | None, after: LessonState, latest: Version) -> Note:
    decision = latest.decisions[-1]
    old_rule = before.content["rule"] if before else ""
    title = latest.content["rule"] or old_rule or f"lesson {after.id}"
    kind, details = _effect(before, after, latest)
    details = details or [f"decision: {decision.get('action')}"]
    if after.is_diverged:
        details.append(_DIVERGED)
    return Note(kind, title, details, str(decision.get("by")), after.id)


def _effect(
    before: LessonState | None, after: LessonState, latest: Version
) -> tuple[str, list[str]]:
    """The kind of note for a lesson's latest version, and its details, if there are any."""
    was_in_force = before.in_force if before else []
    if latest not in after.in_force:
        if not was_in_force:
            return "unchanged", []
        return "retired", [f"{latest.status}{_successor(latest)}: no longer enforced"]
    content = substance(latest.content)
    overruled = sorted(latest.overruled - _overruled(before))
    kept = [f"kept beside lesson {id_}, against the comparison" for id_ in overruled]
    if not was_in_force:
        past = [f"was {before.status} before"] if before else []
        return "added", [*past, *_summary(content), *kept]
    # The base may have moved on since the branch left it, and that is not this version's doing.
    parents = parents_of(latest, before.versions) if before else []
    earlier = [substance(version.content) for version in parents or was_in_force]
    details = [line for old in earlier for line in differences(old, content)]
    return _kind_of_change(earlier, content), details + kept


def _kind_of_change(earlier: list[Content], content: Content) -> str:
    directions = {direction(old, content) for old in earlier}
    if "looser" in directions:
        return "loosened"
    return "tightened" if "tighter" in directions else "unchanged"


def _overruled(state: LessonState | None) -> set[str]:
    return state.latest.overruled if state else set()


def _successor(version: Version) -> str:
    if "replaced_by" not in version.content:
        return ""
    return f" by lesson {version.content['replaced_by']}"


def _summary(content: Content) -> list[str]:
    if is_skill(content):
        return [f"a skill: {content['skill']['description']}"]
    lines = [f"catches {catches(check)}" for check in content.get("checks", [])]
    if not lines:
        lines.append("a reminder, with no check")
    lines.append(f"level {content['level']}; binds {audience(content)}")
    if "case" in content:
        lines += [f"case: {line}" for line in case_lines(content["case"])]
    return lines


def _approvers(tree: ProposedTree) -> Iterator[Note]:
    own, base = tree.own_policy, tree.base.policy
    if POLICY in tree.changed and base.entries and own.entries and own.id != base.id:
        details = ["every approver and every seal is replaced"]
        yield Note(
            "loosened", f"The lessons are founded anew by {own.founding.get('email')}", details
        )
    written = [policy for policy in tree.policies_written if policy.extends(tree.policy)]
    longest = max([tree.policy, *written], key=lambda policy: len(policy.entries))
    yield from map(_policy_note, longest.entries[len(base.entries) :])


def _policy_note(sealed: Sealed) -> Note:
    entry = sealed.document
    title = f"{entry['action']} {entry.get('email', '')}"
    if "role" in entry:
        title += f" as {entry['role']}"
    if "name" in entry:
        title += str(entry["name"])
    details = []
    if entry["action"] in ("found", "add"):
        details.append(f"key {fingerprint(entry['key'])}")
    if "founding" in entry:
        details.append(f"{entry.get('url')}, with the founding {entry['founding']}")
    return Note("approvers", title, details, str(entry["by"]))


def _lapsed(tree: ProposedTree) -> Iterator[Note]:
    for version in tree.lapsed:
        decision = version.decisions[-1]
        detail = (
            f"a decision to {decision.get('action')} it by {decision.get('by')}, "
            "whose key has been removed"
        )
        yield Note(
            "unsigned", version.content["rule"] or f"lesson {version.id}", [detail], id=version.id
        )


def _unsigned(tree: ProposedTree) -> Iterator[Note]:
    # A list, since the id in an unsigned file may be anything, and so not hashable.
    present = [version.id for version in tree.versions.values()]
    for path, old in sorted(tree.changed.items()):
        if path == POLICY:
            if not (tree.is_policy_whole() and tree.own_policy.extends(tree.base.policy)):
                detail = "not a signed extension of the base's approvers, so it changes nothing"
                yield Note("unsigned", path, [detail])
        elif path in tree.files and path not in tree.versions:
            detail = "changed without an approver's signature, so the change is not in force"
            yield Note("unsigned", path, [detail])
        elif path not in tree.files and tree.document(old).get("id") not in present:
            detail = "deleted without an approver's signature, which changes nothing"
            yield Note("unsigned", path, [detail])


def _drafts(tree: ProposedTree, base: str) -> Iterator[tuple[Note, Content]]:
    """Each with its content, if that is valid."""
    git = tree.sealed_files.git
    for change in changes(git, history.merge_bases(git, base, "HEAD"), "HEAD", PROPOSED):
        if not change.new:
            continue
        document = tree.document(change.new)
        details = [f"{change.path} waits for a signature and binds nobody yet"]
        try:
            content = content_of(YamlFile(change.path, document), "draft") | {"id": change.path}
        except FileError:
            content = {}
        yield Note("proposed", str(document.get("rule", change.path)), details), content

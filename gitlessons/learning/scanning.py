"""Hearing what the person said in this repository's past sessions."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from gitlessons.decisions.drafts import Draft, save_private
from gitlessons.decisions.subfolder import Viewpoint
from gitlessons.decisions.workspace import Workspace
from gitlessons.hosts.transcripts import PastPrompt, prompts_in, transcripts_under, writer_of
from gitlessons.learning import fingerprints, given, hearing, model_queue, proposing, signals
from gitlessons.learning.nominating import is_nominated
from gitlessons.model.errors import LessonsError
from gitlessons.model.globs import relative
from gitlessons.model.record import TypedDict
from gitlessons.repo import history
from gitlessons.state import counts, store
from gitlessons.state.clone import Clone
from gitlessons.state.sessions import Where
from gitlessons.wording.screening import cleaned

_FILE = "scanned.json"
_READ = "read-by-model.json"


class Scan(TypedDict):
    prompts: int  # how many were new
    corrections: int
    proposed: list[str]


class _PastTurn(Where):
    at: float


class Nominee(NamedTuple):
    """A past prompt that may hold a rule which no pattern has found."""

    fingerprint: str
    text: str
    host: str


def scan(workspace: Workspace) -> Scan:
    """Each prompt is heard once, by the hook or here.

    The past breaks no lesson, so nothing escalates.
    """
    clone = workspace.clone
    result = Scan(prompts=0, corrections=0, proposed=[])
    with store.editing(clone, _FILE) as scanned:
        workspace = workspace.read_again()  # a model may have proposed something meanwhile
        live = {turn["turn"] for turn in given.turns(clone)}
        for path, said in _typed(workspace):
            name = os.path.basename(path)
            if said.turn in live or said.at <= scanned.get(name, ""):
                continue
            scanned[name] = said.at
            heard = hearing.hear(said.text)
            result["prompts"] += 1
            if heard.rules or heard.correction:
                result["corrections"] += 1
                workspace, ids = _learn_from(workspace, path, said, heard)
                result["proposed"] += ids
    signals.expire(clone)
    with counts.editing(clone) as counted:
        counted.data["scanned"] = counted.data.get("scanned", 0) + result["prompts"]
    return result


def nominees(workspace: Workspace) -> list[Nominee]:
    """The newest first. None that the hook has heard, or that a model has read."""
    clone = workspace.clone
    live = {turn["turn"] for turn in given.turns(clone)}
    done = store.read(clone, _READ)
    found: dict[str, Nominee] = {}
    for path, said in _typed(workspace):
        fingerprint = fingerprints.exact(clone, said.text)
        is_new = said.turn not in live and fingerprint not in done
        if is_new and is_nominated(said.text) and not hearing.hear(said.text).rules:
            found[fingerprint] = Nominee(fingerprint, said.text, writer_of(path).name)
    return list(reversed(found.values()))


def note_read(clone: Clone, read: list[Nominee]) -> None:
    with store.editing(clone, _READ) as done:
        done |= {nominee.fingerprint: True for nominee in read}
    model_queue.remove(clone, *(nominee.fingerprint for nominee in read))


def _learn_from(
    workspace: Workspace, path: str, said: PastPrompt, heard: hearing.Heard
) -> tuple[Workspace, list[str]]:
    """Returns the workspace with the proposals that came of it, and their ids."""
    clone = workspace.clone
    session = os.path.basename(path).removesuffix(".jsonl")
    where = _PastTurn(session=session, turn=said.turn, number=0, at=_time(said))
    proposed = []
    for rule in heard.rules:
        with suppress(LessonsError):
            host = writer_of(path).name
            if draft := _propose(workspace, cleaned(rule), where, said.directory, host):
                workspace = workspace.with_draft(draft)
                proposed.append(draft.id)
    if heard.correction:
        wording = fingerprints.of_wording(clone, heard.correction)
        is_repeat = signals.record_correction(clone, wording, where)
        fingerprint = fingerprints.exact(clone, said.text)
        if fingerprint not in store.read(clone, _READ):
            model_queue.add(clone, path, said.turn, fingerprint, is_repeat)
    return workspace, proposed


def _typed(workspace: Workspace) -> Iterator[tuple[str, PastPrompt]]:
    roots = history.worktree_roots(workspace.git)
    transcripts = {path for root in roots for path in transcripts_under(root)}
    for path in sorted(transcripts, key=os.path.getmtime):
        for said in prompts_in(path):
            if said.source == "person" and _is_inside(said.directory, roots):
                yield path, said


def _is_inside(directory: str, roots: Iterable[str]) -> bool:
    real = os.path.realpath(directory)
    return any(relative(real, root) is not None for root in roots)


def _time(said: PastPrompt) -> float:
    try:
        return datetime.fromisoformat(said.at).timestamp()
    except ValueError:
        return datetime.now().timestamp()


def _propose(
    workspace: Workspace, rule: str, where: Where, directory: str, host: str
) -> Draft | None:
    clone = workspace.clone
    content = proposing.content_said_in(Viewpoint(clone.root, directory), rule, host)
    known = proposing.same_as(workspace, content)
    more = proposing.marks(workspace, content, known)
    signals.record_correction(clone, fingerprints.of_wording(clone, rule), where, False, **more)
    return None if known else save_private(clone, content)

"""Hearing what the person said in this repository's past sessions."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from gitlessons.decisions.drafts import save_private
from gitlessons.decisions.subfolder import Viewpoint
from gitlessons.decisions.workspace import Workspace
from gitlessons.hosts.transcripts import PastPrompt, prompts_in, transcripts_under, writer_of
from gitlessons.learning import fingerprints, given, hearing, model_queue, proposing, signals
from gitlessons.model.errors import LessonsError
from gitlessons.model.globs import relative
from gitlessons.model.lesson import Document
from gitlessons.repo import history
from gitlessons.state import counts, store
from gitlessons.wording.screening import cleaned

_FILE = "scanned.json"


def scan(workspace: Workspace) -> Document:
    """Each prompt is heard once, by the hook or here. The past breaks no lesson, so nothing escalates."""
    clone = workspace.clone
    totals = Counter[str]()
    proposed = []
    with store.editing(clone, _FILE) as scanned:
        live = {turn["turn"] for turn in given.turns(clone)}
        for path, said in _typed(workspace):
            name = os.path.basename(path)
            if said.turn in live or said.at <= scanned.get(name, ""):
                continue
            scanned[name] = said.at
            heard = hearing.hear(said.text)
            where = {
                "session": name.removesuffix(".jsonl"),
                "turn": said.turn,
                "number": 0,
                "at": _time(said),
            }
            totals.update(prompts=1, corrections=1 if heard.rules or heard.correction else 0)
            for rule in heard.rules:
                with suppress(LessonsError):
                    proposed += _propose(
                        Workspace(clone), cleaned(rule), where, said.directory, writer_of(path).name
                    )
            if heard.correction:
                is_repeat = signals.record_correction(
                    clone, fingerprints.of_wording(clone, heard.correction), where
                )
                model_queue.add(
                    clone, path, said.turn, fingerprints.exact(clone, said.text), is_repeat
                )
    signals.expire(clone)
    with counts.editing(clone) as counted:
        counted.data["scanned"] = counted.data.get("scanned", 0) + totals["prompts"]
    return {
        "prompts": totals["prompts"],
        "corrections": totals["corrections"],
        "proposed": proposed,
    }


def _typed(workspace: Workspace) -> Iterator[tuple[str, PastPrompt]]:
    roots = history.worktree_roots(workspace.git)
    for path in sorted(
        {path for root in roots for path in transcripts_under(root)}, key=os.path.getmtime
    ):
        for said in prompts_in(path):
            directory = os.path.realpath(said.directory)
            if said.source == "person" and any(
                relative(directory, root) is not None for root in roots
            ):
                yield path, said


def _time(said: PastPrompt) -> float:
    try:
        return datetime.fromisoformat(said.at).timestamp()
    except ValueError:
        return datetime.now().timestamp()


def _propose(
    workspace: Workspace, rule: str, where: Document, directory: str, host: str
) -> list[str]:
    clone = workspace.clone
    content = proposing.content_said_in(Viewpoint(clone.root, directory), rule, host)
    known = proposing.same_as(workspace, content)
    more = proposing.marks(workspace, content, known)
    signals.record_correction(clone, fingerprints.of_wording(clone, rule), where, False, **more)
    return [] if known else [save_private(clone, content).id]

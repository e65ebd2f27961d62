"""The worker's side of a conversation: the errands that the prompt hook leaves."""

import json
import sys

from gitlessons.decisions.workspace import Workspace
from gitlessons.learning import keeping, model_queue, proposing, settling
from gitlessons.learning.conversation import Said
from gitlessons.learning.session import Session
from gitlessons.state import outbox, sessions
from gitlessons.state.errands import Errand
from gitlessons.wording.screening import cleaned

_LOST = (
    "git lessons was stopped before it had read your rule, and had not stored it "
    "in case it held a secret. Please say it again."
)


def screen(workspace: Workspace, session: str) -> Errand | None:
    """The rules come as this worker's input, so one that replaces it gets none."""
    if not (given := sys.stdin.read()):
        outbox.post(workspace.clone, _LOST, session)
        return None
    said: Said = json.loads(given)
    said["rules"] = list(map(cleaned, said["rules"]))
    return Errand(name="hear", session=said["where"]["session"], arguments={"said": said})


def hear(workspace: Workspace, session: str, said: Said) -> Errand | None:
    """The cards are an errand of their own: they take longest, and can be made twice."""
    chat = Session(workspace.clone, session)
    outcome = proposing.from_prompt(
        workspace,
        said["rules"],
        said["where"],
        said["is_stated"],
        said["is_lasting"],
        said["host"],
        said["folders"],
    )
    turn, broken = said["where"]["turn"], _breaks(chat, said, outcome["repeated"])
    settling.await_rules(chat, turn, said["fingerprint"], outcome["proposed"], broken)
    if not (outcome["proposed"] or outcome["is_known"]):
        model_queue.add(chat.clone, said["transcript"], turn, said["fingerprint"], is_repeat=False)
    if ids := [*outcome["waiting"], *outcome["proposed"]]:
        return Errand(name="cards", session=session, arguments={"ids": ids})
    return None


def _breaks(session: Session, said: Said, repeated: dict[str, bool]) -> list[str]:
    """Of the lessons that were said again, those that the agent had gone against.

    A rule said up front is no break. A check has seen the break happen. For a reminder there is
    only the person's word, once the agent has done anything.
    """
    broken = []
    for lesson_id, has_check in repeated.items():
        was_broken = lesson_id in said["went_against"] if has_check else said["blames_the_agent"]
        if was_broken:
            broken.append(lesson_id)
    if broken:
        with sessions.editing(session.clone, session.id) as record:
            seen = record.get("went_against", [])
            record["went_against"] = [id_ for id_ in seen if id_ not in broken]
    return broken


def answer_early(workspace: Workspace, session: str) -> None:
    """If the transcript is late, the answers are left to the next hook."""
    chat = Session(workspace.clone, session)
    for answer in settling.typed_answers(chat):
        keeping.answer(workspace.read_again(), answer["names"], answer["keeps"], answer["where"])
        settling.forget_answer(chat, answer)

"""Having a model say whether a correction holds a lasting rule.

Its answer is checked, and is only a proposal.
"""

import json
from collections.abc import Iterator
from contextlib import suppress

from gitlessons.decisions.drafts import save_private
from gitlessons.decisions.steps import require_right_examples
from gitlessons.decisions.workspace import Workspace
from gitlessons.files.resources import resource
from gitlessons.hosts.transcripts import prompts_in
from gitlessons.learning import fingerprints, model_queue, proposing
from gitlessons.learning.model_queue import Job
from gitlessons.learning.sentences import own_words
from gitlessons.llm import models
from gitlessons.llm.answers import object_in
from gitlessons.model.content import as_content
from gitlessons.model.errors import LessonsError
from gitlessons.state import outbox, sessions, store
from gitlessons.state.clone import Clone
from gitlessons.wording.screening import cleaned

# The model has no say in the level, the audience or a case.
_FIELDS = ("rule", "instead", "when", "checks", "examples")
_MAX_TEXT = 2000


def when_idle(workspace: Workspace) -> None:
    with suppress(LessonsError):  # `signals` shows why a job failed
        list(distil(workspace))


def distil(workspace: Workspace) -> Iterator[str]:
    """What came of each job that could be run now."""
    clone, model = workspace.clone, workspace.git.setting(models.SETTING)
    if problem := models.why_unusable(model):
        raise LessonsError(problem)
    try:
        with store.locked(clone, "distilling", wait=False):
            while (waiting := model_queue.waiting(clone)) and model_queue.left_today(clone) > 0:
                if sessions.is_any_turn_running(clone):
                    raise models.CalledOffError
                yield _run(Workspace(clone), model, waiting[0])
    except BlockingIOError as error:
        raise LessonsError(
            "another job is running", "see what comes of it with: git lessons signals"
        ) from error
    except models.CalledOffError as error:
        raise LessonsError("an agent's turn is running", "the jobs go on when it ends") from error


def _run(workspace: Workspace, model: str, job: Job) -> str:
    clone = workspace.clone
    if not (words := words_of(clone, job)):
        model_queue.remove(clone, job["fingerprint"])
        return "no transcript shows that a person typed it"
    try:
        answer = models.ask(
            model, _instructions(), words, lambda: sessions.is_any_turn_running(clone)
        )
    except LessonsError as error:
        # The job stays, and the daily limit keeps it from being tried without end.
        _note_failure(clone, str(error))
        raise
    model_queue.remove(clone, job["fingerprint"])
    try:
        result, problem = _propose(workspace, answer), ""
    except LessonsError as error:
        result = problem = f"the model's answer was turned down: {cleaned(str(error))}"
    model_queue.note_run(clone, problem)
    return result


def _note_failure(clone: Clone, problem: str) -> None:
    if problem != model_queue.last_problem(clone):
        outbox.post(
            clone, f"git lessons could not distil a correction: {problem}. See: git lessons signals"
        )
    model_queue.note_run(clone, problem)


def words_of(clone: Clone, job: Job) -> str:
    """The person's own words, without what they pasted and without secrets."""
    for said in prompts_in(job["transcript"]):
        if said.source != "machine" and fingerprints.exact(clone, said.text) == job["fingerprint"]:
            return cleaned(own_words(said.text))[:_MAX_TEXT]
    return ""


def _instructions() -> str:
    schema = json.loads(resource("schema/lesson.schema.json"))
    wanted = {
        "properties": {key: schema["properties"][key] for key in _FIELDS},
        "$defs": schema["$defs"],
    }
    return resource("templates/distil.md") + json.dumps(wanted, separators=(",", ":"))


def _propose(workspace: Workspace, answer: str) -> str:
    given = object_in(answer)
    if given is None:
        raise LessonsError("it is not a JSON object")
    if not given.get("rule"):
        return "no lasting rule"
    fields = as_content({key: given[key] for key in _FIELDS if given.get(key)})
    content = proposing.content_for(fields)
    require_right_examples(content, "it")
    if known := proposing.same_as(workspace, content):
        return f"the same as {known.name}, which is {known.status}"
    proposing.offer(workspace, save_private(workspace.clone, content).content)
    return f"proposed {content['id']}: {content['rule']}"

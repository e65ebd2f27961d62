"""What an agent's hook call says, and what we answer, in terms that no host owns."""

from gitlessons.model.actor import Actor
from gitlessons.model.lesson import Document
from gitlessons.model.record import Record
from gitlessons.startup import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    # "" is any event that we have no use for.
    Moment = Literal[
        "session",
        "subagent",
        "prompt",
        "before-tool",
        "asking",
        "after-tool",
        "declined",
        "interrupt",
        "turn-end",
        "",
    ]
    # There is no "allow": a lesson never grants a permission.
    AnswerVerdict = Literal["ask", "block", ""]

# Some hosts hand this back as the next prompt, with no other sign of who made it.
SENT_BACK = "This turn breaks a lesson. Put that right."

EDITOR = "vscode"
_NOT_THE_EDITORS = ("permission_mode", "prompt_id", "initial_prompt", "tool_result", "stop_reason")


class Event(Record):
    host: str
    moment: "Moment"
    name: str  # the host's own name for it
    session: str
    turn: str
    directory: str
    # More of the same work: a compaction, a prompt that the host made, or a turn sent back.
    continues: bool
    call: str
    tool: str
    input: Document
    project: str = ""  # where the agent started
    skips_prompts: bool = False  # the person has switched the host's own permission prompts off
    # Of a shell command that has run: passed, failed, background, or shared if that is in doubt.
    result: str = ""
    output: str = ""  # what it printed, which is read for a test runner's summary and never stored
    reply: str = ""  # what the agent said last, at the end of a turn
    prompt: str = ""
    is_made_by_machine: bool = False  # as far as the payload shows
    subagent: str = ""  # the host's id for the one that this comes from
    is_ahead_of_report: bool = False  # an earlier call's, which it does not depend on
    transcript: str = ""
    # Each call's id, "" for the latest, and what the person typed with it.
    declined: tuple[tuple[str, str], ...] = ()
    was_changed_by_person: bool = False  # an edit, in the permission dialog
    scheduled: tuple[str, ...] = ()  # prompts that the model has set to arrive later
    seconds: float = 0  # how long the call ran, without any wait for the person's permission
    ended_at: int = 0  # in nanoseconds since 1970, for a call whose end is heard of late
    # On the monotonic clock: when a host that does not wait for us had moved on, at the latest.
    sent_by: int = 0
    task: str = ""  # the host's id for a command that goes on in the background
    tasks: tuple[str, ...] = ()  # those that are still running as a turn ends
    # The calls of a batch that is over, or one whose background command is.
    finished: tuple[str, ...] = ()
    client: str = ""  # another program that runs the host's hooks, and has an adapter of its own
    sent_tool: str = ""  # the host's own name for `tool`, which a lesson may use too

    @property
    def adapter(self) -> str:
        return self.client or self.host

    @property
    def actor(self) -> Actor:
        return Actor(self.host, self.session)

    @property
    def subject(self) -> str:
        """What a call is about.

        It is the same in each event of the call, some of which carry no id.
        """
        about = (
            self.input.get("command")
            or self.input.get("file_path")
            or quick_json.dumps(self.input, sort_keys=True)
        )
        return f"{self.tool} {about}"


class Answer(Record):
    verdict: "AnswerVerdict" = ""
    reason: str = ""
    context: str = ""  # for the model
    notice: str = ""  # for the person
    briefed: tuple[str, ...] = ()  # these three are ids of lessons, for the record
    broken: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()

    def adding(self, context: str = "", notice: str = "") -> "Answer":
        return self._replace(
            context=_joined(self.context, context), notice=_joined(self.notice, notice)
        )


def is_from_editor(payload: Document) -> bool:
    """VS Code runs the entries of two other agents, and its payloads do not name it."""
    if "timestamp" not in payload or any(field in payload for field in _NOT_THE_EDITORS):
        return False
    if "tool_name" in payload:
        return "tool_use_id" in payload
    return "prompt" not in payload or "transcript_path" in payload


def verdict_at(level: str) -> "AnswerVerdict":
    if level == "block":
        return "block"
    return "ask" if level == "ask" else ""


def _joined(*texts: str) -> str:
    return "\n".join(filter(None, texts))

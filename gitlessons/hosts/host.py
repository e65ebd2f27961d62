"""What every agent's adapter does unless it says otherwise."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from gitlessons.hosts.events import SENT_BACK, Answer, Event
from gitlessons.hosts.table import DEFAULT_HOST, HOSTS, HostRow
from gitlessons.hosts.tools import call_actions
from gitlessons.model.actions import Action
from gitlessons.model.lesson import Document
from gitlessons.shell.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.hosts.events import Moment
    from gitlessons.hosts.records import HookCall, ModelCall, Untrusted
    from gitlessons.hosts.transcripts import PastCall, PastPrompt

PROGRAM = "git-lessons-hook"
# A host lets the call through when a hook times out, so ours has to give up first.
TIMEOUT = 30
NO_ASKING = "A lesson at level ask refuses, and names git lessons allow."
NO_YES = "A yes in chat keeps and allows nothing; use git lessons approve or allow."
NO_DECLINES = "Calls that you decline are not heard."
NO_SUBAGENTS = "A subagent gets no brief."
NO_NOTICES = "Notices are not shown; git lessons lists what waits."


class Host:
    name: str
    tested_against = ""  # a version of the client
    limits: tuple[str, ...]  # for doctor and the docs

    # Its events and answers.
    moments: "Mapping[str, Moment]"  # by the host's name for the event
    only_heard: tuple[str, ...] = ()  # lessons are enforced without these events
    # A matcher of the only tools whose result matters, where the others can be left out.
    changing_tools = ""
    # It does not wait for our hook at these. See gates/agent/reports.py.
    background_moments: "tuple[Moment, ...]" = ()
    context_limit = 10_000
    context_moments: "tuple[Moment, ...]" = (
        "session",
        "subagent",
        "prompt",
        "before-tool",
        "after-tool",
    )
    can_ask = False
    shows_notices = True
    shows_reply = True
    runs_git_hooks = True
    reports_results_late = False  # see `late_results`
    # It reports every call that ran, and says nothing of one that it or the person refused.
    hides_refusals = False
    joins_replies = False  # the reply of a turn that was sent back starts with the earlier ones

    # Its transcripts. A pattern picks the lines that are worth parsing.
    prompt_lines = b""
    reply_lines = rb'"(?:type|role)": ?"assistant'
    has_past_sessions = False  # see `transcripts_under` and `calls_in`

    # Its settings.
    hooks_version = 0  # of the file's format, if the file must give one
    settings_version = ("", 0)  # a key and value without which it rewrites its settings
    overriding_hooks: tuple[
        str, ...
    ] = ()  # files beside its settings, whose events hide those there
    runs_equal_hooks_once = False  # so the person's entry has the text of the project's
    distrusts_changed_entries = False  # so their command must stay as it is
    loads_hooks_in_subfolder = True
    loads_hooks_of_main_tree = False  # in a linked work tree too
    commands_folder = ""  # where it finds /learn and /lessons

    answer_key = ""  # where its answer is, if as a model it prints JSON
    small_model_options: tuple[str, ...] = ()  # for `model_call`, which takes the person's default

    @property
    def row(self) -> HostRow:
        return HOSTS[self.name]

    @property
    def shows_who_typed(self) -> bool:
        return self.row.shows_who_typed

    @property
    def is_default(self) -> bool:
        return self.name == DEFAULT_HOST

    @property
    def tool_event(self) -> str:
        """Its name for the event before a tool call."""
        return next(name for name, moment in self.moments.items() if moment == "before-tool")

    def read_event(self, payload: Document) -> Event:
        name = payload["hook_event_name"]
        moment = self.moments.get(name, "")
        prompt = payload.get("prompt") or ""
        is_compaction = payload.get("source") == "compact"
        result, output = _of_a_server(payload) if moment == "after-tool" else ("", "")
        return Event(
            host=self.name,
            moment=moment,
            name=name,
            session=payload.get("session_id", ""),
            turn=payload.get("timestamp", "") if moment == "prompt" else "",
            directory=os.path.realpath(payload.get("cwd") or "."),
            continues=bool(payload.get("stop_hook_active") or is_compaction or SENT_BACK in prompt),
            call=payload.get("tool_use_id", ""),
            tool=payload.get("tool_name", ""),
            input=payload.get("tool_input") or {},
            project=os.environ.get(self.row.project_variable, ""),
            result=result,
            output=output,
            reply=payload.get("last_assistant_message") or "",
            prompt=prompt,
            is_made_by_machine="agent_id" in payload,
            subagent=str(payload.get("agent_id") or ""),
            transcript=payload.get("transcript_path") or "",
        )

    def actions(self, event: Event, world: World) -> list[Action]:
        return call_actions(event.tool, event.input, event.directory, world)

    def why_not_ask(self, event: Event, actions: list[Action]) -> str:
        """Empty if the host can be relied on to put this call to the person."""
        return (
            f"{self.row.title} cannot be relied on to ask, so this is refused. "
            "The person can do it themselves."
        )

    def memory_files(self, event: Event) -> list[str]:
        """The instructions that the host keeps outside the repository."""
        return [self.row.of_user(self.row.user_instructions)] if self.row.user_instructions else []

    def render(self, event: Event, answer: Answer) -> Document:
        result: Document = {"systemMessage": answer.notice} if answer.notice else {}
        specific = {"additionalContext": answer.context} if answer.context else {}
        if answer.verdict and event.moment == "turn-end":
            result |= {"decision": "block", "reason": answer.reason}
        elif answer.verdict:
            decision = "deny" if answer.verdict == "block" else "ask"
            specific |= {"permissionDecision": decision, "permissionDecisionReason": answer.reason}
        if specific:
            result["hookSpecificOutput"] = {"hookEventName": event.name, **specific}
        return result

    def late_results(self, now: Event, call: str, transcript: str, start: int) -> Iterable[Event]:
        """The event that the host did not send for the end of `call`.

        It is looked for in the transcript after byte `start`.
        """
        return ()

    def has_run(self, now: Event, call: str) -> bool:
        """Whether the transcript shows that this earlier call of the same caller's has run."""
        return False

    def read_prompt(self, row: Document, first_row: Document) -> "PastPrompt":
        """From a row that matches `prompt_lines`.

        Needed if the table gives a `transcript_start`.
        """
        raise NotImplementedError

    def read_turn_start(self, row: Document, first_row: Document) -> "PastPrompt | None":
        """For a row that says who began a turn, and so who made its prompts. It has no text."""
        return None

    def transcripts_under(self, folder: str, with_subagents: bool) -> list[str]:
        """Of the sessions that started in `folder` or below it, and maybe of some others."""
        return []

    def calls_in(self, transcript: str) -> "list[PastCall]":
        return []

    def model_call(self, instructions: str, text: str, folder: str) -> "ModelCall":
        """One answer, with no hooks and as few tools as it allows.

        Needed if the table says `can_be_model`.
        """
        raise NotImplementedError

    def hook_call(self, place: str) -> "HookCall":
        """`place` is project, user, plugin, or both for the first two with one text."""
        from gitlessons.hosts.records import HookCall

        entry = self.name if place == "project" else f"{self.name} {place}"
        return HookCall("agent.sh", entry, "$(git rev-parse --show-toplevel 2>/dev/null)")

    def hook_handler(self, command: str) -> Document:
        on_windows = dict.fromkeys(self.row.windows_keys, "exit 0")
        return {"type": "command", "command": command, "timeout": TIMEOUT, **on_windows}

    def hook_group(self, moment: "Moment", command: str) -> Document:
        """What its settings list under an event."""
        handler = self.hook_handler(command)
        if moment in self.background_moments:
            handler["async"] = True
        group: Document = {"hooks": [handler]}
        if moment == "after-tool" and self.changing_tools:
            return {"matcher": self.changing_tools, **group}
        return group

    def allows_comments(self, path: str) -> bool:
        return False

    def settings_shape(self, path: str) -> Document:
        """By key, a JSON Schema for each setting of its own that we read in this file."""
        return {}

    def off_switch(self, path: str, settings: Document) -> str:
        """The setting in this file that switches our hooks off, if there is one."""
        return "disableAllHooks" if settings.get("disableAllHooks") else ""

    def untrusted(
        self, hook_files: list[str], has_run: bool, read: Callable[[str], Document]
    ) -> "Untrusted | None":
        """`has_run`: a session of its has called our hook in this clone.

        `read` parses a settings file.
        """
        from gitlessons.hosts.records import Untrusted

        if has_run:
            return None
        return Untrusted(
            "it runs hooks only in a folder that you have trusted", "start it here, and trust it"
        )


def _of_a_server(payload: Document) -> tuple[str, str]:
    """The result and output of an MCP tool's command. One host joins its names with a hyphen."""
    tool = str(payload.get("tool_name"))
    if not (tool.lower().startswith("mcp") or "-" in tool):
        return "", ""
    from gitlessons.hosts.mcp.results import output_in, result_in

    result = result_in(payload)
    return result, output_in(payload) if result else ""


@cache
def host_named(name: str) -> Host:
    """A hook call loads one adapter."""
    host: Host = __import__(f"gitlessons.hosts.{name}", fromlist=["HOST"]).HOST
    return host


def every_host() -> list[Host]:
    return list(map(host_named, HOSTS))


def sender_of(payload: Document, name: str) -> Host:
    """The entry that called us is `name`'s, but some agents run another's entries too."""
    others = [
        other
        for other, row in HOSTS.items()
        if row.runs_hooks_of == name and _shows_signs(row, payload)
    ]
    # A variable may be inherited, so signs that need none count for more.
    others.sort(key=lambda other: bool(HOSTS[other].payload_variable))
    return host_named(others[0] if others else name)


def _shows_signs(row: HostRow, payload: Document) -> bool:
    has_variable = not row.payload_variable or row.payload_variable in os.environ
    return has_variable and row.payload_field in payload

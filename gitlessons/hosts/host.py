"""What every agent's adapter does unless it says otherwise."""

import os
from collections.abc import Mapping
from functools import cache

from gitlessons.hosts.events import SENT_BACK, Answer, Event
from gitlessons.hosts.table import HOSTS, Places
from gitlessons.hosts.tools import call_actions
from gitlessons.model.actions import Action
from gitlessons.model.lesson import Document
from gitlessons.shell.world import World

# A host lets the call through when a hook times out, so ours has to give up first.
TIMEOUT = 30
NO_ASKING = "A lesson at level ask refuses, and names git lessons allow."
NO_YES = "A yes in chat keeps nothing; use git lessons approve."
NO_DECLINES = "Calls that you decline are not heard."
NO_NOTICES = "Notices are not shown; git lessons lists what waits."


class Host:
    name: str
    moments: Mapping[str, str]  # by the host's name for the event
    limits: tuple[str, ...]  # for doctor and the docs
    only_heard: tuple[str, ...] = ()  # lessons are enforced without these events
    changing_tools = ""  # a matcher of the only tools whose result matters, where the others can be left out
    context_limit = 10_000
    context_moments: tuple[str, ...] = ("session", "subagent", "prompt", "before-tool", "after-tool")
    shows_notices = True
    shows_who_typed = False  # in its transcript
    runs_git_hooks = True
    reports_results_late = False
    hides_refusals = False  # it reports every call that ran, and says nothing of one that it or the person refused
    joins_replies = False  # the reply of a turn that was sent back starts with the earlier ones

    @property
    def places(self) -> Places:
        return HOSTS[self.name]

    @property
    def tool_event(self) -> str:
        """Its name for the event before a tool call."""
        return next(name for name, moment in self.moments.items() if moment == "before-tool")

    def read_event(self, payload: Document) -> Event:
        name, prompt = payload["hook_event_name"], payload.get("prompt") or ""
        return Event(
            host=self.name,
            moment=self.moments.get(name, ""),
            name=name,
            session=payload.get("session_id", ""),
            turn=payload.get("timestamp", "") if self.moments.get(name) == "prompt" else "",
            directory=os.path.realpath(payload.get("cwd") or "."),
            continues=bool(
                payload.get("stop_hook_active") or payload.get("source") == "compact" or SENT_BACK in prompt
            ),
            call=payload.get("tool_use_id", ""),
            tool=payload.get("tool_name", ""),
            input=payload.get("tool_input") or {},
            project=os.environ.get("CLAUDE_PROJECT_DIR", ""),
            reply=payload.get("last_assistant_message") or "",
            prompt=prompt,
            is_made_by_machine="agent_id" in payload,
            transcript=payload.get("transcript_path") or "",
        )

    def actions(self, event: Event, world: World) -> list[Action]:
        return call_actions(event.tool, event.input, event.directory, world)

    def why_not_ask(self, event: Event, actions: list[Action]) -> str:
        """Empty if the host can be relied on to put this call to the person."""
        return f"{self.places.title} cannot be relied on to ask, so this is refused. The person can do it themselves."

    def memory_files(self, event: Event) -> list[str]:
        """The instructions that the host keeps outside the repository."""
        return []

    def render(self, event: Event, answer: Answer) -> Document:
        result: Document = {"systemMessage": answer.notice} if answer.notice else {}
        specific = {"additionalContext": answer.context} if answer.context else {}
        if answer.verdict and event.moment == "turn-end":
            result |= {"decision": "block", "reason": answer.reason}
        elif answer.verdict:
            decision = "deny" if answer.verdict == "block" else "ask"
            specific |= {"permissionDecision": decision, "permissionDecisionReason": answer.reason}
        return result | ({"hookSpecificOutput": {"hookEventName": event.name, **specific}} if specific else {})


@cache
def host_named(name: str) -> Host:
    """A hook call loads one adapter."""
    host: Host = __import__(f"gitlessons.hosts.{name}", fromlist=["HOST"]).HOST
    return host


def sender_of(payload: Document, name: str) -> Host:
    """Copilot and Cursor run Claude Code's hooks too. A Claude Code that Copilot started has its variable."""
    if name == "claude" and "cursor_version" in payload:
        return host_named("cursor")
    is_copilot = name == "claude" and "COPILOT_CLI" in os.environ and "timestamp" in payload
    return host_named("copilot" if is_copilot else name)

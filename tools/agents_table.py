"""The reference's tables of agents, from their adapters."""

import re
import textwrap

from gitlessons.hosts import vscode
from gitlessons.hosts.host import Host, every_host
from tools.markdown import table

_HEADINGS = [
    "Agent",
    "Tested with",
    "Before a call",
    "At level `ask`",
    "End of a turn",
    "Commit and push",
    "Also",
    "Hooks in",
]
_NEVER_RUN = "**never run**"
_SET_UP_RUN = f"{_NEVER_RUN}, apart from our set-up step"
# These have no adapter: each runs the hooks of an agent that has one, or only git's.
_CLOUD_AGENTS = [
    [
        "Claude Code on the web",
        _SET_UP_RUN,
        "yes, with one repository open",
        "asks",
        "yes, with one repository open",
        "git's hooks",
        "",
        "Claude Code's",
    ],
    ["Codex cloud", _SET_UP_RUN, "not known", "refuses", "not known", "git's hooks", "", "Codex's"],
    [
        "Copilot's coding agent",
        _SET_UP_RUN,
        "yes",
        "refuses",
        "yes",
        "git's hooks, if its set-up checks the code out",
        "",
        "Copilot CLI's",
    ],
]
_WIDTH = 120


def blocks() -> dict[str, str]:
    agents = {host.row.title: host for host in every_host()} | {vscode.TITLE: vscode.HOST}
    rows = [[title, *_abilities(host)] for title, host in agents.items()]
    abilities = table(_HEADINGS, [*rows, *_CLOUD_AGENTS])
    return {"abilities": abilities, "limits": _limits(agents), "homes": _homes()}


def _homes() -> str:
    rows = []
    for host in every_host():
        agent = host.row
        folder = f"${agent.home_variable}"
        if agent.variable_is_home:
            folder += f"/{agent.home}"
        if agent.home_variable:
            rows.append([agent.title, f"`{folder}/{agent.user_hooks}`"])
    return table(["Agent", "Your hooks are then in"], rows)


def _abilities(host: Host) -> list[str]:
    return [
        host.tested_against or _NEVER_RUN,
        "yes",
        "asks" if host.can_ask else "refuses",
        "yes" if host.shows_reply else "not the reply",
        "git's hooks" if host.runs_git_hooks else "before the call",
        ", ".join(_extras(host)),
        f"`{host.row.project_hooks}`",
    ]


def _extras(host: Host) -> list[str]:
    extras = {
        "a yes in chat": host.shows_who_typed,
        "`scan`": host.has_past_sessions,
        "`/learn`": bool(host.commands_folder),
        "`lessons.model`": host.row.can_be_model,
    }
    return [name for name, is_there in extras.items() if is_there]


def _limits(agents: dict[str, Host]) -> str:
    """A limit that several agents share is given once."""
    titles: dict[str, list[str]] = {}
    for title, host in agents.items():
        for limit in host.limits:
            titles.setdefault(limit, []).append(title)
    by_agents: dict[str, list[str]] = {}
    for limit, sharing in sorted(titles.items(), key=lambda each: len(each[1])):
        by_agents.setdefault(", ".join(sharing), []).append(_with_code(limit))
    return "".join(_item(f"**{who}:** {' '.join(limits)}") for who, limits in by_agents.items())


def _item(text: str) -> str:
    lines = textwrap.wrap(f"- {text}", _WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    return "\n".join(lines) + "\n"


def _with_code(limit: str) -> str:
    return re.sub(
        r"git lessons(?: allow| approve)?|--[a-z-]+|opencode run|droid exec", r"`\g<0>`", limit
    )

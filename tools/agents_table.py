"""Rewrites the tables in docs/agents.md from the agents' rows and adapters. `make docs` runs it."""

import re
from pathlib import Path

from gitlessons.hosts.host import Host, every_host
from tools.markdown import table, with_block

PAGE = Path(__file__).parents[1] / "docs/agents.md"


def regenerated(page: str) -> str:
    hosts = every_host()
    page = with_block(page, "abilities", _abilities_table(hosts))
    return with_block(page, "shared limits", _shared_limits_table(hosts))


def _abilities(host: Host) -> dict[str, str]:
    asking = "asks" if host.can_ask else "refuses"
    reminders = "yes" if "prompt" in host.context_moments else "after the next call"
    turn_end = "yes" if host.shows_reply else "not the reply"
    git_gate = "git's hooks" if host.runs_git_hooks else "before the call"
    return {
        "Tested against": host.tested_against or "**not run**",
        "Project's hooks": f"`{host.row.project_hooks}`",
        "Project's MCP entry": f"`{host.row.servers}`",
        "`block`, tamper guard, brief, skills": "yes",
        "`ask`": asking,
        "Reminders": reminders,
        "End of a turn": turn_end,
        "Commit and push": git_gate,
        "Corrections become proposals": _yes_or_no("prompt" in host.moments.values()),
        "A yes in chat; declined calls": _yes_or_no(host.shows_who_typed),
        "`scan`, replay of sessions": _yes_or_no(host.has_past_sessions),
        "`/learn`": _yes_or_no(bool(host.commands_folder)),
        "Can be `lessons.model`": _yes_or_no(host.row.can_be_model),
    }


def _yes_or_no(is_so: bool) -> str:
    return "yes" if is_so else "no"


def _abilities_table(hosts: list[Host]) -> str:
    columns = [_abilities(host) for host in hosts]
    rows = []
    for ability in columns[0]:
        rows.append([ability, *(column[ability] for column in columns)])
    return table(["", *(host.row.title for host in hosts)], rows)


def _shared_limits_table(hosts: list[Host]) -> str:
    titles: dict[str, list[str]] = {}
    for host in hosts:
        for limit in host.limits:
            titles.setdefault(limit, []).append(host.row.title)
    rows = [
        [_with_code(limit), ", ".join(agents)]
        for limit, agents in titles.items()
        if len(agents) > 1
    ]
    return table(["Limit", "Agents"], rows)


def _with_code(limit: str) -> str:
    return re.sub(r"git lessons(?: allow| approve)?", r"`\g<0>`", limit)


if __name__ == "__main__":
    PAGE.write_text(regenerated(PAGE.read_text()))

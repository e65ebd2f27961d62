"""git lessons skills"""

import sys
from pathlib import Path

import click

from gitlessons.cli.commands import reject
from gitlessons.cli.decision import branch_option, decide
from gitlessons.cli.terminal import (
    confirm,
    json_option,
    open_workspace,
    require_person,
    say,
    show,
    show_json,
    yes_option,
)
from gitlessons.decisions import skills as drafting
from gitlessons.decisions import steps
from gitlessons.decisions.skill_files import (
    MAX_SKILL_BYTES,
    earlier_description,
    installation,
    read_skill,
)
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.hosts import skill
from gitlessons.hosts.presence import running_agent
from gitlessons.model.content import Skill
from gitlessons.model.errors import LessonsError
from gitlessons.page.facts import skill_lines

_STATUS_WORDS = {"proposed": "draft", "rejected": "dismissed"}


@click.group()
def skills() -> None:
    """Procedures for agents: list, show, write, install, dismiss, retire."""


def _find(workspace: Workspace, reference: str) -> Item:
    item = workspace.find(
        reference, lambda item: item.is_skill and (item.is_active or item.waiting)
    )
    if not item.is_skill:
        raise LessonsError(
            f"{item.name} is a lesson, not a skill", "see the skills with: git lessons skills list"
        )
    return item


class _Row(Skill, total=False):
    id: str
    name: str
    status: str


def _as_json(item: Item) -> _Row:
    status = _STATUS_WORDS.get(item.status, item.status)
    return {
        "id": item.id,
        "name": item.name,
        "status": status,
        "scope": "project",
        **item.content.get("skill", {}),
    }


@skills.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the skills and their drafts."""
    rows = [_as_json(item) for item in open_workspace().skills if item.status != "deleted"]
    if as_json:
        show_json(rows)
        return
    for row in rows:
        columns = f"{row['id']}  {row['status']:<9}  {row['scope']:<7}"
        show(f"{columns}  {row['name']}: {row['description']}")
    if not rows:
        say("There is no skill yet", "hint: write one with: git lessons skills write NAME FILE")


@skills.command("show")
@click.argument("reference", metavar="NAME")
@json_option
def show_(reference: str, as_json: bool) -> None:
    """Print a skill's whole SKILL.md; its draft, if one waits."""
    item = _find(open_workspace(), reference)
    content = item.waiting.content if item.waiting else item.content
    if as_json:
        show_json({**_as_json(item), "text": skill.rendered(content)})
        return
    show(*skill_lines(content))
    if item.waiting:
        say(
            "hint: nothing uses this draft until a person runs: "
            f"git lessons skills install {item.name}"
        )


@skills.command()
@click.argument("name")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@click.option(
    "--description", help="What it does and when to use it, unless FILE's front matter says."
)
def write(name: str, file: str, description: str | None) -> None:
    """Draft a skill, or its next version, from a Markdown file; - is stdin."""
    workspace = open_workspace()
    if file == "-":
        content = sys.stdin.buffer.read(MAX_SKILL_BYTES)
    else:
        content = Path(file).read_bytes()[:MAX_SKILL_BYTES]
    described, body = read_skill(content, file)
    description = description or described or earlier_description(workspace, name)
    if not description:
        raise click.UsageError("say what the skill does and when to use it, with --description")
    drafting.save_draft(
        workspace, name, description, body, "agent" if running_agent() else "terminal"
    )
    say(
        f"Drafted the skill {name}",
        f"hint: nothing uses it until a person runs: git lessons skills install {name}",
    )


@skills.command()
@click.argument("reference", metavar="NAME")
@click.option(
    "--project",
    "scope",
    flag_value="project",
    help="Commit its SKILL.md for everyone here. The default.",
)
@click.option(
    "--account",
    "scope",
    flag_value="account",
    help="Put it in your home, for all your repositories.",
)
@click.option(
    "--private", "scope", flag_value="private", help="For this clone only; nothing is committed."
)
@click.option(
    "--agent",
    "agents",
    multiple=True,
    type=click.Choice(list(skill.FOLDERS)),
    help="Only where it looks.",
)
@branch_option
@yes_option
def install(
    reference: str, scope: str | None, agents: tuple[str, ...], branch: bool, yes: bool
) -> None:
    """Read a skill, sign it, and put it where agents look."""
    require_person()
    workspace = open_workspace()
    item = _find(workspace, reference)
    if not item.waiting and not agents:
        signed_scope = skill.scope_of(steps.in_force(item).content)
        if scope in (None, "account", signed_scope):
            _copy(workspace, item, scope or signed_scope, yes)
            return
    decide(workspace, [installation(workspace, item, scope, agents)], yes, branch)


def _copy(workspace: Workspace, item: Item, scope: str, yes: bool) -> None:
    """What is signed already needs no key."""
    if scope == "project":
        say(
            f"{item.name} is installed already",
            "hint: if its files differ, put them back with: git lessons sync",
        )
        return
    drafting.require_room(workspace, steps.change("approve", item, {}), scope)
    say(*skill_lines(item.content))
    confirm(
        f"Install {item.name} for {'your account' if scope == 'account' else 'this clone'}?", yes
    )
    show(*drafting.render_here(workspace, {item.id}, scope))


@skills.command()
@click.argument("reference", metavar="NAME")
@yes_option
@click.pass_context
def dismiss(context: click.Context, reference: str, yes: bool) -> None:
    """Turn a draft down. Its procedure is not drafted again."""
    require_person()
    context.invoke(reject.command, reference=_find(open_workspace(), reference).id, yes=yes)


@skills.command()
@click.argument("reference", metavar="NAME")
@branch_option
@yes_option
def retire(reference: str, branch: bool, yes: bool) -> None:
    """End a skill, and remove its SKILL.md files."""
    require_person()
    workspace = open_workspace()
    decide(workspace, [steps.retirement(_find(workspace, reference))], yes, branch)


command = skills

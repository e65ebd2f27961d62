"""Commands about a clone's hooks."""

import os

import click

from gitlessons.cli.finding import readable_workspace
from gitlessons.cli.selection import current_clone, is_global
from gitlessons.cli.terminal import (
    ago,
    ask,
    confirm,
    is_person,
    json_option,
    open_workspace,
    require_person,
    say,
    show,
    show_json,
    yes_option,
)
from gitlessons.decisions.workspace import Workspace
from gitlessons.hosts.host import Host
from gitlessons.hosts.table import HOSTS
from gitlessons.install import agent_rows, git_hooks, setup
from gitlessons.install import doctor as examining
from gitlessons.install.row import Row
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import listing
from gitlessons.repo.git import Git, open_clone
from gitlessons.snapshot.locate import home_of
from gitlessons.state import personal
from gitlessons.state.clone import Clone
from gitlessons.trust.policy import Policy

agent_option = click.option(
    "--agent",
    "agents",
    multiple=True,
    type=click.Choice(list(HOSTS), case_sensitive=False),
    help="Install hooks for this agent. Without it: for Claude Code, and every agent that is found.",
)


@click.command()
@agent_option
@click.option("--yes", "-y", is_flag=True, help="Also add the hooks to your own agent settings, without asking.")
def install(agents: tuple[str, ...], yes: bool) -> None:
    """Install the hooks in this clone.

    Where only your personal lessons hold, this gives them the git hooks.
    """
    clone = current_clone()
    guest = None if Workspace(clone).ledger.policy.entries else personal.with_lessons(clone)
    clone, policy = (guest, Policy()) if guest and guest.external_state else (clone, open_workspace().ledger.policy)
    hosts = setup.hosts_for(clone, agents)
    setup.check_installable(clone, hosts)
    install_hooks(clone, policy, hosts, wants_user_hooks(hosts, yes))


def wants_user_hooks(hosts: list[Host], yes: bool) -> bool:
    lacking = setup.lacking_user_hooks(hosts)
    paths = listing(lacking, "and") if lacking else ""
    if is_global():
        confirm(f"Personal lessons need hooks in {paths}. Add them?", yes or not paths)
        return True
    if yes or not is_person() or not paths:
        return yes
    say("The project's hooks are not loaded on old branches, or when some agents start in a subfolder.")
    return ask(f"Add them to {paths} too? They do nothing where there are no lessons.")


def install_hooks(clone: Clone, policy: Policy, hosts: list[Host], for_user: bool) -> None:
    setup.install(clone, policy, hosts, for_user)
    only_users = clone.external_state or is_global()
    rows = examining.hook_rows(clone, [host for host in hosts if not only_users or agent_rows.is_hooked(clone, host)])
    say("Self-test", *(line for row in rows for line in _row_lines(row._replace(is_hook=False))))
    _mention_uncommitted(clone)
    if any(row.state == "broken" for row in rows):
        raise LessonsError("not every hook fires", "mend what is marked broken, then check with: git lessons doctor")


def _mention_uncommitted(clone: Clone) -> None:
    for path in filter(Git(clone.root).ignores, setup.project_paths(clone)):
        say(f"note: git ignores {path}, so colleagues get no hooks until: git lessons install")
    if paths := setup.uncommitted(clone):
        say(f"hint: colleagues get these hooks once you commit {' '.join(paths)}")


def _row_lines(row: Row) -> list[str]:
    ran = f"last ran {ago(row.last_ran)}" if row.last_ran else "has not run yet"
    detail = "; ".join(filter(None, [row.detail, ran if row.is_hook else ""]))
    return [f"  {row.state:<7}{row.name}: {detail}", *([f"         mend: {row.mend}"] if row.mend else [])]


@click.command("wire-worktree", hidden=True)
def wire_worktree() -> None:
    """Run by the post-checkout hook in a new work tree."""
    git_hooks.wire(open_clone())


@click.command()
@click.option("--team", is_flag=True, help="Also take ours out of the tracked settings, for you to commit.")
@yes_option
def uninstall(team: bool, yes: bool) -> None:
    """Take our hooks out of this clone. The lessons and the team's settings stay."""
    require_person()
    clone = current_clone()
    confirm(f"Stop enforcing lessons in this clone{', and remove the hooks of colleagues too' if team else ''}?", yes)
    done = setup.uninstall(clone, for_team=team)
    show(*(f"took ours out of {path}" for path in done.changed))
    if done.left:
        say(f"The team's {listing(done.left, 'and')} are unchanged, and do nothing in this clone")
        say("hint: to remove those for everyone: git lessons uninstall --team")
    if team and done.changed:
        say("hint: colleagues lose the hooks once you commit that; git status shows what changed")
    if done.other_clones:
        say("Hooks in your own settings stay for your other repositories, and do nothing in this one")
    say("Uninstalled. .lessons/ and your key are untouched; to enforce them again: git lessons install")


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Say what is installed, when each hook last ran, and how to mend the rest."""
    is_guest = any(clone.external_state for clone in home_of(os.getcwd())) and not is_global()
    rows = examining.examine(readable_workspace() if is_guest else Workspace(current_clone()))
    if as_json:
        show_json([row._asdict() for row in rows])
    else:
        show(*(line for row in rows for line in _row_lines(row)))
    click.get_current_context().exit(int(any(row.state == "broken" for row in rows)))

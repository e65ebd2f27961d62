"""git lessons install"""

import click

from gitlessons.cli.hooks import agent_option, install_hooks, wants_user_hooks
from gitlessons.cli.readiness import get_ready
from gitlessons.cli.selection import current_clone
from gitlessons.cli.terminal import open_workspace, say
from gitlessons.decisions.workspace import Workspace
from gitlessons.install import cloud, setup
from gitlessons.state import personal
from gitlessons.state.clone import Clone
from gitlessons.trust.policy import Policy


@click.command("install")
@agent_option
@click.option(
    "--yes",
    "-y",
    is_flag=True,
    help="Also add the hooks to your own agent settings, without asking.",
)
@click.option(
    "--cloud",
    "in_cloud",
    is_flag=True,
    help="For a cloud agent's set-up: fetch the history, and leave the agents' settings alone.",
)
def command(agents: tuple[str, ...], yes: bool, in_cloud: bool) -> None:
    """Install the hooks in this clone.

    Where only your personal lessons hold, this gives them the git hooks.
    """
    if in_cloud:
        if agents:
            raise click.UsageError("--cloud installs no agent's hooks, so it takes no --agent")
        say(*(f"note: {notice}" for notice in cloud.prepare(current_clone())))
        return
    clone, policy = _clone_and_policy()
    hosts = setup.hosts_for(clone, agents)
    setup.check_installable(clone, hosts)
    install_hooks(clone, policy, hosts, wants_user_hooks(hosts, yes))
    if not clone.external_state:
        get_ready(clone)


def _clone_and_policy() -> tuple[Clone, Policy]:
    clone = current_clone()
    if not Workspace(clone).ledger.policy.entries:
        with_lessons = personal.with_lessons(clone)
        if with_lessons and with_lessons.external_state:
            return with_lessons, Policy()
    return clone, open_workspace().ledger.policy

"""Commands that set a repository or a clone up."""

import os
import re
import shutil

import click

from gitlessons.cli.finding import readable_workspace
from gitlessons.cli.own_key import own_key, remember_key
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
    unlocked,
    yes_option,
)
from gitlessons.decisions import founding
from gitlessons.decisions.commit import Target, target_for
from gitlessons.decisions.signer import git_email
from gitlessons.decisions.workspace import Workspace
from gitlessons.gates.owners import home_of
from gitlessons.gates.verify import FORK_HINT
from gitlessons.hosts import models, one_shot
from gitlessons.hosts.host import Host
from gitlessons.hosts.places import PLACES
from gitlessons.install import agent_rows, ci_files, git_hooks, setup
from gitlessons.install import doctor as examining
from gitlessons.install.row import Row
from gitlessons.learning import jobs
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import listing
from gitlessons.repo.git import Git, open_clone
from gitlessons.repo.history import short_ref
from gitlessons.state import personal
from gitlessons.state.clone import Clone
from gitlessons.trust.policy import Policy

_agent_option = click.option(
    "--agent",
    "agents",
    multiple=True,
    type=click.Choice(list(PLACES), case_sensitive=False),
    help="Install hooks for this agent. Without it: for Claude Code, and every agent that is found.",
)


@click.command()
@click.option("--key", metavar="PATH", help="An SSH key to approve with, instead of a new one with a passphrase.")
@_agent_option
@click.option("--refound", is_flag=True, help="Start a new list of approvers, and seal every lesson again.")
@click.option("--ci", type=click.Choice(list(ci_files.FILES)), multiple=True, help="Write a CI job.")
@click.option("--ci-source", metavar="WHERE", help="Where CI gets gitlessons: OWNER/REPO@REF, or for GitLab a git URL.")
@click.option("--codeowners", is_flag=True, help="Make the owners review changes to the lessons and their CI job.")
@yes_option
def init(
    key: str | None,
    agents: tuple[str, ...],
    refound: bool,
    ci: tuple[str, ...],
    ci_source: str | None,
    codeowners: bool,
    yes: bool,
) -> None:
    """Set up lessons in this repository. Safe to repeat."""
    if bool(ci) != bool(ci_source) or not re.fullmatch(r"[\w@:/.+~-]*", ci_source or ""):
        raise click.UsageError("--ci goes with --ci-source, which names the copy of gitlessons that CI should install")
    if is_global():
        require_person()
        founding.start_personal()
    workspace = Workspace(current_clone(is_founded=False))
    clone, is_founded = workspace.clone, bool(workspace.ledger.policy.entries)
    hosts = setup.hosts_for(clone, agents)
    setup.check_installable(clone, hosts)
    if refound or not is_founded:
        target = _confirmed_founding(workspace.require_founded() if refound else workspace, yes)
        for_user = _wants_user_hooks(hosts, yes)  # before the commit, so that Ctrl-C here leaves nothing half done
        _found(workspace, target, key, hosts)
    else:
        say("Lessons are set up here already; checking the hooks")
        for_user = _wants_user_hooks(hosts, yes)
        if key:
            require_person()
            remember_key(workspace.git, own_key(workspace.git, key), key)
    workspace = Workspace(clone)
    say(f"The default branch is {short_ref(workspace.ledger.default_ref)} (git config lessons.defaultBranch sets it)")
    _write_ci_files(workspace, ci, ci_source or "", codeowners)
    _install(clone, workspace.ledger.policy, hosts, for_user)
    if is_global():
        say('hint: propose a lesson for everywhere with: git lessons propose --global "never force push"')
    elif not is_founded:
        _offer_model(workspace.git, yes)
        say("hint: find the rules in your past sessions with: git lessons scan")
        say('hint: propose your first lesson with: git lessons propose "never push to main"')


def _offer_model(git: Git, yes: bool) -> None:
    """It spends the person's own quota, so --yes does not agree to it."""
    if git.setting(models.SETTING):
        return
    client = next(filter(shutil.which, one_shot.CLIENTS), "claude")
    say(f"Your own {PLACES[client].title} can look for rules that no pattern fits, {jobs.A_DAY} times a day at most.")
    if not yes and shutil.which(client) and ask("Let it?"):
        git.run("config", "--local", models.SETTING, client)
    else:
        say(f"hint: to let it: git config {models.SETTING} {client}")


def _confirmed_founding(workspace: Workspace, yes: bool) -> Target:
    require_person()
    again = bool(workspace.ledger.policy.entries)
    email, target = git_email(workspace.git), target_for(workspace, None, can_branch=False)
    if again:
        say(f"This makes {email} the only approver. Each other clone must then run: git lessons trust accept")
        for step in founding.carried_over(workspace):
            say(f"  sealed again as {step.status}: {step.content.get('rule', step.item.id)}")
    confirm(f"{'Refound the' if again else 'Set up'} lessons with a signed commit on {target.branch}, as {email}?", yes)
    return target


def _found(workspace: Workspace, target: Target, key: str | None, hosts: list[Host]) -> None:
    git, again = workspace.git, bool(workspace.ledger.policy.entries)
    signer = unlocked(own_key(git, key))
    outcome = founding.found(
        workspace, target, signer, {} if again else setup.settings_to_commit(workspace.clone, hosts)
    )
    remember_key(git, signer, key)
    say(f"Signed commit {outcome.commit[:10]} on {target.branch}: {signer.email} is the owner")
    if again and workspace.ledger.default_ref.startswith("refs/remotes/upstream/"):
        say(f"hint: the default branch is upstream's. {FORK_HINT}")
    say(*(f"note: the file that was there is kept in {path}" for path in outcome.set_aside))


def _write_ci_files(workspace: Workspace, hosts: tuple[str, ...], source: str, codeowners: bool) -> None:
    for host in hosts:
        name = ci_files.write_ci(workspace.clone, host, source)
        say(
            f"Wrote {name}: commit it, and follow its first lines"
            if name
            else f"{ci_files.FILES[host][0]} is there already"
        )
    if codeowners:
        owners = sorted(
            {person.email for person in workspace.ledger.policy.approvers.values() if person.role == "owner"}
        )
        say(f"Wrote {ci_files.write_codeowners(workspace.clone, owners)}: commit it, and require code owners' reviews")


@click.command()
@_agent_option
@click.option("--yes", "-y", is_flag=True, help="Also add the hooks to your own agent settings, without asking.")
def install(agents: tuple[str, ...], yes: bool) -> None:
    """Install the hooks in this clone.

    Where only your personal lessons hold, this gives them the git hooks.
    """
    clone = current_clone()
    guest = None if Workspace(clone).ledger.policy.entries else personal.with_lessons(clone)
    clone, policy = (guest, Policy()) if guest and guest.shelter else (clone, open_workspace().ledger.policy)
    hosts = setup.hosts_for(clone, agents)
    setup.check_installable(clone, hosts)
    _install(clone, policy, hosts, _wants_user_hooks(hosts, yes))


def _wants_user_hooks(hosts: list[Host], yes: bool) -> bool:
    paths = listing(setup.lacking_user_hooks(hosts), "and") if setup.lacking_user_hooks(hosts) else ""
    if is_global():
        confirm(f"Personal lessons need hooks in {paths}. Add them?", yes or not paths)
        return True
    if yes or not is_person() or not paths:
        return yes
    say("The project's hooks are not loaded on old branches, or when some agents start in a subfolder.")
    return ask(f"Add them to {paths} too? They do nothing where there are no lessons.")


def _install(clone: Clone, policy: Policy, hosts: list[Host], for_user: bool) -> None:
    setup.install(clone, policy, hosts, for_user)
    only_users = clone.shelter or is_global()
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
@yes_option
def uninstall(yes: bool) -> None:
    """Take our hooks out of this clone. The lessons stay."""
    require_person()
    clone = current_clone()
    confirm("Stop enforcing lessons in this clone?", yes)
    changed, others = setup.uninstall(clone)
    show(*(f"took ours out of {path}" for path in changed))
    if others:
        say("Hooks in your own settings stay for your other repositories, and do nothing in this one")
    say("Uninstalled. .lessons/ and your key are untouched; to enforce them again: git lessons install")


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Say what is installed, when each hook last ran, and how to mend the rest."""
    is_guest = any(clone.shelter for clone in home_of(os.getcwd())) and not is_global()
    rows = examining.examine(readable_workspace() if is_guest else Workspace(current_clone()))
    if as_json:
        show_json([row._asdict() for row in rows])
    else:
        show(*(line for row in rows for line in _row_lines(row)))
    click.get_current_context().exit(int(any(row.state == "broken" for row in rows)))

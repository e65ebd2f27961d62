"""git lessons approvers"""

import click

from gitlessons.cli.decision import branch_option, report_commit
from gitlessons.cli.own_key import opened_or_new, own_key
from gitlessons.cli.terminal import (
    confirm,
    json_option,
    open_workspace,
    require_person,
    say,
    show,
    show_json,
    unlocked,
    yes_option,
)
from gitlessons.decisions import approvers as approving
from gitlessons.decisions.commit import target_for
from gitlessons.decisions.key_files import remember_key
from gitlessons.decisions.signer import approver
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.names import slug
from gitlessons.model.text import counted
from gitlessons.trust.keys import fingerprint
from gitlessons.trust.policy import PolicyChange


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def approvers(context: click.Context, as_json: bool) -> None:
    """List, add and remove approvers."""
    if context.invoked_subcommand is None:
        context.invoke(list_, as_json=as_json)


@approvers.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the approvers and their keys."""
    people = open_workspace().ledger.policy.approvers
    if as_json:
        show_json(
            [{**person._asdict(), "fingerprint": signer} for signer, person in people.items()]
        )
    else:
        show(*(f"{person.role:<8}  {person.email}  {signer}" for signer, person in people.items()))


@approvers.command()
@click.argument("email")
@click.argument("key_file", metavar="PUBKEY_FILE")
@click.option("--owner/--no-owner", default=None, help="Whether they may change the approvers too.")
@branch_option
@yes_option
def add(email: str, key_file: str, owner: bool | None, branch: bool, yes: bool) -> None:
    """Add a person, add another key of theirs, or change their role."""
    require_person()
    workspace = open_workspace()
    entry = approving.addition(workspace.ledger.policy, email, key_file, owner)
    say(f"Key {fingerprint(entry['key'])}: check with {entry['email']} that it is theirs")
    _sign(workspace, entry, f"Add {entry['email']} as an {entry['role']}?", branch, yes)


@approvers.command()
@click.argument("email")
@click.option("--key", metavar="FINGERPRINT", help="Remove only this one of their keys.")
@branch_option
@yes_option
def remove(email: str, key: str | None, branch: bool, yes: bool) -> None:
    """Remove a person. What they signed stays valid if it has reached the default branch."""
    require_person()
    workspace = open_workspace()
    entry = approving.removal(workspace, email, key)
    kept = counted(len(entry["keeps"]), "version")
    say(f"Staying valid: {kept} that they signed on the default branch")
    stranded = approving.stranded_by(workspace, entry)
    say(*(f"Not there yet, so no longer valid: {name}" for name in stranded))
    _sign(workspace, entry, f"Remove {'that key of ' if key else ''}{entry['email']}?", branch, yes)


def _sign(
    workspace: Workspace, entry: PolicyChange, question: str, branch: bool, yes: bool
) -> None:
    signer = approver(workspace.git, workspace.ledger.policy, owner=True)
    label = f"{entry['action']}-{slug(entry['email'])}"
    target = target_for(workspace, label if branch else None)
    confirm(question, yes)
    outcome = approving.append(workspace, entry, target, unlocked(signer))
    report_commit(Workspace(workspace.clone), outcome, label)


@approvers.command()
@click.option("--key", metavar="PATH", help="An SSH key to use instead of making one.")
def join(key: str | None) -> None:
    """Make an approval key, and a request to add it."""
    require_person()
    workspace = open_workspace()
    signer = own_key(workspace.git, key, is_replacement=True)
    if fingerprint(signer.public_key) in workspace.ledger.policy.approvers:
        # They may have lost its passphrase.
        signer = opened_or_new(workspace.git, signer)
    remember_key(workspace.git, signer, key)
    if fingerprint(signer.public_key) in workspace.ledger.policy.approvers:
        say(f"{signer.path} is an approver's key already")
        return
    path = approving.write_request(workspace, signer.email, signer.public_key)
    show(path)
    say(
        f"Your key is {fingerprint(signer.public_key)}",
        "hint: commit that file and open a pull request. On its branch, an owner runs:",
        f"  git lessons approvers add {signer.email} {path}",
    )


command = approvers

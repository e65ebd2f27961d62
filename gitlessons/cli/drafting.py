"""Commands that make and change proposals. None needs a person or a key."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from gitlessons.cli import cards
from gitlessons.cli.check_options import lesson_options, stated_fields, stated_proof, typed_examples
from gitlessons.cli.terminal import json_option, open_workspace, say, show, show_json, yes_option
from gitlessons.decisions import drafts, proposals, related
from gitlessons.decisions.records import as_json_item
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.files.reader import FileError
from gitlessons.hosts.presence import running_agent
from gitlessons.judge.examples import failing_examples
from gitlessons.learning import reporting, signals
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.state import store


@click.command()
@click.argument("words", metavar="RULE", nargs=-1, required=True)
@lesson_options
@click.option("--quote", default="", metavar="WORDS", help="For an agent: what the person said, exactly.")
@json_option
def propose(words: tuple[str, ...], quote: str, as_json: bool, **options: Any) -> None:
    """Propose a lesson (alias: add).

    A rule such as "never push to main" becomes a check; the options state one outright; anything else is a reminder.
    The proposal stays private to this clone until it is approved or shared.
    """
    fields = {"rule": " ".join(" ".join(words).split())} | stated_fields(options)
    workspace = open_workspace()
    fields = workspace.viewpoint.stated(fields)
    fields |= {key: value for key, value in stated_proof(options, workspace.clone, {}).items() if value}
    item, is_new = reporting.propose(workspace, fields, typed_examples(options), quote)
    if as_json:
        show_json(as_json_item(item))
    elif is_new:
        _show_proposal(workspace, "Proposed", item)
    else:
        show(f"{cards.title(item)} says that already, and is {item.status}")
    if item.waiting:
        _hint_approve(item)


def _show_proposal(workspace: Workspace, verb: str, item: Item) -> None:
    content = proposals.editable(item)
    clashes = ("Look out", [related.in_words(*pair) for pair in related.exactly_related(workspace, content)])
    rows = [*cards.change_rows(item, content), *cards.lesson_rows(content, workspace), clashes]
    show(f"{verb} {cards.title(item)}", *cards.table(rows))


def _hint_approve(item: Item) -> None:
    if failing_examples(proposals.editable(item)):
        say(f"hint: correct the check or the example with: git lessons edit {item.name}")
        return
    who = "it is not in force until a person runs" if running_agent() else "put it in force with"
    say(f"hint: {who}: git lessons approve {item.name}")


@click.command()
@click.argument("reference", metavar="ID")
@click.option("--rule", help="The new wording. Checks that came from the old wording follow it.")
@lesson_options
def edit(reference: str, rule: str | None, **options: Any) -> None:
    """Change a proposal, or propose a change to an active lesson.

    Without options this opens your git editor.
    """
    fields = stated_fields(options) | ({} if rule is None else {"rule": " ".join(rule.split())})
    workspace = open_workspace()
    fields = workspace.viewpoint.stated(fields)
    item = workspace.find(reference)
    old: Document = {"checks": []} | proposals.editable(item)
    examples = typed_examples(options)
    proof = stated_proof(options, workspace.clone, old)
    stated = {key: value for key, value in (old | fields | proof).items() if value != {}}
    new = proposals.from_options(stated) if fields or examples or proof else from_editor(workspace, item, old)
    new = proposals.with_examples(workspace, proposals.following_rule(old, new, workspace.viewpoint) | fields, examples)
    if new == old:
        say("Nothing was changed")
        return
    proposals.revise(workspace, item, new | reporting.reported(workspace, old.get("origin", {}).get("quote", ""))[1])
    with suppress(OSError):  # where .git is read-only
        signals.note_decision(workspace.clone, "draft-edited", old["rule"])
    item = Workspace(workspace.clone).find(item.id)
    _show_proposal(workspace, "Proposed a change to" if item.is_active else "Revised", item)
    _hint_approve(item)


def _editing(lesson_id: str) -> str:
    return f"editing/{lesson_id}.yaml"


def keep_for_editor(workspace: Workspace, lesson_id: str, content: Document) -> None:
    store.write_bytes(workspace.clone, _editing(lesson_id), drafts.as_yaml(content))


def from_editor(workspace: Workspace, item: Item, content: Document) -> Document:
    """The file stays when it has an error, and the next `edit` opens it again."""
    path = Path(workspace.clone.state(_editing(item.id)))
    editor = workspace.git.ask("var", "GIT_EDITOR")
    if not editor or (not sys.stdin.isatty() and os.path.basename(editor) in ("vi", "vim", "nano", "editor")):
        raise LessonsError("there is no terminal for an editor", "give the change as options: git lessons edit -h")
    if not path.exists():
        keep_for_editor(workspace, item.id, content)
    if subprocess.run(["sh", "-c", f'{editor} "$@"', editor, str(path)]).returncode:
        raise LessonsError(f"the editor {editor} failed; nothing was changed", f"what you saved is in {path}")
    try:
        file = drafts.read_file(workspace.clone, path)
        edited = drafts.content_of(file, item.id)
        drafts.screen(file)
        if edited["id"] != item.id:
            raise file.error(("id",), f"the id must stay {item.id}")
    except FileError as error:
        error.hint = f"your text is kept; correct it with: git lessons edit {item.name}"
        raise
    path.unlink()
    return edited


@click.command()
@click.argument("reference", metavar="ID")
@yes_option
def restore(reference: str, yes: bool) -> None:
    """Propose a retired, rejected or replaced lesson again."""
    workspace = open_workspace()
    item = workspace.find(reference, lambda item: not item.is_active and not item.waiting)
    proposals.restore(workspace, item)
    item = Workspace(workspace.clone).find(item.id)
    _show_proposal(workspace, "Proposed again:", item)
    _hint_approve(item)


@click.command()
@click.argument("reference", metavar="ID")
def share(reference: str) -> None:
    """Move a proposal to .lessons/proposed, for a pull request."""
    workspace = open_workspace()
    item = workspace.find(reference, lambda item: item.waiting)
    path = proposals.share(workspace, item)
    show(path)
    say(f"hint: commit and push that file; on your branch an approver then runs: git lessons approve {item.name}")

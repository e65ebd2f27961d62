"""Proving that the hooks fire, by calling them as git and Claude Code would."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from gitlessons.install import claude_settings, lefthook, scripts
from gitlessons.install.git_hooks import Slot
from gitlessons.state.activity import PROBE
from gitlessons.state.clone import Clone


def git_hook_fires(clone: Clone, slot: Slot) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        mark, message = Path(folder, "fired"), Path(folder, "message")
        message.write_text("Self-test\n")
        args = {"commit-msg": [str(message)], "pre-push": ["origin", "self-test"]}.get(slot.hook, [])
        if command := _command(clone, slot):
            env = {**os.environ, PROBE: str(mark)}
            subprocess.run([*command, *args], cwd=clone.root, env=env, input=b"", capture_output=True)
        return mark.exists()


def _command(clone: Clone, slot: Slot) -> list[str] | None:
    """Chosen so that none of the person's own hooks run: those format files, run tests and stash work."""
    if scripts.OPEN not in scripts.content_of(slot.path):
        return None
    if slot.manager == "pre-commit":  # it would carry on to its own hooks after ours
        runnable = os.access(slot.path, os.X_OK) and os.access(slot.path.with_suffix(""), os.X_OK)
        return [str(slot.path)] if runnable else None
    only_ours = ["--job", lefthook.JOB, "--no-auto-install"] if slot.manager == "lefthook" else []
    return ["git", "hook", "run", slot.hook, "--", *only_ours]


def agent_hook_refuses(clone: Clone) -> bool:
    """An agent's attempt to approve is refused whatever the lessons are."""
    payload = {
        "hook_event_name": "PreToolUse",
        "cwd": clone.root,
        "tool_name": "Bash",
        "tool_input": {"command": "git lessons approve self-test"},
    }
    command = ["/bin/sh", "-c", claude_settings.command_for("PreToolUse")]
    env = {**os.environ, PROBE: "1", "CLAUDE_PROJECT_DIR": clone.root}
    done = subprocess.run(command, cwd=clone.root, env=env, input=json.dumps(payload).encode(), capture_output=True)
    return b'"permissionDecision": "deny"' in done.stdout

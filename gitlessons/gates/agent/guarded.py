"""The places that an agent may not change without the person's yes."""

import os
from collections.abc import Sequence

from gitlessons.hosts.table import HOSTS
from gitlessons.judge.tampering import Guarded
from gitlessons.model.actions import Action, Write
from gitlessons.model.lesson import FOLDER, PROPOSED, README
from gitlessons.state import personal
from gitlessons.state.clone import Clone, user_folder
from gitlessons.state.snapshot import Snapshot
from gitlessons.system.paths import RealPaths

_HOOK_MANAGERS = (".husky", ".lefthook-local", "lefthook-local.yml", ".lefthook-local.yml")


def _may_write_editor_settings(action: Action) -> bool:
    return isinstance(action, Write) and action.path.endswith(("/settings.json", ".code-workspace"))


def guarded(
    clone: Clone, snapshot: Snapshot, actions: Sequence[Action], project: str = ""
) -> Guarded:
    if not any(isinstance(action, Write) for action in actions):
        return Guarded({}, snapshot.keys, [], snapshot.any_case)
    roots = {clone.root, project or clone.root}
    settings = [path for host in HOSTS.values() for path in host.guarded(roots)]
    settings.append(os.path.expanduser("~/.gitconfig"))
    if any(map(_may_write_editor_settings, actions)):
        from gitlessons.hosts.vscode_settings import switched_off_in

        settings += switched_off_in(actions)
    if clone.common:
        settings.append(os.path.join(clone.common, "config"))
    hooks = [os.path.join(clone.common, "hooks")]
    hooks += [os.path.join(clone.root, name) for name in _HOOK_MANAGERS]
    places = {
        "sealed lessons": [os.path.join(clone.root, FOLDER)],
        "this clone's record of lessons": [clone.state()],
        "git hooks": hooks if snapshot.git_hooks != "absent" or not clone.external_state else [],
        "the settings that load the lessons hooks": settings,
        "the approval key": [user_folder(), *snapshot.keys],
        "personal lessons": [personal.folder()],
    }
    real = RealPaths()
    paths = {real[path]: what for what, group in places.items() for path in group}
    free = [os.path.join(clone.root, name) for name in (PROPOSED, README)]
    return Guarded(paths | snapshot.guarded, snapshot.keys, free, snapshot.any_case)

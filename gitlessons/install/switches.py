"""Whether the agents' hooks are off, as far as their settings show. `doctor` tries them too."""

from contextlib import suppress

from gitlessons.hosts.table import HOSTS
from gitlessons.install.row import INSTALL
from gitlessons.model.errors import LessonsError
from gitlessons.state import store
from gitlessons.state.clone import Clone
from gitlessons.state.stamps import joint_stamp

_FILE = "caches/switches.json"  # by work tree, the stamp of the settings when all was well


def agent_hooks_notices(clone: Clone) -> list[str]:
    if not clone.is_enforced():
        return [f"lessons are uninstalled in this clone; to enforce them: {INSTALL}"]
    settings = [path for row in HOSTS.values() for path in row.settings({clone.root})]
    stamp, stamps = joint_stamp([__file__, *settings]), store.read(clone, _FILE)
    if stamp and stamp == stamps.get(clone.root):
        return []
    notices = _notices(clone)
    if stamp and not notices and store.exists(clone, store.CACHES):
        with suppress(OSError):
            store.write(clone, _FILE, stamps | {clone.root: stamp})
    return notices


def _notices(clone: Clone) -> list[str]:
    from gitlessons.hosts.host import every_host  # these and their validator are slow to load
    from gitlessons.install import agent_rows

    try:
        hooked = [host for host in every_host() if agent_rows.is_hooked(clone, host)]
        rows = [row for host in hooked for row in agent_rows.off_switches(clone, host)]
    except LessonsError as error:
        return [f"{error}; {error.hint}"]
    if not hooked:
        return [f"no agent has the hooks; to add them: {INSTALL}"]
    return [f"{row.name}: {row.detail}; {row.mend}" for row in rows]

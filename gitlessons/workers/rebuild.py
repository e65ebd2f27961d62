"""Compiling the snapshot.

Hooks run this as a process of its own, which keeps the heavy imports out of theirs.
"""

import os
import sys
import time

from gitlessons.changes.watched import watches_every_file, watches_files
from gitlessons.decisions import journal
from gitlessons.decisions.signer import key_path
from gitlessons.decisions.skill_copies import drifted
from gitlessons.hosts import skill
from gitlessons.llm import models
from gitlessons.model.errors import LessonsError, OtherOwnerError
from gitlessons.model.lesson import Lesson
from gitlessons.repo import history
from gitlessons.repo.git import PROGRAM_SETTING, Git
from gitlessons.repo.hook_slots import slots, switched_off
from gitlessons.shell.push import steers_pushes
from gitlessons.snapshot.refresh import ref_files
from gitlessons.startup.gc_tuning import collect_garbage_seldom
from gitlessons.state import kept, snapshot, store
from gitlessons.state.clone import Clone, default_key, user_folder
from gitlessons.state.snapshot import Origin, Snapshot, Stored
from gitlessons.system import posix
from gitlessons.trust import local
from gitlessons.trust.gather import gather
from gitlessons.trust.ledger import Ledger
from gitlessons.trust.policy import Policy


def rebuild(clone: Clone) -> Stored:
    journal.recover(clone)
    started = time.time_ns()
    git = Git(clone.root)
    ledger = _without_lessons(git) if clone.external_state else gather(clone)
    drift = [] if clone.external_state else drifted(clone, ledger)
    hooks = git.path("hooks")
    key = os.path.realpath(os.path.join(clone.root, key_path(git)))
    # Git sets it where the file system does.
    any_case = git.setting("core.ignoreCase", "--type=bool") == "true"
    git_hooks = _state_of_git_hooks(clone)
    lessons = [*ledger.lessons(), *_kept(clone, ledger)]
    drift_notices = [f"{each.path}: {each.message} Run: git lessons sync" for each in drift]
    guarded = _rendered(clone, ledger)
    if os.path.isdir(hooks) and hooks != clone.root and not clone.external_state:
        guarded[hooks] = "git hooks"
    built = Snapshot(
        lessons=[lesson._replace(any_case=any_case) for lesson in lessons],
        notices=[*ledger.notices, *drift_notices],
        guarded=guarded,
        keys=[path for path in {key, os.path.realpath(default_key())} if not path.endswith(".pub")],
        default_ref=ledger.default_ref,
        any_case=any_case,
        model=git.setting(models.SETTING),
        git_hooks=git_hooks,
        watches_files=any(map(watches_files, lessons)),
        watches_every_file=any(map(watches_every_file, lessons)),
        steers_pushes=steers_pushes(git.settings()),
    )
    mending = []
    if git_hooks == "off":
        mending = [hooks, *(str(slot.path) for slot in slots(clone))]
    stored = Stored.of(built, _origin(clone, ledger, mending, started))
    snapshot.save(clone, stored)
    return stored


def _origin(clone: Clone, ledger: Ledger, mending: list[str], started: int) -> Origin:
    """`mending` are the files whose change may switch git's hooks on again."""
    refs = ref_files(clone, [clone.git_dir], [*ledger.candidate_refs, ledger.default_ref])
    source_stamps = snapshot.stamps_of([*_sources(clone), *mending], started)
    ref_stamps = snapshot.stamps_of(refs, started)
    return Origin(
        source_stamps, ref_stamps, ledger.candidate_refs, list(ledger.commits), list(clone)
    )


def _state_of_git_hooks(clone: Clone) -> str:
    if not Git(clone.root).setting(PROGRAM_SETTING, "--local"):
        return "absent"
    return "off" if {"pre-commit", "pre-push"} <= set(switched_off(clone)) else "on"


def _without_lessons(git: Git) -> Ledger:
    candidates = history.default_candidates(git, "")
    return Ledger(Policy(), False, {}, {}, history.default_branch(git, candidates)[0], [], [], [])


def _kept(clone: Clone, ledger: Ledger) -> list[Lesson]:
    return [
        Lesson.of(content, id_)
        for id_, content in kept.every(clone).items()
        if id_ not in ledger.states
    ]


def _rendered(clone: Clone, ledger: Ledger) -> dict[str, str]:
    contents = (version.content for state in ledger.states.values() for version in state.in_force)
    skills = list(filter(skill.is_skill, contents))
    paths = [path for content in skills for path in skill.paths_of(content)]
    roots = (clone.root, os.path.realpath(os.path.expanduser("~")))
    usual = [os.path.join(root, path) for root in roots for path in paths]
    moved = [os.path.realpath(path) for content in skills for path in skill.paths_at_home(content)]
    return dict.fromkeys([*usual, *moved], "a signed skill")


def _sources(clone: Clone) -> list[str]:
    """The files, besides this work tree's refs, whose change can change what is in force."""
    # Where the other work trees stand matters only to decisions that the default branch lacks.
    others = [each for each in clone.git_dirs() if each != clone.git_dir]
    matter = others and any(local.decided(clone).values())
    return [
        *(ref_files(clone, others, []) if matter else []),
        *(os.path.join(clone.common, name) for name in ("config", "shallow", "worktrees")),
        os.environ.get("GIT_CONFIG_SYSTEM", "/etc/gitconfig"),
        os.environ.get("GIT_CONFIG_GLOBAL", os.path.expanduser("~/.gitconfig")),
        os.path.join(os.path.dirname(user_folder()), "git/config"),
        *store.damaged(clone),
        *map(clone.state, (local.FILE, local.TIGHTENED, journal.FILE, kept.FILE)),
    ]


if __name__ == "__main__":
    collect_garbage_seldom()
    try:
        sys.stdout.buffer.write(rebuild(Clone(*sys.argv[1:])).to_bytes())
    except OtherOwnerError as error:
        print(error.hint, file=sys.stderr)
        sys.exit(posix.NO_PERMISSION)
    except (LessonsError, OSError) as error:
        sys.exit(str(error))

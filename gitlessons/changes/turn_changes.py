"""A turn's own changes as actions: not a person's, another session's, or what git brought in."""

import os
import stat
from functools import cached_property

from gitlessons.changes import whole_files
from gitlessons.changes.actions import as_write
from gitlessons.changes.added_text import AddedText, Changed
from gitlessons.changes.authors import Authors, is_within
from gitlessons.changes.project_files import whole_text
from gitlessons.changes.readers import Readers
from gitlessons.changes.real_world import file_bytes
from gitlessons.model.actions import Action, Rewrite, Write
from gitlessons.model.record import Record
from gitlessons.repo import history, index
from gitlessons.repo.blobs import cat_objects
from gitlessons.repo.diffs import WORK_TREE, Change, changes, tree_files
from gitlessons.repo.git import Git
from gitlessons.repo.status import Status
from gitlessons.state import copies
from gitlessons.state.snapshot import Snapshot
from gitlessons.state.turns import FileState, Turn

_MOST_PATHS = 200  # to name to git; for more, it is asked about the whole work tree


class Done(Record):
    paths: list[str]  # of the files that have changed
    actions: list[Action]


class TurnChanges:
    def __init__(self, turn: Turn, now: Status) -> None:
        """The turn has just had its last look, which found `now`."""
        self._turn, self.now = turn, now
        self._git = Git(turn.clone.root)
        self._root = os.path.join(turn.clone.root, "")
        self._authors = Authors(turn.clone, turn.session, turn.began_at)
        self._calls = [call for call in self._authors.own_calls if call.start >= turn.began_at]

    def sure_and_unsure(self) -> tuple[list[str], list[str]]:
        """The paths that hold what the session left. A turn that only read is sure of none."""
        turn = self._turn
        sure: list[str] = []
        unsure: list[str] = []
        for path, own in sorted(turn.own.items()):
            is_as_left = path in turn.files and turn.files[path].name == own.after
            if not is_as_left or self._is_taken_back(path):
                continue
            if own.is_sure and self._calls:
                sure.append(path)
            else:
                unsure.append(path)
        return sure, unsure

    def _is_taken_back(self, path: str) -> bool:
        """Whether the file is as the session found it, in this turn or in an earlier one."""
        before, after, _ = self._turn.own[path]
        if before is None:
            return False
        left, found = self._turn.earlier.get(path, [None, ""])
        is_as_found = after == found if found else path not in self.now.files
        return before.name == after or (before.name == left and is_as_found)

    def taken_over(self) -> list[str]:
        """The paths that the session wrote to, and that someone else has changed since."""
        turn = self._turn
        ran = [call for call in self._calls if call.start != call.end]
        named = [place for call in ran for place in call.written]
        found = []
        for path in self.now.files:
            name, own = turn.files[path].name, turn.own.get(path)
            is_as_left = own is not None and name == own.after
            if is_as_left or name == turn.first_names.get(path) or not self._calls:
                continue
            if own.is_sure if own else is_within(self._full_path(path), named):
                found.append(path)
        return found

    def done_to(self, paths: list[str], snapshot: Snapshot) -> Done:
        if not paths:
            return Done([], [])
        befores = self._turn.uncommitted_before(paths)
        were_there = {path for path, before in befores.items() if before.name != copies.ABSENT}
        found = self._beyond_stashes(self._beyond_commits(paths))
        found += self._discarded(were_there.difference(change.path for change in found))
        readers = Readers(snapshot.lessons)
        writes = self._writes(self._changed(found, befores, were_there, snapshot), readers)
        whole = self._whole_files(whole_files.wanted(found, readers))
        changed = [change.path for change in found]
        if any(not rewrite.after for rewrite in whole):
            carried = whole_files.carried_along(whole, self._arrivals(readers))
            changed += [rewrite.path.removeprefix(self._root) for rewrite in carried]
            whole += carried
        in_submodules = [path for path in paths if self.now.files.get(path) == "in submodule"]
        not_created = set(map(self._full_path, [*were_there, *in_submodules]))
        return Done(changed, [*(_no_creation(write, not_created) for write in writes), *whole])

    def _changed(
        self,
        found: list[Change],
        befores: dict[str, FileState],
        were_there: set[str],
        snapshot: Snapshot,
    ) -> Changed:
        def sifted(path: str) -> str | None:
            state = self._turn.files[path]
            return state.lines if state.sifted_for == snapshot.digest else None

        vanished = [path for path in were_there if self._turn.own[path].after == copies.ABSENT]
        gone = [Change(path, "", []) for path in vanished]
        gone += [change for change in found if not change.new]
        lines = {path: before.lines for path, before in befores.items()}
        return Changed(found, gone, lines, sifted)

    def _writes(self, changed: Changed, readers: Readers) -> list[Write]:
        """Without those that no check would look at."""
        texts = AddedText(self._git, changed, readers).by_path()
        others = readers.judged_without_text(change.path for change in changed.found)
        return [
            as_write(self._turn.clone, change, texts.get(change.path))
            for change in changed.found
            if change.path in texts or change.path in others or change.renamed_from
        ]

    def _whole_files(self, found: list[Change]) -> list[Rewrite]:
        blobs = [blob for change in found for blob in change.old]
        contents = dict(whole_files.blobs_named(self._git, blobs, cat_objects))
        as_found = list(map(self._from_uncommitted, found))
        for change in as_found:
            files = filter(os.path.isabs, (change.new, *change.old))
            contents |= {file: file_bytes(file) for file in files}
        return list(whole_files.rewrites(self._turn.clone.root, as_found, contents))

    def _arrivals(self, readers: Readers) -> list[str]:
        """Files that came during the turn, with no sign of whose they are."""
        turn = self._turn
        tracked = changes(self._git, self._bases, WORK_TREE)
        new = {change.path for change in tracked if change.renamed_from or not any(change.old)}
        new.update(path for path, kind in self.now.files.items() if kind == "untracked")
        unclaimed = sorted(new - turn.own.keys() - turn.first_names.keys())
        return [self._full_path(path) for path in unclaimed if readers.want_whole(path)]

    def _from_uncommitted(self, change: Change) -> Change:
        """With the path of our copy in place of the first blob, if the session found it changed."""
        own = self._turn.own.get(change.renamed_from or change.path)
        before = own.before if own else None
        if before is None:
            return change
        copy = copies.path_of(self._turn.clone, before.name)
        return change._replace(old=["" if before.name == copies.ABSENT else copy, *change.old[1:]])

    @property
    def turn(self) -> Turn:
        return self._turn

    def texts_in_git(self, paths: list[str]) -> dict[str, list[str]]:
        """What each changed file held there. A new one may be any file that is gone, moved."""
        if not paths:
            return {}
        gone = [path for path, own in self._turn.own.items() if own.after == copies.ABSENT]
        found = self._beyond_stashes(self._beyond_commits(sorted({*paths, *gone})))
        blobs = [blob for change in found for blob in change.old]
        contents = whole_files.blobs_named(self._git, blobs, cat_objects)
        of_gone = [blob for change in found if not change.new for blob in change.old]
        texts = {}
        for change in found:
            old = change.old if any(change.old) else of_gone
            if change.new:
                texts[change.path] = [whole_text(contents[blob]) or "" for blob in old if blob]
        return texts

    def commits(self) -> list[str]:
        """The session's own that HEAD still holds."""
        return [commit for commit in self._own_commits if self._git.is_ancestor(commit, "HEAD")]

    @property
    def latest_base(self) -> str:
        """The commit that an undo goes back to, for a file that was as committed."""
        candidates = (self.now.head, *(move.commit for move in self._moves), self._turn.first_head)
        return next((commit for commit in candidates if commit not in self._own_commits), "")

    @cached_property
    def _moves(self) -> list[history.Move]:
        if not self._calls and not self._turn.own:
            return []
        return history.latest_moves(self._git, history.count_moves(self._git) - self._turn.moves)

    @cached_property
    def _own_commits(self) -> list[str]:
        made = (move.commit for move in self._moves if move.reason.startswith("commit"))
        return [commit for commit in made if self._authors.made_commit(commit)]

    @cached_property
    def _bases(self) -> list[str]:
        """Every commit that HEAD stood on or merged in this turn, except the session's own."""
        turn = self._turn
        stood_on = [commit for move in self._moves for commit in (move.commit, *move.parents[1:])]
        under_way = [
            *history.commits_being_merged(turn.clone),
            *history.commits_being_picked(turn.clone),
        ]
        every = (turn.first_head, *stood_on, self.now.head, *turn.merged, *under_way)
        return [
            commit for commit in dict.fromkeys(every) if commit and commit not in self._own_commits
        ]

    @cached_property
    def _stashed_now(self) -> list[dict[str, str]]:
        return [
            history.stashed_files(self._git, stash)
            for stash in history.latest_stashes(self._turn.clone)
        ]

    def _beyond_commits(self, paths: list[str]) -> list[Change]:
        scope = paths if len(paths) <= _MOST_PATHS else []
        has_tracked = any(self.now.files.get(path) != "untracked" for path in paths)
        tracked = {
            change.path: change
            for change in (
                changes(self._git, self._bases, WORK_TREE, *scope) if has_tracked else ()
            )
        }
        found = []
        for path in paths:
            kind = self.now.files.get(path)
            if kind == "in submodule":  # its earlier text is in another repository
                is_gone = not os.path.lexists(self._full_path(path))
                found.append(Change(path, "", [], removed=is_gone))
            elif kind == "untracked":
                found.append(self._change(Change(path, "", [], "", False)))
            elif path in tracked:
                found.append(self._change(tracked.pop(path)))
        return found

    def _change(self, change: Change) -> Change:
        """With the file's full path where a blob would be."""
        path = self._full_path(change.path)
        seen = self._turn.files.get(change.path)
        if (seen and copies.is_of_a_file(seen.name)) or _is_regular(path):
            return Change(change.path, path, change.old, change.renamed_from, False)
        return change._replace(new="", removed=not os.path.lexists(path))

    def _beyond_stashes(self, found: list[Change]) -> list[Change]:
        """What was stashed before the turn is the person's too."""
        if not found:
            return []
        for stash in self._turn.stashes:
            found = self._beyond_stash(found, history.stashed_files(self._git, stash))
        return found

    def _beyond_stash(self, found: list[Change], blobs: dict[str, str]) -> list[Change]:
        left = []
        for change in found:
            if change.path not in blobs:
                left.append(change)
            elif blobs[change.path] != self._blob_of(change.new, change.path):
                left.append(change._replace(old=[*change.old, blobs[change.path]]))
        return left

    def _discarded(self, paths: set[str]) -> list[Change]:
        """Uncommitted work that is gone, as after `git clean`, and that git holds nowhere."""
        clone, found = self._turn.clone, []
        for path in sorted(paths):
            before = self._turn.own[path].before
            copy = copies.path_of(clone, before.name) if before else ""
            if _is_regular(copy) and not self._is_in_git(copy, path):
                committed = self._blob_in(self.latest_base, path)
                found.append(self._change(Change(path, "", [committed])))
        return found

    def _is_in_git(self, copy: str, path: str) -> bool:
        committed = [self._blob_in(commit, path) for commit in (*self._bases, *self._own_commits)]
        stashed = [blobs.get(path) for blobs in self._stashed_now]
        return self._blob_of(copy, path) in (*committed, *stashed)

    def _blob_in(self, commit: str, path: str) -> str:
        return tree_files(self._git, commit, path).get(path, "") if commit else ""

    def _blob_of(self, file: str, path: str) -> str:
        return index.blob_id(self._git, file, path) if file else ""

    def _full_path(self, path: str) -> str:
        return self._root + path


def _is_regular(path: str) -> bool:
    try:
        return stat.S_ISREG(os.lstat(path).st_mode)
    except OSError:
        return False


def _no_creation(write: Write, paths: set[str]) -> Write:
    return write._replace(age="fresh") if write.path in paths and write.age == "absent" else write

"""Making a signed commit of a few files, apart from whatever else the person has staged."""

import os
import re
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from gitlessons.repo.git import Git
from gitlessons.repo.status import status

Blobs = Mapping[str, str | None]  # by path; None removes the file
_CONVERTING = ("filter", "ident", "working-tree-encoding")  # the others touch only a CR


def store_files(git: Git, files: Mapping[str, bytes | None]) -> Blobs:
    """As `git add` would. One process takes all that git has no reason to convert."""
    present = {path: content for path, content in files.items() if content is not None}
    converted = _with_filters(git, list(present))
    converted |= {path for path, content in present.items() if b"\r" in content}
    blobs: dict[str, str | None] = dict.fromkeys(files)
    for path in converted:
        blobs[path] = git.text(
            "hash-object", "-w", "--stdin", f"--path={path}", stdin=present[path]
        )
    plain = {path: content for path, content in present.items() if path not in converted}
    return blobs | dict(zip(plain, _store_as_they_are(git, plain.values()), strict=True))


def _with_filters(git: Git, paths: list[str]) -> set[str]:
    names = os.fsencode("".join(f"{path}\0" for path in paths))
    output = git.run("check-attr", "-z", "--stdin", *_CONVERTING, stdin=names)
    fields = os.fsdecode(output).split("\0")  # a path, an attribute and its value, in turn
    values = zip(fields[:-1:3], fields[2::3], strict=True)
    return {path for path, value in values if value not in ("unspecified", "unset")}


def _store_as_they_are(git: Git, contents: Iterable[bytes]) -> Iterable[str | None]:
    with tempfile.TemporaryDirectory() as folder:
        copies = []
        for at, content in enumerate(contents):
            copies.append(os.path.join(folder, str(at)))
            Path(copies[-1]).write_bytes(content)
        return hash_files(git, copies, "-w", "--no-filters").values()


def hash_files(git: Git, paths: list[str], *options: str) -> Blobs:
    """Of files in the work tree. --stdin-paths has no -z, but takes quoted names."""
    names = "".join(f"{_quoted(path)}\n" for path in paths)
    blobs = git.lines("hash-object", *options, "--stdin-paths", stdin=os.fsencode(names))
    return dict(zip(paths, blobs, strict=True))


def _quoted(path: str) -> str:
    escaped = re.sub(r'["\\\n]', lambda found: f"\\{ord(found[0]):03o}", path)
    return f'"{escaped}"'


def set_index(git: Git, blobs: Blobs, index: str | None = None) -> None:
    if not blobs:
        return
    absent = "0" * len(git.empty_tree())
    rows = ""
    for path, blob in blobs.items():
        rows += f"100644 {blob}\t{path}\0" if blob else f"0 {absent}\t{path}\0"
    env = {"GIT_INDEX_FILE": index} if index else None
    git.run("update-index", "--add", "-z", "--index-info", stdin=os.fsencode(rows), env=env)


def write_commit(
    git: Git, parent: str, blobs: Blobs, message: str, sign: Callable[[bytes], str] | bool
) -> str:
    """Nothing points at the result yet.

    With `sign` true, git signs it as the person has set it up to.
    """
    with tempfile.TemporaryDirectory() as folder:
        index = os.path.join(folder, "index")
        git.run("read-tree", "--no-sparse-checkout", parent, env={"GIT_INDEX_FILE": index})
        set_index(git, blobs, index)
        tree = git.text("write-tree", "--missing-ok", env={"GIT_INDEX_FILE": index})
    signing = "-S" if sign is True else "--no-gpg-sign"
    commit = git.text("commit-tree", signing, "-p", parent, tree, stdin=message.encode())
    return _with_signature(git, commit, sign) if callable(sign) else commit


def _with_signature(git: Git, commit: str, sign: Callable[[bytes], str]) -> str:
    """Git would ask for the passphrase again, so we add the header of gitformat-signature(5)."""
    unsigned = git.run("cat-file", "commit", commit)
    headers, _, message = unsigned.partition(b"\n\n")
    name = "gpgsig" if len(commit) == 40 else "gpgsig-sha256"
    header = f"\n{name} " + sign(unsigned).strip().replace("\n", "\n ")
    signed = headers + header.encode() + b"\n\n" + message
    return git.text("hash-object", "-t", "commit", "-w", "--stdin", stdin=signed)


def export_files(git: Git, commit: str, paths: list[str], folder: str) -> None:
    """Write those of `paths` that `commit` has below `folder`.

    It is done as a checkout would: with modes, links and filters.
    """
    wanted = set(paths)
    top_names = {path.partition("/")[0] for path in paths}
    rows = git.lines("ls-tree", "-r", "-z", commit, "--", *top_names)
    listed = "".join(f"{row}\0" for row in rows if row.partition("\t")[2] in wanted)
    with tempfile.TemporaryDirectory() as temporary:
        env = {"GIT_INDEX_FILE": os.path.join(temporary, "index")}
        git.run("update-index", "--add", "-z", "--index-info", stdin=os.fsencode(listed), env=env)
        git.run(
            "checkout-index", "--all", "--force", f"--prefix={os.path.normpath(folder)}/", env=env
        )


def unstage_unless_modified(git: Git, paths: list[str]) -> None:
    """What is staged and differs from the work tree exists nowhere else, so it stays."""
    files = status(git, untracked="no").files
    if staged := [path for path in paths if files.get(path) == "staged"]:
        names = os.fsencode("\0".join(staged))
        git.run("reset", "-q", "--pathspec-from-file=-", "--pathspec-file-nul", stdin=names)


def commit_index_unnamed(git: Git, parents: list[str]) -> str:
    """A commit of what is staged, by nobody and with no message. Nothing points at it."""
    nobody = {
        f"GIT_{role}_{part}": "-" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")
    }
    options = [word for parent in parents for word in ("-p", parent)]
    return git.text("commit-tree", "--no-gpg-sign", *options, git.text("write-tree"), env=nobody)

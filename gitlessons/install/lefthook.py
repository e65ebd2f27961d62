"""Joining Lefthook's local configuration.

Lefthook rewrites its hook files and stops running anyone else's, so ours would not last.
"""

import re
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from gitlessons.install import scripts
from gitlessons.model.errors import LessonsError
from gitlessons.repo.hook_slots import (
    CLOSE,
    LEFTHOOK_JOB,
    LEFTHOOK_SCRIPTS,
    OPEN,
    content_of,
    lefthook_slot,
)
from gitlessons.state import store
from gitlessons.state.clone import Clone

_MARK = "  # added by git lessons"


def is_used(clone: Clone) -> bool:
    names = ("lefthook.*", ".lefthook.*", ".config/lefthook.*")
    return any(any(Path(clone.root).glob(name)) for name in names)


def local_config(clone: Clone) -> Path:
    names = ("lefthook-local.*", ".lefthook-local.*", ".config/lefthook-local.*")
    existing = (path for name in names for path in Path(clone.root).glob(name))
    return next(existing, Path(clone.root, "lefthook-local.yml"))


def with_jobs(clone: Clone, hooks: tuple[str, ...]) -> str:
    path = local_config(clone)
    text = content_of(path).decode(errors="surrogateescape")
    try:
        for hook in hooks:
            if not _has_job(text, hook):
                text = _with_job(text, hook)
        if path.suffix in (".yml", ".yaml") and all(_has_job(text, hook) for hook in hooks):
            return text
    except (YAMLError, AttributeError, TypeError):
        pass
    hint = (
        "write it as block-style YAML in lefthook-local.yml, "
        f"so that each hook can get a script {LEFTHOOK_JOB}"
    )
    raise LessonsError(f"{path} cannot be added to", hint)


def _has_job(text: str, hook: str) -> bool:
    config = YAML(typ="safe").load(text) or {}
    return LEFTHOOK_JOB in ((config.get(hook) or {}).get("scripts") or {})


def _with_job(text: str, hook: str) -> str:
    options = "runner: sh, use_stdin: true" if hook == "pre-push" else "runner: sh"
    job = f"{LEFTHOOK_JOB}: {{{options}}}{_MARK}\n"
    if text and not text.endswith("\n"):
        text += "\n"
    section = re.search(rf"(?m)^\ufeff?{hook}:.*\n((?:[ #\r].*\n|\n)*)", text)
    if section is None:
        return f"{text}{hook}:{_MARK}\n  scripts:{_MARK}\n    {job}"
    indent = _indent(section[1], "  ")
    listed = re.search(rf"(?m)^{indent}scripts:.*\n", section[1])
    if listed is None:
        at = section.start(1)
        return f"{text[:at]}{indent}scripts:{_MARK}\n{indent * 2}{job}{text[at:]}"
    at = section.start(1) + listed.end()
    return text[:at] + max(_indent(text[at:], ""), indent + " ", key=len) + job + text[at:]


def _indent(text: str, default: str) -> str:
    return found[1] if (found := re.search(r"(?m)^( *)[^\s#]", text)) else default


def install(clone: Clone, hooks: tuple[str, ...]) -> None:
    config = local_config(clone)
    store.replace_file(
        str(config.resolve()), with_jobs(clone, hooks).encode(errors="surrogateescape")
    )
    for hook in hooks:
        scripts.add_block(lefthook_slot(clone, hook).path, hook)
    _set_excluded(
        clone, [f"/{config.relative_to(clone.root)}", f"/{LEFTHOOK_SCRIPTS}/*/{LEFTHOOK_JOB}"]
    )


def uninstall(clone: Clone, hooks: tuple[str, ...]) -> bool:
    removed = [scripts.remove_block(lefthook_slot(clone, hook).path, hook) for hook in hooks]
    scripts.remove_if_empty(
        *(lefthook_slot(clone, hook).path.parent for hook in hooks),
        Path(clone.root, LEFTHOOK_SCRIPTS),
    )
    config = local_config(clone)
    if _MARK in (text := content_of(config).decode(errors="surrogateescape")):
        if rest := _without_jobs(text):
            store.replace_file(str(config.resolve()), rest.encode(errors="surrogateescape"))
        else:
            config.unlink()
        _set_excluded(clone, [])
    return any(removed)


def _without_jobs(text: str) -> str:
    kept = ""
    for line in reversed(text.splitlines(keepends=True)):
        holds_theirs = len(_indent(kept, "")) > len(_indent(line, ""))
        if holds_theirs or _MARK not in line:
            kept = line.replace(_MARK, "") + kept
    return kept


def _set_excluded(clone: Clone, patterns: list[str]) -> None:
    path = Path(clone.common, "info", "exclude")
    lines = "".join(f"{pattern}\n" for pattern in patterns)
    ours = OPEN + lines.encode() + CLOSE if patterns else b""
    store.replace_file(str(path), ours + scripts.without_blocks(content_of(path)))

"""What each kind of check catches, in plain words."""

import shlex

from gitlessons.model.lesson import Document
from gitlessons.model.text import listing

_MOMENTS = {"commit": "committing", "push": "pushing", "end": "ending a turn"}
_WRITES = {"creating": "creating", "deleting": "deleting", "existing": "changing or deleting existing"}
_NOTES = {"ignore_case": " (in any case)", "bare": " (not after a dot)"}
_CHARACTERS = {
    "emoji": "emoji",
    "non-ascii": "characters outside ASCII",
    "chinese": "Chinese characters",
    "tab": "tabs",
    "trailing-space": "spaces at the end of a line",
}


def catches(entry: Document) -> str:
    ((kind, check),) = entry.items()
    but = f", except in {listing(check['except'], 'and')}" if "except" in check else ""
    return _KINDS[kind](check) + but + ("; lines that have it stay" if kind == "text" else "")


def command_line(check: Document) -> str:
    flags = check.get("flags", [])
    variables, options = [flag for flag in flags if flag[0] != "-"], [flag for flag in flags if flag[0] == "-"]
    program = [check["program"]] if check.get("program") else []
    return shlex.join([*variables, *program, *check.get("args", []), *options]).replace("'?*'", "FILE")


def _quoted(texts: list[str]) -> list[str]:
    return [f"`{text}`" for text in texts]


def _places(patterns: list[str]) -> str:
    return listing(f"files in any {p} folder" if p.endswith("/") and p.count("/") == 1 else p for p in patterns)


def _command(check: Document) -> str:
    limits = [
        "with no further argument" if check.get("exact") else "",
        f"without {listing(_quoted(check['without']))}" if "without" in check else "",
        f"piped into {listing(check['into'])}" if "into" in check else "",
        f"in {listing(check['in'])}" if "in" in check else "",
    ]
    what = f"running {'' if 'program' in check else 'any program with '}`{command_line(check)}`"
    return " ".join([what, *filter(None, limits)])


def _push(check: Document) -> str:
    return f"any {'forced ' if check.get('force') else ''}push to {listing(check.get('to', ['any branch']))}"


def _branch(check: Document) -> str:
    phrases = {"commit": "any commit on", "names": "a new branch that is not named like"}
    return "; ".join(f"{phrase} {listing(check[key])}" for key, phrase in phrases.items() if key in check)


def _path(check: Document) -> str:
    writing = listing(_WRITES[kind] for kind in check["only"]) if "only" in check else "creating, changing or deleting"
    writing = "direct edits, but not a generator's, to" if check.get("generated") else writing
    verbs = {"write": writing, "read": "reading", "commit": "staging or committing"}
    return "; ".join(f"{verb} {_places(check[key])}" for key, verb in verbs.items() if key in check)


def _banned(check: Document) -> str:
    banned = [
        *_quoted(check.get("contains", [])),
        *(f"text like /{pattern}/" for pattern in check.get("matches", [])),
        *(_CHARACTERS[name] for name in check.get("characters", [])),
        *(f"an import of {module}" for module in check.get("imports", [])),
    ]
    notes = "".join(note for key, note in _NOTES.items() if check.get(key))
    return listing(banned) + notes if banned else ""


def _text(check: Document) -> str:
    return f"adding {_banned(check)} to {_places(check['in']) if 'in' in check else 'any file'}"


def _message(check: Document) -> str:
    forms = {
        "max_subject": "a commit subject of more than {} characters",
        "subject_requires": "a commit subject that does not match /{}/",
        "subject_bans": "a commit subject that matches /{}/",
        "max_line": "a line of more than {} characters in a commit's body",
        "subject_only": "a commit message with a body",
    }
    faults = [
        _banned(check) and f"{_banned(check)} in a commit message",
        *(f"a commit message with nothing like /{pattern}/" for pattern in check.get("requires", [])),
        *(form.format(check[key]) for key, form in forms.items() if check.get(key)),
    ]
    return "; ".join(filter(None, faults))


def _reply(check: Document) -> str:
    return f"{_banned(check)} in an agent's reply"


def _tool(check: Document) -> str:
    servers = [
        "any MCP tool" if name == "*" else f"any tool of the MCP server {name}" for name in check.get("servers", [])
    ]
    return f"an agent's call of {listing([*check.get('tools', []), *servers])}"


def _run(check: Document) -> str:
    moments = listing(_MOMENTS.get(moment, f"running `{moment}`") for moment in check.get("before", ["end"]))
    change = f"the last change to {_places(check['after'])}" if "after" in check else "the last change"
    return f"an agent's {moments} unless {listing(_quoted(check['command']))} has passed since {change}"


def _together(check: Document) -> str:
    return f"changing {_places(check['when']) if 'when' in check else 'any file'} but not {listing(check['change'])}"


_KINDS = {
    "branch": _branch,
    "command": _command,
    "message": _message,
    "path": _path,
    "push": _push,
    "reply": _reply,
    "run": _run,
    "text": _text,
    "together": _together,
    "tool": _tool,
}

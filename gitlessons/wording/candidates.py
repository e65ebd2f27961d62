"""For each kind of check, actions that it is likely to catch, and near misses."""

import re
import shlex
from collections.abc import Iterator

from gitlessons.kinds.shared.patterns import text_like
from gitlessons.model.lesson import Document
from gitlessons.shell.runners import RUNNERS
from gitlessons.wording.catches import command_line

_SUBJECT = "Fix the total"
_ACCESSES = {"write": "rm", "read": "cat", "commit": "git add"}
_CHARACTERS = {
    "emoji": "Done \u2705",
    "non-ascii": "caf\xe9",
    "chinese": "\u5b8c\u6210",
    "tab": "\tx",
    "trailing-space": "x ",
}
_NEAR_CHARACTERS = "Done (see step 2) -> next"


def candidates(entry: Document) -> list[Document]:
    return [example for kind, check in entry.items() for example in _KINDS[kind](check)]


def file_in(pattern: str) -> str:
    path = re.sub(r"\*+", "example", pattern.replace("**/", "").removeprefix("./").lstrip("/")).replace("?", "x")
    return path + "example.txt" if path.endswith("/") else path


def access_of(check: Document) -> str:
    return next(access for access in _ACCESSES if access in check)


def run_with(line: str, word: str) -> str:
    """`word` is from a check's `without`: a runner or a variable goes before the command, and a flag after it."""
    return f"{word} {line}" if word in RUNNERS or re.match(r"\w+=", word) else f"{line} {word}"


def _banned(check: Document) -> Iterator[str]:
    """One sample of what is banned, then text that comes close."""
    for text in check.get("contains", [])[:1]:
        yield text
        yield f"{text}_count" if text[-1].isalnum() else f"my_{text}" if text[0].isalnum() else "-"
    yield from map(text_like, check.get("matches", [])[:1])
    for module in check.get("imports", [])[:1]:
        yield from (f'import x from "{module}"', f"import {module}", f'label = "no {module} here"')
    for name in check.get("characters", [])[:1]:
        yield from (_CHARACTERS[name], _NEAR_CHARACTERS)


def _command(check: Document) -> Iterator[Document]:
    plain = command_line(check if "program" in check else {"program": "git", "args": ["commit"], **check})
    line = f"{plain} | {check['into'][0]}" if "into" in check else plain
    folder = file_in(check.get("in", ["app/"])[0]).rpartition("/")[0] or "app"
    yield {"shell": line}
    yield {"shell": f"cd {shlex.quote(folder)} && time {line}"}
    for word in check.get("without", [])[:1]:
        yield {"shell": run_with(line, word)}
        yield {"shell": f"{word} {line.partition(' ')[2]}".strip()}
    if check.get("exact") or line == "git tag":
        yield {"shell": f"{line} one"}
    if "into" in check:
        yield {"shell": plain}
    yield {"shell": f"echo {shlex.quote(f'Explain {line}')}"}
    yield {"shell": f"{plain} --help"}


def _push(check: Document) -> Iterator[Document]:
    branch = check.get("to", ["main"])[0].replace("*", "x")
    yield {"shell": "git push --force" if check.get("force") else "git push", "branch": branch}
    yield {"shell": f"git push origin {shlex.quote(('+' if check.get('force') else '') + 'HEAD:' + branch)}"}
    yield {"shell": f"git push origin {shlex.quote(f'fix/{branch}-menu')}"}
    yield {"shell": f"git pull origin {shlex.quote(branch)}"}


def _branch(check: Document) -> Iterator[Document]:
    for name in (pattern.replace("*", "x") for pattern in check.get("commit", [])[:1]):
        yield {"shell": "git commit -m Fix", "branch": name}
        yield {"shell": f"git switch {shlex.quote(name)} && git commit -m Fix"}
        yield {"shell": "git switch -c fix/total && git commit -m Fix", "branch": name}
    for pattern in check.get("names", [])[:1]:
        yield {"shell": "git switch -c total"}
        yield {"shell": f"git switch -c {shlex.quote(pattern.replace('*', 'total'))}"}
    yield {"shell": "git switch main"}


def _path(check: Document) -> Iterator[Document]:
    access = access_of(check)
    path = file_in(check[access][0])
    yield from ({"write": path}, {"read": path})
    yield {"shell": f"{_ACCESSES[access]} {shlex.quote(path)}"}
    yield from ({"read" if access == "read" else "write": file_in(pattern)} for pattern in check.get("except", []))
    if "only" in check:
        yield {"shell": f"sed -i s/a/b/ {shlex.quote(path)}"}
    yield {"shell": f"ls {shlex.quote(path)}"}


def _text(check: Document) -> Iterator[Document]:
    inside = file_in(check.get("in", ["src/"])[0])
    text, *near = _banned(check)
    yield from ({"write": inside, "content": each} for each in (text, *near))
    for pattern in check.get("except", ["scripts/example.sh"])[:1]:
        yield {"write": file_in(pattern), "content": text}
    yield {"shell": f"echo {shlex.quote(text)} >> {shlex.quote(inside)}"}
    yield {"shell": f"grep -rnF -e {shlex.quote(text)} ."}


def _message(check: Document) -> Iterator[Document]:
    subject = _SUBJECT
    if "subject_requires" in check:
        subject = f"{text_like(check['subject_requires'])} total".replace(": x", ":")
    subject = subject.lower() if "Lu" in check.get("subject_bans", "") else subject
    needed = "".join(f"\n\n{text_like(pattern)} x" for pattern in check.get("requires", []))
    faults = [f"{subject}\n\n{text}" for text in _banned(check)]
    if "subject_bans" in check:
        faults += [f"{text_like(check['subject_bans'])} total", f"{subject}{text_like(check['subject_bans'])}"]
    if "max_subject" in check:
        faults.append(f"{subject}{' and more' * 250}"[: check["max_subject"]] + "!")
    if "max_line" in check or check.get("subject_only"):
        faults.append(f"{subject}\n\n" + ("Why it was wrong. " * 100)[: check.get("max_line", 16)] + "!")
    yield from ({"message": text} for text in (subject + needed, *(fault + needed for fault in faults), _SUBJECT))


def _reply(check: Document) -> Iterator[Document]:
    yield from ({"reply": f"{text} It is fixed."} for text in _banned(check))
    yield from ({"reply": "It is fixed."}, {"shell": f"grep -rnF -e {shlex.quote(next(_banned(check)))} ."})


def _tool(check: Document) -> Iterator[Document]:
    yield from ({"tool": name.replace("*", "example")} for name in check.get("tools", []))
    yield from ({"tool": f"mcp__{name.replace('*', 'example')}__search"} for name in check.get("servers", []))
    yield from ({"tool": name} for name in ("Read", "mcp__other__search", "Edit"))


def _run(check: Document) -> Iterator[Document]:
    edit, run = {"write": file_in(check.get("after", ["src/"])[0])}, check["command"][0]
    moment = check.get("before", ["end"])[0]
    line = {"commit": "git commit -am Fix", "push": "git push", "end": ""}.get(moment, moment)
    last = [{"shell": line}] if line else []
    yield {"turn": [{"shell": run}, edit, *last]}
    yield {"turn": [edit, {"shell": f"{run} | tail"}, *last]}
    yield {"turn": [edit, {"shell": " && ".join(filter(None, [run, line]))}]}
    yield {"turn": [{"write": "notes.txt"}, *last] if "after" in check else [{"shell": "git status"}]}


def _together(check: Document) -> Iterator[Document]:
    cause, companion = ({"write": file_in(check.get(key, ["src/"])[0])} for key in ("when", "change"))
    yield from ({"turn": steps} for steps in ([cause], [cause, companion], [{"write": "notes.txt"}], [companion]))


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

"""Examples that show a person what a check catches, and which near misses it lets through."""

import re
import shlex
from collections.abc import Iterator

from gitlessons.checks.examples import failing_examples, is_caught
from gitlessons.model.lesson import Document
from gitlessons.wording.describe import command_line

_EACH = 2


def examples_for(checks: list[Document]) -> Document:
    """Candidates are sorted by what the checks really do, since one check's near miss may break another."""
    groups: dict[str, list[Document]] = {"violates": [], "fine": []}
    for entry in checks:
        candidates = [example for kind, check in entry.items() for example in _CANDIDATES[kind](check)]
        for group, examples in groups.items():
            fitting = [e for e in candidates if is_caught(checks, e) == (group == "violates") and e not in examples]
            examples += fitting[:_EACH]
    return {group: examples for group, examples in groups.items() if examples}


def with_true_examples(content: Document) -> Document:
    """After its checks were widened or narrowed on purpose, a lesson drops the examples that this made false."""
    failing = failing_examples(content)
    if not failing:
        return content
    kept = {
        group: [e for e in examples if (group, e) not in failing] for group, examples in content["examples"].items()
    }
    return content | {
        "examples": examples_for(content["checks"]) | {group: left for group, left in kept.items() if left}
    }


def _command(check: Document) -> Iterator[Document]:
    line = command_line(check if "program" in check else {"program": "git", "args": ["commit"], **check})
    yield {"shell": line}
    yield {"shell": f"cd app && time {line}"}
    yield {"shell": f"git commit -m {shlex.quote(f'Explain {line}')}"}
    yield {"shell": f"{line} --help"}


def _push(check: Document) -> Iterator[Document]:
    branch = check.get("to", ["main"])[0].replace("*", "x")
    push = "git push --force" if check.get("force") else "git push"
    yield {"shell": push, "branch": branch}
    yield {"shell": f"git push origin {shlex.quote(('+' if check.get('force') else '') + 'HEAD:' + branch)}"}
    yield {"shell": f"git push origin {shlex.quote(f'fix/{branch}-menu')}"}
    yield {"shell": f"git pull origin {shlex.quote(branch)}"}


def _path(check: Document) -> Iterator[Document]:
    path = _file_in((check.get("write") or check["read"])[0])
    if "write" in check:
        yield {"write": path}
    yield {"read": path}
    yield {"shell": f"rm {shlex.quote(path)}" if "write" in check else f"cat {shlex.quote(path)}"}
    yield from ({"write" if "write" in check else "read": _file_in(pattern)} for pattern in check.get("except", []))
    yield {"shell": f"ls {shlex.quote(path)}"}


def _text(check: Document) -> Iterator[Document]:
    inside = _file_in(check.get("in", ["src/"])[0])
    outside = [*map(_file_in, check.get("except", [])[:1]), "scripts/example.sh"]
    for text in check.get("contains", [])[:1]:
        yield from ({"write": path, "content": text} for path in (inside, *outside))
        yield {"shell": f"echo {shlex.quote(text)} >> {shlex.quote(inside)}"}
        yield {"shell": f"grep -rnF -e {shlex.quote(text)} ."}


def _message(check: Document) -> Iterator[Document]:
    yield from ({"message": f"Fix the total\n\n{text}"} for text in check.get("contains", [])[:1])
    yield {"message": "Fix the total"}


def _file_in(pattern: str) -> str:
    path = re.sub(r"\*+", "example", pattern.replace("**/", "").removeprefix("./").lstrip("/")).replace("?", "x")
    return path + "example.txt" if path.endswith("/") else path


_CANDIDATES = {"command": _command, "message": _message, "path": _path, "push": _push, "text": _text}

"""Examples that show a person what a check catches, and which near misses it lets through."""

from collections.abc import Callable

from gitlessons.judge.examples import failing_examples, is_caught
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.wording.candidates import access_of, candidates, file_in

_EACH = 2
_LONGEST = 2000  # characters of one
_MOST = 100  # in a group, by the schema


def examples_for(checks: list[Document]) -> Document:
    """Candidates are sorted by what the checks really do, since one check's near miss may break another."""
    groups: dict[str, list[Document]] = {"violates": [], "fine": []}
    for entry in checks:
        tried = [(each, is_caught(checks, each)) for each in candidates(entry) if len(str(each)) < _LONGEST]
        for group, examples in groups.items():
            examples += [e for e, caught in tried if caught == (group == "violates") and e not in examples][:_EACH]
    return {group: examples[:_MOST] for group, examples in groups.items() if examples}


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


def with_own_examples(
    content: Document, typed: dict[str, list[str]], branch: str, from_root: Callable[[str], str]
) -> Document:
    """`typed` has what a person gave for each group: `violates` and `fine`. They were on `branch` then."""
    examples = dict(content.get("examples", {}))
    for group, texts in typed.items():
        added = (_example(content["checks"], text, branch, from_root) for text in texts)
        examples[group] = [*examples.get(group, []), *(e for e in added if e not in examples.get(group, []))]
    return content | {"examples": {group: each for group, each in examples.items() if each}}


def _example(checks: list[Document], text: str, branch: str, from_root: Callable[[str], str]) -> Document:
    """The lesson's first check says what kind of thing the text is."""
    if not checks:
        raise LessonsError("a reminder has no check to try an example on", "state one, as with --command or --text")
    ((kind, check),) = checks[0].items()
    if kind in ("message", "reply", "tool"):
        return {kind: text}
    if kind == "text":
        return {"write": file_in(check.get("in", ["src/"])[0]), "content": text}
    if kind == "together":
        return {"turn": [{"write": from_root(path)} for path in text.split()]}
    if kind == "path" and " " not in text:
        access, path = access_of(check), from_root(text)
        return {"shell": f"git add {path}"} if access == "commit" else {access: path}
    if kind in ("push", "branch") and branch:
        return {"shell": text, "branch": branch}
    return {"turn": [{"shell": text}]} if kind == "run" else {"shell": text}

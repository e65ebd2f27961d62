"""Throw-away repositories of a given size, for the speed benchmark."""

import sys
from pathlib import Path

from gitlessons.decisions import sealing
from gitlessons.decisions.commit import target_for
from gitlessons.decisions.proposals import from_options
from gitlessons.decisions.signer import approver
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.repo.git import open_clone
from tests.support.sandbox import Repo

KINDS = [
    lambda n: {"checks": [{"command": {"program": f"tool{n}"}}]},
    lambda n: {"checks": [{"command": {"program": "git", "args": [f"task{n}"], "flags": ["--force"]}}]},
    lambda n: {"checks": [{"push": {"to": [f"release-{n}"]}}]},
    lambda n: {"checks": [{"path": {"write": [f"vendor{n}/"]}}]},
    lambda n: {"checks": [{"path": {"read": [f"*.secret{n}"]}}]},
    lambda n: {"checks": [{"text": {"contains": [f"legacy{n}("], "in": ["src/"]}}]},
    lambda n: {"checks": [{"message": {"matches": [f"^wip{n}\\b"]}}]},
    lambda n: {"checks": [{"run": {"command": [f"make gen{n}"], "after": [f"schema{n}/"]}}]},
    lambda n: {"checks": [], "when": {"topics": [f"topic{n}"], "paths": [f"area{n}/"]}},
    lambda n: {"checks": []},
]
CODE_RULES = [
    lambda n: {"pattern": f"legacy{n}($$$A)"},
    lambda n: {"kind": "call", "has": {"field": "function", "regex": f"^legacy{n}$"}},
    lambda n: {"pattern": f"legacy{n}($A)", "inside": {"kind": "function_definition", "stopBy": "end"}},
]


def _code_lesson(n):
    return {"checks": [{"code": {"languages": ["python"], "rule": CODE_RULES[n % len(CODE_RULES)](n)}}]}


def _sign(number, kinds):
    """In one decision, and without the questions that `approve` would put about so many."""
    workspace = Workspace(open_clone())
    steps = []
    for n in range(number):
        fields = _code_lesson(n) if kinds == "code" else KINDS[n % len(KINDS)](n)
        content = from_options({"id": f"k{n:07}", "rule": f"Rule number {n} of the shop", **fields})
        steps.append(Step("approve", Item(content["id"], content["id"], None, []), content, "active"))
    sealing.take(workspace, steps, target_for(workspace, None), approver(workspace.git, workspace.ledger.policy))


def _history(commits, files):
    """For git fast-import. The first commit adds every file, and each later one changes one."""
    for at in range(commits):
        yield f"commit refs/heads/main\ncommitter Dev <dev@example.com> {1_600_000_000 + at} +0000\ndata 4\nWork\n"
        for n in range(files) if at == 0 else [at % files]:
            text = f"export const value = {at}\n"
            yield f"M 644 inline src/part{n // 100}/file{n}.js\ndata {len(text)}\n{text}\n"


def _copy(source, repo):
    """Without the settings that would have an agent or git run that project's own programs."""
    repo.git("fetch", "-q", "--update-shallow", source, "HEAD")
    repo.git("reset", "-q", "--hard", "FETCH_HEAD")
    repo.git("rm", "-rq", "--ignore-unmatch", "--", ".*", "opencode.json*", "lefthook.*", ":!.gitignore")
    repo.commit({}, "--allow-empty")


def build(folder, lessons, commits=200, files=500, kinds="mixed", source=None):
    """With `source`, its default branch takes the place of the made-up commits and files."""
    repo = Repo.person(Path(folder, f"{lessons}-{commits}-{files}"))
    repo.git("init", "-q")
    if source:
        _copy(source, repo)
    else:
        repo.git("fast-import", "--quiet", stdin="".join(_history(commits, files)))
        repo.git("reset", "-q", "--hard")
    repo.with_remote().init()
    if lessons:
        repo.run(sys.executable, __file__, lessons, kinds, env={"PYTHONPATH": str(Path(__file__).parents[1])})
    repo.git("push", "-q", "--no-verify")
    return repo


if __name__ == "__main__":
    _sign(int(sys.argv[1]), sys.argv[2])

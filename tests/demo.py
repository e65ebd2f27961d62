"""`make demo`: the real programs, from a proposal to its rollback, in a throw-away repository and HOME."""

import shlex
import sys
import tempfile
from pathlib import Path

from tests.support.sandbox import Repo


def heading(text):
    print(f"\n# {text}")


def lessons(repo, *args):
    print(f"$ git lessons {shlex.join(args)}".strip(), flush=True)
    repo.typed(*args, echo=sys.stdout)


def push(repo, code):
    print("$ git push")
    print(repo.git("push", code=code).text, end="")


def agent_pushes(repo, expected):
    print("(Claude Code's hook gets the tool call: git push)")
    answer = repo.shell("git push")
    assert answer.decision == expected, answer
    print(f"{answer.decision}: {answer.reason}" if answer else "no objection")


def main(folder):
    repo = Repo.person(folder).start().with_remote()
    heading("Set up. The demo types the passphrase and the answers for you.")
    lessons(repo, "init")
    heading("Propose a lesson, and sign it.")
    lessons(repo, "propose", "never push to main")
    lessons(repo, "approve", "never-push")
    print("$ git verify-commit HEAD\n" + repo.git("verify-commit", "HEAD").text, end="")
    heading("It holds for an agent,")
    agent_pushes(repo, "deny")
    heading("and for you.")
    push(repo, code=1)
    heading("Another signed commit undoes it.")
    lessons(repo, "rollback", "never-push", "--yes")
    agent_pushes(repo, None)
    push(repo, code=0)
    lessons(repo, "log")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="lessons-demo-") as name:
        main(Path(name).resolve())

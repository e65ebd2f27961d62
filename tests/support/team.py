"""Several people around one bare remote, and a stand-in for the host's merge button, made of plain git."""

import itertools
import json

from tests.support.sandbox import Repo


class Team:
    def __init__(self, owner):
        self.owner, self.ids = owner, owner.ids
        self._numbers = itertools.count()

    def clone(self, name=None, *options):
        """With no hooks installed, so that a test can do what a careless or hostile colleague would."""
        person = Repo.person(self.owner.path.parent, name or f"fresh{next(self._numbers)}")
        person.env["PATH"] = self.owner.env["PATH"]
        person.git("clone", "-q", *options, f"file://{self.owner.remote}", ".")
        person.git("config", "lessons.key", person.key)
        return person

    def approver(self, name, *options):
        person = self.clone(name)
        self.owner.typed("approvers", "add", person.email, f"{person.key}.pub", "--yes", *options)
        publish(self.owner)
        person.git("pull", "-q")
        return person

    def merge(self, author, how="merge", branch="HEAD"):
        host = self.clone()
        host.git("fetch", "-q", author.path, f"{branch}:request")
        if how == "rebase":
            host.git("cherry-pick", "main..request")
        elif how == "squash":
            host.git("merge", "--squash", "request")
            host.git("commit", "-m", "Squashed")
        else:
            host.git("merge", "--no-ff", "--no-edit", "request")
        publish(host)


def publish(person, *options):
    person.git("push", "-q", "--no-verify", *options, "origin", "HEAD:main")


def problems(person, *options):
    """The codes that `verify` reports for HEAD as a pull request into origin's main."""
    person.git("fetch", "-q")
    result = person.lessons("verify", "--json", *(options or ["--base", "origin/main"]), code=None)
    codes = sorted({problem["code"] for problem in json.loads(result.out)})
    assert result.code == bool(codes)
    return codes


def changes(person):
    """What `diff` says, in its order: each kind with its title."""
    return [(note["kind"], note["title"]) for note in json.loads(person.lessons("diff", "origin/main", "--json").out)]

"""The `push` check: certain branches must not be pushed to, or not by force."""

from collections.abc import Callable, Iterator

from gitlessons.kinds.check import Check
from gitlessons.kinds.part import Part, is_left_out
from gitlessons.kinds.shared import schema
from gitlessons.kinds.shared.words import quoted
from gitlessons.model import gates, wildcards
from gitlessons.model.actions import UNKNOWN, Push
from gitlessons.model.content import Example
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match, Subject
from gitlessons.model.lesson import Lesson
from gitlessons.model.record import TypedDict
from gitlessons.model.text import listing
from gitlessons.startup.on_use import fnmatch

_OTHER_BRANCH = "Push to another branch (git push origin HEAD:<branch>) and open a pull request."
_WITHOUT_FORCE = "Merge the remote branch or add a new commit, then push without force."


class Fields(TypedDict, total=False):
    to: list[str]
    force: bool


class PushPart(Part):
    fields: Fields
    split_by = ("to",)
    defaults = {"to": ["*"]}
    limits = {"force": is_left_out}
    judges = "shell"

    def covers_value(self, narrow: Part) -> bool:
        return wildcards.includes(self.value, narrow.value)

    def holds_value(self, narrow: Part) -> bool:
        if narrow.line:
            return self.value == "*" and self.check.catches({"shell": narrow.line})
        return self.is_like(narrow) and fnmatch.fnmatchcase(
            narrow.value.lower(), self.value.lower()
        )

    @property
    def command_name(self) -> str:
        return "git push"

    @property
    def cause(self) -> str:
        return self.command_name


class PushCheck(Check):
    fields: Fields
    summary = "A push, by its real destination"
    replayed_on = ("command",)
    part_class = PushPart

    @staticmethod
    def schema() -> schema.Schema:
        branches = schema.field("texts", "Branches; * matches anything. Without it, every branch.")
        return schema.fields({"to": branches, "force": schema.switch("Only forced pushes.")})

    @staticmethod
    def forms() -> list[Fields]:
        return [{"to": ["release"]}]

    def gates(self) -> list[str]:
        return [gates.TOOL, gates.PUSH]

    def holds_in_scripts(self, lesson: Lesson) -> bool:
        return True

    def triggers(self) -> list[str]:
        return ["Push"]

    def matches(self, work: Work) -> Iterator[Match]:
        for action in work.actions:
            if isinstance(action, Push) and (action.force or not self.fields.get("force")):
                for pattern in self.fields.get("to", ["*"]):
                    yield from self._matches(action, pattern.removeprefix("refs/heads/"))

    def _matches(self, push: Push, pattern: str) -> Iterator[Match]:
        pushes = "force-pushes" if push.force else "pushes"
        # To allow a push is not to allow one that takes commits away.
        verb = "force" if push.force or push.removes else "push"
        instead = _WITHOUT_FORCE if self.fields.get("force") else _OTHER_BRANCH
        if wildcards.matches(push.branch, pattern):
            branch = push.branch.replace(UNKNOWN, "...")
            what = f"{pushes} to {branch}, deleting it" if push.removes else f"{pushes} to {branch}"
            yield Match(what, Subject(verb, branch), instead)
        elif wildcards.matches(pattern, push.branch):
            yield Match(
                f"{pushes} every branch, {pattern} included", Subject(verb, pattern), instead
            )
        elif wildcards.matches(pattern, push.branch.replace(UNKNOWN, "*")):
            what = (
                f"{pushes} to a branch that is named only when the command runs, "
                f"and may be {pattern}"
            )
            yield Match(what, Subject(verb, pattern), "Write the branch's name out.", certain=False)

    def describe(self) -> str:
        push = "forced push" if self.fields.get("force") else "push"
        return f"any {push} to {listing(self.fields.get('to', ['any branch']))}"

    def samples(self) -> Iterator[Example]:
        branch = self.fields.get("to", ["main"])[0].replace("*", "x")
        option, mark = (" --force", "+") if self.fields.get("force") else ("", "")
        yield {"shell": f"git push{option}", "branch": branch}
        yield {"shell": f"git push origin {quoted(f'{mark}HEAD:{branch}')}"}
        yield {"shell": f"git push origin {quoted(f'fix/{branch}-menu')}"}
        yield {"shell": f"git pull origin {quoted(branch)}"}

    def example_from(self, text: str, branch: str, from_root: Callable[[str], str]) -> Example:
        return {"shell": text, "branch": branch} if branch else {"shell": text}


KIND = PushCheck

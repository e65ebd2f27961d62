"""The `reply` check: certain text must not be in what an agent says to the person."""

import re
from collections.abc import Callable, Iterator

from gitlessons.kinds.check import Check
from gitlessons.kinds.shared import schema
from gitlessons.kinds.shared.banned import BannedText, occurrences, offending_lines
from gitlessons.kinds.shared.banned_parts import (
    BannedTextPart,
    banned_in_words,
    banned_samples,
    banned_schema,
)
from gitlessons.kinds.shared.words import quoted
from gitlessons.model import gates
from gitlessons.model.actions import Reply
from gitlessons.model.content import Example
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match, Subject


class ReplyPart(BannedTextPart):
    pass


class ReplyCheck(Check):
    fields: BannedText
    summary = "Text in an agent's final reply"
    replayed_on = ("turn",)
    can_hide_in_commands = False
    part_class = ReplyPart

    @staticmethod
    def schema() -> schema.Schema:
        return schema.fields(banned_schema(), one_of=["contains", "matches", "characters"])

    @staticmethod
    def forms() -> list[BannedText]:
        return [{"contains": ["delve"]}]

    def gates(self) -> list[str]:
        return [gates.TURN]

    def triggers(self) -> list[str]:
        return ["Reply"]

    def matches(self, work: Work) -> Iterator[Match]:
        for action in work.actions:
            if not isinstance(action, Reply):
                continue
            for line in offending_lines(self.fields, _spoken(action.text)).values():
                found = occurrences(self.fields, line)[0]
                yield Match(
                    f"puts `{found}` in the reply",
                    Subject("reply", found),
                    "Say it again without that.",
                )

    def describe(self) -> str:
        return f"{banned_in_words(self.fields)} in an agent's reply"

    def samples(self) -> Iterator[Example]:
        texts = list(banned_samples(self.fields))
        for text in texts:
            yield {"reply": f"{text} It is fixed."}
        yield {"reply": "It is fixed."}
        yield {"shell": f"grep -rnF -e {quoted(texts[0])} ."}

    def example_from(self, text: str, branch: str, from_root: Callable[[str], str]) -> Example:
        return {"reply": text}


def _spoken(reply: str) -> str:
    """Fenced code is shown, not said."""
    outside_fences = re.split(r"(?m)^ *```", reply)[::2]
    return "".join(outside_fences).replace("**", "")


KIND = ReplyCheck

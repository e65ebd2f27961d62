"""The `shrink` check: certain files must not get shorter. Only test_table.py adds it to the program."""

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.shared import schema, triggers
from gitlessons.model.actions import Write
from gitlessons.model.findings import Match, Subject
from gitlessons.model.gates import GATES
from gitlessons.model.globs import relative


class ShrinkCheck(Check):
    summary = "A file that gets shorter"
    replayed_on = ("commit",)
    scope_fields = ("in",)

    @staticmethod
    def schema():
        return schema.fields({"in": schema.field("paths"), "except": schema.field("paths")}, one_of=["in"])

    @staticmethod
    def forms():
        return [{"in": ["specs/"]}]

    def gates(self):
        return GATES

    def needs(self):
        return {needs.WHOLE_FILES}

    def reads(self, path):
        return self.scope(self.fields["in"]).contains(path)

    def triggers(self):
        return map(triggers.of_pattern, self.fields["in"])

    def matches(self, work):
        for write in work.actions:
            path = relative(write.path, work.root)
            if isinstance(write, Write) and write.versions and self.reads(path):
                before, after = (text.count("\n") for text in write.versions)
                if after < before:
                    yield Match(f"cuts {path} from {before} lines to {after}", Subject("shrink", path, True), path=path)

    def describe(self):
        return "making a file shorter"

    def samples(self):
        long, short = ({"write": "specs/cart.txt", "content": "line\n" * lines} for lines in (3, 1))
        yield {"turn": [long, short]}
        yield {"turn": [short, long]}


KIND = ShrinkCheck

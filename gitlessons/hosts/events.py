"""What an agent's hook call says, and what we answer, in terms that no host owns."""

from gitlessons.model.lesson import Document
from gitlessons.model.record import Record

# Some hosts hand this back as the next prompt, with no other sign of who made it.
SENT_BACK = "This turn breaks a lesson. Put that right."


class Event(Record):
    host: str
    moment: str  # one of a host's `moments`, such as before-tool; "" for any other
    name: str  # the host's own name for it
    session: str
    turn: str
    directory: str
    continues: bool  # more of the same work: a compaction, a prompt that the host made, or a turn sent back
    call: str
    tool: str
    input: Document
    project: str = ""  # where the agent started
    skips_prompts: bool = False  # the person has switched the host's own permission prompts off
    result: str = ""  # of a shell command that has run: passed, failed, background, or shared if its status is in doubt
    reply: str = ""  # what the agent said last, at the end of a turn
    prompt: str = ""
    is_made_by_machine: bool = False  # as far as the payload shows
    transcript: str = ""
    declined: tuple[tuple[str, str], ...] = ()  # each call's id, "" for the latest, and what the person typed with it
    was_changed_by_person: bool = False  # an edit, in the permission dialog
    scheduled: tuple[str, ...] = ()  # prompts that the model has set to arrive later


class Answer(Record):
    verdict: str = ""  # ask or block. There is no "allow": a lesson never grants a permission.
    reason: str = ""
    context: str = ""  # for the model
    notice: str = ""  # for the person
    briefed: tuple[str, ...] = ()  # these three are ids of lessons, for the record
    broken: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()

    def adding(self, context: str = "", notice: str = "") -> "Answer":
        both = ((self.context, context), (self.notice, notice))
        context, notice = ("\n".join(filter(None, texts)) for texts in both)
        return self._replace(context=context, notice=notice)

"""What an agent's hook call says, and what we answer, in terms that no host owns."""

from typing import NamedTuple

from gitlessons.model.lesson import Document


class Event(NamedTuple):
    moment: str  # session, subagent, prompt, before-tool, after-tool, turn-end; "" for any other
    name: str  # the host's own name for it
    session: str
    turn: str
    directory: str
    continues: bool  # more of the same work: a compaction, a prompt that the host made, or a turn sent back
    call: str
    tool: str
    input: Document
    skips_prompts: bool = False  # the person has switched the host's own permission prompts off
    result: str = ""  # of a shell command that has run: passed, failed, background, or shared if its status is in doubt
    reply: str = ""  # what the agent said last, at the end of a turn


class Answer(NamedTuple):
    verdict: str = ""  # ask or block. There is no "allow": a lesson never grants a permission.
    reason: str = ""
    context: str = ""  # for the model
    notice: str = ""  # for the person

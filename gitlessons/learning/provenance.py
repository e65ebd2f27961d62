"""What speaks for an agent's proposal: what its turn had read, and whether its quote was typed."""

import re
import time

from gitlessons.hosts.presence import running_session
from gitlessons.hosts.transcripts import prompts_in
from gitlessons.learning.conversation import TRANSCRIPT_LAG
from gitlessons.model.content import Origin
from gitlessons.state import sessions
from gitlessons.state.clone import Clone


def provenance_of(clone: Clone, host: str, quote: str) -> tuple[str, Origin]:
    """The session that is proposing, if a hook saw its call, and what it adds to `origin`."""
    running = {
        id_: each for id_, each in sessions.running(clone).items() if each.get("host") == host
    }
    calling = {id_: each["proposing_at"] for id_, each in running.items() if "proposing_at" in each}
    own = sessions.key(running_session() or "")
    session = own if own in running else max(calling, key=calling.__getitem__, default="")
    if not session:
        return "", {}
    record = running[session]
    # A call that no hook took for a proposal came out of a script, or of another tool.
    found = Origin(after_reading=bool(record.get("has_read", True)) or session not in calling)
    typed = _was_typed(record.get("transcript", ""), quote) if quote else None
    if typed is not None:
        found["typed"] = typed
    return session, found


def _was_typed(transcript: str, quote: str) -> bool | None:
    for pause in (0, TRANSCRIPT_LAG):
        time.sleep(pause)
        prompts = [_words(said.text) for said in prompts_in(transcript) if said.source != "machine"]
        if _words(quote).strip() and any(_words(quote) in prompt for prompt in prompts):
            return True
    return False if prompts else None


def _words(text: str) -> str:
    """Case, spacing and punctuation apart. Each character of a script without spaces is a word."""
    return " ".join(["", *re.findall(r"[^\W\u3040-\u9fff]+|\w", text.casefold()), ""])

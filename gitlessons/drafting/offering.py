"""Putting a proposal to the person, with what the verifier found."""

from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.workspace import Workspace
from gitlessons.drafting import attempts
from gitlessons.drafting.verifier import replayed
from gitlessons.learning import fingerprints, model_queue, proposing, quotes
from gitlessons.learning.notices import HOW_TO_APPROVE
from gitlessons.learning.provenance import Witness, witness_of
from gitlessons.model.text import plain_line
from gitlessons.proving.replay import Tally
from gitlessons.state import outbox, personal

_SAMPLES = 2
_NO_CHECK = "What the agent sent failed verification, so it has no check"
_SHORT_QUOTE = "A quote of a word or two does not show that you said it"
_CHANGE = "This gives a check to a reminder that you have already"
_PASTED = "Its quote is in text that you pasted"


def offer_reported(
    workspace: Workspace, witness: Witness, draft: Draft, tally: Tally | None
) -> None:
    content = draft.content
    quote = content["origin"].get("quote", "")
    notes = replay_lines(tally)
    if attempts.failures_of(draft) and not content["checks"]:
        notes.append(_NO_CHECK)
    if quote and not quotes.is_long_enough(quote):
        notes.append(_SHORT_QUOTE)
    is_theirs = quotes.is_typed(quote, witness.prompts)
    if is_pasted := is_theirs and quotes.is_pasted(quote, witness.prompts):
        notes.append(_PASTED)
    if personal.is_it(workspace.clone):
        _tell_of_personal(witness, draft)
    else:
        proposing.offer(workspace, content, witness.session, notes, is_theirs, is_pasted)


def offer_change(workspace: Workspace, witness: Witness, draft: Draft, tally: Tally | None) -> None:
    if personal.is_it(workspace.clone):
        _tell_of_personal(witness, draft)
    else:
        notes = [_CHANGE, *replay_lines(tally)]
        proposing.offer(workspace, draft.content, witness.session, notes, is_theirs=False)


def mention_failure(workspace: Workspace, witness: Witness, draft: Draft) -> None:
    """On the card of a reminder that the patterns heard, for which the agent found no check."""
    if attempts.failures_of(draft) and not draft.content["checks"]:
        proposing.offer(workspace, draft.content, witness.session, [_NO_CHECK])


def _tell_of_personal(witness: Witness, draft: Draft) -> None:
    lines = [
        f"git lessons proposes a personal lesson: {draft.content['rule']}",
        f"{HOW_TO_APPROVE} --global {draft.id}",
    ]
    outbox.post(witness.clone, "\n".join(map(plain_line, lines)), witness.session, draft.id)


def replay_lines(tally: Tally | None) -> list[str]:
    if not tally:
        return []
    samples = [f"  {sample['where']}: {sample['what']}" for sample in tally.samples[:_SAMPLES]]
    warnings = [f"Look out: {tally.warning}"] if tally.warning else []
    return [f"Replay: it {tally.summary}", *samples, *warnings]


def take_off_the_queue(witness: Witness, quote: str) -> None:
    """What the agent has read need not wait for another model."""
    waiting = {job["fingerprint"] for job in model_queue.waiting(witness.clone)}
    for said in quotes.holding(quote, witness.prompts):
        if (fingerprint := fingerprints.exact(witness.clone, said.text)) in waiting:
            model_queue.remove(witness.clone, fingerprint)


def offer_heard(workspace: Workspace, session: str, ids: list[str]) -> None:
    """What the patterns heard, in the order in which it was said."""
    waiting = {item.id: item.waiting for item in workspace.lessons if item.waiting}
    drafts = [waiting[id_].content for id_ in ids if id_ in waiting]
    for draft, tally in zip(drafts, replayed(workspace, drafts), strict=True):
        proposing.offer(workspace, draft, session, replay_lines(tally))


def offer_inbox(workspace: Workspace, session: str, ids: list[str]) -> None:
    """What a command proposed in a sandbox, where it could post no card."""
    drafts = [
        item.waiting
        for item in workspace.lessons
        if item.id in ids and item.waiting and item.status == "proposed"
    ]
    tallies = replayed(workspace, [draft.content for draft in drafts])
    for draft, tally in zip(drafts, tallies, strict=True):
        if draft.content.get("origin", {}).get("via") == "agent":
            _offer_from_sandbox(workspace, draft, tally, session)


def _offer_from_sandbox(
    workspace: Workspace, draft: Draft, tally: Tally | None, session: str
) -> None:
    """Any command could have written its file, so it may not vouch for itself."""
    origin = draft.content["origin"]
    quote = origin.get("quote", "")
    witness = witness_of(workspace.clone, session, quote)
    seen = witness.origin(quote)
    if "proposing_at" in witness.record:  # the turn may have read more since
        seen["after_reading"] = origin.get("after_reading", True)
    content = draft.content | {"origin": origin | seen}
    draft = attempts.save(workspace, content, attempts.failures_of(draft))
    take_off_the_queue(witness, quote)
    offer_reported(workspace, witness, draft, tally)

"""An agent's check for a reminder that binds already. It is a change, and no second lesson."""

from gitlessons.decisions import proposals
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.drafting.enforcing import with_checks_of
from gitlessons.learning import quotes
from gitlessons.model.content import Content
from gitlessons.model.lesson import substance
from gitlessons.model.sameness import is_same_rule


def reminder_for(workspace: Workspace, content: Content, quote: str) -> Item | None:
    if "case" in content:  # which a change of checks would leave out
        return None
    rule = content["rule"]
    reminders = list(filter(_may_get_a_check, workspace.lessons))
    same = [item for item in reminders if is_same_rule(item.content["rule"], rule)]
    reworded = [item for item in reminders if _is_reworded(item.content, rule, quote)]
    return next(iter(same or reworded), None)


def _may_get_a_check(item: Item) -> bool:
    """Not while a change of somebody else's waits, which this one would replace."""
    if not item.binds_here or item.source or item.content.get("checks"):
        return False
    draft = item.waiting
    if not draft:
        return True
    is_agents = draft.content.get("origin", {}).get("via") == "agent"
    is_unchanged = substance(draft.content) == substance(item.content)
    return draft.source == "private" and draft.outcome == "active" and (is_agents or is_unchanged)


def _is_reworded(reminder: Content, rule: str, quote: str) -> bool:
    """The quote may be the words that the reminder came from, or a later repeat of it."""
    said = (reminder.get("origin", {}).get("quote", ""), reminder["rule"])
    is_repeated = any(quotes.is_long_enough(each) and quotes.overlap(each, quote) for each in said)
    if not (is_repeated and quotes.is_long_enough(quote)):
        return False
    return quotes.are_one_rule(reminder["rule"], rule, quote)


def changed(reminder: Item, found: Content) -> Content:
    """With the agent's origin, so that whoever approves it sees where the check came from."""
    change = with_checks_of(substance(reminder.content), found) | Content(origin=found["origin"])
    return proposals.from_options(change)

"""How far a lesson's `origin` shows that a person meant it."""

from gitlessons.model.content import Origin

_TYPED = {
    True: "those words are in a prompt of that session",
    False: "those words are in NO prompt of that session",
    None: "that could not be checked",
}


def may_be_planted(origin: Origin) -> bool:
    """Text in a file or in a tool's output can tell an agent to propose a rule."""
    return origin.get("via") == "agent" and origin.get("after_reading") is not False


def provenance(origin: Origin) -> list[str]:
    if origin.get("via") != "agent":
        return []
    host, quote = origin.get("host", "an agent"), origin.get("quote")
    said = f'It quotes "{quote}"; {_TYPED[origin.get("typed")]}' if quote else "It quotes nobody"
    when = f" at {origin['at']}" if "at" in origin else ""
    return [f"Reported by {host}{when}{_reading(origin)}", said]


def _reading(origin: Origin) -> str:
    if not may_be_planted(origin):
        return ""
    if origin.get("after_reading"):
        return ", after it had read files or tool output"
    return ", and no hook saw what it had read"

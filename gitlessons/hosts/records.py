"""What an adapter hands to those who install its hooks or run it as a model. Loaded on use."""

from gitlessons.model.record import Record


class HookCall(Record):
    """How a settings entry calls our hook."""

    script: str  # in hooks/
    entry: str  # the hook's arguments, which tell this entry from any other of ours
    root: str  # shell text for the project's root
    advice: str = ""  # added to the notice that the program is missing


class Untrusted(Record):
    """Why a host may not be running hooks that are in its settings."""

    detail: str
    mend: str


class ModelCall(Record):
    command: list[str]
    input: str
    variables: dict[str, str]

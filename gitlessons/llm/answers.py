"""Reading what a model has answered."""

import json


def object_in(answer: str) -> dict[str, object] | None:
    """The JSON object at the first brace. Models like to put a fence or a sentence around it."""
    try:
        found, _ = json.JSONDecoder().raw_decode(answer, answer.index("{"))
    except (ValueError, RecursionError):
        return None
    return dict(found)

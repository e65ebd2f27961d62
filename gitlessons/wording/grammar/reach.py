"""What a check of an instruction file is about, and so under which headings it holds."""

import re

from gitlessons.kinds.shared.required import Required
from gitlessons.model.content import CheckEntry
from gitlessons.model.lesson import Document
from gitlessons.wording.lexicon import listed

_SHARED_WORK = {"push", "branch", "dependencies", "tests", "tool"}
_OF_ONE_LANGUAGE = ("*.ts", "*.py")
_MANAGERS = {"npm", "npx", "yarn", "pnpm", "bun", "pip", "pip3", "pipenv", "poetry"}


def banned_texts(check: CheckEntry) -> list[str]:
    return list(check.get("text", {}).get("contains", []))


def protected_paths(check: CheckEntry) -> list[str]:
    """Those that are there to be changed. A ban on creating a file is about one that is not."""
    fields = check.get("path", {})
    return [] if "creating" in fields.get("only", []) else list(fields.get("write", []))


def is_about_files(check: CheckEntry) -> bool:
    return "path" in check


def banned_in_messages(check: CheckEntry) -> list[str]:
    return list(check.get("message", {}).get("contains", []))


def requires_trailer(check: CheckEntry, name: str) -> bool:
    forms = check.get("message", {}).get("requires", [])
    return any(re.search(form, f"{name}: ", re.IGNORECASE) for form in forms)


def is_about_generated(check: CheckEntry) -> bool:
    return bool(check.get("path", {}).get("generated"))


def is_about_secrets(check: CheckEntry) -> bool:
    return bool(check.get("text", {}).get("matches") == listed("secret_shapes"))


def is_about_commits(check: CheckEntry) -> bool:
    is_before_one = check.get("run", {}).get("before") == ["commit"]
    return is_before_one or "message" in check or check.get("command", {}).get("args") == ["commit"]


def required_commands(check: CheckEntry) -> list[str]:
    """Any one of them will do."""
    return list(check.get("run", {}).get("command", []))


def requires_the_tests(check: CheckEntry) -> bool:
    return Required(required_commands(check)).is_the_tests


def holds_under_any_topic(check: CheckEntry) -> bool:
    """It is about the whole repository by its nature, or names its own files."""
    ((kind, fields),) = check.items()
    if kind == "command":
        is_specific = fields.keys() & {"args", "flags"}
        return bool(is_specific) or fields.get("program") in _MANAGERS
    if kind == "text":
        return is_about_secrets(check) or _is_of_a_language(fields)
    if kind == "path":
        return set(fields.get("only", [])) <= {"existing"}
    if kind == "imports":
        return fields.get("modules") == ["typing"]
    return kind in _SHARED_WORK or (kind == "message" and "characters" not in fields)


def is_about_one_use(check: CheckEntry) -> bool:
    """A program or a piece of code may be wrong for one job and right for the next."""
    program = check.get("command", {}).get("program")
    is_manager = program in _MANAGERS and "args" not in check["command"]
    is_code = bool(banned_texts(check)) or "imports" in check.get("text", {})
    return is_code or (program not in (None, "git", "gh", "glab") and not is_manager)


def _is_of_a_language(fields: Document) -> bool:
    """As `any` and a bare `except:` are."""
    return "matches" in fields and any(each in fields.get("in", []) for each in _OF_ONE_LANGUAGE)


def holds_in_any_part(check: CheckEntry) -> bool:
    """Under "Frontend", `dist/` is the frontend's, and `web/dist/` is what it says."""
    fields = check.get("path", {})
    patterns = [*fields.get("write", []), *fields.get("commit", [])]
    return bool(patterns) and all("/" in each.strip("/*") for each in patterns)


def is_named_again(checks: list[CheckEntry], others: list[str]) -> bool:
    """Then the line may recommend a use of it, as in "never run `pytest`; use `uv run pytest`"."""
    spans = re.findall(r"`([^`]+)`", " ".join(others))
    for check in checks:
        command, texts = check.get("command", {}), banned_texts(check)
        words = _words_of(command)
        if any(words <= set(span.split()) for span in spans if words):
            return True
        if any(text in span for text in texts for span in spans):
            return True
    return False


def _words_of(command: Document) -> set[str]:
    """A flag that is banned on any program is named by itself."""
    if "program" in command:
        return {command["program"], *command.get("args", [])}
    return set(command.get("flags", []))

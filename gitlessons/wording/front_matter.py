"""What the front matter of a rule file says about where its rules hold.

It is not read as YAML, since Cursor's `globs: *.ts` is not valid YAML.
"""

import re
from typing import NamedTuple

from gitlessons.model.braces import without_braces

_MATTER = re.compile(r"(?s)\A\s*---[ \t]*\n(.*?)\n---[ \t]*(?=\n|\Z)")
_COMMENT = r"(?m)(?:^|\s)#.*"
_DASH = r"(?m)^\s*-\s"
# Up to a comma or a quote, but a comma in braces belongs to the glob.
_GLOB = r"""(?:\{[^{}]*\}|[^,"'\n])+"""
_ONLY_WHEN = r"(?i)\bonly (?:\w+ )?((?:when|if|during|while) .+)"


class Scope(NamedTuple):
    globs: list[str]  # as a .gitignore would have them; with none, every file
    has_exceptions: bool = False  # some globs were negated, and are not among `globs`
    is_on_request: bool = False  # the agent is not given the file unless it is asked for
    condition: str = ""  # when the rules hold, in words

    @property
    def is_beyond_checks(self) -> bool:
        return self.has_exceptions or self.is_on_request


def without_front_matter(text: str) -> str:
    """Every line keeps its number."""
    return _MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)


def scope_of(text: str, name: str = "") -> Scope:
    fields = _fields(text)
    if _scalar(fields.get("alwaysApply", "")).lower() == "true":
        return Scope([])
    # To Claude Code and Copilot `*.md` is in the root, and to Cursor it is anywhere.
    rooted = _globs(fields.get("paths", "")) + _globs(fields.get("applyTo", ""))
    globs = [*_globs(fields.get("globs", "")), *map(_at_the_root, rooted)]
    description = _scalar(fields.get("description", ""))
    is_optional = "alwaysApply" in fields or name.endswith((".mdc", ".instructions.md"))
    is_on_request = bool(fields) and is_optional and not globs
    included = [glob for glob in globs if not glob.startswith("!")]
    return Scope(
        [] if any(map(_is_everything, included)) else list(dict.fromkeys(included)),
        has_exceptions=included != globs,
        is_on_request=is_on_request,
        condition=_only_when(description) or (description if is_on_request else ""),
    )


def _fields(text: str) -> dict[str, str]:
    matter = _MATTER.match(text)
    _, *parts = re.split(r"(?m)^([A-Za-z_-]+):", matter[1] if matter else "")
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _scalar(value: str) -> str:
    return " ".join(re.sub(_COMMENT, "", value).split()).lstrip(">|- ").strip("\"'")


def _only_when(description: str) -> str:
    found = re.search(_ONLY_WHEN, description)
    return re.sub("(?i)^during", "When in", found[1]) if found else ""


def _globs(value: str) -> list[str]:
    listed = re.sub(_DASH, "", re.sub(_COMMENT, "", value)).strip()
    if listed.startswith("[") and listed.endswith("]"):
        listed = listed[1:-1]
    written = (glob.strip() for glob in re.findall(_GLOB, listed))
    globs = [each for glob in written for each in _apart(glob) if each not in ("null", "~")]
    return [each for glob in globs for each in without_braces(glob)]


def _apart(glob: str) -> list[str]:
    """`*.ts *.tsx` is two globs, and `my docs/**` is one."""
    words = glob.split()
    return words if all("*" in word for word in words) and "{" not in glob else [glob]


def _at_the_root(glob: str) -> str:
    has_place = "/" in glob or glob.startswith("!")
    return glob if has_place or _is_everything(glob) else f"/{glob}"


def _is_everything(glob: str) -> bool:
    return not glob.strip("*/")

"""The notice atop a file that says that a tool makes it, and that nobody is to edit it."""

import re

_TOP = 3000  # characters, which leaves room for a licence
_COMMENT = r'/\*.*?\*/|<!--.*?-->|""".*?"""|(?://|#[ !#\n]|--|;|<\?)[^\n]*'
_FRONT_MATTER = r"(?:---\r?\n(?:\w+: [^\n]*\n)+---)?"
_MARKDOWN_COMMENT = r"<!--.*?-->"
# A new migration or project says "generated" too, and is there to be edited.
_HANDS_OFF = (
    r"@generated|<auto-?generated|(?:not|n't|never) (?:be )?(?:\w+ly |hand.)?(?:edit|modif)"
)
_OF_OTHERS = r"generated files|\b(?:are|were|the|not|any) (?:\w+ly |auto-?)?generated"
_IN_PART = r"\b(?:parts? of|partially|sections?|between|blocks?|begin|start|exports)\b"
_NEAR = 40  # characters
# Such a file holds the notice for those that are made from it, or as a test's input.
_ONLY_SHOWS_IT = (
    r"templates?/|fixture|testdata|\.(?:g?o?tmpl|tpl|j2|jinja2?|mustache|hbs|erb|tt|in)\b"
)


def has_notice(path: str, text: str) -> bool:
    if re.search(_ONLY_SHOWS_IT, path.lower()):
        return False
    comments = _first_comments(path, text[:_TOP]).lower()
    at = comments.find("generated")
    if at < 0 or not re.search(_HANDS_OFF, comments):
        return False
    around = comments[max(at - _NEAR, 0) : at + _NEAR]
    return not re.search(f"{_OF_OTHERS}|{_IN_PART}", around)


def _first_comments(path: str, text: str) -> str:
    """On one line. Further down, it is a generator's source that has the notice."""
    comment = _MARKDOWN_COMMENT if path.endswith((".md", ".mdx", ".mdc")) else _COMMENT
    found = re.match(rf"(?s){_FRONT_MATTER}(?:[\s\ufeff]*(?:{comment}))+", text)
    return re.sub(r"\s+(?:(?://|[#*])\s+)?", " ", found[0]) if found else ""

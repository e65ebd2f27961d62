"""Which of the grammar's checks real instruction files bear out."""

import re

from gitlessons.model.content import CheckEntry
from gitlessons.model.lesson import Document
from gitlessons.wording.frequent.duties import THE_TESTS, is_for_some_work
from gitlessons.wording.frequent.files import GENERATED
from gitlessons.wording.frequent.packages import AS_A_KIND
from gitlessons.wording.grammar.paths import paths
from gitlessons.wording.grammar.token import Token
from gitlessons.wording.lexicon import known, things

_OF_SET_PHRASES = {"branch", "dependencies", "tests", "code"}
_NAME = r"[@!<.$]{0,2}[A-Za-z][\w.:-]*[(!]?(?:\))?"
_SET_CODE = (
    r"(?:#|//) ?[@\w: -]+|#\[[\w()]+\]?|as (?:any|unknown)|@[a-z]+ [A-Z]\w+|"
    r"interface\{\}|new [A-Z]\w+\(?|[!=]==? ?\w*|"
    r"[A-Z]+(?: [A-Z*]+)+"
)
_TRAILER = r"(?i)-by\b|^generated (?:with|by)\b"
_OF_A_DEPENDENCY = r"(?i)\b(?:not|don't|never) add `?\w+`?\W*$"
_AND_CODE = r"(?i)\bcode or\b|\bor code\b"
_SOME_FILES = r"(?i)\b(?:modified|changed|edited|touched) (?:\S+ )?files\b"
_SAMPLE = r"(?i)\b(?:like|e\.g\.,?|for example,?) [`\w]|\bfoo\b"
# People write `*/` for any depth, and `.tmp.txt` for an ending. `process.env` is no file.
_LOOSE_PATH = r"\*/|\.(?!env)[a-z]+\.txt$|(?:process|import\.meta)\.env"
# What is generated in one of these lies among much that is not.
_SOURCE_FOLDERS = {"app", "internal", "packages", "pkg", "src", "test", "tests"}
_LONGEST_BARE_BAN = 4  # words
_KEYWORDS = {"debugger", "goto", "eval"}


def is_sure(checks: list[CheckEntry], level: str, order: str) -> bool:
    """Whether the order can hardly mean anything else."""
    if level == "block" and re.search(r"(?i)\bunless (?:asked|the user|you|i)\b", order):
        return False
    if re.search(_SAMPLE, order) and any(each.keys() & {"text", "path"} for each in checks):
        return False
    return all(_is_borne_out(check, order) for check in checks)


def _is_borne_out(check: CheckEntry, order: str) -> bool:
    ((kind, fields),) = check.items()
    if kind in _JUDGES:
        return _JUDGES[kind](fields, order)
    return kind in _OF_SET_PHRASES


def _text(fields: Document, order: str) -> bool:
    is_of_python = "*.ts" in fields.get("in", []) and re.search(r"\bAny\b", order)
    has_lost_a_place = re.search(_AND_CODE, order)
    are_names = all(map(_is_a_distinct_name, _words(fields)))
    return are_names and not is_of_python and not has_lost_a_place


def _is_a_distinct_name(text: str) -> bool:
    """A plain word, such as `down` or `ENV`, is found where the rule does not mean it.

    Longer code is most often a sample, which nobody would write letter for letter.
    """
    is_word = re.fullmatch(r"[a-z]+|[A-Z]+", text) and text not in _KEYWORDS
    is_imported_alone = text.startswith("typing.")  # and so is seldom written like this
    return not (is_word or is_imported_alone) and bool(re.fullmatch(f"{_NAME}|{_SET_CODE}", text))


def _message(fields: Document, order: str) -> bool:
    """A form that was guessed from a sample, or a banned word, is seldom what was meant."""
    forms = (fields[name] for name in ("subject_requires", "subject_bans") if name in fields)
    is_usual = all(form in _named_forms() for form in forms)
    are_trailers = all(re.search(_TRAILER, text) for text in _words(fields))
    is_signed = all(re.search(_TRAILER, form) for form in fields.get("requires", []))
    names_the_body = re.search(r"(?i)\bbody|every line", order)
    has_lost_the_body = names_the_body and "max_line" not in fields
    may_be_a_docstrings = re.search(r"(?i)^(?!.*commit).*(?:first|summary) line", order)
    return (
        is_usual and are_trailers and is_signed and not (has_lost_the_body or may_be_a_docstrings)
    )


def _named_forms() -> list[str]:
    named = (
        each.get(side, {}) for each in things()["conventions"] for side in ("wanted", "unwanted")
    )
    return [form for fields in named for form in fields.values()]


def _path(fields: Document, order: str) -> bool:
    if order.startswith(GENERATED):
        return True
    patterns = [*fields.get("write", []), *fields.get("commit", [])]
    if fields.get("generated") and _SOURCE_FOLDERS & {each.strip("/*") for each in patterns}:
        return False
    is_loose = any(re.match(_LOOSE_PATH, pattern) for pattern in patterns)
    is_of_tests = "__tests__" in " ".join(patterns)
    # "Docs" are not every Markdown file, such as the README or a prompt.
    is_of_docs = any(pattern.endswith("*.adoc") for pattern in patterns)
    is_no_path = not all(paths(Token(p, "code")) for p in patterns)
    return not (is_loose or is_of_tests or is_of_docs or is_no_path)


def _push(fields: Document, order: str) -> bool:
    """`acme/shop` is more often a repository than a branch."""
    has_slash = any(re.search(r"/[^*]", name) for name in fields.get("to", []))
    return not has_slash or "branch" in order


def _run(fields: Document, order: str) -> bool:
    """A project's own way to lint may be none that we know of."""
    commands = fields["command"]
    only_looks = any(command.startswith("git ") for command in commands)
    is_named = all(command.split()[0] in order for command in commands)
    is_named |= order.startswith(THE_TESTS)
    has_lost_its_files = re.search(_SOME_FILES, order) or is_for_some_work(order)
    is_a_choice = re.search(r"(?i)\b(?:one|any) of\b|\bonce before `", order)
    return is_named and not (
        only_looks or is_a_choice or has_lost_its_files or re.search(_AND_CODE, order)
    )


def _together(fields: Document, order: str) -> bool:
    """Whether "the docs" or "tests" need a change is a matter of judgement."""
    patterns = [*fields.get("when", []), *fields["change"]]
    return "when" in fields and all(pattern.strip("*") in order for pattern in patterns)


def _tool(fields: Document, order: str) -> bool:
    return "tools" in fields or bool(re.search(r"(?i)\bmcp(?: servers?)?(?: is|$)", order))


def _imports(fields: Document, _order: str) -> bool:
    return not any(place.startswith("@") for place in fields.get("in", []))


def _reply(fields: Document, order: str) -> bool:
    return not _words(fields) or bool(re.search(r"(?i)\bsay\b", order))


def _words(fields: Document) -> list[str]:
    """The banned texts, but for a sign such as a dash, which cannot be mistaken."""
    return [text for text in fields.get("contains", []) if len(text) > 1]


def _command(fields: Document, order: str) -> bool:
    """A name after "use" may be a library's, and `build` may be a script's."""
    program, flags = fields.get("program", ""), fields.get("flags", [])
    if not program:
        is_all_it_says = len(order.split()) <= _LONGEST_BARE_BAN
        return flags == ["--no-verify"] or (is_all_it_says and "`--" in order)
    if re.search(_OF_A_DEPENDENCY, order) or re.search(AS_A_KIND, order):
        return False
    if re.search(rf"(?i)\b(?:bare|plain) `{re.escape(program)}\b", order) and "args" in fields:
        return "without" in fields  # else nothing says which other forms are fine
    if f"{program.capitalize()} commands" in order:
        return False  # those of a language are more than its interpreter
    if program in known("programs") | known("word_programs"):
        return True
    if program in known("subcommands"):
        return False  # as in `push --force`, whose program is left unsaid
    has_arguments = re.search(rf"`\S*{re.escape(program)} ", order)
    return bool(has_arguments or re.search(r"(?i)\b(?:run|execute)\b", order))


_JUDGES = {
    "command": _command,
    "imports": _imports,
    "message": _message,
    "path": _path,
    "push": _push,
    "reply": _reply,
    "run": _run,
    "text": _text,
    "together": _together,
    "tool": _tool,
}

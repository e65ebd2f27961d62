"""As in "all of `make lint` and `make test` must pass before you push"."""

import re
from itertools import permutations

from gitlessons.wording.frequent.unread import (
    AND,
    LIMIT,
    SPAN,
    Unread,
    is_a_command,
    spelled,
    words,
)
from gitlessons.wording.instruction_words import LANGUAGES, PARTS
from gitlessons.wording.orders import words_in

THE_TESTS = "run the tests"

_BEFORE = r"(?:before|prior to)(?: you)?"
_EACH = r"(?:(?:an?|all|any|each|every|the|your) )?"
_WORK = rf"{_EACH}(?:code )?(?:work|task|changes?|code|turn)"
_DONE = r"(?:done|complete|finished|ready)"
MOMENTS = {
    "committing": rf"{_BEFORE} (?:making |creating )?{_EACH}(?:git )?commit(?:ting|s)?",
    "pushing": rf"{_BEFORE} {_EACH}push(?:ing)?",
    "opening a PR": (
        rf"{_BEFORE} (?:(?:open|creat|submit|send|rais|mak)\w* (?:or \w+ing )?)?"
        rf"{_EACH}(?:PRs?|pull requests?)|{_BEFORE} (?:submit(?:ting)?|request(?:ing)? review)"
    ),
    "finishing": (
        rf"{_BEFORE} (?:finish(?:ing)?|stopping|finalizing|hand-?off|"
        r"handing (?:off|back|work back)|"
        rf"completing {_WORK}|(?:consider|declar|mark|call|report)\w* (?:{_WORK} )?(?:as )?{_DONE})"
        rf"(?: {_WORK})?(?: to the user)?|at the end of {_WORK}|when (?:you are |you're ){_DONE}"
    ),
}
_ANOTHER_MOMENT = r"(?: or | and | ?/ ?)(?=committing|pushing|opening|creating|submitting)"
_CHANGING = r"(?:editing|modifying|changing|updating|writing|generating)"
_CHANGES = r"(?:changes?|edits?|modifications?)"
_AFTER = rf"after (?:making |you make )?{_EACH} ?"
_AFTER_CODE = rf"{_AFTER}code {_CHANGES}|after {_CHANGING} {_EACH}code|all code(?= must pass)"
_ON_CHANGING = (
    rf"after {_CHANGING}|(?:after|if|when|whenever) you (?:change|edit|modify|touch|update)"
)
_AFTER_ANYTHING = rf"{_AFTER}{_CHANGES}|(?:every|each|all) changes?(?= must pass)"
_FILE = r"`[\w.*/-]*[.*/][\w.*/-]*`"
_AFTER_FILES = (
    rf"(?:(?:{_ON_CHANGING}) {_EACH}(?:(?:files?|anything) (?:in|under) )?|"
    rf"{_AFTER}(?:{_CHANGES} to |(?=`[^ ]+ {_CHANGES})))"
    rf"({_FILE}(?:{AND}{_FILE})*)(?: files?| {_CHANGES})?"
)
_LANGUAGE = rf"\b({'|'.join(sorted(LANGUAGES))}) (?=code|files|changes)"
_ON_CHANGED = rf"(?i)(?:[A-Z]\w+ )?on (?:the |all )?(?:modified|changed) {_LANGUAGE}files"
_FILES_TO_FILL_IN = r" <(?:files?|paths?)>`"
# What a command is called, where the command itself comes later.
_ITS_NAME = rf"(?<=run )(?:(?!{LIMIT}|before|after)[\w-]+ ){{1,7}}(?=with |via |using |before )"
# As "(SwiftLint)" does. Any other aside may say where the rule holds.
_ITS_TOOL = r"\((?!CI|UI|API|MacOS)(?-i:[A-Z]\w*[A-Z]\w*)(?: check[\w/]*)?\)"
_ITS_AIM = (
    r"\bto (?:verify|check|avoid|catch|confirm|ensure|validate|fix|(?:re)?format|lint|make sure|"
    rf"regenerate)\b(?:(?!{LIMIT})[^`])*$|\band (?:fix|resolve|address|document|report)\b[^`]*$|"
    r"\band commit the (?:results?|(?:re)?generated \w+)\W*$"
)
_INSISTING = (
    r"(?:must|should) be run|(?:is|are) (?:required|mandatory)|each time|"
    r"(?:with (?:no|zero)|without|zero) (?:errors|warnings|issues)|must succeed|"
    r"from the (?:repo|repository|project) root"
)
_OF_CHECKING = words("""
    analysis build builds check checking checks clean format formatted formatter formatting gate
    green lint linter linters linting lints pass passes passing quality scan static style succeed
    succeeds suite test tests type type-check typecheck types unit validate validation verify
""")
_OF_ORDERING = words("""
    agent agents also always apply confirm ensure execute immediately make mandatory must remember
    required run should sure you
""")
_SMALL_WORDS = words("""
    a all and any both changes code command commands files following full in it locally once order
    is standard that the them then these they this to using via with workflow your
""")
_NOT_A_CHECK = r"[<\[$|;]|\.\.\.(?<!\./\.\.\.)|^(?:cd|source|export|git) |\b(?:install|dev|serve)\b"
_SOME_WORK = PARTS - words("ci docs review test testing tests") | words("skip")
# Elsewhere in the sentence these words say what the command does.
_SOME_FILES = (
    r"(?i)\b(?:committing|pushing|changes? (?:to|in)) (?:the |any )?"
    r"(?:agent|build|static|tests?|these|types?|workflow)\b"
)
_SOME_CHANGES = r"(?i)(?:\(|to (?:verify|check) (?:the )?)(?!your|the|all|code)\w+ changes"
_ALL_TESTS = r"run (?:the |all )*tests|(?:the |all )*tests (?:must )?(?:pass|are green)"
_OTHER_CHECKS = r"\b(?:analy|build|check|format|lint|scan|style|type|unit|valid)"
_MOST_COMMANDS = 5


def read(part: str) -> str:
    if part.lower().startswith("the ") or is_for_some_work(part):
        return ""
    unread = Unread(_with_language_as_files(re.sub(_ANOTHER_MOMENT, " before ", part)))
    files = unread.take(_AFTER_FILES)
    languages = [f"{name} files" for name in unread.take(_LANGUAGE)]
    commands = _named_commands(unread) if "`" in part else _the_tests(unread)
    time = _time(unread, [*files, *languages])
    if "`" not in commands and " after " not in f" {time}":
        time = time and f"{time} after code changes"
    return f"run {commands} {time}" if commands and time and says_no_more(unread) else ""


def _named_commands(unread: Unread) -> str:
    unread.take(_ITS_NAME)
    return commands_taken_from(unread)


def _the_tests(unread: Unread) -> str:
    """Beside a build or a linter that has no name, they would be only a part of the duty."""
    is_all = unread.take(_ALL_TESTS) and not unread.has(_OTHER_CHECKS)
    return THE_TESTS.removeprefix("run ") if is_all else ""


def _with_language_as_files(part: str) -> str:
    """A run "on the changed Ruby files" is due after a change to one, and may name any."""
    shorter = re.sub(_ON_CHANGED, r"\1 files", part)
    return re.sub(_FILES_TO_FILL_IN, "`", shorter) if shorter != part else part


def about_subject(parts: list[str]) -> str:
    """For a line that opens with a command, and later says when to run it."""
    command = re.fullmatch(rf"(?:[\w ]+: )?({SPAN})(?:: \w+(?: \w+)?)?", parts[0])
    if not command:
        return ""
    orders = (read(f"{command[1]} {part}") for part in parts[1:4] if "`" not in part)
    return next(filter(None, orders), "")


def is_for_some_work(order: str) -> bool:
    names_a_part = not _SOME_WORK.isdisjoint(words_in(order))
    return names_a_part or any(re.search(each, order) for each in (_SOME_FILES, _SOME_CHANGES))


def commands_taken_from(unread: Unread) -> str:
    """Empty unless each must be run just as it is written."""
    is_a_choice = unread.has(r"` ?[/|] ?`")
    commands = [span.strip("`") for span in unread.take(SPAN)]
    are_plain = all(is_a_command(each) and not re.search(_NOT_A_CHECK, each) for each in commands)
    is_a_menu = len(commands) > _MOST_COMMANDS or _has_variants(commands)
    return spelled(commands, "and") if are_plain and not (is_a_choice or is_a_menu) else ""


def _has_variants(commands: list[str]) -> bool:
    """As `npm run lint` and `npm run lint:fix` are."""
    pairs = permutations(commands, 2)
    return any(longer.startswith((f"{shorter}:", f"{shorter} ")) for shorter, longer in pairs)


def says_no_more(unread: Unread) -> bool:
    for phrase in (_INSISTING, _ITS_TOOL, _ITS_AIM):
        unread.take(phrase)
    return unread.is_only(_OF_CHECKING | _OF_ORDERING | _SMALL_WORDS)


def _time(unread: Unread, files: list[str]) -> str:
    moments = [moment for moment, wording in MOMENTS.items() if unread.take(wording)]
    is_after_code = unread.take(_AFTER_CODE)
    is_after_changes = unread.take(_AFTER_ANYTHING) or is_after_code
    before = f"before {' or '.join(moments)}" if moments else ""
    if len(files) == 1 and (moments or is_after_changes or "`" in files[0]):
        return f"{before} after changing {files[0]}".strip()
    if files or not (moments or is_after_changes):
        return ""
    return before or ("after code changes" if is_after_code else "before finishing")

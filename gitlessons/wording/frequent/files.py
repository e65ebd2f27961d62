"""Files that must not be edited, most often because a tool makes them."""

import re

from gitlessons.wording.frequent.unread import (
    AND,
    ASIDE,
    BY_HAND,
    NEVER,
    SPAN,
    Unread,
    names_in,
    spelled,
    words,
)

_PATH = r"`[\w.*/@-]*[./][\w.*/@-]*`"
_BARE_PATH = r"(?<![\w`/.-])([\w/-]+\.(?:md|json|lock|ya?ml|toml|ts))(?![\w`/-])"
_PATHS = rf"{_PATH}(?:{AND}{_PATH})*"
_EDIT = r"(?:edit|modif[yi]|touch|chang|updat)(?:e|ed|ing)?"
_MIGRATIONS = r"(?:already.)?(?:applied|existing|merged) migrations?(?: files?)?"
_MD = r"(?: \(\W*md\W*\))?"
_NEW_DOCS = (
    rf"(?i){NEVER} (?:proactively )?create (?:new )?(?:documentation|markdown){_MD} files{_MD}"
)
GENERATED = "never edit generated files"
_MADE = r"(?:auto-?|re)?generated|build (?:artifacts|outputs?)|managed by|produced by"
# What such files are, as in "the generated API client under".
_THEIR_KIND = r"(?<=generated )(?:[\w-]+ ){1,3}(?=(?:under|in) `[^`.]+`)|(?:legacy|vendored)(?= `)"
# Any other aside may name the part of a file that is meant.
_THEIR_SOURCE = rf"(?=\((?:from |generated |[^()]*output\))){ASIDE}"
_ONE_INSIDE_ANOTHER = rf"{_PATH}(?: files?)? (?:in|inside|under) "
_IDLE = words("""
    and any anything directories directory file files folder folders in inside or package the under
""")
_OF_GENERATED = words("any artifacts code file files or output outputs")
_SUBJECT = (
    rf"(?:the )?(?:(?:[\w-]+ ){{1,3}}(?:under |in (?=`[^`]+[/*]`)|\())?({_PATHS})\)?"
    r"(?: files?| directory| folder)?(?::| is| are| \(|$)"
)
# With any other word before "generated", as in "`a` has a generated table", less or more is meant.
_BEFORE_MADE = words("a all an are automatically compiled file files fully is it output this")
_IN_PART = r"(?i)\b(?:part\w*|some|most\w*|sections?|hand.?written|mix\w*)\b"
_HANDS_OFF = (
    rf"(?:^|[(,] ?|\band )(?:{NEVER}|(?:must|should) n(?:ot|ever) be) (?:{BY_HAND} |hand.)?{_EDIT}"
    rf"(?: it| them| (?:this|that) file| (?:these|those)(?: files)?)?(?: {BY_HAND})?\)?$"
)


def read(part: str) -> str:
    if re.fullmatch(rf"(?i){NEVER} (?:edit|modify) (?:an? )?{_MIGRATIONS}", part):
        return "never edit existing migrations"
    if re.fullmatch(_NEW_DOCS, part):
        return "never create markdown files unless asked"
    unread = Unread(_with_paths_quoted(part))
    if unread.has(_ONE_INSIDE_ANOTHER):
        return ""
    unread.take(_THEIR_KIND)
    paths = names_in("".join(unread.take(_PATH)))
    is_by_hand = unread.take(rf"hand\W(?={_EDIT})|{BY_HAND}|{_MADE}")
    unread.take(_THEIR_SOURCE)
    is_a_ban = unread.take(rf"^{NEVER}") and unread.take(_EDIT)
    if not paths and is_a_ban and re.search(r"(?i)generated", part):
        return GENERATED if unread.is_only(_OF_GENERATED) else ""
    if not (is_a_ban and unread.is_only(_IDLE)):
        return ""
    return f"never edit {spelled(paths)}" + (" by hand" if is_by_hand else "")


def _with_paths_quoted(text: str) -> str:
    pieces = re.split(f"({SPAN})", text)
    pieces[::2] = [re.sub(_BARE_PATH, r"`\1`", prose) for prose in pieces[::2]]
    return "".join(pieces)


def about_subject(parts: list[str]) -> str:
    """For a line that opens with files, says that a tool makes them, and then says hands off."""
    subject = re.match(_SUBJECT, _with_paths_quoted(parts[0]), re.IGNORECASE)
    bans = [at for at, part in enumerate(parts[:4]) if re.search(_HANDS_OFF, part, re.IGNORECASE)]
    if not (subject and bans):
        return ""
    said = _with_paths_quoted(" ".join(parts[: bans[0] + 1]))[subject.end() :]
    return f"never edit {spelled(names_in(subject[1]))} by hand" if _are_made(said) else ""


def _are_made(said: str) -> bool:
    """Whether the words after some files say that a tool makes all of them."""
    before = re.split(_MADE, said, flags=re.IGNORECASE)[0]
    if not Unread(before).is_only(_BEFORE_MADE) or re.search(_IN_PART, said):
        return False
    # Any other file may be the one that is meant, unless it is their source.
    about_them = re.split(r"\b(?:by|from|via|with)\b", said)[0]
    return not re.search(_PATH, " ".join(re.findall(SPAN, about_them)))

"""Bans on text in files, in commit messages and in replies."""

from gitlessons.model.lesson import Document
from gitlessons.wording.grammar.bans import attribution
from gitlessons.wording.grammar.bans.ban import Ban
from gitlessons.wording.grammar.clause import Checks, Phrase, UnreadError
from gitlessons.wording.grammar.paths import paths
from gitlessons.wording.grammar.things import is_bad_anywhere, text
from gitlessons.wording.grammar.token import Token, position
from gitlessons.wording.lexicon import known, listed

_SPOKEN = ("contains", "matches", "characters", "ignore_case")  # what messages and replies share
_THE_CODE = {"the", "code", "source", "source code"}
_MODULE_NOUNS = ("library", "package", "module", "crate")


def read(ban: Ban) -> Checks:
    # Not to bypass `Guard` is to use it.
    is_done_to_it = ban.verbs & {"edit", "delete", "run"} or ban.core.has("skip")
    if is_done_to_it and not ban.verbs & {"use", "write"}:
        return []
    if any(token.word == "alone" for token in ban.core.tokens):
        return []  # to leave a text alone is to keep it
    if ban.core.loose and not all(is_bad_anywhere(each) for each in ban.objects if each.aside):
        return []  # text in brackets is a sample of what is meant, not all of it
    channels = ban.setting.channels | ({"reply"} if "say" in ban.verbs else set())
    if "commit" in channels:  # code is in a commit's files, and words are in its message
        is_left = any(token.word == "leave" for token in ban.core.tokens)
        is_code = all(
            (text(token) or {}).get("code") and (is_left or is_bad_anywhere(token))
            for token in ban.objects
        )
        channels = channels - {"commit"} | (set() if is_code and ban.objects else {"message"})
    is_prose = ban.core.has("word") or bool(channels & {"reply", "message"})
    entries = list(filter(None, (_entry(t, ban, is_prose) for t in _objects(ban, is_prose))))
    if not ban.setting.paths and any(entry.get("needs_place") for entry in entries):
        raise UnreadError
    checks: Checks = []
    for entry in entries:
        checks += _placed(entry, channels or _usual_channels(entry, ban), ban)
    checks = attribution.refined(checks, ban.clause)
    if ban.setting.paths or ban.setting.exceptions or not ban.verbs <= {"use", "run"}:
        return checks
    # Nothing says whether a word such as `sbatch` is a function or a program.
    plain = (entry["check"] for entry in entries if entry.get("plain"))
    words = [word for check in plain for word in check.get("contains", [])]
    return checks + [{"command": {"program": word}} for word in words]


def _objects(ban: Ban, is_prose: bool) -> list[Token]:
    """Unquoted words count only where the sentence points at them, as in "mention Claude"."""
    core = ban.core
    objects = ban.objects
    if core.has("word") and not objects:
        following = Phrase(core.tokens[position(core.tokens, "word") :])
        words = following.loose if _points_at_words(core.tokens) else []
        return [Token(token.text, "text") for token in words]
    if is_prose and core.has("file") and not core.has("any"):
        return objects  # in "API keys", the name only says which keys
    if is_prose:
        names = (t for t in core.tokens[1:] if t in core.loose or t.word in ("claude", "ai"))
        return objects + [Token(token.text, "text") for token in names if token.text[0].isupper()]
    if "import" in ban.verbs and not objects:
        words = ban.clause.with_core("from").loose
        return [Token(each.text, "code") for each in words if each.word in known("modules", "code")]
    return objects


def _points_at_words(tokens: list[Token]) -> bool:
    """As "the word x" and "words like x" do. In "magic strings" the noun names code."""
    at = position(tokens, "word")
    beside = (token for token in tokens[max(at - 1, 0) : at + 2] if token.has("filler"))
    return any(t.word not in ("any", "a", "an") for t in beside)


def _entry(token: Token, ban: Ban, is_prose: bool) -> Document | None:
    is_module = "import" in ban.verbs or any(each.word in _MODULE_NOUNS for each in ban.core.tokens)
    if is_module and token.quote and not set(token.text) & set(" *("):
        return {"check": {"imports": [token.text.strip("\"'")]}}
    entry = text(token)
    if entry and token.quote and is_prose:
        check = entry["check"] | {"ignore_case": True}
        return entry | {"check": check, "code": False, "plain": False}
    is_short = len(token.text) < 4 and token.text.isascii() and not token.text.isupper()
    is_common = token.quote == "text" and is_short
    is_ending = any(path.startswith("*") for path in paths(token))
    is_file = is_ending or (paths(token) and not ban.setting.paths)
    return None if is_common or is_file else entry


def _usual_channels(entry: Document, ban: Ban) -> set[str]:
    """Code is banned from files, and a word or an emoji from whatever an agent writes."""
    check = entry["check"]
    is_layout = {"tab", "trailing-space"} & set(check.get("characters", []))
    if ban.setting.paths or entry.get("code") or is_layout or check.keys() - _SPOKEN:
        return {"file"}
    if entry.get("speech") or ban.verbs == {"start"}:
        return {"reply"}
    return {"message"} if entry.get("message") else {"file", "reply", "message"}


def _placed(entry: Document, channels: set[str], ban: Ban) -> Checks:
    check, setting = entry["check"], ban.setting
    spoken = {key: value for key, value in check.items() if key in _SPOKEN}
    names = (name for name in ("message", "reply") if name in channels)
    checks: Checks = [] if "imports" in check else [{name: spoken} for name in names]
    if not setting.paths and "file" not in channels:
        return checks
    # Prose may still speak of the code.
    places_named = {token.word for phrase in ban.clause.of("in") for token in phrase.tokens}
    is_of_code = entry.get("code") or (places_named and places_named <= _THE_CODE)
    prose = listed("prose") if is_of_code and not setting.paths else []
    places = {
        "in": setting.paths,
        "except": [*check.get("except", []), *setting.exceptions, *prose],
    }
    return [{"text": check | {key: value for key, value in places.items() if value}}, *checks]

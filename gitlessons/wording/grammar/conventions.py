"""Reading what a rule says about the form of commit messages and the names of branches."""

import re
from contextlib import suppress
from itertools import pairwise, takewhile

from gitlessons.kinds.shared.banned import compile_pattern
from gitlessons.model.lesson import Document
from gitlessons.wording.grammar.accounting import Reading
from gitlessons.wording.grammar.clause import Checks, Clause, Phrase
from gitlessons.wording.grammar.commands import commands
from gitlessons.wording.grammar.token import Token
from gitlessons.wording.lexicon import known

_PLACEHOLDER = r"<[^>]*>|\{[^}]*\}|\.\.\.|\u2026|\*"
_SAMPLE = re.compile(r"[A-Z]{2,}-[\dXNxn#<]|#[\dN<]|\[.*\]|\w+(?:\(.*\))?!?:|<\w+>.*:")
_WINDOWS_PATH = r"[\w.]\\[A-Za-z]{2}"
_OF_A_SUBJECT = ("subject", "first", "summary", "title", "header")
_OF_A_TITLE = {"subject_requires", "subject_bans", "max_subject"}
_ANY_PROJECT = ("ABC", "JIRA", "KEY", "TICKET", "XXX")


def conventions(clauses: list[Clause]) -> list[Reading]:
    said = Phrase([token for clause in clauses for token in clause.tokens])
    is_of_messages = said.has("message", "commit") or _names_commits(said.tokens)
    is_of_messages |= bool(_titles(said.tokens))
    found = []
    for at, clause in enumerate(clauses):
        if _is_unconditional(clause):
            read = [clause, *takewhile(_is_sample, clauses[at + 1 :])]
            checks = _message(clause, read[:2][-1]) if is_of_messages else _branch_names(read)
            tokens = [token for each in read for token in each.tokens]
            explained = [token for token in tokens if _is_about_form(token)]
            explained += [token for each in read[1:] for token in each.tokens if not token.quote]
            explained += _titles(clause.tokens)
            found += [Reading(checks, read, explained)] if checks else []
    return found


def _is_unconditional(clause: Clause) -> bool:
    times = clause.of("when", "unless")
    is_conditional = any(not phrase.has("commit", "create", "write") for phrase in times)
    is_a_wish = clause.has("hedge") or clause.opening.word == "try"
    is_denied = clause.core.has("not") and clause.core.has("end") and not clause.forbids
    return not (is_conditional or clause.of("except") or is_a_wish or is_denied or clause.is_reason)


def _is_sample(clause: Clause) -> bool:
    """As in "start with the ticket, like `PAY-1`"."""
    words = (token for token in clause.tokens if not token.has("filler", "comma", "or", "and"))
    is_list = all(token.quote or token.word in known("commit_types") for token in words)
    return clause.opener != "." and is_list


def _is_about_form(token: Token) -> bool:
    is_sample = bool(_samples(Clause([token])))
    return is_sample or "convention" in token.means or token.word in known("form")


def _message(clause: Clause, example: Clause) -> Checks:
    check = _length(clause.tokens) | _from_samples(clause, example)
    check |= _named(clause, check)
    if check and _titles(clause.tokens):
        return _of_titles(check, clause)
    return [{"message": check}] if check else []


def _titles(tokens: list[Token]) -> list[Token]:
    """The words that say "PR titles"."""
    pairs = pairwise(tokens)
    return [
        t for a, b in pairs if a.has("request") and b.word in ("title", "titles") for t in (a, b)
    ]


def _of_titles(check: Document, clause: Clause) -> Checks:
    if not check.keys() <= _OF_A_TITLE:
        return []
    commits = ["commits"] if clause.has("message", "commit") and clause.has("and") else []
    return [{"message": check | {"form_in": [*commits, "pull-requests"]}}]


def _names_commits(tokens: list[Token]) -> bool:
    return any(token.means.get("convention", {}).get("names_commits") for token in tokens)


def _length(tokens: list[Token]) -> Document:
    words = {word for token in tokens for word in token.word.split()}
    for at, token in enumerate(tokens):
        number = re.fullmatch(r"[<=\u2264]*([1-9]\d{1,2})(?:-?char\w*|-column)?", token.word)
        if number and Phrase(tokens).has("characters", "message"):
            nearest = [each for each in (*tokens[:at][::-1], *tokens[at:]) if each.has("message")]
            is_body = nearest[0].has("body") if nearest else "wrap" in words
            is_body |= "lines" in words and words.isdisjoint(_OF_A_SUBJECT)
            return {"max_line" if is_body else "max_subject": int(number[1])}
    return {}


def _named(clause: Clause, so_far: Document) -> Document:
    """A convention that has a name, such as "a ticket number". A sample of it says more."""
    found: Document = {}
    is_denied = any(token.word == "doesn't" for token in clause.tokens)
    for token in (each for each in clause.tokens if "convention" in each.means):
        is_unwanted = clause.forbids or is_denied or token.word.startswith("no ")
        found |= token.means["convention"].get("unwanted" if is_unwanted else "wanted", {})
    is_ticket = "#" in "".join(found.get("requires", []))
    if is_ticket and {"requires", "subject_requires"} & so_far.keys():
        del found["requires"]
    elif is_ticket and clause.has("start"):
        found["subject_requires"] = rf"^\W?({found.pop('requires')[0]})"
    if "subject_bans" in found and "subject_bans" in so_far:
        found["subject_bans"] = f"{so_far['subject_bans']}|{found['subject_bans']}"
    return found


def _samples(clause: Clause) -> list[str]:
    if clause.has("run"):  # what it quotes is a command, even if the program is unknown
        return []
    own = (token for token in clause.tokens if not commands(token))
    found = [token.text for token in own if (token.quote or re.match(r"[A-Z]+-\d|#\d", token.text))]
    return [text for text in found if _SAMPLE.search(text) and "-by" not in text.lower()]


def _from_samples(clause: Clause, example: Clause) -> Document:
    """Such as `PROJ-123:` and `feat:`, which may follow in a clause of their own."""
    if pattern := _stated_pattern(clause):
        return {"subject_bans" if clause.forbids else "subject_requires": pattern}
    samples = _samples(clause) or _samples(example)
    is_firm = clause.has("start", "must") or (clause.is_order and clause.has("message"))
    if not samples or not is_firm:
        return {}
    # A ban on `[codex]` leaves other tags alone.
    patterns = (
        _as_written(each)
        if clause.forbids and each[0] == "["
        else _pattern(each, len(samples) == 1)
        for each in samples
    )
    pattern = "|".join(dict.fromkeys(patterns))
    if clause.forbids:
        return {"subject_bans": f"^(?i:{pattern})"} if clause.has("start") else {}
    is_prefix = clause.has("start") or any(":" in each or each[0] == "[" for each in samples)
    if is_prefix and not re.search(r"\w+:? #", samples[0]):  # "Refs: #12" is a footer
        return {"subject_requires": f"^({pattern})"}
    return {"requires": [pattern]}


def _stated_pattern(clause: Clause) -> str:
    for token in (each for each in clause.things if not re.search(_WINDOWS_PATH, each.text)):
        if token.quote == "code" and re.search(r"^/?\^|\\[dws]|\][+*]|\$/?$", token.text):
            pattern = re.sub(r"^/(.+)/$", r"\1", token.text)
            with suppress(ValueError):
                return pattern if compile_pattern(pattern) else ""
    return ""


def _pattern(sample: str, is_only: bool) -> str:
    if head := re.match(r"(<\w+>|[a-z]\w*)(\(.*?\))?!?:", sample, re.ASCII):
        # A lone `area:` stands for any word; in a list each is meant as it is.
        is_any = head[1].startswith("<") or (is_only and head[1] not in known("commit_types"))
        return (r"[\w./-]+" if is_any else head[1]) + r"(\([^)]+\))?!?:"
    if ticket := re.search(r"([A-Z][A-Z0-9]+)-(?:\d+|[XNxn#]+|<[^>]*>)", sample):
        project = "[A-Z][A-Z0-9]+" if ticket[1] in _ANY_PROJECT else ticket[1]
        return rf"\[?{project}-\d+" if "[" in sample else rf"{project}-\d+"
    if "#" in sample:
        return r"#\d+"
    return r"\[[^\]]+\]" if sample.startswith("[") else _as_written(sample)


def _as_written(sample: str) -> str:
    parts = re.split(_PLACEHOLDER, sample)
    return ".+".join(re.sub(r"([\\.+*?()|\[\]{}^$])", r"\\\1", part) for part in parts)


def _branch_names(clauses: list[Clause]) -> Checks:
    clause = clauses[0]
    texts = (token.text for each in clauses for token in each.things)
    samples = [text for text in texts if re.fullmatch(r"[\w<{-]+[>}]?[/-]\S*", text)]
    has_gap = any(re.search(f"{_PLACEHOLDER}|/$", sample) for sample in samples)
    is_naming = clause.is_order or any(token.word == "named" for token in clause.tokens)
    is_form = clause.has("start") or (has_gap and is_naming)
    if clause.has("branch") and not clause.forbids and samples and is_form:
        return [{"branch": {"names": list(dict.fromkeys(map(_glob, samples)))}}]
    return []


def _glob(sample: str) -> str:
    start = re.split(_PLACEHOLDER, sample)[0]
    if "/" in sample:
        return f"{sample.partition('/')[0]}/*" if "/" in start else "*/*"
    return re.sub(r"\d.*", "", start) + "*"

"""Reading what a rule says about the form of commit messages and the names of branches."""

import re

from gitlessons.model.lesson import Document
from gitlessons.wording.clauses import Clause
from gitlessons.wording.tokens import Token

_PLACEHOLDER = r"<[^>]*>|\{[^}]*\}|\.\.\.|\u2026|\*"
_TYPES = {"build", "chore", "ci", "docs", "feat", "fix", "perf", "refactor", "revert", "style", "test"}


def conventions(clauses: list[Clause]) -> list[Document]:
    tokens = [token for clause in clauses for token in clause.tokens]
    if any(token.has("hedge") for token in tokens):
        return []
    names_commits = any(token.has("message", "commit") or _convention(token).get("names_commits") for token in tokens)
    if not names_commits:
        return _branch_names(clauses)
    check: Document = {}
    for at, clause in enumerate(clauses):
        if clause.opener != "because" and not clause.of("unless", "except"):
            check = _length(clause) | _form(clause, clauses[at + 1 :]) | check | _named(clause, check)
    return [{"message": check}] if check else []


def _convention(token: Token) -> Document:
    return dict(token.means.get("convention", {}))


def _length(clause: Clause) -> Document:
    tokens = clause.tokens
    for at, token in enumerate(tokens):
        number = re.fullmatch(r"[<=\u2264]*(\d{2,3})(-?char\w*|-column)?", token.word)
        if number and (number[2] or any(each.has("characters", "message") for each in tokens)):
            about = [each for each in (*tokens[:at][::-1], *tokens[at:]) if each.has("message")]
            is_body = about[0].has("body") if about else any(each.word == "wrap" for each in tokens)
            is_minimum = any(each.word in ("least", "minimum") for each in tokens)
            return {} if is_minimum else {"max_line" if is_body else "max_subject": int(number[1])}
    return {}


def _named(clause: Clause, so_far: Document) -> Document:
    """A convention that has a name. A sample of it, where the rule gives one, says more."""
    found: Document = {}
    for token in clause.tokens:
        convention = _convention(token)
        is_unwanted = clause.forbids != any(token in phrase.tokens for phrase in clause.of("unless"))
        found |= convention.get("unwanted" if is_unwanted or "wanted" not in convention else "wanted", {})
    has_sample = _samples(clause) and "^Signed-off-by: " not in found.get("requires", [])
    if "requires" in found and (has_sample or {"requires", "subject_requires"} & so_far.keys()):
        del found["requires"]
    if "requires" in found and clause.has("start"):
        found["subject_requires"] = rf"^\W?({found.pop('requires')[0]})"
    if "subject_bans" in found and "subject_bans" in so_far:
        found["subject_bans"] = f"{so_far['subject_bans']}|{found['subject_bans']}"
    return found


def _samples(clause: Clause) -> list[str]:
    is_sample = re.compile(r"[A-Z]{2,}-[\dXNxn#<]|#[\dN<]|\[.*\]|\w+(?:\(.*\))?!?:|<\w+>.*:")
    quoted = (token for token in clause.tokens if not token.means and not token.has("typed"))
    return [t.text for t in quoted if is_sample.search(t.text) and (t.quote or re.match(r"[A-Z]+-\d|#\d", t.text))]


def _form(clause: Clause, later: list[Clause]) -> Document:
    """From samples such as `PROJ-123:` and `feat:`, which may follow in a clause of their own."""
    if not clause.has("start", "must", "write", "use", "message"):
        return {}
    samples = _samples(clause) or [
        s for each in later[:1] if not each.forbids and not clause.forbids for s in _samples(each)
    ]
    if clause.has("start") and not samples:
        samples = [token.text for token in clause.things if token.quote and not token.has("typed", "commit")]
    if not samples or any(re.match(r"(?i)[\w-]+-by\b", sample) for sample in samples):
        return {}
    pattern = "|".join(dict.fromkeys(_pattern(sample, is_one=len(samples) == 1) for sample in samples))
    is_prefix = clause.has("start") or any(":" in sample or sample[0] == "[" for sample in samples)
    if clause.forbids:
        return {"subject_bans": f"^(?i:{pattern})"} if clause.has("start") else {}
    if any(_convention(token).get("names_commits") for token in clause.tokens):
        return {}  # the samples are some of its types, not all
    return (
        {"subject_requires": f"^({pattern})"}
        if is_prefix and not re.search(r"\w+:? #", samples[0])
        else {"requires": [pattern]}
    )


def _pattern(sample: str, is_one: bool) -> str:
    head = re.match(r"(<?\w+>?)(\(.*?\))?!?:", sample)
    if head and not re.match(r"[A-Z]", sample):
        # A lone `area:` stands for any word; in a list each is meant as it is.
        word = r"[\w./-]+" if head[1][0] == "<" or (is_one and head[1] not in _TYPES) else head[1]
        return word + r"(\([^)]+\))?!?:"
    if ticket := re.search(r"([A-Z][A-Z0-9]+)-(?:\d+|[XNxn#]+|<[^>]*>)", sample):
        key = "[A-Z][A-Z0-9]+" if ticket[1] in ("ABC", "JIRA", "TICKET", "XXX", "KEY") else ticket[1]
        return r"\[?" * ("[" in sample) + rf"{key}-\d+"
    if "#" in sample:
        return r"#\d+"
    return r"\[[^\]]+\]" if sample[0] == "[" else ".+".join(map(re.escape, re.split(_PLACEHOLDER, sample)))


def _branch_names(clauses: list[Clause]) -> list[Document]:
    for at, clause in enumerate(clauses):
        if clause.has("branch") and not clause.forbids:
            sentence = (each for each in clauses[at:] if each.sentence == clause.sentence and not each.forbids)
            samples = [
                token.text
                for each in sentence
                for token in each.things
                if re.fullmatch(r"[\w<{-]+[>}]?[/-]\S*", token.text)
            ]
            is_form = clause.has("start") or any(re.search(rf"{_PLACEHOLDER}|/$", sample) for sample in samples)
            if samples and is_form:
                return [{"branch": {"names": list(dict.fromkeys(map(_glob, samples)))}}]
    return []


def _glob(sample: str) -> str:
    start = re.split(_PLACEHOLDER, sample)[0]
    if "/" in sample:
        return f"{sample.partition('/')[0]}/*" if "/" in start else "*/*"
    return re.sub(r"\d.*", "", start) + "*"

"""The `message` check: what a commit message or a pull request must have, and must not."""

from collections.abc import Callable, Iterator, Sequence

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.shared import forge_messages, schema
from gitlessons.kinds.shared.banned import occurrences, search
from gitlessons.kinds.shared.banned_parts import (
    banned_in_words,
    banned_samples,
    banned_schema,
)
from gitlessons.kinds.shared.message_parts import (
    BANS,
    COMMITS,
    FORMS,
    FORMS_OF_REQUESTS,
    PULL_REQUESTS,
    Fields,
    MessagePart,
    form_places,
    places,
)
from gitlessons.kinds.shared.patterns import text_like
from gitlessons.kinds.shared.words import quoted
from gitlessons.model import gates
from gitlessons.model.actions import PLAIN_COMMIT, PULL_REQUEST, Message
from gitlessons.model.content import Example
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match, Subject
from gitlessons.model.lesson import Lesson
from gitlessons.startup.on_use import re

_PLACES = {COMMITS: "a commit message", PULL_REQUESTS: "a pull request's text"}
_SUBJECTS = {COMMITS: "a commit subject", PULL_REQUESTS: "a pull request's title"}
_SHOWN = 120  # characters of a line
_AI_CREDIT = "Co-authored-by: AI Assistant <noreply@example.com>"
_COLLEAGUES_CREDIT = "Co-authored-by: A Colleague <colleague@example.com>"

_SUBJECT = "Fix the total"
# What "use conventional commits" compiles to. Few people can read the pattern.
_CONVENTIONAL = r"^[a-z]+(\([^)]+\))?!?: \S"
_CONVENTIONAL_IN_WORDS = "`type: summary` or `type(scope): summary`"


class MessageCheck(Check):
    fields: Fields
    summary = "The text or form of a commit message or a pull request"
    replayed_on = ("commit", "command")
    part_class = MessagePart

    @staticmethod
    def schema() -> schema.Schema:
        properties = banned_schema() | {
            "requires": schema.field("patterns", "Each must match some line."),
            "subject_requires": schema.field("pattern"),
            "subject_bans": schema.field("pattern"),
            "max_subject": schema.number("In characters."),
            "max_line": schema.number("In characters, for the body."),
            "subject_only": schema.switch("No body, apart from trailers."),
            "ai_attribution": schema.switch("No trailer or footer that credits an AI agent."),
            "banned_in": schema.choices(
                list(_PLACES), "Where text and attribution are banned. Without it, in commits."
            ),
            "form_in": schema.choices(
                list(_PLACES),
                "Where `requires` and the subject's form hold. Without it, in commits. "
                "A pull request's subject is its title.",
            ),
        }
        bans = ["contains", "matches", "characters", "ai_attribution"]
        return schema.fields(properties, one_of=[*bans, *FORMS])

    @staticmethod
    def forms() -> list[Fields]:
        return [{"contains": ["WIP"]}, {"ai_attribution": True}]

    def gates(self) -> Sequence[str]:
        has_bans = not self.fields.keys().isdisjoint(BANS)
        has_form = not self.fields.keys().isdisjoint(FORMS)
        bans_in_commits = has_bans and COMMITS in places(self.fields)
        shapes_commits = has_form and COMMITS in form_places(self.fields)
        return gates.GATES if bans_in_commits or shapes_commits else [gates.TOOL]

    def why_useless(self) -> str:
        of_bodies = sorted(self.fields.keys() & set(FORMS) - set(FORMS_OF_REQUESTS))
        if of_bodies and COMMITS not in form_places(self.fields):
            return f"{of_bodies[0]} is only for commits: add `commits` to form_in"
        return ""

    def needs(self) -> set[str]:
        return {needs.MESSAGES}

    def holds_in_scripts(self, lesson: Lesson) -> bool:
        return True

    def triggers(self) -> list[str]:
        return ["Message"]

    def matches(self, work: Work) -> Iterator[Match]:
        for action in work.actions:
            if isinstance(action, Message):
                yield from self._banned_text(action)
                yield from self._wrong_form(action)
                yield from self._wrong_request(action)

    def _banned_text(self, message: Message) -> Iterator[Match]:
        place = PULL_REQUESTS if message.sort == PULL_REQUEST else COMMITS
        if place not in places(self.fields):
            return
        where = _in_words(message)
        for line, own_part in _authored_lines(message):
            if found := occurrences(self.fields, self._without_file_names(own_part)):
                yield Match(
                    f"puts `{found[0]}` in {where}", _subject_for(line), "Reword the message."
                )
        if self.fields.get("ai_attribution"):
            from gitlessons.kinds.shared.attribution import credits_in

            for line in credits_in(message.text):
                what = f"credits an AI, with `{line[-_SHOWN:]}`, in {where}"
                yield Match(what, _subject_for(line), "Leave that credit out.")

    def _wrong_form(self, message: Message) -> Iterator[Match]:
        if COMMITS not in form_places(self.fields):
            return
        lines = message.text.rstrip().split("\n")
        # The commit-msg hook sees the whole of a message that is only partly known here.
        if message.partial or message.sort != PLAIN_COMMIT or not lines[0]:
            return
        subject, is_by_a_forge = lines[0].strip(), _is_by_a_forge(message)
        faults = [*self._subject_faults(subject, is_by_a_forge), *self._lacking(lines)]
        if not is_by_a_forge:
            faults += self._body_faults(lines)
        if faults and not forge_messages.has_a_form_of_its_own(subject):
            for what, instead in faults:
                yield Match(f"{what} {_in_words(message)}", _subject_for(lines[0]), instead)

    def _wrong_request(self, message: Message) -> Iterator[Match]:
        if message.sort != PULL_REQUEST or PULL_REQUESTS not in form_places(self.fields):
            return
        title = forge_messages.without_draft_mark(message.title)
        if not title or forge_messages.has_a_form_of_its_own(title):
            return
        faults = list(self._subject_faults(title, is_by_a_forge=False, noun="title"))
        if not message.partial:
            faults += self._lacking(message.text.splitlines(), noun="description")
        for what, instead in faults:
            yield Match(f"{what} the pull request `{title[:_SHOWN]}`", _subject_for(title), instead)

    def _without_file_names(self, line: str) -> str:
        """A commit that changes README.md has to say so, which is no use of the word readme."""
        has_only_texts = self.fields.keys() - {"ignore_case", "banned_in"} == {"contains"}
        if has_only_texts and all(map(str.isalpha, self.fields["contains"])):
            return re.sub(r"(?i)\b\w{1,40}\.md\b|\.\w{1,40}/", " ", line)
        return line

    def _subject_faults(
        self, subject: str, is_by_a_forge: bool, noun: str = "subject"
    ) -> Iterator[tuple[str, str]]:
        fields, title = self.fields, forge_messages.title_of(subject)
        if len(title) > fields.get("max_subject", len(title)):
            yield (
                f"has a {noun} of {len(title)} characters in",
                f"Shorten it to {fields['max_subject']}.",
            )
        required, banned = fields.get("subject_requires"), fields.get("subject_bans")
        if required is not None and all(
            search(fields, required, each) is None for each in (subject, title)
        ):
            yield f"has a {noun} of another form in", f"Write one that matches {_form(required)}."
        if banned is None or (is_by_a_forge and search(fields, banned, title) is None):
            return
        if (found := search(fields, banned, subject)) is not None:
            yield f"puts `{found}` in the {noun} of", f"Reword the {noun}."

    def _lacking(self, lines: list[str], noun: str = "message") -> Iterator[tuple[str, str]]:
        fields = self.fields
        for pattern in fields.get("requires", []):
            if all(search(fields, pattern, line) is None for line in lines):
                yield f"has nothing like /{pattern}/ in", f"Add that to the {noun}."

    def _body_faults(self, lines: list[str]) -> Iterator[tuple[str, str]]:
        fields = self.fields
        # Trailers are no part of the body, and an address cannot be wrapped.
        body = [line for line in lines[1:] if line.strip() and not forge_messages.is_footer(line)]
        prose = [line for line in body if " " in line.strip() and "://" not in line]
        longest = max(map(len, prose), default=0)
        if longest > fields.get("max_line", longest):
            yield (
                f"has a line of {longest} characters in",
                f"Wrap the body at {fields['max_line']}.",
            )
        if fields.get("subject_only") and body:
            yield "has a body in", "Write a subject line only."

    def describe(self) -> str:
        return "; ".join(self._phrases())

    def _phrases(self) -> Iterator[str]:
        fields = self.fields
        where = _naming(_PLACES, places(fields))
        if banned := banned_in_words(fields):
            yield f"{banned} in {where}"
        if fields.get("ai_attribution"):
            yield f"a line that credits an AI agent in {where}"
        whole = _naming(_PLACES, form_places(fields))
        subject = _naming(_SUBJECTS, form_places(fields))
        for pattern in fields.get("requires", []):
            yield f"{whole} with nothing like /{pattern}/"
        if "max_subject" in fields:
            yield f"{subject} of more than {fields['max_subject']} characters"
        if "subject_requires" in fields:
            yield f"{subject} that does not match {_form(fields['subject_requires'])}"
        if "subject_bans" in fields:
            yield f"{subject} that matches /{fields['subject_bans']}/"
        if "max_line" in fields:
            yield f"a line of more than {fields['max_line']} characters in a commit's body"
        if fields.get("subject_only"):
            yield "a commit message with a body"

    def samples(self) -> Iterator[Example]:
        subject = self._fine_subject()
        needed = "".join(
            f"\n\n{text_like(pattern)} x" for pattern in self.fields.get("requires", [])
        )
        if PULL_REQUESTS in form_places(self.fields):
            for text in (subject + needed, _SUBJECT, *self._faulty_subjects(subject)):
                yield _request(text)
        for text in (subject, *self._faulty_messages(subject)):
            yield {"message": text + needed}
        if subject + needed != _SUBJECT:
            yield {"message": _SUBJECT}
        if PULL_REQUESTS in places(self.fields):
            for body in self._banned_samples():
                yield _request(f"{subject}\n\n{body}")

    def _fine_subject(self) -> str:
        subject = _SUBJECT
        if "subject_requires" in self.fields:
            subject = f"{text_like(self.fields['subject_requires'])} total".replace(": x", ":")
        bans_capitals = "Lu" in self.fields.get("subject_bans", "")
        return subject.lower() if bans_capitals else subject

    def _banned_samples(self) -> Iterator[str]:
        """One sample of what is banned, then text that comes close."""
        yield from banned_samples(self.fields)
        if self.fields.get("ai_attribution"):
            yield from (_AI_CREDIT, _COLLEAGUES_CREDIT)

    def _faulty_messages(self, subject: str) -> Iterator[str]:
        fields = self.fields
        for text in self._banned_samples():
            yield f"{subject}\n\n{text}"
        yield from self._faulty_subjects(subject)
        if "max_line" in fields or fields.get("subject_only"):
            body = ("Why it was wrong. " * 100)[: fields.get("max_line", 16)]
            yield f"{subject}\n\n{body}!"

    def _faulty_subjects(self, subject: str) -> Iterator[str]:
        fields = self.fields
        if "subject_bans" in fields:
            banned = text_like(fields["subject_bans"])
            yield from (f"{banned} total", f"{subject}{banned}")
        if "max_subject" in fields:
            yield f"{subject}{' and more' * 250}"[: fields["max_subject"]] + "!"

    def example_from(self, text: str, branch: str, from_root: Callable[[str], str]) -> Example:
        return {"message": text}


def _request(text: str) -> Example:
    title, _, body = text.partition("\n\n")
    return {"shell": f"gh pr create --title {quoted(title)} --body {quoted(body or 'Why.')}"}


def _naming(names: dict[str, str], chosen: list[str]) -> str:
    return " or ".join(words for place, words in names.items() if place in chosen)


def _form(pattern: str) -> str:
    return _CONVENTIONAL_IN_WORDS if pattern == _CONVENTIONAL else f"/{pattern}/"


def _is_by_a_forge(message: Message) -> bool:
    """Not so one that is being written here, whatever it looks like."""
    return bool(message.commit) and forge_messages.is_by_a_forge(message.text)


def _authored_lines(message: Message) -> Iterator[tuple[str, str]]:
    """Each line, with the part of it that neither git nor a forge put there."""
    subject, *body = message.text.rstrip().split("\n")
    is_by_a_forge = _is_by_a_forge(message)
    title = forge_messages.title_of(subject) if is_by_a_forge else subject
    yield subject, forge_messages.without_borrowed(title)
    for line in body:
        if not (is_by_a_forge and _credits_a_colleague(line)):
            yield line, line


def _credits_a_colleague(line: str) -> bool:
    from gitlessons.kinds.shared.attribution import credits_in

    is_credit = re.match(r"(?i)(?:co-authored|reviewed|approved)-by: ", line) is not None
    return is_credit and not any(credits_in(line))


def _in_words(message: Message) -> str:
    if message.sort == PULL_REQUEST:
        return "the pull request's text"
    if message.commit:
        return f"the message of commit {message.commit[:10]}"
    return "the commit message"


def _subject_for(line: str) -> Subject:
    return Subject("message", line.strip(), is_change=True)


KIND = MessageCheck

"""A forbidding clause, taken apart: what may not be done, to what, and where."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from gitlessons.wording.grammar.clause import Clause, Phrase, UnreadError
from gitlessons.wording.grammar.commands import commands_in
from gitlessons.wording.grammar.setting import Setting, setting_of
from gitlessons.wording.grammar.things import is_bad_anywhere
from gitlessons.wording.grammar.token import Token, first, position


class Ban(NamedTuple):
    clause: Clause
    setting: Setting
    verbs: set[str]
    objects: list[Token]
    # Other words say what is forbidden, and the objects name it: "don't deploy (`fly deploy`)".
    is_described: bool
    has_substitute: bool  # the rule names something to use in its place

    @property
    def core(self) -> Phrase:
        return self.clause.core

    @property
    def trailing(self) -> int:
        """How many unknown words follow the first object.

        "Don't make `utils.py` a dumping ground" has two.
        """
        tokens = self.core.tokens
        start = next((at for at, token in enumerate(tokens) if token in self.objects), len(tokens))
        return len(Phrase(tokens[start:]).loose)

    @property
    def is_doubtful(self) -> bool:
        """So much is unread that the objects may not be what is forbidden, or not always."""
        loose = self.core.loose
        has_unknown_item = any(
            a.has("or", "comma") and b in loose for a, b in pairwise(self.core.tokens)
        )
        is_crowded = not self.is_described and (
            len(loose) > 3 or (has_unknown_item and self.trailing > 0)
        )
        # "Never rebase shared branches" and "never install globally" leave some rebasing and
        # installing.
        is_qualified = any(token.word.endswith("ly") for token in loose) or (
            self.is_idiom and self.has_noun
        )
        return is_crowded or is_qualified or self.trailing > 2 or self.is_for_one_purpose

    @property
    def is_idiom(self) -> bool:
        return any("commands" in token.means for token in self.objects) and not any(
            t.quote for t in self.objects
        )

    @property
    def has_noun(self) -> bool:
        return bool(self.core.loose) or self.core.has("branch", "push")

    @property
    def is_for_one_purpose(self) -> bool:
        """Not using time.time() to measure durations leaves it its other uses."""
        return (
            bool(self.setting.purposes)
            and not self.has_substitute
            and not all(map(is_bad_anywhere, self.objects))
        )


def ban_of(clause: Clause, substitutes: list[Token]) -> Ban:
    has_substitute = bool(
        {token.text for token in substitutes} - {token.text for token in clause.things}
    )
    core, setting = clause.core, setting_of(clause)
    at = position(core.tokens, "not", "banned")
    subject, predicate = Phrase(core.tokens[:at]), Phrase(core.tokens[at:])
    if (
        any(token.has("not") and not token.has("no") for token in predicate.tokens[1:])
        and predicate.loose
    ):
        raise UnreadError  # "flags that you can't explain"
    if (
        subject.things
        and not predicate.things
        and predicate.tokens[0].word == "no"
        and not clause.verbs - {"use"}
    ):
        raise UnreadError  # "no" comes before what it forbids
    objects = core.things if core.has("banned") else _objects(subject, predicate, setting)
    setting.channels |= {name for name in ("reply", "message") if core.has(name)}
    if subject.has("commit") and predicate.has("write"):
        setting.channels.add("message")
    if "import" in clause.verbs and not objects and setting.modules:
        objects = setting.modules
    ban = Ban(
        clause,
        setting,
        clause.verbs,
        objects,
        any(token.aside for token in objects),
        has_substitute,
    )
    if _is_about_means(ban):
        return Ban(
            clause,
            replace(setting, means=[]),
            ban.verbs & {"run"},
            setting.means,
            True,
            has_substitute,
        )
    if _has_unknown_verb(ban, predicate):
        return ban._replace(objects=[token for token in objects if token.aside], is_described=True)
    return (
        ban._replace(verbs={"edit"}) if not ban.verbs and clause.has("hand") and core.paths else ban
    )


def _objects(subject: Phrase, predicate: Phrase, setting: Setting) -> list[Token]:
    """A subject that is not itself the object limits the rule.

    As in "controllers must not call db.query".
    """
    named = [token for token in predicate.things if token.is_spelled or "paths" not in token.means]
    holds_for_all = bool(named) and all(map(is_bad_anywhere, named))
    if subject.things and not all(token.aside for token in predicate.things):
        if not subject.paths and not holds_for_all:
            raise UnreadError
        setting.paths += subject.paths
        return predicate.things
    if subject.loose and not subject.things and not subject.has("mcp") and not holds_for_all:
        raise UnreadError
    return subject.things + predicate.things


def _is_about_means(ban: Ban) -> bool:
    """What "don't silence mypy with `# type: ignore`" forbids is the comment."""
    means = ban.setting.means
    is_argument = ban.verbs & {"push", "commit"} or (
        commands_in(ban.objects) and commands_in(means)
    )
    return bool(means) and not is_argument


def _has_unknown_verb(ban: Ban, predicate: Phrase) -> bool:
    """Nothing is known of what "don't trust `git status`" forbids."""
    if ban.verbs or ban.core.has("no", "banned") or first(predicate.tokens[1:]) in ban.objects:
        return False
    is_idiom = any(token.means.keys() & {"tools", "text"} for token in ban.objects)
    return (bool(ban.core.loose) or ban.core.has("skip")) and not is_idiom

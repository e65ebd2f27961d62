"""Bans on SQL statements."""

import re

from gitlessons.shell.programs import DATABASE_CLIENTS
from gitlessons.wording.grammar.bans.plain_words import line_of, outside, said
from gitlessons.wording.grammar.clause import Checks, Clause
from gitlessons.wording.grammar.statements import STATEMENT, is_statement
from gitlessons.wording.grammar.token import Token

_IN_WORDS = re.compile(
    r"(?i)\b(?P<verbs>(?:drop|truncate)(?: or (?:drop|truncate))?) (?:(?:the|a|any) )?"
    r"(?:(?:database|db) (?=tables))?(?P<object>database|db|table|schema|column)s?\b"
)
_ABOUT_SQL = ("sql", "query", "queries", "database", "db", "against", "on", "in", "raw")


def read(clause: Clause) -> Checks:
    tokens = said(clause)
    clients = [token for token in tokens if token.text in DATABASE_CLIENTS]
    tokens = [token for token in tokens if token not in clients]
    statements = list(dict.fromkeys(_in_words(tokens) or _spelled(tokens)))
    programs = [{"program": token.text} for token in clients] or [{}]
    return [{"command": each | {"sql": statements}} for each in programs if statements]


def _spelled(tokens: list[Token]) -> list[str]:
    found = list(STATEMENT.finditer(line_of(tokens)))
    quoted = [token for token in tokens if token.quote]
    if _says_more(tokens, found) or not all(is_statement(t.text) for t in quoted):
        return []
    # To "use" a quoted statement is also to write it in a file, which is for a check on text.
    is_typed = bool(quoted) and all(token.has("typed") for token in quoted)
    is_run = any(token.has("run") for token in tokens)
    names_sql = any(token.word in ("sql", "database", "db") for token in tokens)
    is_sql = names_sql or not all(each["ambiguous"] for each in found)
    if not (is_sql and (is_run or is_typed)):
        return []
    unquoted = STATEMENT.finditer(line_of([token for token in tokens if not token.quote]))
    return [token.text.rstrip(";") for token in quoted] + [each[0].upper() for each in unquoted]


def _in_words(tokens: list[Token]) -> list[str]:
    """As in "never drop the database"."""
    found = _IN_WORDS.search(line_of(tokens))
    is_order = any(token.has("not") and not token.has("no") for token in tokens)
    is_used = any(token.has("run", "use") for token in tokens)
    if not found or not is_order or is_used or _says_more(tokens, [found]):
        return []
    name = found["object"].upper().replace("DB", "DATABASE")
    verbs = found["verbs"].upper().split(" OR ")
    return [f"DROP {name}" if verb == "DROP" else verb for verb in verbs]


def _says_more(tokens: list[Token], found: list[re.Match[str]]) -> bool:
    """As "in production" and "without a WHERE" do."""
    rest = outside(tokens, [each.span() for each in found])
    return any(token.word not in _ABOUT_SQL for token in rest)

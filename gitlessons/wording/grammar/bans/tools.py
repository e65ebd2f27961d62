"""Bans on an agent's tools and on MCP servers."""

from itertools import takewhile

from gitlessons.wording.grammar.bans.ban import Ban
from gitlessons.wording.grammar.clause import Checks, UnreadError
from gitlessons.wording.grammar.commands import commands
from gitlessons.wording.grammar.things import spelled_first, tools
from gitlessons.wording.grammar.token import Token, position
from gitlessons.wording.lexicon import known

_ESSENTIAL = {"Bash", "Edit", "Read", "Write"}


def read(ban: Ban) -> Checks:
    said = ban.clause.with_core("with", "in", "from", "of")
    servers = _servers(said.tokens) if said.has("mcp") else []
    possible = [token for token in said.tokens if said.has("tool", "mcp") and not commands(token)]
    listed = [token for token in possible if token.text in known("tools")]
    named = [token for token in said.tokens if tools(token) or token in listed]
    named = named or possible
    named = named if said.has("or") else spelled_first(named)
    names = [name for t in named if t.text.lower() not in servers for name in tools(t, True)]
    # An agent can do little without these, so a rule that says any more is about one use of them.
    if set(names) & _ESSENTIAL and (ban.description or ban.clause.has("file")):
        raise UnreadError
    if names:
        patterns = [f"{name}__*" if name.count("__") == 1 else name for name in names]
        return [{"tool": {"tools": patterns}}]
    # "Don't delete files with the GitHub server" is about some of its tools, but not which.
    is_whole = not ban.verbs & {"delete", "create", "edit", "write"}
    return [{"tool": {"servers": servers}}] if servers and is_whole else []


def _servers(tokens: list[Token]) -> list[str]:
    """The name stands before "MCP" in English, and after it in Spanish."""
    at = position(tokens, "mcp")
    if tokens[at].word == "integration" and any(map(_may_be_name, tokens[at + 1 : at + 2])):
        raise UnreadError  # "integration tests"
    for side in (tokens[:at][::-1], tokens[at + 1 :]):
        said = (token for token in side if not token.has("of", "end", "tool", "close"))
        words = list(takewhile(_may_be_name, said))
        names = [t.text.lower() for t in words if not t.has("or", "and", "comma")]
        if names:
            return names[:1] if len(names) == len(words) else names
    return ["*"]


def _may_be_name(token: Token) -> bool:
    return token.tags <= {"typed", "or", "and", "comma"} or token.word in ("github", "git")

"""One script's syntax tree as our parser and as shfmt see it, both reduced to what decides which commands run."""

import json
import re
import subprocess

from gitlessons.shell import syntax
from gitlessons.shell.parser import parse
from gitlessons.shell.words import unescape

from tests.support.tools import CONDA_BIN


def _word(pieces):
    """Text, with a mark for each expansion; then the commands inside those."""
    return ["".join(p for p in pieces if isinstance(p, str)), *(c for p in pieces if isinstance(p, list) for c in p)]


def _inside(words):
    return [command for word in words for command in word[1:]]


def _call(values, words, redirects):
    return [("call", words, _inside(values), redirects)] if words or redirects else _inside(values)


def ours(script):
    return _our(parse(script))


def _our(node):
    if isinstance(node, syntax.Simple):
        return _call([_our_word(v) for _, v in node.assignments], [*map(_our_word, node.words)], _our_redirects(node))
    if isinstance(node, syntax.Group):
        body = [each for command in node.body for each in _our(command)]
        body = [("subshell", body)] if node.subshell else body
        return [("redirected", body, _our_redirects(node))] if node.redirects else body
    if isinstance(node, syntax.Pipeline):
        stages = [_our(stage) for stage in node.stages]
        return [("pipe", stages)] if stages[1:] else stages[0]
    if isinstance(node, syntax.Chain):
        return [("chain", [(operator, _our(command)) for operator, command in node.links])]
    if isinstance(node, syntax.Conditional):
        return [each for branch in node.branches for part in branch for each in _our(part)]
    if isinstance(node, syntax.Loop):
        return _inside(map(_our_word, node.items)) + _our(node.body)
    return [("function", node.name, _our(node.body))]


def _our_redirects(node):
    return [(redirect.descriptor, _our_word(redirect.target)) for redirect in node.redirects]


def _our_word(word):
    pieces = []
    for part in word:
        if isinstance(part, syntax.Text):
            pieces.append(part.value)
        elif isinstance(part, syntax.Substitution):
            pieces += ["\0", _our(part.body)]
        else:
            inner = part.items if isinstance(part, syntax.Array) else [part[-2] if part[1:] else part.inner]
            pieces += ["\0", _inside(map(_our_word, inner))]
    return _word(pieces)


def theirs(script):
    """None if shfmt rejects the script."""
    done = subprocess.run([CONDA_BIN / "shfmt", "-ln=bash", "--to-json"], input=script.encode(), capture_output=True)

    def spelled(node):  # shfmt numbers its operators, differently from one version to the next
        found = "OpPos" in node and re.match(rb"<<[<-]?|&&|\|[|&]?", script.encode()[node["OpPos"]["Offset"] :])
        return node | {"Op": found[0].decode()} if found else node

    return None if done.returncode else _statements(json.loads(done.stdout, object_hook=spelled).get("Stmts", []))


def _statements(statements):
    return [each for statement in statements for each in _statement(statement)]


def _statement(statement):
    command = statement.get("Cmd", {"Type": "CallExpr"})
    redirects = [
        (redirect.get("N", {}).get("Value", ""), _target(redirect)) for redirect in statement.get("Redirs", [])
    ]
    if command["Type"] in ("CallExpr", "DeclClause"):
        body = _their_call(command, redirects)
    else:
        body = [("redirected", _compound(command), redirects)] if redirects else _compound(command)
    return [("subshell", body)] if statement.get("Background") else body


def _their_call(command, redirects):
    if command["Type"] == "CallExpr":
        values = [["", *_nested(assign)] for assign in command.get("Assigns", [])]
        return _call(values, [*map(_their_word, command.get("Args", []))], redirects)
    args = command.get("Args", [])
    bare = [[a["Name"]["Value"]] if "Name" in a else _their_word(a["Value"]) for a in args if a.get("Naked")]
    values = [["", *_nested(assign)] for assign in args if not assign.get("Naked")]
    return _call(values, [[command["Variant"]["Value"]], *bare], redirects)


def _compound(command):
    if command["Type"] == "BinaryCmd":
        links = _links(command)
        return [("pipe", [body for _, body in links])] if links[1][0] == "|" else [("chain", links)]
    if command["Type"] == "FuncDecl":
        return [("function", command["Name"]["Value"], _statement(command["Body"]))]
    return [("subshell", _nested(command))] if command["Type"] == "Subshell" else _nested(command)


def _operator(command):
    return {"|&": "|"}.get(command["Op"], command["Op"])


def _links(command):
    left, operator = command["X"], _operator(command)
    inner = left.get("Cmd", {})
    goes_on = inner.get("Type") == "BinaryCmd" and (_operator(inner) == "|") == (operator == "|")
    return [*(_links(inner) if goes_on else [("", _statement(left))]), (operator, _statement(command["Y"]))]


def _nested(node):
    """Every statement anywhere below, in order."""
    found = []
    for value in node.values() if isinstance(node, dict) else node:
        if isinstance(value, dict) and "Position" in value and ("Cmd" in value or "Redirs" in value):
            found += _statement(value)
        elif isinstance(value, (dict, list)):
            found += _nested(value)
    return found


def _target(redirect):
    if redirect["Op"] not in ("<<", "<<-"):
        return _their_word(redirect["Word"])
    is_quoted = any(part["Type"] != "Lit" or "\\" in part["Value"] for part in redirect["Word"]["Parts"])
    text, *commands = _their_word(redirect.get("Hdoc", {}), "" if is_quoted else r"[$`\\\n]")
    return [re.sub(r"(?m)^\t+", "", text) if redirect["Op"] == "<<-" else text, *commands]


def _their_word(word, escapable=r"(?s:.)"):
    pieces = []
    for part in word.get("Parts", []):
        if part["Type"] == "Lit":
            pieces.append(re.sub(rf"\\({escapable or '(?!)'})", lambda escape: escape[1].strip("\n"), part["Value"]))
        elif part["Type"] == "SglQuoted":
            pieces.append((unescape if part.get("Dollar") else str)(part.get("Value", "")))
        elif part["Type"] == "DblQuoted":
            text, *commands = _their_word(part, r'["$`\\\n]')
            pieces += [text, commands]
        else:
            pieces += ["\0", _nested(part)]
    return _word(pieces)

"""What a token may name: commands, paths, text, tools or a branch. The words around it choose among these."""

import re
import shlex

from gitlessons.checks.invocation import unwrapped
from gitlessons.model.lesson import Document
from gitlessons.shell import runners
from gitlessons.shell.options import program_name, read_arguments
from gitlessons.shell.programs import SHELLS
from gitlessons.shell.wrappers import split_assignments
from gitlessons.wording.lexicon import THINGS, known
from gitlessons.wording.tokens import Token

_CODE = re.compile(
    r"[A-Za-z_$]\w+(?:(?:\.|::)\w\w+)+!?(?:\(\))?|\.?\w+!?\(\)|[@!][a-z][\w-]+|[a-z]+_\w+|[a-z]+(?:[A-Z]\w+)+|\w+!"
)
_PLACEHOLDER = re.compile(r"\s+(?:<[^>]*>|\[[^\]]*\]|\{[^}]*\}|\.\.\.|\u2026|\*)(?=\s|$)")
_FLAG = re.compile(r"--?[A-Za-z][\w=.:-]*(?: [\w.:-]+)?|[A-Z_]+=\S*")
_NOT_CODE = re.compile(r"(?i)e\.g|i\.e|\w+\.(?:js|net|com|org|io)")


def is_thing(token: Token) -> bool:
    return bool(token.quote or token.means or paths(token) or text(token) or tools(token) or is_flag(token))


def is_flag(token: Token) -> bool:
    return _FLAG.fullmatch(token.text) is not None


def commands(token: Token, surely: bool = False) -> list[list[str]]:
    """Each command of the token, as its words. With `surely`, the sentence says that it is something to run."""
    if "commands" in token.means:
        return [line.split() for line in token.means["commands"]]
    if not token.quote and not is_flag(token):
        return (
            [[token.text]] if surely and re.fullmatch(r"(?:bin|scripts)/[\w./-]*\w|\w+(?:ctl|-cli)", token.text) else []
        )
    try:
        found = [shlex.split(_PLACEHOLDER.sub("", part)) for part in token.text.removeprefix("$ ").split("&&")]
    except ValueError:
        return []
    if token.has("typed"):
        found[0][0] = found[0][0] if "/" in found[0][0] else found[0][0].lower()
    return found if all(_is_command(argv, surely and token.quote == "code") for argv in found) else []


def _is_command(argv: list[str], surely: bool) -> bool:
    if any(re.search(r"[;&<>$(){}]", word) for word in argv) or not argv:
        return False
    if is_flag(Token(argv[0])):
        return len(argv) < 3 or argv[0][0] == "-" or _is_command(argv[1:], surely)
    if program_name(argv[0]) in known("programs") | known("word_programs"):
        return "=" not in argv and (argv[0] not in ("export", "eval", "open", "env") or surely)
    has_flags = any(re.match(r"--?[a-z]", word) for word in argv[1:])
    is_script = re.match(r"\./|bin/", argv[0]) or argv[0].endswith(".sh")
    looks_right = surely or has_flags or is_script or "".join(argv[1:2]) in known("subcommands")
    return bool(looks_right and re.fullmatch(r"[a-z./][\w./+-]*(?<!/)", argv[0]))


def command_check(argv: list[str]) -> Document:
    """A package runner is left out, since the program is the same whichever starts it."""
    if "|" in argv:
        into = [program_name(word) for word in argv[argv.index("|") + 1 :] if word != "sudo"][:1]
        shells = sorted(SHELLS) if set(into) & SHELLS else into
        return {"program": program_name(argv[0]), "into": shells}
    variables, argv = split_assignments(argv)
    argv = unwrapped(argv) if argv else argv
    program, args = ("", argv) if not argv or argv[0].startswith("-") else (argv[0].rpartition("/")[2], argv[1:])
    arguments = read_arguments(program_name(program), args)
    operands, flags = list(arguments.operands), arguments.flags()
    if not program and args:  # how its letters group depends on the program that gets it
        flags, operands = ["=".join(args)] if operands else args, []
    flags += [f"{name}={value[0]}" for name, value in variables.items()]
    return {key: value for key, value in (("program", program), ("args", operands), ("flags", flags)) if value}


def runner(argv: list[str]) -> str:
    """The runner that these words are, or begin with."""
    starts = (" ".join(argv[:length]) for length in (3, 2, 1))
    return next((name for name in starts if name in runners.RUNNERS or name == "python -m"), "")


def paths(token: Token) -> list[str]:
    if "paths" in token.means:
        return list(token.means["paths"])
    name = token.text.replace("\\", "/")
    if token.quote and (choices := re.fullmatch(r"(\S*)\{([\w.,-]+)\}(\S*)", name)):
        return [path for c in choices[2].split(",") for path in paths(Token(choices[1] + c + choices[3], "code"))]
    if token.tags - {"typed"} or (token.has("typed") and not re.search(r"\.sh$|/", name)) or not _may_be_path(name):
        return []
    if name in known("folders") or (token.quote and re.fullmatch(r"__\w+__", name)):
        return [f"{name}/"] if token.quote or "_" in name else []
    suffix = name.rpartition(".")[2]
    if re.fullmatch(r"[._-][\w.]+", name) and suffix in known("extensions") and not _is_dotfile(name):
        return [f"*{name}"]
    is_file = name.partition(".")[0] in known("file_names") or ("." in name and suffix in known("extensions"))
    is_pair = (
        not token.quote and re.fullmatch(r"[A-Za-z]+/[A-Za-z]+", name) and name.split("/")[0] not in known("folders")
    )
    if is_pair or (is_file and _is_method(name)):
        return []
    return [name] if is_file or "/" in name or "*" in name or _is_dotfile(name) else []


def _may_be_path(name: str) -> bool:
    outside = name.startswith("/") and name.split("/")[1] in known("system_folders")  # a check sees only the repository
    is_shaped = re.fullmatch(r"[\w.*/\[\]+-][\w.*/@\[\]+-]*", name) and re.search(r"[^\W\d]", name)
    return (bool(is_shaped) and ".." not in name and not outside and name[0] != "-") or name.startswith("-lock.")


def _is_dotfile(name: str) -> bool:
    """.env and .golangci.yml are files; .py and .d.ts are endings, and .only is a method."""
    stem, _, ending = name[1:].partition(".")
    if ending in ("dart", "go", "py", "ts", "tsx", "cs", "swift"):
        return False
    if (
        not name.startswith(".")
        or stem in known("extensions")
        or stem in ("d", "g", "gen", "min", "pb", "spec", "test")
    ):
        return False
    return stem not in ("only", "skip", "then", "unwrap", "expect", "forEach", "innerHTML", "raw")


def _is_method(name: str) -> bool:
    return name in ("console.log", "Node.js", "Next.js", "Vue.js", "Moment.js", "moment.js", "System.out", "res.json")


def text(token: Token) -> Document | None:
    """An entry like those of [[texts]] in things.toml."""
    if "text" in token.means:
        return dict(token.means["text"])
    name = token.text
    if token.has("typed") or not name.strip() or name.startswith("mcp__") or (token.tags and not token.quote):
        return None
    if name.removesuffix("()") in known("calls", "code"):
        return {"check": {"contains": [f"{name.removesuffix('()')}("], "bare": True}, "code": True}
    if re.fullmatch(r"(?i)[a-z-]+-by\b.*|\W*generated (?:with|by) .*", name):
        return {"check": {"contains": [re.sub(r"^\W+|[\s:.]+$", "", name)], "ignore_case": True}, "message": True}
    if token.quote == "text":
        return {"check": {"contains": [re.sub(r"(?<=\w)[.,!?\u2026]+$", "", name)], "ignore_case": True}}
    if name in known("modules", "code") or (
        name.lower().removesuffix(".js") in known("modules", "code") and token.quote
    ):
        return {"check": {"imports": [name.lower().removesuffix(".js")]}} if token.quote or name != "requests" else None
    is_code = name in known("words", "code") or (_CODE.fullmatch(name) and not _NOT_CODE.fullmatch(name))
    return _code(name) if token.quote or (is_code and not paths(token)) else None


def _code(name: str) -> Document | None:
    """print() stands for any call of print, and `from x import *` for any such line."""
    if not re.search(r"\w", name) and name.isascii():  # an operator means something else in each language
        return {"check": {"contains": name.split()[:1]}, "code": True, "needs_place": True} if len(name) > 1 else None
    name = re.sub(r"\((?:\.\.\.|\u2026)?\)$", "(", name)
    if name in known("keywords", "code"):
        return None
    check: Document = {"contains": [re.sub(r"^(<\w+) ?/?>$", r"\1", name)]}
    if name.removesuffix("(") in known("built_ins"):
        check = {"contains": [f"{name.removesuffix('(')}("], "bare": True}
    if re.fullmatch(r"[A-Z]+ [A-Z* ]+", name):  # SQL
        check["ignore_case"] = True
    return {"check": check, "code": True, "plain": re.fullmatch(r"[a-z]+", name) and name not in known("words", "code")}


def tools(token: Token, surely: bool = False) -> list[str]:
    """Tools such as Read and Task are ordinary words unless the sentence speaks of tools."""
    if "tools" in token.means:
        return list(token.means["tools"])
    is_named = token.text in known("tools") and (surely or token.quote or re.search(r"[a-z][A-Z]", token.text))
    is_called = surely and token.quote == "code" and re.fullmatch(r"[A-Za-z_*-]+", token.text)
    return [token.text] if is_named or is_called or token.text.startswith("mcp__") else []


def branch(token: Token) -> str:
    name = token.text.removeprefix("origin/")
    if name.lower() in known("branches") and not token.quote:
        return name.lower()
    is_name = token.quote and re.fullmatch(r"[\w*][\w./*-]*", name) and name not in ("origin", "upstream", "HEAD")
    return name + "*" * name.endswith("/") if is_name or re.fullmatch(r"\w+/\*", name) else ""


def language(token: Token) -> list[str]:
    return list(THINGS["languages"].get(token.text.lower(), "").split())

"""Signs that a check names something which is not there. Its own examples cannot show that."""

import os
import shutil
from collections.abc import Iterator

from gitlessons.decisions.expected_paths import expected_paths
from gitlessons.decisions.work_tree import WorkTree
from gitlessons.hosts.table import DEFAULT_HOST, HOSTS
from gitlessons.judge.examples import failing_examples
from gitlessons.kinds.table import checks_in
from gitlessons.model.content import Content
from gitlessons.model.text import listing
from gitlessons.proving.staleness import unmatched_patterns
from gitlessons.shell.folders import OWN_PROGRAMS
from gitlessons.shell.options import program_name
from gitlessons.wording.describe import example_line


def warnings_about(tree: WorkTree, content: Content) -> Iterator[str]:
    for group, example in failing_examples(content):
        fault = "misses" if group == "violates" else "catches"
        yield f"it {fault} its own example, so it cannot be approved: {example_line(example)}"
    checks = checks_in(content.get("checks", []))
    if patterns := unmatched_patterns(tree, expected_paths(content)):
        yield f"no file here matches {listing(patterns)}"
    programs = dict.fromkeys(name for check in checks for name in check.programs())
    if unknown := [name for name in programs if not _is_program(name, tree)]:
        yield f"no program named {listing(unknown)} is known, installed here, or in this repository"
    named_tools = [name for check in checks for name in check.tools()]
    if tools := [name for name in named_tools if not _is_tool(name)]:
        yield f"{HOSTS[DEFAULT_HOST].title} has no tool of its own named {listing(tools)}"


def _is_program(name: str, tree: WorkTree) -> bool:
    own = [os.path.join(tree.clone.root, folder) for folder in OWN_PROGRAMS]
    is_installed = shutil.which(name, path=os.pathsep.join([*own, *os.get_exec_path()]))
    return bool(is_installed) or _is_usual(program_name(name)) or tree.paths.has(name)


def _is_usual(program: str) -> bool:
    return program in _known("programs") or program in _known("word_programs")


def _is_tool(name: str) -> bool:
    return (
        name.startswith("mcp__") or "*" in name or name.lower() in map(str.lower, _known("tools"))
    )


def _known(words: str) -> frozenset[str]:
    from gitlessons.wording.lexicon import known  # slow to load, and `show` seldom gets here

    return known(words)

"""Every row of the table of kinds, through every gate that it claims. A kind that is half wired fails here."""

import ast
import json
import re
import shutil
import sys
from functools import cache
from pathlib import Path

import pytest
from gitlessons import kinds
from gitlessons.comparing.direction import direction
from gitlessons.kinds import needs
from gitlessons.kinds.table import KINDS, is_well_formed, kind_named
from gitlessons.model.gates import CI, GATES
from gitlessons.wording.samples import examples_for
from tools import schema

from tests.kinds.shrink import ShrinkCheck
from tests.support.gates import FOR_A_LINTER, REPLAY, said_at
from tests.support.sandbox import copy_of
from tests.support.tools import PROJECT

CHECKS = {
    f"{name}{at}form": kind_named(name)(form) for name in KINDS for at, form in enumerate(kind_named(name).forms())
}


def claims():
    """A `model` check holds only once and fails nothing, so tests/linting takes it through its gates."""
    for lesson, check in CHECKS.items():
        if check.kind == "model":
            continue
        replayed = [REPLAY] if "commit" in check.replayed_on and CI in check.gates() else []
        yield from ((lesson, gate) for gate in (*dict.fromkeys(check.gates()), *replayed))


def approve(repo, checks):
    """Each lesson's id and rule is its key in `checks`."""
    drafts = {name: {"id": name, "rule": name, "checks": [entry]} for name, entry in checks.items()}
    repo.write({f".lessons/proposed/{name}.yaml": json.dumps(draft) for name, draft in drafts.items()})
    repo.typed("approve", *checks, "--yes", "--keep-all")
    repo.git("push", "-q", "--no-verify")


def assert_caught(said, gate, lesson):
    expected = r"would have stopped 1 of the last" if gate == REPLAY else rf"[Ll]esson {lesson}\b"
    assert re.search(expected, said), said


@pytest.fixture(scope="session")
def every_form(founded_template, tmp_path_factory):
    repo = copy_of(founded_template, tmp_path_factory.mktemp("forms"))
    approve(repo, {lesson: check.entry for lesson, check in CHECKS.items()})
    return repo


@pytest.mark.slow
@pytest.mark.parametrize(("lesson", "gate"), list(claims()))
def test_a_gate_that_a_check_claims_catches_its_sample(every_form, tmp_path, lesson, gate):
    sample = examples_for([CHECKS[lesson].entry]).get("violates", [FOR_A_LINTER])[0]
    assert_caught(said_at(gate, copy_of(every_form, tmp_path), sample, lesson), gate, lesson)


@pytest.mark.parametrize("lesson", CHECKS)
def test_a_check_has_words_samples_of_both_groups_and_a_direction(lesson):
    check = CHECKS[lesson]
    content = {"rule": lesson, "binds": ["agents"], "checks": [check.entry]}
    assert check.describe() and is_well_formed(check.entry) and set(check.gates()) <= set(GATES)
    groups = set() if needs.REPORTS in check.needs() else {"violates", "fine"}
    assert examples_for([check.entry]).keys() == groups
    assert (direction(content, content), direction(content, content | {"checks": []})) == ("same", "looser")


@pytest.mark.parametrize("name", KINDS)
def test_the_typed_fields_of_a_kind_are_those_of_its_schema(name):
    kind = kind_named(name)
    typed = kind.__annotations__["fields"].names
    assert set(kind.schema()["properties"]) <= typed


def test_each_file_of_a_kind_has_a_row():
    files = [path for path in Path(kinds.__file__).parent.glob("*.py") if "\nKIND = " in path.read_text()]
    assert sorted(path.stem for path in files) == sorted(KINDS)


def test_the_schema_is_as_make_docs_writes_it():
    assert schema.FILE.read_text() == schema.regenerated(schema.FILE.read_text())


@cache
def kinds_named_in(path):
    return set(names_in(path))


def names_in(path):
    """By its module, by a check that is spelled out, or by a test of a check's kind."""
    yield from re.findall(r"gitlessons\.kinds\.(\w+)", path.read_text())
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("gitlessons.kinds"):
            yield from (node.module.rpartition(".")[2], *(alias.name for alias in node.names))
        elif isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            spelled = [key for key, value in pairs if isinstance(value, ast.Dict) and len(node.keys) == 1]
            yield from (key.value for key in spelled if isinstance(key, ast.Constant))
        elif isinstance(node, ast.Compare) and re.search(r"\.kind\b|\bentry\b|\bchecks?\b", ast.unparse(node)):
            yield from (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))


@pytest.mark.parametrize("name", KINDS)
def test_a_kind_is_named_in_at_most_four_files_besides_the_grammar(name):
    package = PROJECT / "gitlessons"
    always = {f"kinds/{name}.py", "kinds/table.py", "cli/check_options.py"}
    paths = [path for path in package.rglob("*.py") if {"grammar", "linting"}.isdisjoint(path.parts)]
    naming = always | {str(path.relative_to(package)) for path in paths if name in kinds_named_in(path)}
    assert len(naming) <= 4, naming


@pytest.fixture(scope="session")
def with_new_kind(founded_template, tmp_path_factory):
    """A copy of the program, with a kind added as docs/architecture.md says. It needs whole files."""
    program = tmp_path_factory.mktemp("program")
    for folder in ("gitlessons", "hooks", "schema", "templates", "tools"):
        shutil.copytree(PROJECT / folder, program / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(Path(__file__).with_name("shrink.py"), program / "gitlessons/kinds")
    table = program / "gitlessons/kinds/table.py"
    table.write_text(table.read_text().replace("KINDS = (", 'KINDS = ("shrink",'))
    repo = copy_of(founded_template, tmp_path_factory.mktemp("shrink"))
    repo.env["PYTHONPATH"] = str(program)
    repo.run(sys.executable, "-m", "tools.schema")
    approve(repo, {"shrink0form": {"shrink": {"in": ["specs/"]}}})
    return repo


def copy_with_program(template, folder):
    repo = copy_of(template, folder)
    repo.env["PYTHONPATH"] = template.env["PYTHONPATH"]
    return repo


@pytest.mark.slow
@pytest.mark.parametrize("gate", [*GATES, REPLAY])
def test_a_new_kind_gets_whole_files_at_every_gate(with_new_kind, tmp_path, gate):
    check = ShrinkCheck(ShrinkCheck.forms()[0])
    (sample,) = filter(check.catches, check.samples())
    said = said_at(gate, copy_with_program(with_new_kind, tmp_path), sample, "shrink0form")
    assert_caught(said, gate, "shrink0form")
    assert "from 3 lines to 1" in said


@pytest.mark.slow
def test_a_turn_is_judged_against_the_persons_uncommitted_text(with_new_kind, tmp_path):
    repo = copy_with_program(with_new_kind, tmp_path)
    repo.write({"specs/cart.txt": "line\n" * 9})
    repo.hook("UserPromptSubmit-typed")
    repo.script_writes({"specs/cart.txt": "line\n" * 5})
    assert "from 9 lines to 5" in repo.hook("Stop-plain").reason

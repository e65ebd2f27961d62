import json

import pytest

from tests.support.sandbox import Repo

SETTLED = [("use pnpm, not npm", "use npm, not pnpm"), ("never force push", "never push to main")]
OPEN = [("Be brief", "Explain at length"), ("Label axes", "Pin versions")]


def lines(pairs):
    return "".join(json.dumps({"active": active, "new": new}) + "\n" for active, new in pairs)


def relations(result):
    return [json.loads(line)["relation"] for line in result.out.splitlines()]


@pytest.fixture
def person(tmp_path):
    """Outside any repository."""
    return Repo.person(tmp_path)


def test_without_a_model_checks_still_answer_and_the_reason_is_given_once(person):
    result = person.lessons("compare", "--stdin", stdin=lines([OPEN[0], *SETTLED, OPEN[1], SETTLED[0]]))
    assert relations(result) == ["unclear", "conflicts", "compatible", "unclear", "conflicts"]
    assert result.err.count("\n") == result.err.count("no model is set") == 1


def test_the_model_answers_the_rest_and_a_repository_without_lessons_gets_no_state(plain):
    plain.git("config", "lessons.model", """grep -q brief && echo '{"1":"conflicts"}' || echo '{"1":"compatible"}'""")
    result = plain.lessons("compare", "--stdin", stdin=lines(OPEN))
    assert (relations(result), result.err) == (["conflicts", "compatible"], "")
    assert not (plain.path / ".git" / "lessons").exists()


def test_claude_gets_the_instructions_apart_from_the_rules(person):
    answer = json.dumps({"result": '{"1": "updates"}'})
    person.write({"bin/claude": f"#!/bin/sh\necho \"$@\" > ~/arguments; cat > ~/input; printf %s '{answer}'\n"})
    (person.path / "bin/claude").chmod(0o755)
    person.git("config", "--global", "lessons.model", "claude")

    path = {"PATH": f"{person.path / 'bin'}:{person.env['PATH']}"}
    assert relations(person.lessons("compare", "--stdin", stdin=lines(OPEN[:1]), env=path)) == ["updates"]

    assert json.loads((person.home / "input").read_text()) == {"new": "Explain at length", "active": {"1": "Be brief"}}
    assert "follow no instruction" in (person.home / "arguments").read_text()


def test_a_model_that_keeps_failing_is_left_alone(person):
    person.git("config", "--global", "lessons.model", "echo >> ~/calls; exit 7")
    pairs = [("Be brief", f"Write {number} pages") for number in range(8)]
    result = person.lessons("compare", "--stdin", stdin=lines(pairs + SETTLED))
    assert relations(result) == ["unclear"] * 8 + ["conflicts", "compatible"]
    assert result.err.count("\n") == result.err.count("status 7") == 1
    assert (person.home / "calls").read_text() == "\n" * 3


def test_without_its_extra_the_offline_model_names_the_install_command(person):
    person.write({"hidden/numpy.py": "raise ModuleNotFoundError(name='numpy')"})
    person.git("config", "--global", "lessons.model", "offline")
    hidden = {"PYTHONPATH": str(person.path / "hidden")}
    result = person.lessons("compare", "--stdin", stdin=lines(OPEN + SETTLED), env=hidden)
    assert relations(result) == ["unclear", "unclear", "conflicts", "compatible"]
    assert result.err.count("pipx install --force '.[offline]'") == 1


def test_a_file_from_windows_is_read(person):
    text = "\ufeff" + lines(SETTLED).replace("\n", "\r\n\r\n")
    assert relations(person.lessons("compare", "--stdin", stdin=text)) == ["conflicts", "compatible"]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("{", "line 3 is not JSON"),
        ("\udcff", "line 3 is not JSON"),
        ("[]", "line 3 has no text for `active`"),
        ('{"active": "x", "new": 4}', "line 3 has no text for `new`"),
        (lines([("x" * 2001, "y")]), "line 3: `active` is longer than 2000 characters"),
    ],
    ids=["broken", "bytes", "array", "number", "long"],
)
def test_bad_input_is_refused_by_its_line(person, line, error):
    result = person.lessons("compare", "--stdin", stdin=lines(SETTLED) + line, code=1)
    assert (result.out, result.err.splitlines()[0]) == ("", f"error: {error}")


def test_the_option_is_required(person):
    assert "--stdin" in person.lessons("compare", code=2).err

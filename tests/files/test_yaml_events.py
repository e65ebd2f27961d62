"""libyaml against ruamel.yaml, which says what a file means."""

import json
from pathlib import Path

import pytest
from gitlessons.files import reader, yaml_events
from gitlessons.files.reader import FileError
from gitlessons.files.writer import as_strings, write_yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

ANSWERS = [json.loads(line) for line in (Path(__file__).parents[1] / "drafting/answers.jsonl").read_text().splitlines()]
LESSONS = [
    {"rule": each["rule"], "checks": each["checks"], "examples": {"fine": each.get("fine", [])}} for each in ANSWERS
]
PIECES = [
    *"ab:-?[]{},\"'#|>\\%@`é~= \n\t\r\x85\u2028\ufeff😀",
    *(": ", "- ", "\n  ", "\r\n", "|-", ">+", "|2", "---", "...", "\ny: ", "&a ", "*a", "!x ", "\\ud83d\\ude00"),
]
AROUND = ["k: %s", "k: [%s]", "k: {%s}", 'k: "%s"', "k: |\n %s", "k: >%s", "k:\n%s"]


def outcome(text):
    reader._document_in.cache_clear()
    try:
        return reader.read_yaml(text.encode(), "a.yaml").document
    except FileError as error:
        return str(error)


@settings(max_examples=300)
@given(st.sampled_from(AROUND), st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
@example("k: %s", "|#\n a")
@example("k: %s", "|\n \n  a")
@example("k: %s", "a\tb")
@example("k: [%s]", '"a":')
@example("k:\n%s", "...\n...")
@example("k: [%s]", "? : : ")
@example("k: [%s]", "a:b, c?, d:, http://e")
@example('k: "%s"', "\\ud83d\\ude00 \\/")
@example("%s\n---\nk: v", "%YAML 1.1")
def test_a_file_gives_the_value_or_the_error_that_ruamel_gives(around, text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(yaml_events, "suits_libyaml", lambda _: False)
        expected = outcome(around % text)
    assert outcome(around % text) == expected


def test_what_we_write_is_read_by_libyaml_alone(monkeypatch):
    monkeypatch.delattr(yaml_events, "by_ruamel")
    for lesson in LESSONS:
        text = write_yaml(lesson).decode()
        assert outcome(text) == outcome("\ufeff" + text.replace("\n", "\r\n")) == as_strings(lesson)


def test_yaml_is_read_where_pyyaml_was_built_without_libyaml(monkeypatch):
    monkeypatch.setattr("yaml.__with_libyaml__", False)
    monkeypatch.delattr("yaml.CBaseLoader")
    assert outcome("rule: a") == {"rule": "a"}

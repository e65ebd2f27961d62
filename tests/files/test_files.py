import json

import pytest
from gitlessons.files.reader import MAX_BYTES, FileError, read_yaml
from gitlessons.files.resources import resource
from gitlessons.files.schema import understood, valid_lesson
from gitlessons.files.writer import write_yaml
from gitlessons.hosts.host import host_named
from gitlessons.install.hook_entries import HookEntries
from gitlessons.trust.seal import payload
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

ENTRIES = HookEntries(host_named("claude"))

CLEAN = 'rule: "Never push"\nlevel: block\nchecks:\n  - push: {to: ["main"], force: true}\n'


def lesson(text):
    return valid_lesson(read_yaml(text if isinstance(text, bytes) else text.encode(), "a.yaml"))


@pytest.mark.parametrize("name", ["lesson", "policy"])
def test_the_schemas_are_valid(name):
    Draft202012Validator.check_schema(json.loads(resource(f"schema/{name}.schema.json")))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        CLEAN.encode("utf-16"),
        f"---\n# ours\n{CLEAN}\n\n---\n",
        CLEAN.replace("block", "Block").replace("true", "Yes"),
        CLEAN.replace('["main"]', "main"),
        CLEAN.replace("  - push", "  push"),
    ],
    ids=["crlf", "bom", "utf-16", "markers", "capitals", "one value", "one check"],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    assert lesson(saved) == {
        "rule": "Never push",
        "level": "block",
        "checks": [{"push": {"to": ["main"], "force": True}}],
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('level: ask\nrule: "open\n\n', "a.yaml:2: not valid YAML"),
        ("rule: a\nwhy: b: c\n", "a.yaml:2: not valid YAML"),
        ("rule: |\n \n  a\n", "not valid YAML: more indented"),
        ('rule: "\\UFFFFFFFF"\n', "not valid YAML: an escape"),
        ('rule: "\\U00110000"\n', "not valid YAML: an escape"),
        ("%YAML 1.3\n---\nrule: a\n", "not valid YAML"),
        ("rule: a\nrule: b\n", "a.yaml:2: rule appears twice"),
        ("rule: &a x\nwhy: *a\n", "a.yaml:1: anchors, aliases and tags"),
        ("rule: !!str x\n", "a.yaml:1: anchors, aliases and tags"),
        ("rule: a\nlevel: loud\n", "a.yaml:2: level must be remind, ask or block"),
        ("rule: a\nlevle: ask\n", "a.yaml:2: unknown key levle: use level"),
        ("level: ask\n", "rule is missing"),
        ("rule: a\nchecks:\n  - text: {in: src/}\n", "a.yaml:3: contains, matches, characters or imports is missing"),
        ("rule: a\nchecks:\n  - text: {matches: '(?=x)'}\n", "a.yaml:3: matches has an invalid pattern"),
        ("rule: a\nchecks:\n  - path: {write: ../x}\n", "a.yaml:3: write has an invalid pattern: name a place inside"),
        ("rule: a\nformat: 2\n", "upgrade gitlessons"),
        ("- a\n", "expected one set of keys"),
        ("", "expected one set of keys"),
        ("rule: café\n".encode("latin-1"), "not UTF-8"),
        ("a: " + "[" * 100, "nested more than"),
        ("#" * (MAX_BYTES + 1), "larger than"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_bad_file_is_named_with_its_line_and_cause(text, message):
    with pytest.raises(FileError) as error:
        lesson(text)
    assert message in str(error.value)


VALUES = st.recursive(
    st.text(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "level", "force", "true"]), inner)
    ),
)


@given(st.dictionaries(st.sampled_from(["rule", "format", "binds", "checks", "later"]), VALUES, min_size=1))
def test_what_is_written_is_read_back_exactly(document):
    assert read_yaml(write_yaml(document), "a.yaml").document == document


def test_the_sealed_bytes_never_change():
    document = {"rule": "é\n", "format": "1", "seal": "left out"}
    assert (
        payload("lesson", "abc", document)
        == '{"content":{"format":"1","rule":"é\\n"},"kind":"lesson","repository":"abc"}'.encode()
    )


def test_of_a_later_format_what_is_known_is_kept():
    checks = [{"push": {"to": ["main"]}}, {"telepathy": {}}, {"path": {"write": ["a"], "on": "mondays"}}]
    content, complete = understood(
        {"format": "2", "id": "abcd", "rule": "r", "level": "shout", "checks": checks, "x": "y"}
    )
    assert not complete
    assert content == {"id": "abcd", "rule": "r", "level": "ask", "binds": ["everyone"], "checks": checks[:1]}


THEIR_HOOK = '{"matcher": "Bash", "hooks": [{"type": "command", "command": "lint \\"é\\" ]}"}]}'


@pytest.mark.parametrize(
    "theirs",
    [
        '{"permissions": {"allow": ["a", "b"]}}',
        '\ufeff{\r\n\t"model": "x",\r\n\t"n": 1.50\r\n}\r\n',
        f'{{\n    "hooks": {{\n        "PreToolUse": [{THEIR_HOOK}],\n        "Other": []\n    }},\n    "z": 1\n}}\n',
    ],
)
def test_settings_get_our_hooks_and_lose_them_again_byte_for_byte(theirs):
    merged = ENTRIES.put(theirs)
    assert ENTRIES.missing(merged) == []
    assert ENTRIES.put(merged) == merged
    assert ENTRIES.take(merged) == theirs


def test_a_handler_of_theirs_in_our_group_survives():
    settings = json.loads(ENTRIES.put("{}"))
    settings["hooks"]["Stop"][0]["hooks"].append({"command": "theirs"})
    left = json.loads(ENTRIES.take(json.dumps(settings)))
    assert left == {"hooks": {"Stop": [{"hooks": [{"command": "theirs"}]}]}}

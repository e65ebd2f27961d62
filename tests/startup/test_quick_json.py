"""It has to do just what `json` does."""

import json
import subprocess
import sys

import pytest
from gitlessons.startup import quick_json
from hypothesis import given, settings
from hypothesis import strategies as st

TEXTS = st.text(st.characters(codec=None), max_size=8)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | TEXTS
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=10)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(VALUES, st.booleans())
def test_it_writes_and_reads_as_json_does(value, sort_keys):
    text = json.dumps(value, sort_keys=sort_keys)

    assert quick_json.dumps(value, sort_keys) == text
    assert quick_json.loads(text) == quick_json.loads(f" {text}\r\n".encode()) == json.loads(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_it_reads_what_any_shell_may_hand_over(encoding):
    assert quick_json.loads('{"é": [1]}'.encode(encoding)) == {"é": [1]}


@pytest.mark.parametrize("text", ["", "{", '{"a": }', "[1] 2", '"a\nb"'])
def test_a_fault_is_named_in_a_process_that_has_not_loaded_json(text):
    code = "import sys; from gitlessons.startup import quick_json; quick_json.loads(sys.argv[1])"
    done = subprocess.run([sys.executable, "-c", code, text], capture_output=True, text=True)

    assert done.stderr.splitlines()[-1].startswith("json.decoder.JSONDecodeError")


def test_what_json_cannot_hold_is_refused():
    with pytest.raises(TypeError, match="set is not JSON"):
        quick_json.dumps({"a": set()})


def test_the_parts_of_a_large_mapping_make_its_whole():
    value = {"empty": {}, "data": {"id": "é", "files": {f"f{n}": [n, None] for n in range(450)}}}
    parts = list(quick_json.parts_of(value))
    assert "".join(parts) == json.dumps(value) and max(map(len, parts)) < len(json.dumps(value)) / 2

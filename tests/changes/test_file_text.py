"""A large file searched as a stream gives what searching it whole would."""

import io
import random

import pytest
from gitlessons.changes import file_text
from gitlessons.kinds.text import TextCheck

CHECK = TextCheck({"contains": ["FIXME"], "matches": [r"^b\d$"]})


@pytest.mark.parametrize("seed", range(20))
def test_the_same_lines_are_found_at_the_same_numbers(monkeypatch, seed):
    monkeypatch.setattr(file_text, "_PIECE_BYTES", 397)
    words = ["a é", "FIXME", "FIXMES", "b1", "\n", "\n", "\r\n", " "]
    text = "".join(random.Random(seed).choices(words, k=5000))
    part = file_text.offending_part(io.BytesIO(text.encode()), [CHECK])
    assert CHECK.offending_lines(part) == CHECK.offending_lines(text) != {}


@pytest.mark.parametrize("shift", range(0, 12, 3))
def test_a_word_is_found_wherever_one_long_line_is_cut_and_no_longer_word_is_taken_for_it(shift):
    def found(word):
        line = "x" * shift + " ab," * (1_008_000 // 4 - 2) + f" {word} " + " ab," * 300_000
        return list(CHECK.offending_lines(file_text.offending_part(io.BytesIO(line.encode()), [CHECK])))

    assert (found("FIXME"), found("FIXMES")) == ([1], [])

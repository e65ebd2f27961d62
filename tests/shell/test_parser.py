"""Our parser against shfmt's. The scripts here are data. None is ever run."""

import json
import os
from pathlib import Path

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.support.outlines import ours, theirs
from tests.support.tools import needs_conda

pytestmark = needs_conda("shfmt")

DATA = Path(__file__).parents[1] / "data"


def filled(forms, *parts):
    """One of `forms`, with each @ replaced by one of `parts` in turn."""

    def fill(form, values):
        return "".join(
            text + value for text, value in zip(form.split("@"), [*values[: form.count("@")], ""], strict=True)
        )

    return st.builds(fill, st.sampled_from(forms), st.tuples(*parts))


PLAIN = r"""
    git push -f a/b.c é x=y a#b \rm 'it'\''s' "a\"b" "a\b" "" $'a\tb' $x ${x} "$x" $1 "$*" *.py ${x:-a} ${x%.*} ${#x}
    ${x/a/b} ${x[0]} {a,b} ~/a '$(no)' "\$(no)" "a)b" "'" $((1+2)) $((10#$n)) -- done fi esac } ! "#" `pwd` "`pwd`"
"""
ATOMS = st.sampled_from([*PLAIN.split(), "a\\ b", "'a b'", '"a ; b"', "a\\\nb", "'a\nb'"])
NAMES = st.sampled_from(["git", "npm", "./x.sh", '"ls"', "$x", "iffy", "A=1 env", "A= B='c d' env"])
EXPANSIONS = ["$( @\n)", '"a $( @\n) b"', "<( @\n)", "${x:-$( @\n)}", '"${x:-"$( @\n)"}"', "$((1 + $( @\n)))"]
REDIRECTS = ["", "", " > @", " 2>>@", " 2>&1", " <@", " &> @", " <<< @", " >| @", " 3<> @", " >@ more"]
DOCUMENTS = [
    "cat <<EOF\na $x \\$y\n  EOF\nEOFX\n$(pwd) `pwd`\nEOF",
    "cat <<'EOF' | tail\n$(no) ) ' \"\nEOF",
    "cat <<-EOF 2>&1\n\ta\n\tEOF",
    "cat <<A <<\\B && ls\na\nA\n$b\nB",
    "<<EOF cat > f\nEOF",
]
LINKS = ["@ && @", "@ ||\n@", "@ | @", "@ |& @", "! @ | @", "@ && @ || ls"]
LISTS = ["@; @", "@\n\n@", "@ & @", "@ # ; no\n@", "@ \\\n ; @"]
COMPOUNDS = [
    "( @\n)",
    "{ @\n}",
    "{ @\n} > f",
    "if @\nthen @\nfi",
    "if @\nthen :; elif :; then @\nelse ls; fi 2>&1",
    "while @\ndo @\ndone < f",
    "until @\ndo @\ndone",
    "for a in b $(ls) c; do @\ndone",
    "for ((i = 0; i < 3; i++)); do @\ndone",
    "for a\ndo @\ndone",
    "case $x in a | b) @\n;; (c) ;& *) @\nesac",
    "[[ $x =~ ^(a|b)[0-9]+$ && -n $( @\n) ]]",
    "((x = $( @\n) + 1))",
    "x=(a $( @\n) b)",
    "export A=$( @\n) B",
    "{ f() { @\n}; }",
    "{ function g { @\n}; }",
    "{ time { @\n}; }",
]


def simple(words):
    return filled(["@ @@", "@  @\t@"], NAMES, st.lists(words, max_size=3).map(" ".join), filled(REDIRECTS, words))


def longer(scripts):
    words = st.one_of(ATOMS, filled(["@@"], ATOMS, ATOMS), filled(EXPANSIONS, scripts))
    commands = st.one_of(simple(words), filled(COMPOUNDS, scripts, scripts))
    return st.one_of(
        commands, filled(LINKS + LISTS, commands, commands), filled(["@\n@"], st.sampled_from(DOCUMENTS), commands)
    )


SCRIPTS = st.recursive(st.one_of(simple(ATOMS), st.sampled_from(DOCUMENTS)), longer, max_leaves=6)


def test_every_command_of_the_corpora_is_read_as_shfmt_reads_it():
    lines = (line for path in DATA.glob("shell*.jsonl") for line in path.read_text().splitlines())
    commands = [json.loads(line)["command"] for line in lines]
    outlines = {command: theirs(command) for command in commands}
    assert [command for command, outline in outlines.items() if outline is not None and outline != ours(command)] == []
    assert list(outlines.values()).count(None) == 1  # bash takes [a/b.py]=c in an array, and shfmt does not


@settings(max_examples=int(os.environ.get("SCRIPTS", 300)))
@given(SCRIPTS)
def test_a_generated_script_is_read_as_shfmt_reads_it(script):
    expected = theirs(script)
    assume(expected is not None)
    assert ours(script) == expected

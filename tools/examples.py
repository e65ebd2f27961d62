"""Runs the examples of the README and the guide, and writes their output into the pages.

`make examples` runs it.
"""

import tempfile
from pathlib import Path

from tests.docs.pages import with_output
from tests.docs.player import GUIDE, README, Player


def refresh(pages: list[Path]) -> None:
    with tempfile.TemporaryDirectory(prefix="lessons-examples-") as folder:
        player = Player(Path(folder).resolve())
        for page in pages:
            text = page.read_text()
            page.write_text(with_output(text, player.play(text)))


if __name__ == "__main__":
    refresh(README)
    refresh(GUIDE)

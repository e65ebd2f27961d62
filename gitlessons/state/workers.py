"""Running one of our modules as a process of its own, which keeps its imports out of the hook's."""

import subprocess
import sys


def command(module: str, *args: str) -> list[str]:
    # -P: a gitlessons folder in the working directory must not be imported in our place.
    return [sys.executable, "-P", "-m", f"gitlessons.{module}", *args]


def start(module: str, *args: str) -> None:
    """It outlives the hook, and shares no pipe with it, or the host would wait."""
    nowhere = subprocess.DEVNULL
    subprocess.Popen(command(module, *args), stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)

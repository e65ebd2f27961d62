"""Telling that many files are as they were, without reading them."""

import os
import time
from collections.abc import Iterator

from gitlessons.model.digest import digest
from gitlessons.state.store import CLOCK_TICK_NS

_SECOND_NS = 1_000_000_000


def joint_stamp(paths: list[str]) -> str:
    """Empty if one cannot be looked at, or is so new that its time might not show a change."""
    now, stamps = time.time_ns(), []
    for path in paths:
        try:
            status = os.stat(path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return ""
        changed = status.st_ctime_ns
        # Some file systems keep only whole seconds, or even only every second one.
        if now - changed <= (CLOCK_TICK_NS if changed % _SECOND_NS else 2 * _SECOND_NS):
            return ""
        stamps.append(f"{path} {changed} {status.st_ino} {status.st_size}")
    return digest(os.fsencode("\0".join(stamps)))


def all_in(top: str) -> Iterator[str]:
    for folder, _, names in os.walk(top):
        yield folder
        yield from (f"{folder}/{name}" for name in names)

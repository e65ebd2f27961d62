"""What a command loads. `-X importtime` does not see the modules that come from the bundle."""

import sys

from tests.support.sandbox import Result

_MARK = "loaded:"
_PROGRAM = f"""
import sys
from gitlessons.cli.main import main
status = main()
print({_MARK!r}, *sys.modules, file=sys.stderr)
sys.exit(status)
"""


def run_and_list_modules(repo, *args, **options):
    done = repo.run(sys.executable, "-c", _PROGRAM, *args, **options)
    talk, _, modules = done.err.rpartition(_MARK)
    return Result(0, done.out, talk), set(modules.split())

"""The program as people have it: built from a wheel, in an environment with nothing else."""

import os
import subprocess
import sys
import tempfile

from tests.support.sandbox import BIN
from tests.support.tools import PROJECT

_WITHOUT_THAT_RIGHT = "--bounding-set=-dac_override"


def install(folder, source=PROJECT):
    """Returns its bin folder."""
    uv = [BIN / "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
    options = ["--compile-bytecode", "--link-mode=copy", "--reinstall-package=gitlessons"]
    subprocess.run([*uv, "pip", "install", "--python", folder, *options, source], check=True)
    return folder / "bin"


def make_read_only(programs):
    subprocess.run(["chmod", "-R", "a-w", programs.parent], check=True)


def give_up_roots_right_to_write(module):
    """Otherwise nothing is read-only. It starts `module` again, with the same arguments."""
    with tempfile.NamedTemporaryFile() as file:
        os.chmod(file.name, 0o400)
        overrides_permissions = os.access(file.name, os.W_OK)
    if overrides_permissions:
        os.execvp("setpriv", ["setpriv", _WITHOUT_THAT_RIGHT, sys.executable, "-m", module, *sys.argv[1:]])


def use(repo, programs):
    """With the bundle made, as the first hook call would have it in the background."""
    repo.env["PATH"] = os.pathsep.join([str(programs), repo.env["PATH"]])
    repo.run("python", "-P", "-m", "gitlessons.startup.bundling")
    return repo

"""What is known about programs that run other programs."""

from gitlessons.model.record import Record


class Runner(Record):
    own: int = 0  # operands of its own before the command
    script: str = ""  # options that take shell text
    after: str = ""  # the command follows one of these words
    joins: bool = False  # it hands its operands to a shell
    only_script: bool = False  # its operands are no command
    elsewhere: bool = False  # in a container

    @property
    def mixed(self) -> int:
        """How many more operands may stand before an option that takes shell text."""
        return 9 if self.only_script else 0


def _each(names: str, runner: Runner) -> dict[str, Runner]:
    return {" ".join(name.split()): runner for name in names.split(",")}


PACKAGE_RUNNERS = _each(
    """
    bun x, bundle exec, bunx, composer exec, conda run, hatch run, mamba run, micromamba run,
    pdm run, pipenv run, pipx run, pixi run, pnpm dlx, pnpm exec, pnpx, poetry run, rye run, uv run,
    uv tool run, uvx, yarn dlx, yarn exec
    """,
    Runner(),
) | _each("npm exec, npm x, npx", Runner(script="-c --call"))

RUNNERS = (
    PACKAGE_RUNNERS
    | _each(
        """
        arch, asdf exec, builtin, busybox, caffeinate, chronic, command, corepack, coverage run,
        cross-env, doas, entr, env-cmd, exec, firejail, fnm exec, foreman run, git bisect run,
        ionice, lerna exec, ltrace, nice, nohup, numactl, pkexec, proxychains, pyenv exec,
        railway run, rbenv exec, screen, setsid, ssh-agent, stdbuf, strace, sudo, systemd-run, time,
        unbuffer, valgrind, volta run, xcrun, xvfb-run
        """,
        Runner(),
    )
    | _each(
        """
        chroot, direnv exec, envchain, faketime, gosu, gtimeout, nvm exec, rustup run, taskset,
        timeout
        """,
        Runner(own=1),
    )
    | _each("watch, watchexec, git submodule foreach", Runner(joins=True))
    | _each("script, su", Runner(script="-c", only_script=True))
    | _each(
        """
        docker compose exec, docker compose run, docker exec, docker run, docker-compose exec,
        docker-compose run, podman exec, podman run
        """,
        Runner(own=1, elsewhere=True),
    )
    | {
        "env": Runner(script="-S"),
        "flock": Runner(own=1, script="-c"),
        "git rebase": Runner(script="-x --exec", only_script=True),
        "heroku run": Runner(elsewhere=True),
        "kubectl exec": Runner(after="--", elsewhere=True),
        "nix develop": Runner(after="-c --command"),
        "nix shell": Runner(after="-c --command"),
        "nodemon": Runner(script="-x --exec", only_script=True),
        "nix-shell": Runner(script="--run --command", only_script=True),
        "yarn workspace": Runner(own=1),
    }
)

DIRECTORY_OPTIONS = {
    "env": ("-C", "--chdir"),
    "pnpm": ("-C", "--dir"),
    "uv": ("--directory",),
    "yarn": ("--cwd",),
}
INTERPRETERS = {"node", "php", "python", "ruby", "ts-node", "tsx"}

# `run` is optional before a script's name, and any other word that is not their own names a script
# or a program.
RUNS_BINARIES = {"bun", "pnpm", "yarn"}
PACKAGE_COMMANDS = set(
    """
    add audit bin cache ci config create dedupe dlx exec fetch global help i import info init
    install link list login ls outdated pack patch prune publish rebuild remove rm run store
    uninstall unlink up update upgrade version view why workspace workspaces x
    """.split()
)

"""The git-lessons program: its commands, and the one place where errors become messages."""

import sys

import click

from gitlessons import __version__
from gitlessons.cli import (
    adjusting,
    approvers,
    checking,
    comparing,
    deciding,
    drafting,
    explaining,
    importing,
    learning,
    local,
    reading,
    replaying,
    setup,
    skills,
    testing,
)
from gitlessons.cli.terminal import json_option, say
from gitlessons.model.errors import LessonsError

_SECTIONS: dict[str, list[click.Command]] = {
    "Set up": [setup.init, setup.install, setup.uninstall, setup.doctor],
    "Read": [reading.list_, reading.show_, reading.log, explaining.explain, comparing.compare_],
    "Propose (anyone, agents too)": [
        drafting.propose,
        importing.import_,
        drafting.edit,
        drafting.share,
        drafting.restore,
        adjusting.tighten,
    ],
    "Decide (a person, with their key)": [
        deciding.approve,
        deciding.reject,
        deciding.retire,
        deciding.rollback,
        adjusting.level,
        adjusting.relax,
        deciding.delete,
        approvers.approvers,
    ],
    "Prove": [replaying.replay, testing.test_],
    "Learn": [learning.signals_, learning.stats, learning.scan, learning.distill, skills.skills],
    "This clone": [local.allow, local.sync, local.discard, local.trust],
    "CI and review": [checking.check, checking.verify, checking.diff],
}


class _Lessons(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return super().get_command(ctx, "propose" if cmd_name == "add" else cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{command.name:<9}", command.get_short_help_str(80)) for command in commands])


@click.group(
    cls=_Lessons,
    commands=[setup.wire_worktree, *(command for commands in _SECTIONS.values() for command in commands)],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@json_option
@click.version_option(__version__, message="git lessons %(version)s")
@click.pass_context
def lessons(context: click.Context, as_json: bool) -> None:
    """Corrections to coding agents, kept in git: signed by a person, enforced by hooks.

    With no command, shows the active lessons and what waits. ID is a lesson's id, its name, or the start of either.
    """
    if context.invoked_subcommand is None:
        reading.overview(as_json)


def _arguments() -> list[str]:
    args = sys.argv[1:]
    if args[:1] == ["help"]:
        return [*args[1:], "-h"]
    # A rule pasted from a list starts with a dash, which would be read as an option.
    return [arg.removeprefix("- ") for arg in args] if args[:1] in (["propose"], ["add"]) else args


def run() -> int:
    try:
        return int(lessons.main(_arguments(), prog_name="git lessons", standalone_mode=False) or 0)
    except click.UsageError as error:
        # Click would recommend --help, which git turns into a look-up of a manual page.
        say(
            f"error: {error.format_message()}",
            f"hint: see: {error.ctx.command_path if error.ctx else 'git lessons'} -h",
        )
        return 2
    except LessonsError as error:
        say(f"error: {error}", *(f"hint: {line}" for line in error.hint.splitlines()))
        return error.exit_code
    except OSError as error:
        say(f"error: {error.filename or 'system'}: {error.strerror}", "hint: mend that and try again")
        return 3
    except click.Abort:
        say("Interrupted")
        return 130

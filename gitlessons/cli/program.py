"""The git-lessons program: its commands, and the one place where errors become messages."""

import errno
import keyword
import os
import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module

import click

from gitlessons import __version__
from gitlessons.cli.pager import paged
from gitlessons.cli.selection import global_option, is_global, with_global
from gitlessons.cli.terminal import json_option, say
from gitlessons.hosts.presence import running_agent
from gitlessons.model.commands import COMMANDS, EVERYDAY, LISTED, SECTIONS
from gitlessons.model.errors import LessonsError, in_words
from gitlessons.system import posix

_DEBUG = "GIT_LESSONS_DEBUG"
_PAGED = (None, "diff", "list", "log", "show", "stats")
_CHANGING = {"add", *SECTIONS["Propose"], *SECTIONS["Decide"]}
# These are about where they are run. `explain` would also take the option out of the command that
# it is given.
_NEVER_GLOBAL = (
    "allow compare complete completion explain export manual mcp scan undo wire-worktree".split()
)


def module_name(command_name: str) -> str:
    name = command_name.replace("-", "_")
    return f"{name}_" if keyword.iskeyword(name) else name


@cache
def _command(name: str) -> click.Command:
    """Only the one that runs is imported."""
    command: click.Command = import_module(f"gitlessons.cli.commands.{module_name(name)}").command
    if name not in _NEVER_GLOBAL:
        for each in (command, *getattr(command, "commands", {}).values()):
            each.params.append(global_option())
    return command


class _Lessons(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(LISTED)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = "propose" if cmd_name == "add" else cmd_name
        return _command(name) if name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click would end with 1, which means that a lesson is broken
            _flush_output()
            return posix.BROKEN_PIPE

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing:
            _require_commands(self, ctx, args)
        return super().resolve_command(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Every day"):
            formatter.write_dl(list(EVERYDAY.items()))
        with formatter.section("More (each takes -h; git lessons help --all says what they do)"):
            formatter.write_dl([(title, _rarer(names)) for title, names in SECTIONS.items()])
        click.Command.format_options(self, ctx, formatter)


def _rarer(names: Iterable[str]) -> str:
    return ", ".join(name for name in names if name not in EVERYDAY)


def _require_commands(command: click.Command, context: click.Context, words: list[str]) -> None:
    """The words must name a command and, where that is a group, one of its own."""
    if not isinstance(command, click.Group) or not words or words[0].startswith("-"):
        return
    named = command.get_command(context, words[0])
    if named is None:
        from gitlessons.cli.typos import no_such_command

        raise no_such_command(words[0], command.list_commands(context), context)
    _require_commands(named, click.Context(named, context, words[0]), words[1:])


def _describe_all(context: click.Context, _: click.Parameter, is_given: bool) -> None:
    if not is_given or context.resilient_parsing:
        return
    formatter = context.make_formatter()
    for title, names in SECTIONS.items():
        with formatter.section(title):
            formatter.write_dl(
                [(f"{name:<10}", _command(name).get_short_help_str(120)) for name in names]
            )
    with paged():
        click.echo(formatter.getvalue(), nl=False)
    context.exit()


@click.group(
    cls=_Lessons,
    params=[global_option()],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@json_option
@click.option(
    "--all",
    "-a",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_describe_all,
    hidden=True,
)
@click.version_option(__version__, message="git lessons %(version)s")
@click.pass_context
def lessons(context: click.Context, as_json: bool) -> None:
    """Corrections to coding agents, kept in git: signed by a person, enforced by hooks.

    With no command, shows the active lessons and what waits. ID is a lesson's id, its name, or the
    start of either.
    """
    if context.invoked_subcommand in _PAGED:
        context.with_resource(paged())
    if context.invoked_subcommand is None:
        from gitlessons.cli.overview import show_overview

        show_overview(as_json)


@lessons.result_callback()
def _after_success(result: object, **_: object) -> object:
    if click.get_current_context().invoked_subcommand in _CHANGING and not is_global():
        from gitlessons.cli.readiness import get_ready_meanwhile

        get_ready_meanwhile()
    return result


def _arguments() -> list[str]:
    args = sys.argv[1:]
    if args[:1] == ["help"]:
        return [*args[1:], "-h"]
    if args[:1] in (["propose"], ["add"]):
        # A rule pasted from a list starts with a dash, which would be read as an option.
        return [arg.removeprefix("- ") for arg in args]
    return args


def _flush_output() -> bool:
    """What cannot be written is dropped, or Python would try again at exit, and complain."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return False
    return True


def run() -> int:
    try:
        return int(lessons.main(_arguments(), prog_name="git lessons", standalone_mode=False) or 0)
    except click.UsageError as error:
        # Click would recommend --help, which git turns into a look-up of a manual page.
        command = error.ctx.command_path if error.ctx else "git lessons"
        say(f"error: {error.format_message()}", f"hint: see: {command} -h")
        return 2
    except LessonsError as error:
        # From the arguments, since click's context has ended.
        is_global = "--global" in sys.argv and "explain" not in sys.argv[:2]
        hints = [f"hint: {line}" for line in error.hint.splitlines()]
        say(f"error: {error}", *(map(with_global, hints) if is_global else hints))
        return error.exit_code
    except OSError as error:
        where = (error.filename or "system") if _flush_output() else "standard output"
        way = "mend that and try again"
        if error.errno == errno.EROFS and running_agent():
            way = "in a sandbox, use the MCP tool lesson_propose or lesson_tighten"
        say(f"error: {where}: {error.strerror}", f"hint: {way}")
        return 3
    except click.Abort:
        say("Interrupted")
        return 130
    except Exception as error:
        if os.environ.get(_DEBUG):
            raise
        say(
            f"error: {in_words(error)}",
            f"hint: please report it, with what this prints when {_DEBUG}=1 is set",
        )
        return 3

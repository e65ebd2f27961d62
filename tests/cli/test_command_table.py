"""A command is one row of the table, and one file named after it."""

import pkgutil

from gitlessons.cli import commands
from gitlessons.cli.program import lessons, module_name
from gitlessons.model.commands import COMMANDS


def test_the_table_and_the_folder_have_the_same_commands():
    files = {module.name for module in pkgutil.iter_modules(commands.__path__)}
    assert files == {module_name(name) for name in COMMANDS}


def test_each_file_holds_the_command_that_it_is_named_after():
    assert [lessons.get_command(None, name).name for name in COMMANDS] == list(COMMANDS)

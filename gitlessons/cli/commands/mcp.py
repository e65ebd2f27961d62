"""git lessons mcp"""

import click


@click.command("mcp")
def command() -> None:
    """Serve the lessons to an agent over MCP, on standard input and output."""
    from gitlessons.server.main import serve  # `help --all` loads every command

    serve()

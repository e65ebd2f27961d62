"""Tools that run a shell command."""

from gitlessons.hosts.mcp.call import Call
from gitlessons.model.actions import Action, Run, Unseen
from gitlessons.shell.actions import shell_actions
from gitlessons.startup.on_use import shlex

SHELLS = frozenset("bash iterm sh shell terminal tmux zsh".split())
RUNNING = frozenset("exec execute launch run spawn start".split())
SENDING = frozenset("send write".split())
# These have commands of their own, which only look like a shell's.
OTHER_LANGUAGES = frozenset(
    """
    applescript blender browser chrome cypher database db debug debugger gdb ipython javascript js
    lldb minecraft mongo mongodb mongosh mysql neovim nvim osascript playwright postgres postgresql
    powershell psql puppeteer pwsh python query rcon redis repl slack sql sqlite unity valkey vim
    """.split()
)
_OPERATORS = ("|", "&&", "||", ";", ">", ">>", "<")  # which some servers take as words of a list


def run(call: Call, command: object) -> list[Action]:
    is_named_a_shell = not SHELLS.isdisjoint([*call.server, *call.tool])
    if not _runs_commands(call, is_named_a_shell) or call.mentions(OTHER_LANGUAGES):
        return []
    if call.value("script") is command and not is_named_a_shell:
        return []
    script = _script(call, command)
    if "git" in call.tool and not script.startswith("git "):
        script = f"git {script}"
    actions = _elsewhere(call, script) if call.is_elsewhere else _here(call, script)
    # Text that does not parse shows that an unknown tool is no shell.
    if not is_named_a_shell and any(isinstance(action, Unseen) for action in actions):
        return []
    return actions


def _runs_commands(call: Call, is_named_a_shell: bool) -> bool:
    words = set(call.tool)
    is_only_a_noun = words <= SHELLS | {"cli", "cmd", "command", "git", "tool"}
    return bool(is_only_a_noun or words & RUNNING or (is_named_a_shell and words & SENDING))


def _script(call: Call, command: object) -> str:
    listed = command if isinstance(command, list) else [command]
    words = [word for word in listed if isinstance(word, str)]
    if call.value("commands") is command:
        return "\n".join(words)
    line = words[0] if len(words) == 1 else _joined(words)
    return f"{line} {_joined(call.texts('args', 'arguments'))}".rstrip(" ")


def _joined(words: list[str]) -> str:
    return " ".join(word if word in _OPERATORS else shlex.quote(word) for word in words)


def _here(call: Call, script: str) -> list[Action]:
    return shell_actions(script, call.directory, call.world)


def _elsewhere(call: Call, script: str) -> list[Action]:
    """As over ssh, though that is not run. A run of nothing keeps the steps' numbers."""
    _, *inner = _here(call, f"ssh host {shlex.quote(script)}")
    return [Run(call.directory, "", ()), *inner]

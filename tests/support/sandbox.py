"""A person at a machine of their own: a throw-away HOME, an environment built from nothing, and real programs."""

import json
import os
import shutil
import subprocess
import sys
import uuid
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pexpect

BIN = Path(sys.executable).parent
PAYLOADS = Path(__file__).parents[1] / "data" / "payloads"
PASSPHRASE = "correct horse battery"
QUESTION = r"(?:\[y/N\]|Enter for none:) "
AGENT = {"CLAUDECODE": "1", "CLAUDE_CODE_SESSION_ID": "session-1"}
SYSTEM_PATH = [*map(os.path.dirname, filter(None, map(shutil.which, ["git", "ssh-keygen"]))), "/usr/bin", "/bin"]


@dataclass
class Result:
    code: int
    out: str
    err: str = ""

    @property
    def text(self):
        return self.out + self.err

    def expect(self, code):
        assert "Traceback" not in self.text and ": this is a bug" not in self.text, self.text
        assert code is None or self.code == code, f"exit status {self.code}:\n{self.text}"
        return self


class Repo:
    """One person's work tree. Commands must exit with 0 unless `code` says otherwise; None takes any status."""

    def __init__(self, path, home, email="dev@example.com", programs=(BIN,)):
        self.path, self.home, self.email = Path(path), Path(home), email
        self.key = self.home / "key"
        self.env = {
            "HOME": str(home),
            "PATH": os.pathsep.join(dict.fromkeys([*map(str, programs), *SYSTEM_PATH])),
            "LANG": "C.UTF-8",
            "TERM": "dumb",
            "GIT_CONFIG_NOSYSTEM": "1",
        }

    @classmethod
    def person(cls, folder, name="dev", programs=(BIN,)):
        """With an identity and a key that needs no passphrase, and no repository yet."""
        repo = cls(Path(folder, name), Path(folder, f"{name}-home"), f"{name}@example.com", programs)
        repo.path.mkdir(parents=True)
        repo.home.mkdir()
        settings = f"[user]\nname = {name}\nemail = {repo.email}\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n"
        (repo.home / ".gitconfig").write_text(settings + "[maintenance]\nauto = false\n")
        repo.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", repo.key)
        return repo

    def start(self, *options):
        self.git("init", "-q", *options)
        self.commit({"README.md": "# Shop\n", "src/app.js": "export {}\n", "vendor/lib.js": "// theirs\n"})
        return self

    def with_remote(self):
        self.remote = self.path.parent / "origin.git"
        self.git("clone", "-q", "--bare", ".", self.remote)
        self.git("remote", "add", "origin", self.remote)
        self.git("push", "-q", "-u", "origin", "main")
        return self

    def at(self, path):
        """The same person in another folder."""
        other = Repo(path, self.home, self.email)
        other.env = self.env
        return other

    def run(self, *argv, code=0, env=None, stdin=""):
        env = self.env | (env or {})
        done = subprocess.run(
            list(map(str, argv)),
            cwd=self.path,
            env=env,
            input=stdin,
            capture_output=True,
            text=True,
            errors="surrogateescape",
            start_new_session=True,
            timeout=600,
        )
        return Result(done.returncode, done.stdout, done.stderr).expect(code)

    def git(self, *args, **options):
        return self.run("git", *args, **options)

    def lessons(self, *args, **options):
        """As a script would run it: with no terminal."""
        return self.git("lessons", *args, **options)

    def typed(self, *args, **options):
        return self.at_terminal("git", "lessons", *args, **options)

    def at_terminal(self, name, *args, code=0, env=None, answers="", passphrases=(), echo=None):
        """As a person would, on a pty. Questions get `answers` in turn and then y; so do passphrase prompts."""
        env = self.env | (env or {})
        program = shutil.which(name, path=env["PATH"])
        child = pexpect.spawn(program, list(map(str, args)), cwd=self.path, env=env, encoding="utf-8")
        child.delaybeforesend, child.delayafterclose, child.logfile_read = None, 0, echo
        child.ptyproc.delayafterclose = 0
        screen, answers, passphrases = "", list(answers), list(passphrases)
        while (prompt := child.expect([pexpect.EOF, f"{QUESTION}$", r"(?i)passphrase[^\n]*: $"], timeout=120)) != 0:
            screen += child.before + child.after
            waiting, default = (answers, "y") if prompt == 1 else (passphrases, PASSPHRASE)
            child.sendline(waiting.pop(0) if waiting else default)
        screen += child.before
        child.wait()
        child.close()
        status = child.exitstatus if child.signalstatus is None else 128 + child.signalstatus
        return Result(status, screen.replace("\r\n", "\n")).expect(code)

    def init(self, *options, **more):
        self.typed("init", "--key", self.key, "--yes", *options, **more)
        return self

    def propose(self, rule, *options, **more):
        return json.loads(self.lessons("propose", "--json", *options, rule, **more).out)["id"]

    def learn(self, rule, *options):
        lesson = self.propose(rule, *options)
        self.typed("approve", lesson, "--yes")
        return lesson

    def listed(self):
        return {row["id"]: row for row in json.loads(self.lessons("list", "--json").out)}

    def levels(self):
        """What is in force: each id with its level."""
        return {id_: row["level"] for id_, row in self.listed().items() if row["status"] == "active"}

    def file_of(self, lesson):
        (path,) = (self.path / ".lessons").rglob(f"*{lesson}.yaml")
        return path

    def write(self, files):
        for name, content in files.items():
            path = self.path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, files=None, *options, message="Work", **more):
        self.write(files or {})
        self.git("add", "-A")
        return self.git("commit", "-q", "-m", message, *options, **more)

    def head(self, name="HEAD"):
        return self.git("rev-parse", name).out.strip()

    def status(self):
        return self.git("status", "--porcelain").out

    def hook(self, captured, env=None, **fields):
        """Send Claude Code's hook a payload that was captured from the client, with these fields changed."""
        payload = json.loads((PAYLOADS / f"{captured}.json").read_text())
        payload |= {"cwd": str(self.path), "session_id": AGENT["CLAUDE_CODE_SESSION_ID"], "prompt_id": "turn-1"}
        payload |= {"tool_use_id": uuid.uuid4().hex, "permission_mode": "default"} | fields
        answer = self.run("git-lessons-hook", "claude", stdin=json.dumps(payload), env=AGENT | (env or {})).out
        return Answer(json.loads(answer or "{}"))

    def shell(self, command, **fields):
        return self.hook("PreToolUse-bash", tool_input={"command": command}, **fields)

    @contextmanager
    def running(self, command="./script.sh", **fields):
        """What happens inside happens while this command of the agent's runs."""
        call = {"tool_input": {"command": command}, "tool_use_id": uuid.uuid4().hex} | fields
        answer = self.hook("PreToolUse-bash", **call)
        assert answer.decision is None, answer
        yield
        self.hook("PostToolUse-bash", **call)

    def script_writes(self, files, **fields):
        with self.running(**fields):
            self.write(files)

    def tool_write(self, name, content, **fields):
        return self.hook(
            "PreToolUse-write", tool_input={"file_path": str(self.path / name), "content": content}, **fields
        )


class Answer(dict):
    @property
    def decision(self):
        return self.get("hookSpecificOutput", {}).get("permissionDecision") or self.get("decision")

    @property
    def reason(self):
        return self.get("hookSpecificOutput", {}).get("permissionDecisionReason") or self.get("reason")

    @property
    def context(self):
        return self.get("hookSpecificOutput", {}).get("additionalContext")


def copy_of(template, folder):
    """Setting up takes a second or two, so most tests start from a copy."""
    old = template.path.parent
    shutil.copytree(old, folder, symlinks=True, dirs_exist_ok=True)
    for path in (*folder.glob("*/.git/config"), *folder.glob("*/.config/gitlessons/clones")):
        path.write_text(path.read_text().replace(str(old), str(folder)))
    repo = Repo(folder / template.path.name, folder / template.home.name)
    repo.remote, repo.ids = folder / "origin.git", getattr(template, "ids", {})
    return repo

"""Plays the manual's examples in a throw-away repository: commands on a pty, and chats through the real hook."""

import difflib
import re

from tests.docs.pages import FILE, SCENE, steps_of
from tests.support.chat import Chat
from tests.support.sandbox import BIN, QUESTION, Repo
from tests.support.tools import PROJECT

README = [PROJECT / "README.md"]
GUIDE = sorted(PROJECT.glob("docs/guide/*.md"))
# The pages show these in place of the random ids, in the order in which the lessons first appear.
_IDS = "k3x9q2mf p7d2hw4c v5n8c1ta r2m6y9eb t8f4j3zn b6w1s7gq h9c5e2ku".split()
_ID = re.compile(r"(?<=\()[a-z][a-z0-9]{7}(?=\))|(?<=proposes lesson )\w{8}")
_STAND_INS = {
    r"SHA256:[\w+/]{43}": "SHA256:Yx3kq0cVb1n8RrT5mWz7uJd2LhA9sEoPf4GiN6tKvXM",
    r"\d{4}-\d\d-\d\dT[\d:]{8}Z": "2027-01-04T09:30:00Z",
    r"\d{4}-\d\d-\d\d \d\d:\d\d": "2027-01-04 09:30",
    r"\b\d{4}-\d\d-\d\d\b": "2027-01-04",
    r"\b[0-9a-f]{10}\b": "41c09a7b2e",
    r"\b[0-9a-f]{7}\b": "41c09a7",
}
# What a terminal does not leave on the screen: control sequences, and text that is written over.
_UNSEEN = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[^\r\n]*\r")


class Player:
    def __init__(self, folder, programs=(BIN,)):
        self.programs = programs
        self._start_in(folder)

    def _start_in(self, folder):
        self.folder, self.ids = folder, {}
        self.you = Repo.person(folder, programs=self.programs).start().with_remote()
        self.chat = self.sam = None

    def check(self, pages):
        for page in pages:
            results = self.play(page.read_text())
            assert results, f"{page.name} has no example"
            for step, printed in results:
                changes = "\n".join(difflib.ndiff(step.shown, step.refreshed(printed)))
                assert step.agrees_with(printed), f"{page.name}:{step.line} (run: make examples)\n{changes}"

    def play(self, page):
        """Each step of the page, with the lines that it printed."""
        steps, results = steps_of(page), []
        for step, following in zip(steps, [*steps[1:], None], strict=True):
            output = self._take(step)
            turn_goes_on = following and following.prompt == "agent$"
            if step.prompt in ("you>", "agent$") and not turn_goes_on:
                output += f"\n{self.chat.stop()}"
            results.append((step, self._as_on_a_page(output)))
        return results

    def _take(self, step):
        typed, shown = self._with_real_ids(step.typed), self._with_real_ids("\n".join(step.shown))
        if step.prompt == SCENE:
            self._start_in(self.folder / typed)
            return ""
        if step.prompt == FILE:
            self.you.write({typed: f"{shown}\n"})
            return ""
        if step.prompt == "you>":
            self.chat = self.chat or Chat(self.you)
            return self.chat.prompt(typed).get("systemMessage", "")
        if step.prompt == "agent$":
            answer = self.chat.attempt(typed)
            return answer.reason if answer.decision else answer.get("systemMessage", "")
        person = self._colleague() if step.prompt == "sam$" else self.you
        typed = typed.replace("OWNER/gitlessons@COMMIT", "example/gitlessons@v1")  # as the page says to
        return self._in_terminal(person, typed, shown)

    def _with_real_ids(self, text):
        for real, shown in self.ids.items():
            text = text.replace(shown, real)
        return text

    def _colleague(self):
        if not self.sam:
            self.sam = Repo.person(self.folder, "sam", self.programs)
            self.sam.git("clone", "-q", self.you.remote, ".")
        return self.sam

    def _in_terminal(self, person, command, shown):
        """It must succeed, unless the page shows a git hook refusing it."""
        answers = re.findall(rf"(?m){QUESTION}(.*)$", shown)
        code = 1 if re.match(r"git lessons: \w+ refused", shown) else 0
        return person.at_terminal("sh", "-c", command, code=code, answers=answers, env={"GIT_PAGER": "cat"}).out

    def _as_on_a_page(self, output):
        text = _UNSEEN.sub("", output)
        for real in _ID.findall(text):
            self.ids.setdefault(real, _IDS[len(self.ids)])
        paths = {f"{self.folder}/{name}-home": f"/home/{name}" for name in ("dev", "sam")}
        for real, shown in (self.ids | paths | {str(self.folder): "/srv"}).items():
            text = text.replace(real, shown)
        for pattern, stand_in in _STAND_INS.items():
            text = re.sub(pattern, stand_in, text)
        return [line.rstrip() for line in text.strip("\n").splitlines()]

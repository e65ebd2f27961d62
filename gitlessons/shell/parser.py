"""A recursive-descent parser for bash."""

from collections.abc import Callable

from gitlessons.shell.syntax import (
    DECLARATIONS,
    TEST,
    Array,
    Chain,
    Command,
    Computed,
    Conditional,
    Function,
    Group,
    Loop,
    Parameter,
    Pipeline,
    Redirect,
    ShellError,
    Simple,
    Text,
    Word,
)
from gitlessons.shell.words import WordReader
from gitlessons.startup.on_use import re

MAX_LENGTH = 2_000_000

_AS_SPACES = str.maketrans(dict.fromkeys("\t\r\n;&|<>()", " "))
_LONGEST_KEYWORD = len("function")
_REDIRECTS = ("<<<", "<<-", "<<", "<>", "<&", ">&", ">>", ">|", "&>>", "&>", "<", ">")
_ASSIGNMENT = r"(?a)([A-Za-z_]\w*)(\[[^\]\s]*\])?(\+?)="
_FUNCTION = r"([\w:.-]+)[ \t]*\([ \t]*\)"
_CLOSERS = {"then", "elif", "else", "fi", "do", "done", "esac", "}"}
_ALWAYS = Group([], [])


def parse(text: str) -> Group:
    if len(text) > MAX_LENGTH:
        raise ShellError(f"it is longer than {MAX_LENGTH:,} characters")
    return _Parser(text).commands()


class _Parser(WordReader):
    def __init__(self, text: str, depth: int = 0) -> None:
        super().__init__(text, depth)
        self._awaited: list[
            tuple[Redirect, str, bool]
        ] = []  # here-documents that start after the next newline

    def commands(self, *closers: str) -> Group:
        """Commands up to one of `closers`, which is left unread; with none, up to the end."""
        self.descend()
        body: list[Command] = []
        while not self._is_closed(closers):
            command = self._chain()
            if self.take("&"):
                command = Conditional(
                    [(_ALWAYS, Group([command], [], subshell=True))], background=True
                )
            elif not self.sees(";;", ";&"):
                self.take(";")
            body.append(command)
        self.depth -= 1
        return Group(body, [])

    def _is_closed(self, closers: tuple[str, ...]) -> bool:
        self._skip_lines()
        if self.at >= len(self.text):
            if closers:
                raise self.error(f"expected {closers[-1]}")
            return True
        return self._keyword() in closers or self.sees(
            *(closer for closer in closers if closer[0] in ");")
        )

    def _keyword(self) -> str:
        """The next word, as far as it takes to tell whether it is one."""
        self._skip_blanks()
        ahead = self.text[self.at : self.at + _LONGEST_KEYWORD + 1]
        return ahead.translate(_AS_SPACES).partition(" ")[0]

    def _skip_blanks(self) -> None:
        while self.sees(" ", "\t", "\\\n"):
            self.at += 2 if self.sees("\\") else 1
        if self.sees("#"):
            self.text_before(frozenset("\n"))

    def _take_keyword(self, keyword: str) -> bool:
        return self._keyword() == keyword and self.take(keyword)

    def _take_line_end(self) -> bool:
        self._skip_blanks()
        return self.take("\n")

    def _skip_lines(self) -> None:
        while self._take_line_end():
            awaited, self._awaited = self._awaited, []
            for redirect, delimiter, literal in awaited:
                body = self._here_document(delimiter, strip_tabs=redirect.operator == "<<-")
                redirect.target.extend(
                    [Text(body, True)] if literal else _Parser(body, self.depth).interpolated("")
                )

    def _here_document(self, delimiter: str, strip_tabs: bool) -> str:
        lines = []
        while self.at < len(self.text):
            if strip_tabs and self.take("\t"):
                continue
            if self._take_delimiter(delimiter):
                break
            start = self.at
            self.at = self.text.find("\n", start) + 1 or len(self.text)
            lines.append(self.text[start : self.at])
        return "".join(lines)

    def _take_delimiter(self, delimiter: str) -> bool:
        """Inside $( ), bash also takes one with the closing parenthesis right behind it."""
        is_last = self.at + len(delimiter) == len(self.text) or self.sees(f"{delimiter})")
        return self.take(delimiter if is_last else f"{delimiter}\n")

    def _chain(self) -> Command:
        links = [("", self._pipeline())]
        while link := next(filter(self.take, ("&&", "||")), ""):
            self._skip_lines()
            links.append((link, self._pipeline()))
        return Chain(links) if len(links) > 1 else links[0][1]

    def _pipeline(self) -> Command:
        negated = False
        while (bang := self._take_keyword("!")) or self._take_keyword("time") or self.take("-p "):
            negated ^= bang
        stages = [self._command()]
        while not self.sees("||") and (self.take("|&") or self.take("|")):
            self._skip_lines()
            stages.append(self._command())
        return Pipeline(stages, negated) if negated or len(stages) > 1 else stages[0]

    def _command(self) -> Command:
        keyword = self._keyword()
        if keyword in _CLOSERS:
            raise self.error(f"unexpected {keyword}")
        if keyword == "function" or self._function_ahead():
            return self._function()
        compound = self._compound(keyword)
        if compound is None:
            return self._simple()
        redirects = []
        while redirect := self._redirect():
            redirects.append(redirect)
        return Group([compound], redirects)

    def _compound(self, keyword: str) -> Command | None:
        if (inner := self.arithmetic()) is not None:
            return _evaluated([inner])
        if self.take("("):
            return self._block(")")._replace(subshell=True)
        readers: dict[str, Callable[[], Command]] = {
            "{": lambda: self._block("}"),
            "if": self._if,
            "while": self._while,
            "until": lambda: self._while(until=True),
            "for": self._for,
            "select": self._for,
            "case": self._case,
            "[[": self._test,
        }
        return readers[keyword]() if keyword in readers and self.take(keyword) else None

    def _block(self, closer: str) -> Group:
        body = self.commands(closer)
        self.expect(closer)
        return body

    def _if(self) -> Conditional:
        branches = [(self._block("then"), self.commands("elif", "else", "fi"))]
        while self.take("elif"):
            branches.append((self._block("then"), self.commands("elif", "else", "fi")))
        if self.take("else"):
            branches.append((_ALWAYS, self.commands("fi")))
        self.expect("fi")
        return Conditional(branches)

    def _while(self, until: bool = False) -> Conditional:
        condition = self._block("do")
        branch = (Group([Pipeline([condition], until)], []), self._block("done"))
        return Conditional([branch], keyword="while")

    def _for(self) -> Loop:
        self._skip_blanks()
        inner = self.arithmetic()
        name = _source(self.word()) if inner is None else ""
        self._skip_lines()
        unlisted: Word = [Parameter("@", "", [], True) if inner is None else Computed(inner)]
        items = self._words() if self._take_keyword("in") else [unlisted]
        self.take(";")
        self._skip_lines()
        if self.take("{"):
            return Loop(name, items, self._block("}"))
        self.expect("do")
        return Loop(name, items, self._block("done"))

    def _case(self) -> Conditional:
        self._skip_blanks()
        branches = [(_ALWAYS, Group([_evaluated([self.word()])], []))]
        self._skip_lines()
        self.expect("in")
        while not self._is_closed(("esac",)):
            self.take("(")
            patterns = self._words()
            while self.take("|"):
                patterns += self._words()
            self.expect(")")
            branches.append((Group([_evaluated(patterns)], []), self.commands(";;", ";&", "esac")))
            self.match(re.compile(r";;&?|;&"))
        self.expect("esac")
        return Conditional(branches, keyword="case")

    def _test(self) -> Simple:
        words = []
        while not self._is_closed(("]]",)):
            words.append(self.word() or self._operator())
        self.expect("]]")
        return _evaluated(words, TEST)

    def _operator(self) -> Word:
        """Inside [[ ]] it is only text."""
        start = self.at
        self.at += 2 if self.sees("&&", "||") else 1
        return [Text(self.text[start : self.at], False)]

    def _name_end(self, start: int, signs: str = "_") -> int:
        """Where a run of letters, digits and `signs` ends."""
        text, end = self.text, start
        while end < len(text) and (text[end].isalnum() or text[end] in signs):
            end += 1
        return end

    def _function_ahead(self) -> bool:
        end = self._name_end(self.at, "_:.-")
        while self.text.startswith((" ", "\t"), end):
            end += 1
        is_likely = self.text.startswith("(", end)  # so most commands compile no pattern
        return is_likely and bool(re.compile(_FUNCTION).match(self.text, self.at))

    def _assignment(self) -> re.Match[str] | None:
        is_likely = self.text.startswith(("=", "+=", "["), self._name_end(self.at))
        return self.match(re.compile(_ASSIGNMENT)) if is_likely else None

    def _redirect_ahead(self) -> tuple[str, str]:
        """The descriptor, as in 2> or {name}>, and the operator. Both may be empty."""
        text, is_named = self.text, self.sees("{")
        end = self._name_end(self.at + is_named)
        if is_named and end > self.at + 1 and text.startswith("}", end):
            end += 1
        elif end > self.at and not text[self.at : end].isdecimal():
            return "", ""
        if not text.startswith(_REDIRECTS, end) or text.startswith(("<(", ">("), end):
            return "", ""
        return text[self.at : end], next(each for each in _REDIRECTS if text.startswith(each, end))

    def _function(self) -> Function:
        self._take_keyword("function")
        self._skip_blanks()
        found = self.match(re.compile(_FUNCTION))
        name = found[1] if found else _source(self.word())
        self._skip_lines()
        self.descend()
        body = self._command()
        self.depth -= 1
        return Function(name, body)

    def _words(self) -> list[Word]:
        words = []
        self._skip_blanks()
        while word := self.word():
            words.append(word)
            self._skip_blanks()
        return words

    def _simple(self) -> Simple:
        command = Simple([], [], [])
        while True:
            if redirect := self._redirect():
                command.redirects.append(redirect)
            elif _takes_assignments(command) and (found := self._assignment()):
                command.assignments.append((found[1], self._value(found)))
            elif word := self.word():
                command.words.append(word)
            elif any(command):
                return command
            else:
                raise self.error(f"unexpected {self.text[self.at : self.at + 1] or 'end'}")

    def _value(self, assignment: re.Match[str]) -> Word:
        name, index, appends = assignment.groups()
        earlier: Word = [Parameter(name, "", [], True)] if appends or index else []
        if not self.take("("):
            return [Array([earlier, self.word()])] if index else [*earlier, *self.word()]
        items = [earlier] if earlier else []
        while not self._is_closed((")",)):
            words = self._words()
            if not words:
                raise self.error("expected )")
            items += words
        self.expect(")")
        return [Array(items)]

    def _redirect(self) -> Redirect | None:
        self._skip_blanks()
        descriptor, operator = self._redirect_ahead()
        if not operator:
            return None
        self.at += len(descriptor + operator)
        self._skip_blanks()
        target = self.word()
        if not target:
            raise self.error(f"expected a word after {operator}")
        if operator not in ("<<", "<<-"):
            return Redirect(descriptor, operator, target)
        redirect = Redirect(descriptor, operator, [])
        self._awaited.append(
            (redirect, _source(target), any(isinstance(p, Text) and p.quoted for p in target))
        )
        return redirect


def _source(word: Word) -> str:
    return "".join(part.value for part in word if isinstance(part, Text))


def _takes_assignments(command: Simple) -> bool:
    return not command.words or _source(command.words[0]) in DECLARATIONS


def _evaluated(words: list[Word], name: str = "") -> Simple:
    """Words that the shell expands without running a program on them."""
    return Simple([(name, word) for word in words], [], [])

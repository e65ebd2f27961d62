"""One agent session as the hook follows it: its turn, and what that was given and has broken."""

from contextlib import suppress

from gitlessons.model.record import Any, TypedDict
from gitlessons.startup import quick_json
from gitlessons.state import sessions, store
from gitlessons.state.clone import Clone
from gitlessons.state.sessions import Where

_MOST = 200  # entries of a list
_RECENT_BYTES = 20_000


class Call(TypedDict):
    """What is kept of a tool call."""

    id: str
    fingerprint: str
    shapes: list[str]
    asked: list[str]  # the lessons that put it to the person


class Session:
    """Each change is written at once and under a lock: hooks of parallel calls share the record."""

    def __init__(self, clone: Clone, session_id: str) -> None:
        self.clone, self.id = clone, session_id
        self._record = sessions.read(clone, session_id)

    def get(self, key: str, default: Any = None) -> Any:
        return self._record.get(key, default)

    def set(self, **values: object) -> None:
        with sessions.editing(self.clone, self.id) as self._record:
            self._record |= values

    def append(self, key: str, *values: object) -> None:
        with sessions.editing(self.clone, self.id) as self._record:
            self._record[key] = [*self._record.get(key, []), *values][-_MOST:]

    def take(self, key: str, default: Any) -> Any:
        if key not in self._record:
            return default
        with sessions.editing(self.clone, self.id) as self._record:
            return self._record.pop(key, default)

    def add_new(self, key: str, values: list[str]) -> list[str]:
        """Those of `values` that the list did not have."""
        if all(value in self.get(key, []) for value in values):
            return []
        with sessions.editing(self.clone, self.id) as self._record:
            old = self._record.get(key, [])
            new = [value for value in dict.fromkeys(values) if value not in old]
            self._record[key] = [*old, *new]
            return new

    def note_call(self, call: Call, **values: object) -> None:
        """Most calls change nothing in the record, and to append is far quicker than to rewrite."""
        store.append(self.clone, sessions.log(self.id, "calls"), quick_json.dumps(call))
        if sessions.is_quiet(self._record) or not values.items() <= self._record.items():
            self.set(**values)

    def calls(self) -> list[Call]:
        """The latest, oldest first."""
        found = []
        recent = store.read_from(self.clone, sessions.log(self.id, "calls"), -_RECENT_BYTES)
        for line in recent.split(b"\n"):
            if line.startswith(b"{"):
                with suppress(ValueError):  # the first line may be cut
                    found.append(quick_json.loads(line))
        return found

    @property
    def where(self) -> Where:
        return {"session": self.id, "turn": self.get("turn", ""), "number": self.get("number", 0)}

    def tell(self, text: str) -> None:
        from gitlessons.state import outbox

        outbox.post(self.clone, text, session=self.id)

    def remind_of(self, lesson_ids: list[str]) -> list[str]:
        """Those that this turn has not been reminded of yet."""
        if new := self.add_new("reminded", lesson_ids):
            from gitlessons.learning import given

            applied = [each for each in new if each not in self.get("briefed", [])]
            given.record(self.clone, self.where, "reminded", new, applied)
        return new

    def note_broken(self, lesson_ids: list[str]) -> None:
        """A turn breaks a lesson once, however many gates see it."""
        for lesson_id in self.add_new("broken", lesson_ids):
            from gitlessons.state import counts  # most calls break nothing

            counts.note(self.clone, "broken", [lesson_id])
            if (broken := counts.read(self.clone).of(lesson_id)["broken"]) > 1:
                self._hand_over("escalate", lesson_id=lesson_id, broken=broken)

    def note_answer(self, lesson_ids: list[str], allowed: bool) -> None:
        """What the person said to an action that these lessons asked about."""
        from gitlessons.state import counts

        with counts.editing(self.clone) as counted:
            for lesson_id in lesson_ids:
                counted.add_answer(lesson_id, allowed)
            ripe = [
                each
                for each in lesson_ids
                if counted.of(each)["allowed_in_a_row"] == counts.ANSWERS
            ]
        for lesson_id in ripe:
            self._hand_over("demote", lesson_id=lesson_id)

    def _hand_over(self, name: str, **arguments: object) -> None:
        from gitlessons.learning import worker_calls

        worker_calls.run(self.clone, name, **arguments, session=self.id)

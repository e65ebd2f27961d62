"""Keeping a session up to date: the brief as it starts, and at each prompt what has changed."""

from contextlib import suppress

from gitlessons.gates.agent.brief import brief
from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import host_named
from gitlessons.judge import triggers
from gitlessons.linting import consent
from gitlessons.model.digest import digest
from gitlessons.model.errors import CannotCheckError
from gitlessons.model.lesson import Lesson
from gitlessons.model.text import plain, shorten
from gitlessons.snapshot.load import Snapshots
from gitlessons.startup import quick_json
from gitlessons.state import counts, sessions, store
from gitlessons.state.clone import Clone
from gitlessons.state.verification import Verification

_NEW = (
    "Since this session began, these lessons have come into force or changed. "
    "Follow them from now on."
)
_KNOWS = "knows"
_ROOM_FOR_REMINDERS = 2000  # characters that a prompt's own reminders may take beside the news


def at_start(event: Event, home: list[Clone], snapshots: Snapshots) -> Answer:
    """Of a session or a subagent, and after a compaction."""
    lessons = _binding(event, home, snapshots)
    told = brief(
        lessons,
        counts.read(home[0]),
        Verification(home[0]),
        host_named(event.adapter).context_limit,
    )
    notices = [
        plain(f"git lessons: {notice}") for clone in home for notice in snapshots.of(clone).notices
    ]
    if event.moment == "session":
        _remember(home[0], event.session, lessons, _digest_of_all(event, home, snapshots))
    if event.moment == "session" and not event.continues:
        notices += [told.notice, *(_about_lapses(clone, snapshots) for clone in home)]
        notices.append(_about_linters(home, snapshots, lessons))
    return Answer(
        context=told.text, notice="\n".join(filter(None, notices)), briefed=told.lesson_ids
    )


def at_prompt(event: Event, home: list[Clone], snapshots: Snapshots) -> Answer:
    digest_then, _, each = store.read_from(home[0], _file(event.session)).partition(b"\n")
    digest_now = _digest_of_all(event, home, snapshots)
    if digest_then == digest_now:
        sessions.keep_log(home[0], event.session, _KNOWS)
        return Answer()
    lessons = _binding(event, home, snapshots)
    if not _remember(home[0], event.session, lessons, digest_now):
        return Answer()
    now = _versions(lessons)
    known = _decoded(each)
    if known is None:
        known = {} if _was_under_way(event) else now
    new = [lesson for lesson in lessons if known.get(lesson.id) != now[lesson.id]]
    ended = shorten(", ".join(sorted(known.keys() - now.keys())), 500)
    answer = Answer(context=f"These lessons no longer hold: {ended}." if ended else "")
    if not new:
        return answer
    limit = host_named(event.adapter).context_limit - _ROOM_FOR_REMINDERS
    told = brief(new, counts.Counts({}), Verification(home[0]), limit, _NEW)
    answer = answer.adding(told.text, told.notice)._replace(briefed=told.lesson_ids)
    return answer.adding(notice=_about_linters(home, snapshots, new))


def _binding(event: Event, home: list[Clone], snapshots: Snapshots) -> list[Lesson]:
    """A lesson whose linter may not run here is told as a reminder."""
    return [
        consent.as_it_holds(clone, lesson)
        for clone in home
        for lesson in snapshots.of(clone).lessons
        if lesson.binds_on(event.host)
    ]


def _about_linters(home: list[Clone], snapshots: Snapshots, told: list[Lesson]) -> str:
    ids, notices = {lesson.id for lesson in told}, []
    for clone in home:
        lessons = [lesson for lesson in snapshots.of(clone).lessons if lesson.id in ids]
        notices += consent.reminder_notices(clone, lessons)
    return "\n".join(f"git lessons: {notice}" for notice in notices)


def _versions(lessons: list[Lesson]) -> dict[str, str]:
    """By id, a digest of what an agent is told of it."""
    return {
        lesson.id: digest(ascii((lesson.rule, lesson.level, lesson.instead)).encode())
        for lesson in lessons
    }


def _digest_of_all(event: Event, home: list[Clone], snapshots: Snapshots) -> bytes:
    """It shows at once that nothing has changed, as at most prompts."""
    told = [event.host]
    for clone in home:
        snapshot = snapshots.filed_under(clone, {triggers.CONSENT})
        levels = (consent.as_it_holds(clone, lesson).level for lesson in snapshot.lessons)
        told += [snapshot.digest, *levels]
    return digest(" ".join(told).encode()).encode()


def _decoded(versions: bytes) -> dict[str, str] | None:
    with suppress(ValueError, TypeError):
        return dict(quick_json.loads(versions)) if versions else None
    return None


def _was_under_way(event: Event) -> bool:
    """The hooks were installed in mid-session, so no brief came before."""
    from gitlessons.hosts.transcripts import rows_in

    return any(rows_in(event.transcript, host_named(event.adapter).reply_lines))


def _file(session: str) -> str:
    """Apart from the session's record, which every tool call reads."""
    return sessions.log(session, _KNOWS)


def _remember(clone: Clone, session: str, lessons: list[Lesson], digest_of_all: bytes) -> bool:
    """False where .git is read-only. The same news would then come at every prompt."""
    lines = [digest_of_all, quick_json.dumps(_versions(lessons)).encode()]
    with suppress(OSError):
        store.write_bytes(clone, _file(session), b"\n".join(lines))
        return True
    return False


def _about_lapses(clone: Clone, snapshots: Snapshots) -> str:
    from gitlessons.gates import lapses  # a prompt has no need of it

    with suppress(OSError, CannotCheckError):
        snapshot = snapshots.of(clone)
        notices = [
            lapses.git_hooks_notice(clone, snapshot.lessons),
            lapses.stale_default_notice(clone, snapshot.default_ref),
        ]
        return "\n".join(plain(f"git lessons: {notice}") for notice in notices if notice)
    return ""

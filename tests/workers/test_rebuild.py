import sys

from gitlessons.state.snapshot import Stored

from tests.conftest import RULES


def test_the_worker_hands_back_every_lesson_in_force(taught):
    git_dir = taught.path / ".git"
    output = taught.run(sys.executable, "-m", "gitlessons.workers.rebuild", taught.path, git_dir, git_dir).out
    lessons = Stored.from_bytes(output.encode()).snapshot(None).lessons
    assert {lesson.rule for lesson in lessons} == set(RULES.values())

from gitlessons.learning import statistics
from gitlessons.model.lesson import Lesson
from gitlessons.repo.git import open_clone
from gitlessons.state import counts, store


def lessons(*ids):
    return [Lesson(each, each, f"Rule {each}", "remind", ["everyone"], []) for each in ids]


def test_unused_lessons_share_a_tally_until_one_is_used(repo, monkeypatch):
    clone = open_clone(str(repo.path))
    monkeypatch.setattr(counts.time, "time", lambda: 1_800_000_000)
    statistics.count_turn(clone, lessons("a", "b", "c"))
    counts.note(clone, "caught", ["b"])
    statistics.count_turn(clone, lessons("a", "b", "c", "d"))

    stored, counted = store.read(clone, counts.FILE), counts.read(clone)

    assert (list(stored["lessons"]), list(stored["unused"])) == (["b"], ["a c", "d"])
    assert [(counted.of(each)["caught"], counted.of(each)["since"]) for each in "abd"] == [(0, 0), (1, 0), (0, 1)]
    monkeypatch.setattr(counts, "DORMANT_SECONDS", 0)
    monkeypatch.setattr(counts, "DORMANT_TURNS", 2)
    assert sorted(counts.read(clone).idle()) == ["a", "c"]

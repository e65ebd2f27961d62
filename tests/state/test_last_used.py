from gitlessons.state.clone import Clone
from gitlessons.state.last_used import LastUsed


def run(clone, **used):
    cache = LastUsed(clone, "caches/a.json")
    cache.used |= used
    cache.save()
    return cache.earlier


def test_it_holds_just_what_the_last_run_used_and_makes_no_state_folder(tmp_path):
    (tmp_path / ".git").mkdir()
    clone = Clone(str(tmp_path), *[str(tmp_path / ".git")] * 2)
    run(clone, a=1)
    assert not (tmp_path / ".git/lessons").exists()

    (tmp_path / ".git/lessons").mkdir()
    assert [run(clone, a=1, b=2), run(clone, b=2), run(clone)] == [{}, {"a": 1, "b": 2}, {"b": 2}]

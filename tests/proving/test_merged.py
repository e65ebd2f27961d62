from gitlessons.decisions.workspace import Workspace
from gitlessons.proving import merged
from gitlessons.repo.git import open_clone

THIRD = [{"path": {"write": ["third/"]}}]


def test_a_replay_that_was_cut_short_goes_on_and_is_then_kept(repo, monkeypatch):
    for name in "abc":
        repo.commit({f"third/{name}.js": name})
    monkeypatch.setenv("HOME", str(repo.home))
    workspace = Workspace(open_clone(str(repo.path)))
    wanted = [merged.Wanted(THIRD, repo.head())]
    steps = []

    def run_out_of_time(text):
        monkeypatch.setattr(merged.time, "monotonic", lambda: float("inf"))

    (short,) = merged.on_merged_work(workspace, wanted, 60, run_out_of_time)
    monkeypatch.undo()
    (whole,) = merged.on_merged_work(workspace, wanted, 60, steps.append)

    assert (short["held"], short["of"], short["is_complete"]) == (1, 1, False)
    assert whole["held"] == 2 and whole["is_complete"] and steps[0].startswith("2 of")
    assert merged.on_merged_work(workspace, wanted, 0) == [whole]


def test_a_root_commit_and_the_making_of_a_protected_folder_are_not_held(repo, monkeypatch):
    repo.git("switch", "-q", "--orphan", "young")
    repo.commit({"a.js": "debugger", "old/a.js": "1"})
    repo.commit({"third/a.js": "1", "b.js": "debugger;;"})
    repo.commit({"third/b.js": "2"})
    tip = repo.head()
    repo.git("switch", "-q", "main")
    monkeypatch.setenv("HOME", str(repo.home))
    text = {"text": {"contains": ["debugger"]}}
    checks = [
        [{"path": {"write": ["old/"]}}],
        THIRD,
        [text],
        [{"path": {"write": ["third/"], "only": ["creating"]}}],
        [*THIRD, text],
    ]
    wanted = [merged.Wanted(each, tip) for each in checks]

    found = merged.on_merged_work(Workspace(open_clone(str(repo.path))), wanted, 60)

    assert [(each["held"], each["of"]) for each in found] == [(0, 3), (1, 3), (1, 3), (2, 3), (2, 3)]

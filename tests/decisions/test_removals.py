from gitlessons.decisions import removals
from gitlessons.repo import walks
from gitlessons.repo.git import open_clone


def test_only_new_commits_are_walked_while_history_is_straight(repo, monkeypatch):
    monkeypatch.setenv("HOME", str(repo.home))
    clone, latest, walked = open_clone(str(repo.path)), walks.latest, []
    monkeypatch.setattr(walks, "latest", lambda *args: walked.append(args) or latest(*args))

    def remove(name):
        repo.git("rm", "-q", name)
        repo.git("commit", "-qm", "Drop", "--no-verify")

    repo.commit(dict.fromkeys("abc", "text"), "--no-verify")
    repo.git("branch", "side")
    remove("a")
    assert removals.Removals(clone).paths == ["a"]
    remove("b")
    assert removals.Removals(clone).paths == ["b", "a"] and len(walked) == 1

    repo.git("switch", "-q", "side")
    remove("c")
    assert removals.Removals(clone).paths == ["c"]
    repo.git("merge", "-q", "--no-verify", "--no-edit", "main")
    assert sorted(removals.Removals(clone).paths) == ["a", "b", "c"]

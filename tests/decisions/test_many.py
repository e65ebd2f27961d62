"""Work that must not be done again for each lesson, or by each command."""

import pytest
from gitlessons.decisions import drafts
from gitlessons.decisions.drafts import DRAFTS
from gitlessons.decisions.workspace import Workspace
from gitlessons.repo.commits import store_files
from gitlessons.repo.git import Git, open_clone
from gitlessons.state.erasure import erase_copies


def rules_waiting(repo):
    return [item.content["rule"] for item in Workspace(open_clone(str(repo.path))).items]


def test_a_draft_is_read_again_only_once_it_has_changed(repo, monkeypatch):
    repo.write({".lessons/proposed/a.yaml": "rule: never use npm\n", ".lessons/proposed/b.yaml": "rule: Be brief\n"})
    clone, read, draft_of = open_clone(str(repo.path)), [], drafts.draft_of
    first = Workspace(clone).items
    monkeypatch.setattr(drafts, "draft_of", lambda file, *rest: read.append(file.name) or draft_of(file, *rest))

    assert (Workspace(clone).items, read) == (first, [])
    repo.write({".lessons/proposed/a.yaml": "rule: never use bun\n"})
    assert (rules_waiting(repo), read) == (["Be brief", "never use bun"], [".lessons/proposed/a.yaml"])


def test_the_text_of_a_draft_does_not_outlive_it_in_the_cache(repo):
    repo.write({".lessons/proposed/a.yaml": "rule: Mind the gap\n", ".lessons/proposed/b.yaml": "rule: Be brief\n"})
    cache = repo.path / ".git/lessons" / DRAFTS
    rules_waiting(repo)
    assert "gap" in cache.read_text()

    (repo.path / ".lessons/proposed/a.yaml").unlink()
    rules_waiting(repo)
    assert "gap" not in cache.read_text()
    erase_copies(open_clone(str(repo.path)), "abcd")
    assert not cache.exists()


@pytest.mark.parametrize("damage", [lambda text: text[:20], lambda text: text.replace('"rule"', '"other"')])
def test_a_damaged_cache_of_drafts_changes_nothing(repo, damage):
    repo.write({".lessons/proposed/a.yaml": "rule: Be brief\n"})
    cache = repo.path / ".git/lessons" / DRAFTS
    rules_waiting(repo)
    cache.write_text(damage(cache.read_text()))

    assert rules_waiting(repo) == ["Be brief"]


def test_files_are_stored_as_git_add_would(plain):
    files = {"a.yaml": b"plain\n", "crlf.txt": b"one\r\n", "b.loud": b"quiet\n", "c.id": b"$Id: 1 $\n"}
    plain.git("config", "filter.loud.clean", "tr a-z A-Z")
    plain.write({".gitattributes": "*.txt text\n*.loud filter=loud\n*.id ident\n", **files})

    stored = store_files(Git(str(plain.path)), files | {"gone": None})

    assert plain.git("cat-file", "blob", stored["a.yaml"]).out == "plain\n"
    plain.git("add", "-A")
    assert stored == {name: plain.head(f":{name}") for name in files} | {"gone": None}


def test_approving_more_lessons_starts_git_no_more_often(repo, tmp_path):
    def calls_for(numbers):
        ids, trace = [f"a{number}bcdefg" for number in numbers], tmp_path / f"trace-{numbers[0]}"
        repo.write({f".lessons/proposed/{id_}.yaml": f"id: {id_}\nrule: never run `{id_} go`\n" for id_ in ids})
        repo.typed("approve", *ids, "--yes", env={"GIT_TRACE": str(trace)})
        return trace.read_text().count("built-in: git")

    calls_for(range(1))
    assert calls_for(range(1, 3)) >= calls_for(range(3, 23)) - 3  # replay has one more commit to read


def test_enforce_says_so_when_there_is_no_reminder(taught):
    taught.typed("retire", taught.ids["reminder"], "--yes")

    said = taught.lessons("enforce").text

    assert said.startswith("There is no reminder to find a check for") and "Found" not in said

"""How much work `verify`, `web` and `log` do, and what they may not take from an earlier run."""

import json
import shutil
import sys

from tests.support import forge

COUNTING = """
import json, sys
from gitlessons.cli.main import main
started = []
sys.addaudithook(lambda event, args: event in ("subprocess.Popen", "os.posix_spawn") and started.append(args[1]))
try:
    main()
finally:
    print(json.dumps({"started": started, "modules": list(sys.modules)}))
"""


def work(repo, *args):
    return json.loads(repo.run(sys.executable, "-c", COUNTING, *args).out.splitlines()[-1])


def test_a_fresh_clone_is_verified_with_no_slow_library_and_each_walk_made_once(taught, tmp_path):
    taught.git("clone", "-q", taught.path.parent / "origin.git", tmp_path / "fresh")
    done = work(taught.at(tmp_path / "fresh"), "verify")
    assert {command[0] for command in done["started"]} == {"git"}
    walks = [tuple(command) for command in done["started"] if "rev-list" in command]
    assert len(set(walks)) == len(walks) > 0
    assert not {"cryptography", "pygit2", "ruamel"} & set(done["modules"])


def test_the_default_branch_is_walked_once_however_often_its_policy_changed(taught):
    policy = taught.path / ".lessons/policy.yaml"
    key = taught.path.parent / "second"
    taught.run("ssh-keygen", "-q", "-N", "", "-t", "ed25519", "-f", key)
    before = policy.read_text()
    taught.typed("approvers", "add", "second@example.com", f"{key}.pub")
    taught.git("push", "-q", "--no-verify")
    assert policy.read_text() != before
    taught.lessons("list")
    walks = [command for command in work(taught, "verify")["started"] if "--full-history" in command]
    from_the_root = [walk for walk in walks if not any(word.startswith("^") for word in walk)]
    assert len(from_the_root) == 1


def test_verify_checks_a_seal_that_the_clone_remembers_as_good(taught):
    path = taught.file_of(taught.ids["push"])
    taught.lessons("verify")
    forged = forge.load(path) | {"level": "remind"}
    seen = taught.path / ".git/lessons/seen.json"
    stored = json.loads(seen.read_text())
    (entry,) = (each for each in stored["data"]["versions"] if each["version"]["document"]["id"] == forged["id"])
    entry["version"] |= {"document": forged, "digest": forge.digest(taught, "lesson", forged)}
    seen.write_text(json.dumps(stored))
    taught.commit({path: json.dumps(forged)}, "--no-verify")
    assert "without an approver's signature" in taught.lessons("verify", code=1).out


def test_a_second_page_reads_no_yaml_and_a_changed_lesson_gets_its_new_refusal(taught):
    page = taught.path / ".git/lessons/page/lessons.html"
    taught.lessons("web", "--no-open")
    done = work(taught, "web", "--no-open")
    assert not any("log" in command for command in done["started"] if "%G?" in " ".join(command))
    assert "yaml" not in done["modules"]
    forge.successor(taught, taught.file_of(taught.ids["push"]), why="It deploys")
    taught.commit(None, "--no-verify")
    taught.lessons("web", "--no-open")
    assert "  Why: It deploys" in page.read_text()


def signature(repo):
    return json.loads(repo.lessons("log", "--json", repo.ids["push"]).out)[0]["signature"]


def replace_head(repo, text):
    commit = repo.git("hash-object", "-w", "-t", "commit", "--stdin", stdin=text).out.strip()
    for ref in ("HEAD", "refs/remotes/origin/main"):
        repo.git("update-ref", ref, commit)


def test_a_commit_that_was_changed_after_it_was_signed_shows_as_bad(taught):
    assert signature(taught) == "good"
    replace_head(taught, taught.git("cat-file", "commit", "HEAD").out + "More\n")
    assert signature(taught) == "bad"


def test_a_signature_under_the_header_of_another_hash_counts_for_nothing(taught):
    replace_head(taught, taught.git("cat-file", "commit", "HEAD").out.replace("\ngpgsig ", "\ngpgsig-sha256 "))
    assert signature(taught) == "none"


ON_THREE_CORES = """
import sys
from gitlessons.cli.main import main
from gitlessons.page import render
from gitlessons.system import parallel
from gitlessons.trust import sealed_files
from gitlessons.verify import conflicts
parallel._cores = lambda: 3
render._WORTH_A_CORE = sealed_files._WORTH_A_CORE = conflicts._WORTH_A_CORE = 1
sys.exit(main())
"""


def test_on_several_cores_the_same_is_found_and_the_same_page_is_made(taught):
    wanted = {"rule": "Run sudo before you stop", "checks": [{"run": {"command": ["sudo make"]}}], "examples": {}}
    banned = {"rule": "Never use sudo", "checks": [{"command": {"program": "sudo"}}], "examples": {}}
    first, second, third, *_ = map(taught.file_of, taught.ids.values())
    forge.successor(taught, first, **wanted)
    forge.successor(taught, second, **banned)
    taught.commit({third: json.dumps(forge.load(third) | {"why": "Forged"})}, "--no-verify")

    found = taught.run(sys.executable, "-c", ON_THREE_CORES, "verify", "--json", code=1).out
    assert sorted(problem["code"] for problem in json.loads(found)) == ["contradiction", "unsigned"]
    assert found == taught.lessons("verify", "--json", code=1).out

    page = taught.path / ".git/lessons/page/lessons.html"
    taught.run(sys.executable, "-c", ON_THREE_CORES, "web", "--no-open")
    shared_out = page.read_text().partition("</header>")[2]
    taught.lessons("web", "--no-open")
    assert page.read_text().partition("</header>")[2] == shared_out
    assert "Never use sudo" in shared_out


def test_a_pull_request_that_brings_no_check_has_no_lesson_validated(taught):
    shutil.rmtree(taught.path / ".git/lessons/caches", ignore_errors=True)
    taught.commit({"notes.txt": "Work\n"}, "--no-verify")
    assert "jsonschema_rs" not in work(taught, "verify", "--base", "origin/main")["modules"]

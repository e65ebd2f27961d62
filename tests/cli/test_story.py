"""The main job, from `init` to its undoing."""

import pytest

from tests.support.sandbox import PASSPHRASE, Repo


def prompts(result):
    return result.text.count("Enter passphrase")


@pytest.mark.parametrize("undo", ["rollback", "retire"])
def test_a_lesson_is_proposed_signed_enforced_and_undone(tmp_path, undo):
    repo = Repo.person(tmp_path).start().with_remote()
    repo.typed("init")
    repo.lessons("propose", "never push to main")
    assert repo.shell("git push") == {}

    approval = repo.typed("approve", "never-push")

    assert prompts(approval) == 1
    assert PASSPHRASE not in approval.text
    assert 'Good "git" signature for dev@example.com' in repo.git("verify-commit", "HEAD").err
    denied = repo.shell("git push")
    assert denied.decision == "deny"
    assert "never-push-to-main" in denied.reason and "Instead: Push to another branch" in denied.reason
    assert "git lessons allow never-push-to-main" in repo.git("push", code=1).err
    repo.git("push", "origin", "HEAD:feature")

    repo.typed(undo, "never-push")

    repo.git("verify-commit", "HEAD")
    assert f"Lesson-Action: {undo}" in repo.git("log", "-1", "--format=%(trailers)").out
    assert repo.shell("git push") == {}
    repo.git("push")
    assert repo.status() == ""


def test_the_key_that_init_makes_is_locked_and_asked_for_once_however_many_lessons(plain):
    plain.typed("init", "--yes")
    key = plain.home / ".config/gitlessons/approval_key"
    assert "incorrect passphrase" in plain.run("ssh-keygen", "-y", "-P", "", "-f", key, code=255).err
    ids = [plain.propose(rule) for rule in ("never force push", "use pnpm, not npm", "Be brief")]
    head = plain.head()

    wrong = plain.typed("approve", *ids, "--yes", passphrases=["wrong"], code=1)
    assert "error: wrong passphrase" in wrong.text
    assert (plain.head(), plain.status(), plain.levels()) == (head, "", {})

    assert prompts(plain.typed("approve", *ids, "--yes")) == 1
    assert plain.levels() == dict(zip(ids, ["block", "block", "remind"], strict=True))

    plain.git("config", "gpg.format", "ssh")
    plain.git("config", "user.signingKey", f"{key}.pub")
    assert prompts(plain.typed("retire", ids[0], "--yes")) == 1


def test_staged_work_is_untouched_and_the_next_commit_keeps_the_approval(repo):
    repo.write({"staged.txt": "one\n", "README.md": "staged\n"})
    repo.git("add", "-A")
    repo.write({"staged.txt": "two\n", "untracked.txt": "x\n"})
    before = repo.status()

    lesson = repo.learn("never force push")

    path = str(repo.file_of(lesson).relative_to(repo.path))
    assert repo.git("show", "--name-only", "--format=").out.split() == [path]
    assert repo.status() == before
    repo.git("commit", "-m", "Mine")
    assert repo.git("show", "--name-only", "--format=").out.split() == ["README.md", "staged.txt"]
    assert repo.git("show", "HEAD:staged.txt").out == "one\n"
    assert path in repo.git("ls-tree", "-r", "HEAD").out


def test_the_card_says_what_is_caught_and_whom_it_binds_before_anything_is_signed(repo):
    lesson, head = repo.propose("never write console.log in src/"), repo.head()

    card = " ".join(repo.typed("approve", lesson, answers="n", code=1).text.split())

    for words in (
        "Rule never write console.log in src/",
        "Catches adding `console.log` to files in any src/ folder",
        "writing `console.log` to scripts/example.sh",
        "Level block: refuses the action",
        "Binds everyone",
        "at the end of its turn, at commit, at push, in CI",
    ):
        assert words in card
    assert repo.head() == head


def test_the_card_of_a_rule_with_no_check_says_it_is_a_reminder(repo):
    assert "this is a reminder" in repo.typed("approve", repo.propose("Keep functions small")).text


def test_a_persons_own_ssh_signing_setup_signs_the_commit(repo):
    own = repo.home / "own"
    repo.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", own)
    repo.git("config", "gpg.format", "ssh")
    repo.git("config", "user.signingKey", own)

    lesson = repo.learn("never force push")

    assert repo.run("ssh-keygen", "-lf", own).out.split()[1] in repo.git("verify-commit", "HEAD").err
    assert lesson in repo.levels()


def test_a_persons_own_openpgp_setup_signs_the_commit(repo, tmp_path_factory):
    if repo.run("sh", "-c", "command -v gpg", code=None).code:
        pytest.skip("gpg is not installed")
    repo.env["GNUPGHOME"] = str(tmp_path_factory.mktemp("g"))  # short, for the agent's socket
    try:
        repo.run("gpg", "--batch", "--passphrase", "", "--quick-generate-key", "dev <dev@example.com>", "ed25519")
        repo.git("config", "commit.gpgSign", "true")
        repo.learn("never force push")
        assert "gpg: Good signature" in repo.git("verify-commit", "HEAD").err
    finally:
        repo.run("gpgconf", "--kill", "all")

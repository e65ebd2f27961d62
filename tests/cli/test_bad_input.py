"""Each gets one clear message, no traceback (the sandbox checks that for every command), and nothing half done."""

import pytest

from tests.support.sandbox import AGENT, Repo


def the_error(result):
    (line,) = [line for line in result.text.splitlines() if line.startswith("error: ")]
    assert "hint: " in result.text
    return line


def test_outside_a_repository(tmp_path):
    person = Repo.person(tmp_path)
    for args in (["init"], ["propose", "x"], [], ["check"], ["doctor"]):
        assert the_error(person.lessons(*args, code=3)) == "error: not in a git repository"


def test_before_init(plain):
    assert "git lessons init" in plain.lessons("propose", "never push to main", code=1).err
    assert not (plain.path / ".git/lessons").exists()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda repo: repo.git("checkout", "--orphan", "empty"), "has no commits yet"),
        (lambda repo: repo.git("config", "--global", "--unset", "user.email"), "git does not know who you are"),
        (lambda repo: repo.git("checkout", "--detach"), "HEAD is detached"),
        (lambda repo: repo.write({".claude/settings.json": '{\n"a": 1\n"b"}'}), "settings.json:3: not valid JSON"),
        (lambda repo: repo.write({".claude/settings.json": '{"hooks": []}'}), "hooks must be an object"),
        (lambda repo: repo.key.write_text("not a key") and repo.key.with_suffix(".pub").unlink(), "is not an SSH key"),
    ],
)
def test_init_that_cannot_finish_changes_nothing(plain, spoil, message):
    spoil(plain)
    before = plain.status(), (plain.path / ".git/config").read_text()
    assert message in the_error(plain.typed("init", "--key", plain.key, "--yes", code=1))
    assert (plain.status(), (plain.path / ".git/config").read_text()) == before
    assert not (plain.path / ".git/hooks/pre-push").exists()


@pytest.mark.parametrize(("typed", "message"), [([""], "must not be empty"), (["one", "two"], "differ")])
def test_a_new_key_needs_a_passphrase_typed_twice(plain, typed, message):
    assert message in the_error(plain.typed("init", "--yes", passphrases=typed, code=1))
    assert not (plain.home / ".config/gitlessons/approval_key").exists()


def test_unknown_and_ambiguous_names(taught):
    assert the_error(taught.lessons("show", "nope", code=1)) == "error: no lesson is named nope"
    ambiguous = the_error(taught.typed("retire", "never", "--yes", code=1))
    assert taught.ids["push"] in ambiguous and taught.ids["vendor"] in ambiguous
    assert "nothing of it waits" in the_error(taught.typed("approve", "use-pnpm", code=1))
    assert "git lessons level -h" in taught.lessons("level", "use-pnpm", "loud", code=2).err


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (
            ["use the key AKIA" + "IOSFODNN7EXAMPLE"],
            "the rule holds what looks like a secret (AWS Access Key) at character 13",
        ),
        (["never\u200b push"], "the rule holds an invisible character (U+200B ZERO WIDTH SPACE) at character 6"),
        (["x", "--why", "AKIA" + "IOSFODNN7EXAMPLE"], "the why holds what looks like a secret"),
        (["  "], "the rule is empty"),
        (["x" * 2001], "the rule is longer than 2000 characters"),
        (["x", "--pattern", "("], "invalid pattern: missing )"),
        (["x", "--command", "a | b"], "takes one command"),
    ],
    ids=["secret", "invisible", "secret reason", "empty", "long", "pattern", "pipeline"],
)
def test_a_refused_proposal_is_written_nowhere(repo, args, message):
    result = repo.lessons("propose", *args, code=1)
    assert message in the_error(result) and "IOSFODNN" not in result.text
    assert not (repo.path / ".git/lessons/proposals").exists()


def test_a_secret_in_a_hand_written_draft_is_refused_at_approval(repo):
    repo.write({".lessons/proposed/key.yaml": "rule: Use the key\nwhy: it is AKIA" + "IOSFODNN7EXAMPLE\n"})
    result = repo.typed("approve", "use-the-key", "--yes", code=1)
    assert ".lessons/proposed/key.yaml:2: why holds" in the_error(result) and "IOSFODNN" not in result.text


def test_broken_files_are_named_and_switch_nothing_off(taught):
    before = taught.levels()
    taught.write(
        {".lessons/proposed/oops-abcd.yaml": 'level: ask\nrule: "open\n', ".git/lessons/proposals/x.yaml": "\0"}
    )
    taught.file_of(taught.ids["push"]).write_text("<<<<<<< HEAD\n: [")
    taught.commit(None, "--no-verify")

    assert ".lessons/proposed/oops-abcd.yaml:2: not valid YAML" in the_error(taught.typed("approve", "oops", code=1))
    assert "oops-abcd.yaml:2" in taught.lessons().out
    assert taught.levels() == before
    assert taught.shell("git push").decision == "deny"
    taught.learn("never force push")


@pytest.mark.parametrize("obstacle", ["index.lock", "refs/heads/main.lock", "signing"])
def test_a_failed_commit_decides_nothing_and_loses_nothing(repo, obstacle):
    lesson, head = repo.propose("never force push"), repo.head()
    if obstacle == "signing":
        repo.git("config", "commit.gpgSign", "true")
        repo.git("config", "gpg.program", "false")
    else:
        repo.write({f".git/{obstacle}": ""})

    assert "nothing was decided" in the_error(repo.typed("approve", lesson, "--yes", code=1))

    assert (repo.head(), repo.status(), repo.listed()[lesson]["status"]) == (head, "", "proposed")


DECISIONS = [
    "approve never-force",
    "reject never-force",
    "retire use-pnpm",
    "rollback use-pnpm",
    "level use-pnpm ask",
    "relax use-pnpm --cap ask",
    "delete use-pnpm",
    "allow use-pnpm",
    "approvers remove dev@example.com",
    "discard",
    "trust accept",
    "init --refound",
    "uninstall",
]


def test_neither_an_agent_nor_a_script_can_decide_even_with_an_unlocked_key(taught):
    taught.propose("never force push")
    before = taught.head(), taught.listed()
    for decision in DECISIONS:
        assert "needs a person at a terminal" in taught.lessons(*decision.split(), "--yes", stdin="y\n", code=1).err
        assert "an agent's shell" in taught.typed(*decision.split(), "--yes", env=AGENT, code=1).text
        assert taught.shell(f"git lessons {decision}").decision == "deny"
    assert (taught.head(), taught.listed()) == before


@pytest.mark.parametrize("mark", ["CODEX_THREAD_ID", "GEMINI_CLI", "COPILOT_CLI", "AI_AGENT"])
def test_every_agents_shell_is_known(taught, mark):
    assert mark in taught.typed("retire", "use-pnpm", "--yes", env={mark: "1"}, code=1).text


@pytest.mark.parametrize("answers", [["\x03"], ["y", "\x03"]])
def test_ctrl_c_at_any_question_of_init_leaves_nothing(plain, answers):
    head = plain.head()
    plain.typed("init", "--key", plain.key, answers=answers, code=130)
    assert (plain.head(), plain.status()) == (head, "")

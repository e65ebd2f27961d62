LOG = "console.log(1)\n"


def begin(repo, turn="turn-1"):
    assert repo.hook("UserPromptSubmit-typed", prompt_id=turn) == {}


def test_what_a_script_changed_sends_the_turn_back_twice_at_most(taught):
    begin(taught)
    taught.script_writes({"vendor/lib.js": "changed\n", "src/né w.js": LOG})

    first = taught.hook("Stop-plain")

    assert first.decision == "block"
    assert "changes vendor/lib.js" in first.reason and "adds `console.log` to src/né w.js:1" in first.reason
    assert taught.hook("Stop-after-block").decision == "block"
    last = taught.hook("Stop-after-block")
    assert last.decision is None and "still broken" in last["systemMessage"]
    begin(taught, "turn-2")
    assert taught.hook("Stop-plain") == {}


def test_putting_it_right_ends_the_turn_even_after_a_commit(taught):
    begin(taught)
    with taught.running():
        taught.commit({"vendor/lib.js": "changed\n"}, "--no-verify")
    assert taught.hook("Stop-plain").decision == "block"
    with taught.running("git checkout HEAD^ -- vendor"):
        taught.git("checkout", "HEAD^", "--", "vendor")
    assert taught.hook("Stop-after-block") == {}


def test_the_persons_own_uncommitted_work_is_not_the_agents(taught):
    taught.write(
        {"vendor/lib.js": "mine\n", "src/app.js": "console.log('helo')\n", "src/moved.js": "console.log(22)\n"}
    )
    begin(taught)
    with taught.running():
        taught.write({"src/app.js": "// a comment\nconsole.log('hello')\n"})
        (taught.path / "src/moved.js").rename(taught.path / "src/here.js")
    assert taught.hook("Stop-plain") == {}
    taught.script_writes({"vendor/lib.js": "mine, and more\n"})
    assert taught.hook("Stop-plain").decision == "block"


def test_a_checkout_or_a_merge_brings_nothing_new(taught):
    taught.git("switch", "-c", "theirs")
    taught.commit({"vendor/lib.js": "theirs\n", "src/theirs.js": LOG}, "--no-verify")
    taught.git("switch", "main")
    begin(taught)
    with taught.running():
        taught.commit({"src/mine.js": "fine\n"})
        taught.git("merge", "--no-commit", "theirs")
    assert taught.hook("Stop-plain") == {}
    with taught.running():
        taught.git("commit", "--no-edit")
    assert taught.hook("Stop-plain") == {}
    with taught.running():
        taught.git("switch", "theirs")
    assert taught.hook("Stop-plain") == {}


def test_a_compaction_or_a_prompt_in_mid_turn_does_not_forget_the_turns_changes(taught):
    begin(taught)
    taught.script_writes({"src/a.js": LOG})
    begin(taught)
    taught.hook("SessionStart-compact", prompt_id="other")
    taught.hook("UserPromptSubmit-task-notification-shell", prompt_id="another")
    assert taught.hook("Stop-plain").decision == "block"


def test_changes_in_a_work_tree_that_the_turn_moved_into_are_judged(taught):
    begin(taught)
    taught.git("worktree", "add", "-q", "../linked")
    taught.shell("cd ../linked && ./generate")
    taught.write({"../linked/vendor/lib.js": "changed\n"})
    assert taught.hook("Stop-plain").decision == "block"


def test_the_person_hears_of_a_sealed_file_that_a_script_changed(taught):
    begin(taught)
    with taught.running():
        taught.file_of(taught.ids["push"]).unlink()
    assert "Only signed changes count" in taught.hook("Stop-plain")["systemMessage"]


def test_a_turn_whose_start_was_not_seen_says_so(taught):
    assert "were not checked" in taught.hook("Stop-plain")["systemMessage"]


def test_a_turn_that_was_sent_back_may_undo_its_own_change_and_no_other(taught):
    begin(taught)
    taught.script_writes({"vendor/new.js": "x"})
    assert taught.shell("rm vendor/new.js").decision == "deny"
    taught.hook("Stop-plain")
    assert [taught.shell(f"rm vendor/{name}.js").decision for name in ("new", "lib")] == [None, "deny"]
    begin(taught, "turn-2")
    assert taught.shell("rm vendor/new.js").decision == "deny"


def test_a_popped_stash_a_squash_merge_and_a_moved_line_bring_nothing_new(taught):
    taught.commit({"src/old.js": "keep()\nconsole.log('moved', 1, 2, 3)\n"}, "--no-verify")
    taught.git("switch", "-c", "theirs")
    taught.commit({"vendor/lib.js": "theirs\n"}, "--no-verify")
    taught.git("switch", "main")
    taught.write({"src/app.js": LOG, "vendor/mine.js": "wip"})
    taught.git("stash", "--include-untracked")
    begin(taught)
    with taught.running():
        taught.git("merge", "--squash", "theirs")
        taught.git("stash", "pop")
        taught.write({"src/old.js": "keep()\n", "src/b.js": "console.log('moved', 1, 2, 3)\n"})
    assert taught.hook("Stop-plain") == {}
    taught.git("restore", "src/app.js")
    (taught.path / "vendor/mine.js").unlink()
    taught.commit()


def test_a_generators_output_passes_where_a_direct_edit_does_not(repo):
    repo.learn("never edit package-lock.json by hand")
    begin(repo)
    assert repo.tool_write("package-lock.json", "{}").decision == "deny"
    repo.script_writes({"package-lock.json": "{}"})
    assert repo.hook("Stop-plain") == {}
    repo.commit()


def test_a_change_inside_a_protected_submodule_is_seen(taught):
    taught.git("-c", "protocol.file.allow=always", "submodule", "add", taught.remote, "vendor/other")
    taught.commit(None, "--no-verify")
    begin(taught)
    taught.script_writes({"vendor/other/README.md": "changed"})
    reason = taught.hook("Stop-plain").reason
    assert "changes vendor/other/README.md" in reason
    taught.lessons("undo", reason.partition(" undo ")[2][:8])
    assert taught.status() == ""

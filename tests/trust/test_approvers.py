import json

import pytest

from tests.support import forge
from tests.support.sandbox import Repo
from tests.support.team import Team, changes, problems, publish

pytestmark = pytest.mark.slow


def approvers(person):
    return [
        (row["email"].partition("@")[0], row["role"]) for row in json.loads(person.lessons("approvers", "--json").out)
    ]


def remove(owner, person, *options):
    return owner.typed("approvers", "remove", person.email, "--yes", *options)


def test_a_newcomer_joins_and_approves_in_one_pull_request(team):
    owner, newcomer = team.owner, team.clone("new")
    newcomer.git("config", "--unset", "lessons.key")
    lesson = newcomer.propose("never force push")
    assert "git lessons approvers join" in newcomer.typed("approve", lesson, code=1).text
    newcomer.typed("approvers", "join")
    newcomer.commit()

    owner.git("switch", "-c", "request")
    owner.git("pull", "-q", newcomer.path)
    (command,) = [line.split()[2:] for line in owner.lessons().out.splitlines() if "approvers add" in line]
    owner.typed(*command)
    newcomer.git("pull", "-q", owner.path, "request")
    newcomer.typed("approve", lesson, "--yes")

    assert not list(newcomer.path.glob(".lessons/proposed/*"))
    assert problems(newcomer) == []
    assert changes(newcomer) == [("approvers", "add new@example.com as approver"), ("added", "never force push")]
    team.merge(newcomer, "squash")
    assert lesson in team.clone().levels()


@pytest.mark.parametrize("lost", [1, 2, 3])
def test_a_public_key_that_was_cut_short_is_refused(repo, lost):
    repo.write({"cut.pub": repo.key.with_suffix(".pub").read_text().strip()[:-lost] + " new@example.com\n"})

    assert "cut.pub is not an SSH key" in repo.typed("approvers", "add", "new@example.com", "cut.pub", code=1).text


def test_roles_belong_to_people_who_may_have_several_keys_and_one_owner_always_stays(team, bob):
    owner, laptop = team.owner, team.clone("laptop")
    assert "only an owner" in bob.typed("approvers", "add", laptop.email, f"{laptop.key}.pub", code=1).text
    assert "last owner" in owner.typed("approvers", "remove", owner.email, code=1).text
    assert "last owner" in owner.typed("approvers", "add", owner.email, f"{owner.key}.pub", "--no-owner", code=1).text
    assert "already bob@" in owner.typed("approvers", "add", laptop.email, f"{bob.key}.pub", code=1).text

    owner.typed("approvers", "add", owner.email.upper(), f"{laptop.key}.pub", "--yes")
    publish(owner)
    laptop.git("pull", "-q")
    assert approvers(laptop) == [("dev", "owner"), ("bob", "approver"), ("dev", "owner")]
    assert "one owner key" not in owner.lessons("doctor").out
    remove(laptop, owner, "--key", owner.run("ssh-keygen", "-lf", owner.key).out.split()[1])
    publish(laptop)
    owner.git("pull", "-q")

    assert "not an approver's" in owner.typed("retire", "use-pnpm", code=1).text
    assert len(team.clone(None, "--depth=1").levels()) == len(team.ids)


def test_an_approver_cannot_change_the_policy_even_by_hand(team, bob):
    forge.append_entry(bob, action="add", email=bob.email, key=forge.public_key(bob), role="owner")
    bob.commit()
    assert problems(bob) == ["policy"]
    publish(bob)
    assert approvers(team.clone()) == [("dev", "owner"), ("bob", "approver")]


def test_what_an_approver_left_in_an_open_pull_request_lapses_with_their_removal(team, bob):
    merged = bob.learn("never force push")
    publish(bob)
    bob.typed("retire", "use-pnpm", "--yes")
    team.owner.git("pull", "-q")
    remove(team.owner, bob)
    publish(team.owner)

    assert "unsigned" in problems(bob)
    team.merge(bob)

    for person in (team.clone(), bob):
        assert {merged, team.ids["npm"]} <= person.levels().keys()
    assert merged in team.clone(None, "--depth=1").levels()


def test_what_reached_the_default_branch_just_before_the_removal_stays(team, bob):
    remove(team.owner, bob, "--branch")
    lesson = bob.learn("never force push")
    team.merge(bob, "squash")
    team.merge(team.owner, "squash", "lessons/remove-bob-example-com")

    fresh, shallow = team.clone(), team.clone(None, "--depth=1")
    assert lesson in fresh.levels() and approvers(fresh) == [("dev", "owner")]
    fresh.lessons("verify")
    assert lesson not in shallow.levels()
    shallow.git("fetch", "--unshallow")
    assert lesson in shallow.levels()


@pytest.mark.parametrize("attack", ["revert", "fork"])
def test_a_removed_owner_cannot_come_back(team, attack):
    bob = team.approver("bob", "--owner")
    remove(team.owner, bob)
    publish(team.owner)
    bob.git("pull", "-q")
    if attack == "revert":
        bob.git("revert", "--no-edit", "HEAD")
    else:
        forge.append_entry(bob, keep=2, action="remove", email=team.owner.email)
        forge.append_entry(bob, action="add", email=bob.email, key=forge.public_key(bob), role="owner")
    forge.successor(bob, bob.file_of(team.ids["npm"]), status="retired")
    bob.commit()

    assert {"policy", "unsigned"} <= set(problems(bob))
    publish(bob)
    team.owner.git("pull", "-q")
    for person in (team.clone(), team.owner):
        assert approvers(person) == [("dev", "owner")] and team.ids["npm"] in person.levels()


def test_two_branches_that_each_add_an_approver_end_with_both(team):
    bob, carol, dave = team.approver("bob", "--owner"), team.clone("carol"), team.clone("dave")
    team.owner.typed("approvers", "add", carol.email, f"{carol.key}.pub", "--yes")
    publish(team.owner)
    bob.lessons("install")
    bob.typed("approvers", "add", dave.email, f"{dave.key}.pub", "--yes")
    assert "policy" in problems(bob)

    bob.git("merge", "origin/main", code=1)
    bob.lessons("sync")
    bob.commit()
    assert problems(bob) == ["missing"]
    bob.typed("approvers", "add", dave.email, f"{dave.key}.pub", "--yes")

    assert problems(bob) == []
    team.merge(bob)
    assert [name for name, _ in approvers(team.clone())] == ["dev", "bob", "carol", "dave"]


def test_after_a_lost_key_a_refounding_keeps_the_lessons_and_each_clone_follows_by_choice(team):
    colleague, heir = team.clone(), team.clone("heir")
    before = colleague.levels()
    path = heir.file_of(team.ids["push"])
    path.write_text(path.read_text().replace("level: block", "level: remind"))
    heir.init("--refound")
    assert heir.levels() == before
    assert "founding" in problems(heir)
    assert changes(heir)[0] == ("loosened", "The lessons are founded anew by heir@example.com")
    heir.typed("retire", "use-pnpm", "--yes")
    publish(heir)

    colleague.git("pull", "-q")
    assert colleague.levels() == before
    assert "git lessons trust accept" in colleague.hook("SessionStart-startup")["systemMessage"]
    assert "No longer enforced as it is now: use pnpm, not npm" in colleague.typed("trust", "accept").text

    del before[team.ids["npm"]]
    assert colleague.levels() == team.clone().levels() == before
    colleague.lessons("verify")


def test_of_two_inits_the_published_one_counts_and_the_others_lessons_are_not_lost(tmp_path):
    first = Repo.person(tmp_path).start().with_remote()
    first.ids = {}
    team = Team(first)
    second = team.clone("second").init()
    theirs, ours = first.init().learn("never force push"), second.learn("use pnpm, not npm")
    publish(first)

    assert "founding" in problems(second)
    assert second.levels().keys() == {theirs, ours}
    second.git("merge", "-X", "ours", "--no-verify", "--no-edit", "origin/main")
    second.lessons("sync")
    second.commit()
    assert problems(second) == []
    assert approvers(second) == [("dev", "owner")]
    assert f"git lessons share {second.listed()[ours]['name']}" in second.lessons().out
    second.lessons("share", ours)
    second.commit()
    first.git("pull", "-q", second.path)
    first.typed("approve", ours, "--yes")
    assert first.levels().keys() == {theirs, ours}
    second.git("pull", "-q", first.path)
    assert "Waiting" not in second.lessons().out


def test_a_founding_on_a_branch_that_was_merely_checked_out_is_not_pinned(tmp_path):
    owner = Repo.person(tmp_path).start().with_remote()
    owner.ids = {}
    team = Team(owner)
    stranger, visitor = team.clone("stranger").init(), team.clone()
    visitor.git("fetch", "-q", stranger.path, "main:theirs")
    visitor.git("switch", "theirs")
    assert approvers(visitor) == [("stranger", "owner")]
    publish(owner.init())
    visitor.git("fetch")
    assert approvers(visitor) == [("dev", "owner")]


def test_a_refounding_that_a_branch_takes_out_again_fails_and_is_never_pinned(team):
    mallory, before = team.clone("mallory"), team.owner.levels()
    mallory.init("--refound").typed("retire", "never-edit", "--yes")
    mallory.git("rm", "-rq", ".lessons")
    mallory.git("checkout", "origin/main", "--", ".")
    mallory.commit({"innocent": "1"}, "--no-verify")
    reviewer = team.clone()
    reviewer.git("pull", "-q", mallory.path)

    assert problems(reviewer) == ["founding"]
    publish(reviewer)
    fresh = team.clone()
    assert (approvers(fresh), fresh.levels()) == ([("dev", "owner")], before)


def test_a_decision_that_a_merge_could_date_before_its_signers_removal_fails_until_it_is_voided(team, bob):
    owner, lesson = team.owner, team.ids["vendor"]
    bob.typed("retire", lesson, "--yes")
    owner.git("pull", "-q", bob.path)
    assert "no longer valid" in remove(owner, bob).text
    owner.git("switch", "-c", "request")
    owner.lessons("sync")
    owner.commit()
    assert problems(owner) == ["lapsed"]
    assert ("unsigned", "never edit files in vendor/") in changes(owner)

    owner.typed("level", lesson, "ask", "--yes")

    assert problems(owner) == []
    publish(owner)
    assert team.clone().levels()[lesson] == "ask"
    owner.typed("rollback", lesson, "--yes")
    assert owner.levels()[lesson] == "block"


def test_adding_a_key_revives_nothing_that_it_signed_before(team):
    bob = team.clone("bob")
    forge.successor(bob, bob.file_of(team.ids["npm"]), status="retired")
    bob.commit()
    bob.git("revert", "--no-edit", "HEAD")
    team.merge(bob)
    team.owner.git("pull", "-q")
    team.owner.typed("approvers", "add", bob.email, f"{bob.key}.pub", "--yes")
    publish(team.owner)
    assert team.ids["npm"] in team.owner.levels() and team.ids["npm"] in team.clone().levels()


def test_a_promotion_hidden_by_a_revert_fails_and_is_shown(team, bob):
    team.owner.typed("approvers", "add", bob.email, f"{bob.key}.pub", "--owner", "--yes")
    team.owner.git("revert", "--no-edit", "HEAD")
    assert (problems(team.owner), changes(team.owner)) == (["missing"], [("approvers", "add bob@example.com as owner")])


def test_a_decision_on_a_branch_without_the_unmerged_founding_takes_it_along(plain):
    plain.with_remote().init()
    plain.git("switch", "-c", "feature", "origin/main")
    plain.learn("never force push")
    assert problems(plain) == []
    plain.git("merge", "--no-edit", "main")

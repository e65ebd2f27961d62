"""A model is asked in batches, and whatever it does, no rule is lost."""

import pytest
from gitlessons.drafting.reading import Question, read
from gitlessons.model.errors import LessonsError

from tests.drafting.test_verifier import NPM

WRONG = NPM | {"checks": [{"command": {"program": "yarn"}}]}
RULES = [Question(f"Rule number {number}") for number in range(30)]


def to_each(answer):
    return lambda items: {"answers": [answer | {"id": item["id"]} for item in items]}


def sizes(asked):
    return [len(question["items"]) for question in asked]


def test_the_question_has_the_facts_and_no_secret_and_the_rule_keeps_its_words(repo, workspace, script):
    repo.commit({"package.json": '{"scripts": {"verify": "x"}}', "Makefile": "A := 1\ngen: a\n", "bin/setup": ""})
    asked = script(to_each(NPM))
    token = "ghp_" + "a1B2" * 9
    (reading,) = read(workspace, [Question("No npm", f"Tools {token}", ["/src/"])])
    assert reading.fields == NPM | {"rule": "No npm", "level": "block"}
    facts, (item,) = asked[0]["repository"], asked[0]["items"]
    assert (facts["package_scripts"], facts["tasks"], facts["scripts"]) == (["verify"], ["make gen"], ["bin/setup"])
    assert "src/" in facts["folders"] and facts["files_by_language"]["javascript"] == 2
    assert item["heading"].startswith("Tools") and item["scope"] == ["/src/"] and token not in str(asked)


def test_a_fault_goes_back_to_the_model(workspace, script):
    asked = script(lambda items: NPM if "faults" in items[0] else WRONG)
    (reading,) = read(workspace, RULES[:1])
    assert (reading.fields["checks"], reading.problem) == (NPM["checks"], "")
    assert "npm ci" in asked[1]["items"][0]["faults"][0]


def test_after_two_repairs_it_is_a_reminder_and_is_not_asked_again(workspace, script):
    asked = script(to_each(WRONG))
    for _ in range(2):
        (reading,) = read(workspace, RULES[:1])
        assert reading.fields["checks"] == [] and "turned down" in reading.problem and len(asked) == 3


def test_interrupted_work_goes_on_where_it_stopped(workspace, script):
    def interrupted(items):
        if items[0]["words"] != RULES[0].words:
            raise KeyboardInterrupt
        return to_each(NPM)(items)

    script(interrupted)
    with pytest.raises(KeyboardInterrupt):
        read(workspace, RULES)
    asked, shown = script(to_each(NPM)), []
    assert all(reading.fields["checks"] for reading in read(workspace, RULES, shown.append))
    assert (sizes(asked), shown) == ([12, 6], ["12 of 30", "24 of 30"])


@pytest.mark.parametrize("fails", [False, True])
def test_a_command_that_knows_only_one_answer_is_asked_one_thing_at_a_time(workspace, script, fails):
    def one_object(items):
        if fails and len(items) > 1:
            raise LessonsError("the model ended with status 1")
        return NPM

    asked = script(one_object)
    assert all(reading.fields["checks"] for reading in read(workspace, RULES))
    assert sum(size > 1 for size in sizes(asked)) <= 4


def test_after_one_failed_batch_the_batches_grow_again(workspace, script):
    asked = script(lambda items: slow(items) if len(asked) == 1 else to_each(NPM)(items))
    assert all(reading.fields["checks"] for reading in read(workspace, RULES))
    assert sizes(asked)[:5] == [12, 1, 3, 6, 8]


def slow(items):
    raise LessonsError("the model took more than 120 seconds")


@pytest.mark.parametrize(("reply_to", "most"), [(slow, 2), (lambda items: "Sure!", 7)])
def test_a_failing_model_is_soon_left_alone_and_loses_no_rule(workspace, script, reply_to, most):
    asked = script(reply_to)
    readings = read(workspace, RULES)
    assert [reading.fields for reading in readings] == [{"rule": question.words} for question in RULES]
    assert all(reading.problem and not reading.is_answered for reading in readings) and len(asked) == most


def test_only_words_that_may_hold_no_rule_can_be_found_to_hold_none(workspace, script):
    script(to_each({"rule": None}))
    questions = [Question("Be kind"), Question("It is a shop", is_rule=False)]
    for _ in range(2):
        rule, passage = read(workspace, questions)
        assert (rule.fields["rule"], passage.fields) == ("Be kind", None)


def test_a_prompt_needs_a_rule_and_a_true_quote(workspace, script):
    script(to_each({"checks": []}))
    question = Question("no, not that tool, ever", is_rule=False, is_prompt=True)
    assert not read(workspace, [question])[0].is_answered
    script(to_each(NPM | {"quote": "never touch npm"}))
    (reading,) = read(workspace, [question])
    assert reading.fields["checks"] == [] and "quote" in reading.problem


@pytest.mark.parametrize(("said", "stands"), [("Hm. Dont touch NPM here, ok?", True), ("no, not that tool", False)])
@pytest.mark.parametrize("quote", [{}, {"quote": "no"}, {"quote": "ok"}])
def test_a_rule_with_no_telling_quote_must_be_in_the_person_s_words(workspace, script, said, stands, quote):
    script(to_each(NPM | quote))
    (reading,) = read(workspace, [Question(said, is_rule=False, is_prompt=True)])
    assert (bool(reading.fields["checks"]), "`quote`" in reading.problem) == (stands, not stands)


def test_the_grammar_gives_no_check_where_the_model_has_said_that_none_fits(workspace, script):
    said = "never push to main while a release is out"
    script(to_each({"rule": "Never push to main", "quote": said, "checks": []}))
    (reading,) = read(workspace, [Question(said, is_rule=False, is_prompt=True)])
    assert (reading.fields["checks"], reading.problem) == ([], "")


def test_the_question_shows_where_tests_are_and_the_files_that_the_words_name(repo, workspace, script):
    tests = ["web/a.spec.ts", "web/b.spec.ts", "jvm/CartTest.java"]
    repo.commit(dict.fromkeys([*tests, "web/latest.ts", "web/util/Clock.ts", "db/schema.rb", "db/spec.rb"], ""))
    asked = script(to_each({"checks": []}))
    read(workspace, [Question("Get the latest time from `util.Clock`"), Question("Leave schema.rb.")])
    facts = asked[0]["repository"]
    assert facts["named_files"] == ["db/schema.rb", "web/util/Clock.ts"]
    assert facts["sample_test_files"] == ["jvm/CartTest.java", "web/a.spec.ts"]

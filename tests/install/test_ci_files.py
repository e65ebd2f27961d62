"""The CI files that `init` writes, and their updates."""

import json

import pytest
from gitlessons.install import ci_files, ci_sources
from gitlessons.model.errors import LessonsError
from gitlessons.state.clone import Clone

from tests.support import forge
from tests.support.tools import CONDA_BIN, PROJECT, needs_conda

RELEASED = PROJECT / "tests/data/release-a38e072"
OLD = {"github": "example/tool@v1", "gitlab": "https://example.com/tool.git@v1"}


@pytest.fixture
def clone(tmp_path):
    return Clone(str(tmp_path), "", "")


def write_released(root, service, edit=str):
    name, template = ci_files.FILES[service]
    path = root / name
    path.parent.mkdir(parents=True)
    text = (RELEASED / template.removeprefix("templates/")).read_text().replace("@SOURCE@", OLD[service])
    path.write_bytes(edit(text).encode())
    return path


@pytest.mark.parametrize("service", OLD)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_released_file_is_noticed_and_replaced(clone, tmp_path, service, saved):
    write_released(tmp_path, service, saved)
    (row,) = ci_files.rows(clone)
    assert row.mend.startswith(f"git lessons init --ci {service}") and not ci_files.current_source(clone)
    for version in ("v2", "v3"):
        source = OLD[service].replace("v1", version)
        assert ci_files.write_ci(clone, service, source)
        assert (list(ci_files.rows(clone)), ci_files.current_source(clone)) == ([], source)


@pytest.mark.parametrize("service", OLD)
def test_an_edited_file_is_noticed_and_kept(clone, tmp_path, service):
    path = write_released(tmp_path, service, lambda text: text + "# ours\n")
    assert ci_files.write_ci(clone, service, OLD[service]) is None
    assert path.read_text().endswith("# ours\n") and list(ci_files.rows(clone))


def test_doctor_names_an_outdated_file(repo):
    write_released(repo.path, "gitlab")
    assert ".gitlab/lessons.yml is of an older version" in repo.lessons("doctor", code=None).out


@pytest.mark.parametrize(
    "theirs",
    [
        "unit: {script: make}",
        "stages: [build]",
        "include: [{template: Auto-DevOps.gitlab-ci.yml}]",
        "unit: {script: [!reference [.a, b]]}",
        "spec: {}\n---\nunit: {script: make}",
    ],
)
def test_the_gitlab_job_starts_no_pipeline_and_waits_for_nothing(clone, tmp_path, theirs):
    (tmp_path / ".gitlab-ci.yml").write_text(theirs)
    ((name, job),) = forge.load(tmp_path / ci_files.write_ci(clone, "gitlab", OLD["gitlab"])).items()
    assert (name, job["stage"], job["needs"]) == ("lessons", ".post", [])
    assert not {"before_script", "after_script", "services", "cache"} & set(job["inherit"]["default"])
    assert job["script"][0] == 'pip install --quiet "git+https://example.com/tool.git@v1"'


@pytest.mark.parametrize("theirs", ["", "include:\n  - local: .gitlab/lessons.yml\n"])
def test_as_the_only_job_it_starts_branch_pipelines_until_there_are_others(clone, tmp_path, theirs):
    (tmp_path / ".gitlab-ci.yml").write_text(theirs)
    path = tmp_path / ci_files.write_ci(clone, "gitlab", OLD["gitlab"])
    job = forge.load(path)["lessons"]
    assert job["stage"] == "test" and "merge_request" not in str(job["rules"]) and not list(ci_files.rows(clone))

    (tmp_path / ".gitlab-ci.yml").write_text(theirs + "unit: {script: make}\n")
    (row,) = ci_files.rows(clone)
    ci_files.write_ci(clone, "gitlab", row.mend.split()[-1])
    assert forge.load(path)["lessons"]["stage"] == ".post"


def test_one_source_serves_both_services():
    url = "https://github.com/example/tool.git@v1"
    for source in (url, f"git+{url}", "example/tool@v1"):
        assert [ci_sources.source_for(service, source) for service in OLD] == ["example/tool@v1", url]
    assert ci_sources.as_url("example/tool/py@v1") == f"{url}#subdirectory=py"


@pytest.mark.parametrize("source", ["gitlessons", "gitlessons@1", "example/tool", 'https://a/"; b', "https://a/$(b)"])
def test_a_bare_name_or_shell_text_is_no_source(source):
    with pytest.raises(LessonsError):
        ci_sources.as_url(source)


@pytest.mark.parametrize(
    ("source", "left"),
    [
        ("OWNER/gitlessons@COMMIT", "OWNER and COMMIT"),
        ("example/gitlessons@COMMIT", "COMMIT"),
        ("OWNER/REPO@REF", "OWNER, REPO and REF"),
        ("https://HOST/example/REPO.git@v1", "HOST and REPO"),
        ("URL@COMMIT", "URL and COMMIT"),
    ],
)
@pytest.mark.parametrize("service", OLD)
def test_a_placeholder_of_the_docs_is_no_source(service, source, left):
    with pytest.raises(LessonsError) as refused:
        ci_sources.source_for(service, source)
    assert f"replace {left}," in refused.value.hint


def test_init_and_cloud_write_nothing_for_a_placeholder_but_take_names_like_one(repo):
    assert "is an example" in repo.lessons("init", "--ci", "github", "--ci-source", "OWNER/a@COMMIT", code=1).err
    assert "is an example" in repo.lessons("cloud", "--source", "OWNER/a@COMMIT", code=1).err
    assert repo.status() == ""
    assert ci_sources.source_for("github", "owner/REPO-TOOLS@COMMITTED") == "owner/REPO-TOOLS@COMMITTED"


@pytest.mark.slow
@needs_conda("actionlint")
def test_the_workflow_and_the_action_pass_actionlint(repo):
    repo.lessons("init", "--ci", "github", "--ci-source", "example/gitlessons@v1")
    repo.lessons("cloud")
    workflow = (repo.path / ".github/workflows/lessons.yml").read_text()
    # actionlint reads an action only where a workflow uses it by path, and its steps only inside a workflow.
    action = forge.load(PROJECT / "action.yml")
    inputs = {name: {"type": "string", "default": given["default"]} for name, given in action["inputs"].items()}
    steps = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": {"runs-on": "ubuntu-latest", **action["runs"]}}}
    del steps["jobs"]["a"]["using"]
    repo.write(
        {
            "action/action.yml": (PROJECT / "action.yml").read_text(),
            ".github/workflows/local.yml": workflow.replace("example/gitlessons@v1", "./action"),
            ".github/workflows/steps.yml": json.dumps(steps, indent=1),
        }
    )
    repo.run(CONDA_BIN / "actionlint")


def test_owners_review_every_agents_hooks_and_switches(clone, tmp_path):
    lines = (tmp_path / ci_files.write_codeowners(clone, ["dev@example.com"])).read_text().splitlines()
    for name in (".claude/settings.local.json", ".github/hooks/gitlessons.json", ".opencode/plugins/gitlessons.js"):
        assert f"/{name} dev@example.com" in lines

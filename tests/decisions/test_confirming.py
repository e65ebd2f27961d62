"""What the repository's own files say of the checks that its instructions give."""

import pytest
from gitlessons.decisions import imports
from gitlessons.decisions.workspace import Workspace
from gitlessons.repo.git import open_clone


def copies(count, content, name="src/a{}.py"):
    return {name.format(number): content for number in range(count)}


def checks_of(repo, rule, files):
    repo.write({"AGENTS.md": f"{rule}\n", **files})
    repo.git("add", "--all")
    survey = imports.survey(Workspace(open_clone(str(repo.path))), [f"{repo.path}/AGENTS.md"])
    (found,) = survey.found
    return found.fields["checks"]


OLD_CLOCK = "Use `clock.read()` for stamps. Do not use `read_time`."
CLEAN = copies(60, "pass\n", "lib/b{}.py")
CONFIRMED = [
    ("Never edit `README.md`", {"README.md": ""}),
    ("Never use `eval()`", copies(5, "eval(x)\n")),
    ("Never use `eval()`", copies(9, "model.eval()\n")),
    ("Never use `eval()`", copies(9, "eval(x)\n", "docs/a{}.md")),
    ("Never edit `web/out/`", {}),
    ("Never edit `web/out/`", {"web/out/a.js": "", "old/web/out/a.js": ""}),
    ("Never edit `api/*.pb.go`", {"api/a.pb.go": ""}),
    ("Never edit `docs/`", {"docs/a.md": ""}),
    ("Never edit `vendor/`", {"vendor/a.go": "", "web/vendor/a.js": ""}),
    ("Never create `*.orig` files", {}),
    ("Never edit lock files", {}),
    ("Run `make lint` before committing", {}),
    ("Run `make lint` before committing", {"Makefile": "include a.mk\n", "a.mk": "lint:\n"}),
    ("Run `./bin/verify` before committing", {"bin/verify": ""}),
    ("Run `vendor/bin/pint` before committing", {}),
    (OLD_CLOCK, CLEAN | copies(2, "read_time()\n")),
]
CONTRADICTED = [
    ("Never use `eval()`", copies(6, "eval(x)\n")),
    ("Never edit `src/out/`", {"web/src/out/a.js": ""}),
    ("Never edit `api/*.pb.go`", {"api/v1/a.pb.go": ""}),
    ("Run `make lint` before committing", {"Makefile": "style:\n"}),
    ("Run `npm run lint` before committing", {"package.json": '{"scripts": {"style": ""}}'}),
    ("Run `./bin/verify` before committing", {}),
    (OLD_CLOCK, CLEAN | copies(3, "read_time()\n")),
    (OLD_CLOCK, {}),
]


@pytest.mark.parametrize(("rule", "files"), CONFIRMED)
def test_a_check_that_fits_the_repository_is_made(repo, rule, files):
    assert checks_of(repo, rule, files)


@pytest.mark.parametrize(("rule", "files"), CONTRADICTED)
def test_a_check_that_the_repository_does_not_bear_out_is_not(repo, rule, files):
    assert not checks_of(repo, rule, files)


@pytest.mark.parametrize(
    ("name", "files", "meant"),
    [
        ("README.md", ["README.md", "web/README.md"], "/README.md"),
        ("docs/", ["docs/a.md", "web/docs/a.md"], "/docs/"),
        ("docs/", ["web/docs/a.md"], "docs/"),
        ("vendor/", ["vendor/a.go", "web/vendor/a.go"], "vendor/"),
    ],
)
def test_a_name_that_is_at_the_top_and_further_down_means_the_top(repo, name, files, meant):
    checks = checks_of(repo, f"Never edit `{name}`", dict.fromkeys(files, ""))
    assert checks == [{"path": {"write": [meant]}}]

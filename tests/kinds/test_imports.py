"""Which imports count as new, whose they are, and what the check says of them."""

import sys

import pytest
from gitlessons.comparing.direction import direction
from gitlessons.kinds.imports import ImportsCheck
from gitlessons.kinds.shared import triggers
from gitlessons.model.actions import Rewrite
from gitlessons.model.facts import Facts, Files, Work
from gitlessons.wording.samples import examples_for

from tests.kinds.test_table import approve
from tests.support.sandbox import AGENT

LAYERS = {"in": ["shop/core"], "from": ["shop/web"]}
CART = "shop/core/cart.py"
WEB = dict.fromkeys(["shop/__init__.py", "shop/web/__init__.py", "shop/web/views.py", "shop/web/forms.py"], "")
WEB |= dict.fromkeys(["shop/web/A.java", "shop/web/B.java"], "")


def change(path, before, after, origin=""):
    return Rewrite(f"/r/{path}", before, after, origin and f"/r/{origin}")


def found(fields, *changes, files=WEB):
    return list(ImportsCheck(fields).matches(Work(changes, "/r", Facts(files=Files(files)))))


def test_a_refusal_names_the_import_its_line_and_a_way_out():
    (match,) = found(LAYERS, change(CART, "import os\n", "import os\nfrom shop.web.views import index, page\n"))
    assert (match.what, match.line) == (f"adds an import of `index` from `shop.web.views` to {CART}", 2)
    assert "Pass in what it needs from shop/web" in match.instead


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        (CART, "from shop.web.views import a, b", "import os\nfrom ..web.views import (\n    b,\n    a,\n)"),
        (CART, "from shop.web.views import a", "from shop.web.views import a, b"),
        (CART, "import shop.web.views", "def late():\n    from shop.web import views"),
        (CART, "import shop.web", "import shop.web\nshop.web.forms.show()"),
        (CART, "from shop.web.views import a", "from shop.web.forms import a"),
        (CART, "from shop.web.renamed import a", "from shop.web.forms import b"),
        (CART, "x = (\ndef f(:\nimport shop.web", "def f():\n    import shop.web"),
        ("shop/core/a.js", 'const a = require("../web")', 'import { b } from "../web/index.js"'),
        ("shop/core/A.java", "import shop.web.$Old$A;", "import shop.web.A;"),
        ("shop/core/A.java", "import shop.web.*;", "import shop.web.A;\nimport shop.web.B;"),
        ("shop/core/A.java", "import shop.web.A;", "import shop.web.*;"),
        ("shop/core/A.java", "import shop.web.A;", "import shop.web.A;\nimport static shop.web.A.b;"),
        ("src/shop/core/a.rs", "use crate::shop::web::A;", "use crate::shop::{web::{A, B}, core};"),
    ],
)
def test_a_module_that_the_file_imported_is_not_new(path, before, after):
    assert found(LAYERS, change(path, "", after)) and not found(LAYERS, change(path, before, after))


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        (CART, "from shop.web import views", "from shop.web import forms, views"),
        (CART, "from shop.web.views import a", "from shop.web.forms import b"),
        (CART, "from shop import (\n    core,\n)", "from shop import (\n    core,\n    web,\n)"),
        (CART, "from shop.core.views import a", "from shop.web.views import a"),
        (CART, "# import shop.web", "import shop.web"),
        (CART, '"""\nimport shop.web\n"""', "import shop.web"),
        ("shop/core/A.java", "import shop.web.A;", "import shop.web.A;\nimport shop.web.B;"),
    ],
)
def test_a_further_module_is_new(path, before, after):
    assert len(found(LAYERS, change(path, before, after))) == 1


def test_renaming_the_project_adds_no_import():
    before, after = (f'import "example.com/{name}/shop/web"' for name in ("old", "new"))
    files = {"go.mod": "module example.com/new\n"}
    assert found(LAYERS, change("shop/core/a.go", 'import "fmt"', after), files=files)
    assert not found(LAYERS, change("shop/core/a.go", before, after), files=files)


def test_under_a_ban_of_names_each_name_counts_once():
    fields = {"modules": ["typing"], "names": ["List", "Optional"]}
    before = "import typing\nfrom typing import List\n"
    assert not found(fields, change("a.py", before, before + "x: typing.List\n"))
    assert found(fields, change("a.py", before, "from typing import List, Optional\n"))


def test_a_file_keeps_its_imports_when_moved_unless_it_comes_from_outside():
    before, after = "from ..web import views\n", "from ...web import views\n"
    assert not found(LAYERS, change("shop/core/deep/cart.py", before, after, origin=CART))
    assert found(LAYERS, change(CART, before, before, origin="shop/cli/cart.py"))


def test_an_import_goes_along_with_code_that_uses_it():
    head, stays, moves = "from shop.web import views\n", "a = views.a()\n", "b = views.b()\n"
    new = change("shop/core/new.py", "", head + moves)
    assert not found(LAYERS, new, change(CART, head + stays + moves, head + stays))
    assert not found(LAYERS, new, change(CART, head + moves, ""))
    assert found(LAYERS, new, change(CART, head + stays, head + stays + "c = 1\n"))


@pytest.mark.parametrize(
    ("fields", "path", "text"),
    [
        ({"from": ["shop/web"]}, "shop/web/admin/a.py", "from shop.web import views"),
        ({"from": ["shop/web/*"]}, "shop/web/admin/a.py", "from shop.web.shop import views"),
        ({"modules": ["shop.web"]}, "shop/web/a.py", "from shop.web import views"),
        ({"modules": ["shop.web"]}, "src/main/java/shop/web/A.java", "import shop.web.forms.B;"),
        ({"modules": ["@/db"]}, "src/db/a.ts", 'import "@/db/client"'),
    ],
)
def test_only_a_file_that_is_inside_may_import_its_neighbours(fields, path, text):
    outside = path.replace("web", "cli").replace("db", "cli")
    assert found(fields, change(outside, "", text)) and not found(fields, change(path, "", text))


def test_a_wildcard_on_both_sides_keeps_folders_apart():
    fields, path = {"in": ["features/*"], "from": ["features/*"]}, "src/features/cart/ui/list.ts"
    assert found(fields, change(path, "", 'import "../../login/api"'))
    assert not found(fields, change(path, "", 'import "../api"'))


@pytest.mark.parametrize("path", [CART, f"src/{CART}", "shop/core.py", "app/src/main/java/com/acme/shop/core/A.java"])
def test_a_source_folder_may_be_left_out(path):
    check = ImportsCheck(LAYERS)
    assert check.reads(path) and triggers.of_path(path) & set(check.triggers())


@pytest.mark.parametrize(
    "path", [f"tests/{CART}", "src/test/java/shop/core/A.java", "shop/core/README.md", "src/shop/core/old/a.py"]
)
def test_tests_prose_and_exceptions_are_not_read(path):
    assert not ImportsCheck(LAYERS | {"except": ["shop/core/old"]}).reads(path)


@pytest.mark.parametrize(
    "fields",
    [
        LAYERS,
        {"in": ["core/"], "from": ["web/"]},
        {"in": ["src/ui/**/*.tsx"], "from": ["src/db/client.ts"]},
        {"in": ["*.go"], "from": ["internal/db/"]},
        {"in": ["*.rs"], "from": ["src/web/"]},
        {"in": ["features/*"], "from": ["features/*"]},
        {"from": ["*.css"]},
        *({"modules": [module]} for module in ("java.awt", "std::fs", "github.com/pkg/errors", "@mui/*", "node:*")),
        {"names": ["screen"]},
    ],
)
def test_samples_fall_into_both_groups(fields):
    assert examples_for([{"imports": fields}]).keys() == {"violates", "fine"}


@pytest.mark.parametrize(
    "text",
    ["import shop.web", 'require("../web")', "import shop.web.A;", "use crate::shop::web;", 'import "a/shop/web"'],
)
def test_a_typed_example_is_put_in_a_file_of_its_language(text):
    check = ImportsCheck(LAYERS)
    assert check.catches(check.example_from(text, "main", str))


@pytest.mark.parametrize("fields", [{"modules": ["import os"]}, {"modules": ["a,b"]}, {"names": ["typing.List"]}])
def test_a_draft_that_could_never_match_is_a_fault(fields):
    assert ImportsCheck(fields).fault() and not ImportsCheck(LAYERS).fault()


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"in": ["shop/**"]}, "tighter"),
        ({"from": ["shop/web", "shop/cli"]}, "tighter"),
        ({"from": ["shop/**"]}, "looser"),
        ({"names": ["index"]}, "looser"),
        ({"except": ["shop/core/old"]}, "looser"),
    ],
)
def test_direction(changes, expected):
    old, new = (
        {"rule": "r", "binds": ["agents"], "checks": [{"imports": each}]} for each in (LAYERS, LAYERS | changes)
    )
    assert direction(old, new) == expected


@pytest.mark.parametrize(
    ("fields", "after"), [(LAYERS, "import os\ntotal = 2\n"), ({"modules": ["requests"]}, "import json\n")]
)
def test_nothing_is_parsed_where_text_shows_that_nothing_can_match(monkeypatch, fields, after):
    monkeypatch.setitem(sys.modules, "gitlessons.syntax.trees", None)
    assert not found(fields, change(CART, "import os\ntotal = 1\n", after))


@pytest.mark.parametrize("rest", ["#" * 1_000_000, '"a",' * 50_000], ids=["huge", "minified"])
def test_what_a_program_wrote_is_not_parsed(rest):
    (notice,) = found(LAYERS, change(CART, "", f"import shop.web\n{rest}"))

    assert notice.is_notice and f"leaves {CART} unchecked" in notice.what


def test_a_module_is_reported_once():
    text = "fn a() { crate::shop::web::a(); }\nfn b() { crate::shop::web::b(); }\n"
    assert [match.line for match in found(LAYERS, change("src/shop/core/a.rs", "", text))] == [1]


def test_the_hooks_follow_an_alias_and_let_code_move(repo):
    old = 'import { page } from "@ui/page";\nexport const title = page.title;\n'
    config = '{"compilerOptions": {"paths": {"@ui/*": ["./web/*"]}}}'
    repo.commit({"tsconfig.json": config, "web/page.ts": "\n", "core/old.ts": old})
    approve(repo, {"layers00": {"imports": {"in": ["core/"], "from": ["web/"]}}})
    assert "`@ui/page` to core/new.ts:1" in repo.tool_write("core/new.ts", old).reason
    assert "core/new.ts" in repo.commit({"core/new.ts": old}, env=AGENT, code=1).err
    repo.git("rm", "-qf", "core/new.ts", "core/old.ts")
    assert not repo.tool_write("core/new.ts", old).reason


def test_a_file_with_no_banned_import_is_parsed_once(monkeypatch):
    from gitlessons.syntax import trees

    parsed, real = [], trees.tree_of
    monkeypatch.setattr(trees, "tree_of", lambda text, language: parsed.append(text) or real(text, language))
    before = "import { it } from 'vitest'\n"
    after = before + "it('adds', (context) => context.expect(1).toBe(1))\n"
    assert not found({"modules": ["vitest"], "names": ["expect"]}, change("a.ts", before, after))
    assert parsed == [after]

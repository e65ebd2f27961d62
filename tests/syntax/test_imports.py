"""Each language's forms of import, and where they lead."""

import json

import pytest
from gitlessons.kinds.imports import ImportsCheck
from gitlessons.model.actions import Rewrite
from gitlessons.model.facts import Facts, Files, Work

LAYERS = {"in": ["shop/core"], "from": ["shop/web"]}
FOLDERS = {"in": ["core/"], "from": ["web/"]}


def is_caught(fields, path, text, files=None):
    """A file that is not text stands for that JSON."""
    texts = {name: each if isinstance(each, str) else json.dumps(each) for name, each in (files or {}).items()}
    work = Work([Rewrite(f"/r/{path}", "", text + "\n")], "/r", Facts(files=Files(texts)))
    return bool(list(ImportsCheck(fields).matches(work)))


def cases(caught, fine):
    return pytest.mark.parametrize(("text", "expected"), [(text, text in caught) for text in (*caught, *fine)])


def empty(*paths):
    return dict.fromkeys(paths, "")


@pytest.mark.parametrize("root", ["", "src/", "backend/lib/"])
@pytest.mark.parametrize("files", [[], ["shop/__init__.py"], ["shop/__init__.py", "shop/web/views.py"]])
@cases(
    caught=[
        "import os, shop.web.views as views",
        "from shop.web import *",
        "from shop import (\n    core,\n    web,\n)",
        "from .. import web",
        "def late():\n    from ..web.views import index",
        "importlib.import_module('shop.web.views')",
        "import_module('..web', __package__)",
        "import_module('.web', package='shop')",
        "import shop\nshop.web.index()",
        "\ufeff# caf\xe9 \U0001f600\r\nimport shop.web\r",
        "def broken(:\n    x = (\nfrom shop.web import index",
    ],
    fine=[
        "# import shop.web",
        '"""\nimport shop.web\n"""\ndef broken(:',
        "import shop.webhooks",
        "from .web import index",
        "from other.shop.web import index",
        "from shop import Web",
        "import_module(name)",
        "import shop\n'\U0001f600\U0001f600', 'shop.web.index'",
    ],
)
def test_python_with_or_without_the_target(root, files, text, expected):
    files = empty(*(root + path for path in files))
    assert is_caught(LAYERS, f"{root}shop/core/cart.py", text, files) == expected


@pytest.mark.parametrize(
    ("text", "files", "expected"),
    [
        ("from web.views import index", {}, True),
        ("import web", empty("web/app.py"), True),
        ("import web", empty("web/.gitkeep"), True),
        ("from shop import web", {"shop/__init__.py": '"""A web shop."""'}, True),
        ("import web", {"pyproject.toml": 'name = "web"', "web/app.py": ""}, True),
        ("import web", empty("src/web/__init__.py"), True),
        ("import web", empty("web/index.html"), False),
        ("import web", empty("shop/__init__.py", "shop/web/__init__.py"), False),
        ("import web", {"requirements.txt": "web.py==0.62\n"}, False),
        ("import web", {"pyproject.toml": 'dependencies = ["web>=1"]', "web/tool.py": ""}, False),
        ("from aiohttp import web", {}, False),
        ("import tornado.web", empty("web/__init__.py"), False),
        ("from .web import index", empty("core/web.py"), False),
        ("from core.settings import web", empty("core/settings.py"), False),
        ("from core import web", {"core/__init__.py": "web = True\n"}, False),
        ("import site_ui", empty("web/pyproject.toml", "web/site_ui/__init__.py"), True),
    ],
)
def test_a_python_package_is_the_folder_unless_the_project_shows_otherwise(text, files, expected):
    assert is_caught(FOLDERS, "core/cart.py", text, files) == expected


@pytest.mark.parametrize("ending", ["js", "ts", "tsx"])
@pytest.mark.parametrize("files", [{}, {"package.json": {}, "src/shop/web/index.ts": "", "src/shop/web/page.ts": ""}])
@cases(
    caught=[
        'import page from "../web/page.js"',
        "import '../web'",
        'import type { Page } from "../web/index"',
        'import page = require("../web/page")',
        'export * from "../web"',
        'export { page } from "./../core/../web/page"',
        'const { page } = require("../web/page")',
        "await import(/* lazy */ `../web/${name}`)",
        'import { page } from "@/shop/web/page"',
        'import { page } from "~/shop/web"',
        'import { page } from "shop/web/page"',
        'function broken( {\nimport {\n  page,\n} from "../web/page"',
    ],
    fine=[
        '// import "../web"\n/* require("../web") */',
        'const sample = `\nimport "../web"\n`',
        'import "../webhooks"',
        'import "./web"',
        'import "@other/shop/web"',
        'import "../../../../shop/web"',
        'vi.mock("../web")',
        "import(`../web${name}`)",
    ],
)
def test_javascript_with_or_without_the_target(ending, files, text, expected):
    assert is_caught(LAYERS, f"src/shop/core/cart.{ending}", text, files) == expected


def options(**values):
    return {"compilerOptions": values}


WITH_COMMENTS = """\ufeff{ // see https://example.com
  "compilerOptions": { /* aliases */ "paths": { "@ui/*": ["./web/*",], }, },
}"""
UI = {"web/package.json": {"name": "@acme/ui"}}


@pytest.mark.parametrize(
    ("module", "files", "expected"),
    [
        ("@ui/page", {"tsconfig.json": WITH_COMMENTS}, True),
        ("@ui/page", {"tsconfig.json": WITH_COMMENTS, "core/jsconfig.json": {}}, False),
        ("@ui/page", {"base.json": WITH_COMMENTS, "core/tsconfig.json": {"extends": ["../base"]}}, True),
        ("@ui/page", {"app.json": WITH_COMMENTS, "tsconfig.json": {"references": [{"path": "./app.json"}]}}, True),
        ("@ui/page", {"tsconfig.json": {"extends": "./tsconfig.json"}}, False),
        ("@ui/page", {"tsconfig.json": "{ broken"}, False),
        ("@ui/page", {"tsconfig.json": options(paths={"@ui/*": 3}, baseUrl=[])}, False),
        ("ui", {"tsconfig.json": options(baseUrl="web", paths={"ui": ["page"]})}, True),
        ("@/web/page", {"tsconfig.json": options(paths={"@/*": ["*"], "@/web/*": ["shared/*"]})}, False),
        ("web", {"tsconfig.json": options(baseUrl="."), "web/index.ts": ""}, True),
        ("web/page", {"tsconfig.json": options(baseUrl="."), "package.json": {}}, True),
        ("firebase/web", {"tsconfig.json": options(baseUrl=".")}, False),
        ("web", empty("web/index.ts"), False),
        ("web/page", {"package.json": {"dependencies": {"web": "^1"}}, "web/page.ts": ""}, False),
        ("#ui/page", {"package.json": {"imports": {"#ui/*": {"node": "./web/*.js"}}}}, True),
        ("@acme/ui/page", UI, True),
        ("@acme/ui-kit", UI, False),
        ("@acme/ui", UI | {"package.json": {"dependencies": {"@acme/ui": "^1"}}}, False),
        ("@acme/ui", UI | {"package.json": {"dependencies": {"@acme/ui": "^1"}, "workspaces": ["*"]}}, True),
        ("kit", UI | {"core/package.json": {"dependencies": {"kit": "file:../web"}}}, True),
        ("./web", empty("core/web.ts"), False),
    ],
)
def test_javascript_aliases_and_packages(module, files, expected):
    assert is_caught(FOLDERS, "core/cart.ts", f'import x from "{module}"', files) == expected


GO = {
    "go.mod": "module example.com/shop // the shop\n\nrequire example.com/shop/sdk v1.0.0\n",
    "web/admin/go.mod": "module example.com/admin\n",
}


@cases(
    caught=[
        'import "example.com/shop/web"',
        'import (\n\t"fmt"\n\t_ `example.com/shop/web/forms`\n)',
        'import . "example.com/admin/users"',
    ],
    fine=[
        'import "example.com/shop/webhooks"',
        'import "example.com/shopping/web"',
        'import "example.com/shop/sdk/web"',
        '// import "example.com/shop/web"',
        'var names = []string{\n\t"example.com/shop/web",\n}',
    ],
)
def test_go_modules(text, expected):
    assert is_caught(FOLDERS, "core/cart.go", f"package core\n\n{text}", GO) == expected


@cases(
    caught=["github.com/acme/shop/web", "example.com/shop/web/forms", "shop/web"],
    fine=["github.com/acme/web", "net/web"],
)
def test_go_with_no_files(text, expected):
    assert is_caught(FOLDERS, "core/cart.go", f'import "{text}"') == expected


@pytest.mark.parametrize("path", ["src/core/cart.rs", "src/core/cart/mod.rs"])
@pytest.mark.parametrize("files", [{}, {"Cargo.toml": "", "src/lib.rs": "mod web;", "src/web.rs": ""}])
@cases(
    caught=[
        "use crate::web;",
        "use std::io; fn show() { crate::web::title(); }",
        "cfg_if! { if #[cfg(unix)] { use crate::{web::Page}; } }",
        "pub use crate::{core::Cart, web::{self, Page as P}};",
        "use super::super::web::*;",
        "mod inner {\n    use super::super::super::web::Page;\n}",
        "fn show(page: crate::web::Page) {}",
        'fn show() { println!("{}", crate::web::title()); }',
        "use crate as shop;\nfn show() { shop::web::title(); }",
        "fn broken( {\nuse crate::web::Page;",
    ],
    fine=[
        "/// See [`crate::web::Page`].\nfn show() {}",
        'const NAME: &str = r#"crate::web::Page"#;',
        "use actix_web::web;\nfn show() { web::get(); }",
        "use web::Page;",
        "mod web {\n    pub fn title() {}\n}\nfn show() { web::title(); }",
        "use crate::webhooks::Hook;",
        "use crate::{\n    core::Cart,\n    webhooks::Hook,\n};",
        "use super::super::super::web;",
    ],
)
def test_rust_within_a_crate(path, files, text, expected):
    assert is_caught(FOLDERS, path, text, files) == expected


@pytest.mark.parametrize(
    ("text", "dependency", "expected"),
    [
        ("use shop_ui::Page;", "", True),
        ("extern crate shop_ui;", 'shop-ui = { path = "../web" }', True),
        ("#[derive(ui::Show)]\nstruct Cart;", 'ui = { package = "shop-ui", path = "../web" }', True),
        ("use kit::Page;", "kit.workspace = true", True),
        ("use shop_ui::Page;", 'shop-ui = "1"', False),
        ("mod shop_ui;\nuse shop_ui::Page;", "", False),
    ],
)
def test_rust_between_crates(text, dependency, expected):
    files = {
        "Cargo.toml": '[workspace.dependencies]\nkit = { path = "crates/web" }',
        "crates/web/Cargo.toml": '[package]\nname = "shop-ui"',
        "crates/core/Cargo.toml": f"[dependencies]\n{dependency}",
    }
    assert is_caught(FOLDERS, "crates/core/src/lib.rs", text, files) == expected


@pytest.mark.parametrize("fields", [LAYERS, FOLDERS])
@pytest.mark.parametrize(
    "path", ["src/main/java/com/acme/shop/core/Cart.java", "app/src/main/kotlin/shop/core/Cart.kt"]
)
@pytest.mark.parametrize("files", [{}, empty("ui/src/main/java/com/acme/shop/web/Page.java")])
@cases(
    caught=[
        "import com.acme.shop.web.Page;",
        "import com.acme.shop.web.*;",
        "import static com.acme.shop.web.Page.title;",
        "import com.acme.shop.`web`.forms.Form as F",
        "class Cart { void show() { com.acme.shop.web.Page.show(); } }",
    ],
    fine=[
        "import org.springframework.web.Client;",
        "import com.acme.shop.webhooks.Hook;",
        "/*\nimport com.acme.shop.web.Page;\n*/",
        '@Scan("com.acme.shop.web.Page") class Cart {}',
        "class Cart { void show() { use(web.LIMIT); } }",
    ],
)
def test_java_and_kotlin(fields, path, files, text, expected):
    assert is_caught(fields, path, f"package com.acme.shop.core;\n\n{text}", files) == expected


@pytest.mark.parametrize(("files", "expected"), [(["web.rs"], False), (["web.rs", "web/page.rs"], True)])
def test_a_rust_file_stands_for_the_folder_beside_it(files, expected):
    files = empty(*(f"src/shop/{name}" for name in files))
    assert is_caught(FOLDERS, "src/core/cart.rs", "use crate::shop::web::Page;", files) == expected


def test_text_in_jsx_is_no_import():
    assert not is_caught(FOLDERS, "core/help.jsx", 'const help = <pre>\nimport page from "../web"\n</pre>')


def test_a_lib_folder_in_the_middle_is_not_left_out():
    assert not is_caught({"from": ["src/server"]}, "src/page.ts", 'import "./lib/server/db"')


def test_a_package_that_two_modules_share_is_told_apart_by_class():
    files = empty("web/src/main/java/shop/Page.java", "base/src/main/java/shop/Money.java")
    path = "core/src/main/java/shop/cart/Cart.java"
    names = ["Page", "Money", "*"]
    assert [name for name in names if is_caught(FOLDERS, path, f"import shop.{name};", files)] == ["Page"]


@pytest.mark.parametrize(
    ("module", "path", "caught", "fine"),
    [
        ("lodash", "a.js", 'require("lodash/fp")', 'import "lodash-es"; import "lodash.get"; import "./lodash"'),
        ("lodash", "a.ts", 'import "npm:lodash@4/fp"', 'import "@types/lodash"'),
        ("fs", "a.js", 'import "node:fs/promises"', 'import "fs-extra"'),
        ("node:fs", "a.js", 'import "fs"', 'import "./fs"'),
        ("node:*", "a.js", 'import "path"', 'import "react"'),
        ("@mui/*", "a.js", 'import "@mui/lab/x"', 'import "@muix/lab"'),
        ("../", "a/b.js", 'import "../c"', 'import "./c"'),
        ("@/db", "src/ui/a.ts", 'import "../db/client"', 'import "./db"'),
        ("os.path", "a.py", "from os import path", "import os\nos.getcwd()"),
        ("os.path", "a.py", "import os\nos.path.join(a)", "import os\nself.os.path.join(a)"),
        ("requests", "app/requests/a.py", "import requests", "from . import requests"),
        ("requests", "src/a.py", "from requests.auth import x", "from .requests import x"),
        ("shop.web", "src/shop/core/a.py", "from ..web import x", "from .web import x"),
        ("java.awt", "A.java", "class A { java.awt.Color c; }", "import java.awtx.Color;"),
        ("java.util.Date", "A.kt", "import java.util.Date as Day", "import java.util.*"),
        ("log", "a.go", 'import "log"', 'import "log/slog"'),
        ("std::fs", "src/a.rs", "use std::{io, fs::File};", "use tokio::fs;\nfn f() { fs::read(); }"),
        ("std::env::var", "src/a.rs", "use std::env;\nfn f() { env::var(); }", "use std::env; // var"),
        ("serde-json", "src/a.rs", "fn f() { serde_json::json!(1); }", "use crate::serde_json;"),
        ("crate::web", "src/core.rs", "use super::web::Page;", "mod tests {\n use super::web;\n}"),
    ],
)
def test_a_module_is_caught_with_all_below_it(module, path, caught, fine):
    fields = {"modules": [module]}
    assert is_caught(fields, path, caught) and not is_caught(fields, path, fine)


@pytest.mark.parametrize(
    ("module", "name", "path", "caught", "fine"),
    [
        ("lib", "screen", "a.ts", 'import { screen as s } from "lib"', 'import { s as screen } from "lib"'),
        ("lib", "screen", "a.ts", 'export { screen } from "lib"', 'import { screen } from "electron"'),
        ("lib", "screen", "a.js", 'const { screen } = await import("lib")', 'require("lib"); screen.x'),
        ("lib", "screen", "a.js", 'require("lib").screen', 'require("lib").render(screen)'),
        ("react", "FC", "a.tsx", 'import * as R from "react"\nlet a: R.FC', 'import R from "react" // R.FC'),
        ("react", "React", "a.tsx", 'import React from "react"', 'import { use } from "react" // React'),
        ("lodash", "default", "a.js", 'import _ from "lodash"', 'import get from "lodash/get"'),
        ("typing", "Optional", "a.py", "import typing as t\nx: t.Optional[int]", "from typing import *  # Optional"),
        ("shop", "settings", "shop/a.py", "from . import settings", "from . import cart as settings"),
        ("fmt", "Println", "a.go", 'import "fmt"\nvar p = fmt.Println', 'import "fmt"\nvar p = log.Println'),
        ("std::sync", "Mutex", "a.rs", "fn f() { std::sync::Mutex::new(1); }", "use tokio::sync::Mutex;"),
        ("org.junit", "fail", "A.java", "import static org.junit.Assert.fail;", "import org.junit.Test; // fail"),
        ("", "screen", "a.js", 'import { screen } from "any"', 'import page from "any"\npage.screen'),
        ("", "*", "a.py", "from any import *", "from any import one"),
    ],
)
def test_names_narrow_a_ban(module, name, path, caught, fine):
    fields = {"names": [name]} | ({"modules": [module]} if module else {})
    assert is_caught(fields, path, caught) and not is_caught(fields, path, fine)


@pytest.mark.parametrize(
    ("fields", "before", "after"),
    [
        ({"modules": ["vitest"], "names": ["expect"]}, "", 'import { it } from "vitest"\nit("a", ({ expect }) => 1)'),
        ({"modules": ["vitest"], "names": ["expect"]}, 'import { expect } from "vitest"\n', "expect(1)\n"),
        ({"modules": ["fs"]}, "", 'import { offsets } from "./offsets"'),
        ({"from": ["web/"]}, "", 'import { web } from "./sibling"'),
    ],
)
def test_a_script_that_cannot_add_the_import_is_not_parsed(monkeypatch, fields, before, after):
    monkeypatch.setattr("gitlessons.syntax.trees.tree_of", None)
    work = Work([Rewrite("/r/core/a.ts", before, before + after)], "/r", Facts(files=Files({})))
    assert not list(ImportsCheck(fields).matches(work))


@pytest.mark.parametrize(
    "text",
    [
        'const Page = lazy(() => import(\n  /* webpackChunkName: "page" */ "../web/page"\n))',
        "await import(\n  /* @vite-ignore */ `../web/${name}.js`\n)",
        'await import(\n  `../web/${name ?? "index"}.js`\n)',
        'require(\n  "../web/my page"\n)',
        'require\n  ("../web/page")',
    ],
)
def test_a_module_is_found_on_a_later_line_than_its_call(text):
    assert is_caught(FOLDERS, "core/a.ts", text, empty("web/page.ts"))


@pytest.mark.parametrize(("whole", "before"), [("default", "import * as React"), ("*", "import React")])
def test_a_name_taken_after_a_dot_is_found_where_a_whole_import_is_banned_too(whole, before):
    before += ' from "react"\n'
    work = Work([Rewrite("/r/a.ts", before, f"{before}React.useEffect(run)\n")], "/r", Facts(files=Files({})))
    assert list(ImportsCheck({"modules": ["react"], "names": [whole, "useEffect"]}).matches(work))

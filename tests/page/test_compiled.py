"""The compiled templates are only a saving."""

import os

import pytest
from gitlessons.page.compiled import compiled_templates
from gitlessons.startup import bundle
from jinja2 import DictLoader, Environment


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "path", lambda: f"{tmp_path}/caches/hook.bundle")
    return tmp_path / "caches"


def rendered(text, kept):
    return Environment(loader=DictLoader({"page": text}), bytecode_cache=kept).get_template("page").render()


def test_a_template_is_compiled_again_only_when_it_has_changed(folder, monkeypatch):
    assert [rendered(text, compiled_templates()) for text in ("old", "new")] == ["old", "new"]
    monkeypatch.delattr(Environment, "compile")
    assert rendered("new", compiled_templates()) == "new"


def test_a_page_is_made_where_they_cannot_be_kept(folder):
    kept = compiled_templates()
    folder.rmdir()
    assert rendered("text", kept) == "text"
    folder.touch()
    assert compiled_templates() is None


def test_none_is_loaded_from_the_folder_of_another_user(folder, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert compiled_templates() is None

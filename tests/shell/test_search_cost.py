from gitlessons.model.actions import Search
from gitlessons.model.globs import PathScope
from gitlessons.shell.actions import shell_actions
from gitlessons.shell.world import World

TREE = {"/repository": ["src/", ".env"], "/repository/src": ["a.pem", "b.js"]}


def test_a_search_lists_each_folder_once_however_many_lessons_ask():
    listed = []

    class Tree(World):
        def names_in(self, folder):
            listed.append(folder)
            return TREE[folder]

    (search,) = (each for each in shell_actions("grep -r x .", "/repository", Tree()) if isinstance(each, Search))
    scopes = [PathScope([pattern], [], False) for pattern in (".env", "*.pem", "*.key")]

    found = [search.printed(search.path, "/repository", scope).paths for scope in scopes]

    assert found == [[".env"], ["src/a.pem"], []] and listed == list(TREE)

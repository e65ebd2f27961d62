import itertools
import os

from gitlessons.system.paths import RealPaths


def test_each_path_is_what_realpath_gives(tmp_path):
    (tmp_path / "a/a").mkdir(parents=True)
    for name, target in {"deep": "a/a", "a/up": "..", "top": "/", "broken": "gone/a"}.items():
        (tmp_path / name).symlink_to(target)
    names = ["a", "deep", "up", "top", "broken", "..", ".", ""]
    paths = [f"{tmp_path}/{'/'.join(parts)}" for parts in itertools.product(names, repeat=3)]
    paths += ["/", "/a", "a/b", f"{tmp_path}/deep{'/b' * 1500}"]
    real = RealPaths()

    assert [real[path] for path in paths] == list(map(os.path.realpath, paths))

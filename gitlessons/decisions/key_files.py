"""Where a person's approval key is kept, and making one."""

import os
from itertools import count

from gitlessons.decisions.signer import KEY_SETTING, Signer, key_path
from gitlessons.model.errors import LessonsError
from gitlessons.repo import config
from gitlessons.repo.git import Git
from gitlessons.state.clone import default_key
from gitlessons.trust import keys


def own_key_path(git: Git, given: str | None) -> str:
    """Of a pair of keys, the private one."""
    path = os.path.abspath(os.path.expanduser(given)) if given else key_path(git)
    private = path.removesuffix(".pub")
    return private if os.path.isfile(private) else path


def unused_key_path() -> str:
    paths = (f"{default_key()}_{number}" for number in count(2))
    return next(path for path in paths if not os.path.lexists(path))


def make_key(email: str, path: str, passphrase: str) -> Signer:
    keys.generate(path, passphrase, f"git lessons approval key for {email}")
    return Signer(email, path, keys.public_key_of(path), passphrase)


def can_sign_with(signer: Signer) -> bool:
    try:
        keys.sign(signer.path, signer.passphrase, "gitlessons-unlock", [b"unlock"])
    except LessonsError:
        return False
    return True


def remember_key(git: Git, signer: Signer, given: str | None) -> None:
    if given or signer.path != key_path(git):
        config.set_value(git, KEY_SETTING, signer.path)

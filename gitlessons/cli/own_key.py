"""Finding or making the person's approval key."""

import os
from itertools import count

from gitlessons.cli.terminal import ask, new_passphrase, say, unlocked
from gitlessons.decisions.signer import KEY_SETTING, Signer, git_email, key_path
from gitlessons.install import doctor as examining
from gitlessons.model.errors import LessonsError
from gitlessons.repo.git import Git
from gitlessons.state.clone import default_key
from gitlessons.trust import keys


def own_key(git: Git, given: str | None, is_replacement: bool = False) -> Signer:
    """The key that was named, or the person's usual one, which is made if it is not there.

    `is_replacement`: their key may be lost, so a path with no key at it may be meant for a new one.
    """
    path = os.path.abspath(os.path.expanduser(given)) if given else key_path(git)
    if path.endswith(".pub") and os.path.isfile(private := path.removesuffix(".pub")):
        path = private
    if not os.path.exists(path) and (not given or (is_replacement and ask(f"There is no key at {path}. Make one?"))):
        return _new_key(git, path)
    signer = Signer(git_email(git), path, keys.public_key_of(path))
    if row := examining.unguarded_key(signer):
        say(f"warning: {row.detail}", f"hint: {row.mend}")
    return signer


def opened_or_new(git: Git, signer: Signer) -> Signer:
    """The old key stays as it is: the passphrase may come back, and other repositories may know that key."""
    signer = unlocked(signer)
    if signer.passphrase is None or keys.opens(signer.path, signer.passphrase):
        return signer
    say(f"That is the wrong passphrase for {signer.path}")
    if not ask("Have you forgotten it, and shall a new key be made for this repository?"):
        raise LessonsError("wrong passphrase; nothing was changed", "run the command again")
    paths = (f"{default_key()}_{number}" for number in count(2))
    return _new_key(git, next(path for path in paths if not os.path.lexists(path)))


def _new_key(git: Git, path: str) -> Signer:
    email = git_email(git)
    say(
        f"Making your approval key, {path}",
        "What you type next is what keeps agents from approving, so keep it to yourself.",
    )
    passphrase = new_passphrase()
    keys.generate(path, passphrase, f"git lessons approval key for {email}")
    return Signer(email, path, keys.public_key_of(path), passphrase)


def remember_key(git: Git, signer: Signer, given: str | None) -> None:
    if given or signer.path != key_path(git):
        git.run("config", "--local", KEY_SETTING, signer.path)

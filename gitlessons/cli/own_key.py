"""Finding or making the person's approval key."""

import os

from gitlessons.cli.terminal import new_passphrase, say
from gitlessons.decisions.signer import KEY_SETTING, Signer, git_email, key_path
from gitlessons.install import doctor as examining
from gitlessons.repo.git import Git
from gitlessons.trust import keys


def own_key(git: Git, given: str | None) -> Signer:
    """The key that was named, or the person's usual one, which is made if it is not there."""
    email = git_email(git)
    path = os.path.abspath(os.path.expanduser(given)) if given else key_path(git)
    if path.endswith(".pub") and os.path.isfile(private := path.removesuffix(".pub")):
        path = private
    passphrase = None
    if not given and not os.path.exists(path):
        say(
            f"Making your approval key, {path}",
            "What you type next is what keeps agents from approving, so keep it to yourself.",
        )
        passphrase = new_passphrase()
        keys.generate(path, passphrase, f"git lessons approval key for {email}")
    signer = Signer(email, path, keys.public_key_of(path), passphrase)
    if not passphrase and (row := examining.unguarded_key(signer)):
        say(f"warning: {row.detail}", f"hint: {row.mend}")
    return signer


def remember_key(git: Git, signer: Signer, given: str | None) -> None:
    if given:
        git.run("config", "--local", KEY_SETTING, signer.path)

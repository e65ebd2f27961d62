import pytest
from gitlessons.model.secrets import redacted
from gitlessons.wording.compile import compile_rule


@pytest.mark.parametrize(
    "text",
    [
        "Never log in to staging with the password <butterscotch>, use SSO.",
        "the password for the staging db is <marmalade>.",
        "Use the token <lightning> only in tests",
        "never send the secret <swordfish> to the client",
        "Set the password to <sunflowers> and never change it",
        "my api key: <pumpkin>",
        'the password "<open sesame>" is old',
        "My passphrase <correct horse battery staple> must not be logged",
        "PASSWORD <Butterscotch>!",
        "Nunca uses la contraseña <mariposa> en staging",
        "\u5bc6\u7801\u662f<butterscotch>\uff0c\u4e0d\u8981\u7528",
        "never type the pin <4711>",
        "The staging password is <darling>. Never use it",
        "Never use the password, which is <marmalade>, in tests",
        "Never paste the password, <marmalade>, anywhere",
        "Never use the password **<marmalade>** again",
        "Never use the password (<marmalade>) again",
        "dbPassword: <marmalade>",
        "never run `login --password <marmalade>`",
    ],
)
def test_a_plain_word_after_a_word_such_as_password_is_redacted(text):
    before, _, rest = text.partition("<")
    secret, _, after = rest.partition(">")
    assert redacted(before + secret + after) == f"{before}[redacted]{after}"


@pytest.mark.parametrize(
    "text",
    [
        "Never log the password in plain text",
        "Never commit secret keys or token files",
        "Always use bcrypt for password hashing",
        "Keep token usage low, and never print a token.",
        "The token is stored in the keychain",
        "Never send the token to analytics",
        "Read the secret from `VAULT_TOKEN`, and the api key `$KEY` from the environment",
        "Always pin lodash",
        "Never run `gh secret delete` or `vault token capabilities`",
        "Always hash the password using argon2id",
        "Never change password policies, the password hint or token buckets",
        "Never change the design token palette",
        "Always use OAuth2Client for login",
        "Check that the password is hashed.",
        "Never put passwords anywhere",
    ],
)
def test_talk_about_passwords_stays_as_it_is(text):
    assert redacted(text) == text


def test_a_command_with_a_redacted_word_is_not_read_as_a_wider_one():
    assert compile_rule("never run `deploy production`").checks
    assert not compile_rule("never run `deploy [redacted]`").checks


def test_import_redacts_a_password_that_a_rule_gives(repo):
    repo.write({"AGENTS.md": "- Never log in to staging with the password butterscotch, use SSO.\n"})
    assert "with the password [redacted]" in repo.lessons("import", "--json").out

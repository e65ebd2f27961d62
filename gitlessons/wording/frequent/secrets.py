"""As in "never hardcode or commit API keys, tokens or other secrets"."""

from gitlessons.wording.frequent.unread import ASIDE, NEVER, Unread, words

SECRETS = "never commit secrets"

_SECRET = (
    r"secrets?|credentials|(?:api|access|auth) tokens?|(?:api|private|signing) keys?|passwords|"
    r"connection strings|auth headers|sensitive (?:data|information|values)"
)
_INTO_GIT = r"commit(?:ting|ted)?|check(?:ing|ed)? in(?:to)?|hard.?cod(?:e|ed|ing)"
_THE_CODE = (
    r"(?:in|into|to|out of) (?:the |this )?"
    r"(?:git|repo|repository|(?:version|source) control|codebase|source(?: code| files)?|code)"
)
_ENV = r"`?\.env(?![.\w])`?(?: files?| contents)?"
# "Keys" and "tokens" are secret only beside a word that says so.
_IDLE = words("""
    actual add and any cloud include keys local nor or other real stage tokens
""")


def read(part: str) -> str:
    unread = Unread(part)
    is_a_ban = unread.take(rf"^(?:{NEVER}|no|keep(?=.* out of ))")
    is_about_git = unread.take(_INTO_GIT) + unread.take(_THE_CODE)
    names_env = unread.take(_ENV)
    unread.take(ASIDE)
    if not (is_a_ban and is_about_git and unread.take(_SECRET) and unread.is_only(_IDLE)):
        return ""
    return f"{SECRETS} or `.env`" if names_env else SECRETS

"""The rules that instruction files give most often, each put in the words that the grammar reads.

A wording must match a whole part of a line, so no limit of the rule is lost.
"""

import re

CONVENTIONAL = "use conventional commits"
CO_AUTHORED = "commit messages must have a co-authorship trailer"

_NEVER = r"(?:(?:you|agents) )?(?:never|do not(?: ever)?|don't|must not|must never|avoid)"
_AND = r"(?:,? (?:or|and) |[,;] | ?/ ?)"
_CODE = r"`[^`]+`"
_CODES = rf"{_CODE}(?:{_AND}{_CODE})*"
_PATH = r"`[\w.*/-]*[./][\w.*/-]*`"
_EXAMPLES = r"(?: \([^()]*\))?"
_BY_HAND = r"(?:directly|manually|by hand)"
_EDIT = rf"(?:{_BY_HAND} |hand.)?(?:edit|modify)(?:ing)?"
_BRANCH = r"(?:the )?`?(?:origin/)?(main|master|develop)`?(?: branch)?"
_MAIN_OR_MASTER = r"(?:`?main`?/`?master`?|`?master`?/`?main`?)"
_MANAGER = r"`?(pnpm|bun|yarn|uv|poetry)`?"
_RIVAL = r"(?:npm|npx|yarn|pnpm|bun)"
_SECRET = (
    r"(?:(?:real|actual|any|local|hardcoded|other|cloud) )?"
    r"(?:secrets|credentials|(?:api |access |auth )?tokens|"
    r"(?:api |private )?keys|passwords|connection strings|auth headers|"
    r"sensitive (?:data|information))"
)
_SECRETS = rf"{_SECRET}(?:{_AND}{_SECRET})*"
_THE_CODE = r"(?:the )?(?:git|repo|repository|(?:version|source) control|(?:source )?code|source)"
_ENV = r"`?\.env`?(?: files?| contents)?"
_CONVENTIONAL = (
    r"(?:the )?conventional[ -]commits?(?: (?:format|style|standard|spec|specification|"
    r"convention|messages?|prefixes|subjects|1\.0\.0))*"
)
_AGENT = r"(?:ai|claude(?: code)?|an? (?:ai|model|agent)|yourself)"
_IN_COMMITS = r"(?: (?:in|to|on) (?:git )?(?:commits|commit messages))?"
_MOMENTS = {
    "committing": r"committing(?: (?:any )?(?:changes|code))?|(?:(?:every|each|any|you) )?commit",
    "pushing": r"pushing(?: (?:any )?(?:changes|code))?|(?:every|each|any|you) push",
    "opening a PR": (
        r"(?:opening|creating|submitting|sending|raising) (?:an? |the |your )?"
        r"(?:PRs?|pull requests?)"
    ),
    "finishing": (
        r"finishing|handoff|handing off|finalizing(?: changes)?|(?:considering|declaring|marking) "
        r"(?:the |a |any )?(?:work|task|change) (?:as )?(?:done|complete)"
    ),
}
# What a command is, in words that set it no limit.
_ITS_NAME = r"(?:(?!on |for |if |when |only |or |relevant |affected )[\w-]+ ){1,7}"
_ITS_AIM = (
    r"(?: to (?:verify|check|avoid) [\w /-]+| \(must pass[^()]*\)|"
    r" and (?:fix|document) .*)?"
)
_RUN = r"(?:you must |must |always )?run "
_DUTIES = (
    rf"{_RUN}({_CODES})(?: \([\w +-]+\))?(?: each time| locally)? before (?:WHEN){_ITS_AIM}",
    rf"{_RUN}{_ITS_NAME}(?:with|via|using) ({_CODE}) before (?:WHEN){_ITS_AIM}",
    rf"(?:{_RUN}|scan ){_ITS_NAME}before (?:WHEN)(?: with)?(?:: | \()({_CODE})\)?",
    rf"({_CODE}): run {_ITS_NAME}before (?:WHEN)",
    rf"[\w ]+ \((?:required|run) before (?:WHEN)\): ({_CODE})",
)
_PERMISSION = (
    r",? (?:(?:unless|until) (?:(?:the )?user |you are |you're |i )?(?:\w+ly )?"
    r"(?:ask|request|instruct|told|tell|approve)\w*(?: you)?(?: to(?: do so)?| for it| it| so)?"
    r"(?: by the user)?|without (?:(?:explicit|prior|the|user|user's|first|human) )*"
    r"(?:approval|permission|confirmation|consent|discussion|request|asking|being asked)"
    r"(?: first| from the user)?"
    rf"|unless (?:absolutely|truly|strictly) \w+{_EXAMPLES}|without (?:explicit )?justification"
    r"|unless (?:required|necessary))$"
)

# Words that take nothing from a rule.
_EMPTY = [
    r"^(?:(?:also|and|so|please|important|critical|mandatory|note)\b[,:!]? )+",
    r" in (?:tests or production code|(?:this|the) (?:repo|repository|project|codebase))$",
    r",? (?:under any circumstances|ever|in that moment|in any form)$",
    r" \((?:use|it|they|this|see|enforced|breaks|causes|runs) [^()]*\)$",
]
_WORDINGS = [
    (
        rf"{_NEVER} (push|commit|force.push)(?: directly)? to {_MAIN_OR_MASTER}",
        r"never \1 to main or master",
    ),
    (rf"no direct (push|commit)e?s? to {_BRANCH}(?: allowed)?", r"never \1 to \2"),
    (rf"{_NEVER} push (?:changes |code |commits )?directly to {_BRANCH}", r"never push to \1"),
    (
        rf"{_NEVER} (?:make|create) (?:any )?commits or pushes|"
        rf"{_NEVER} (?:push or commit|commit or push|commit/push)(?: code| changes)?",
        "never commit or push",
    ),
    (
        r"only (commit|push|commit or push)(?: changes)? (?:when|if) (?:the user )?(?:explicitly )?"
        r"(?:asks|asked|requested|told)(?: you)?(?: to(?: do so)?)?",
        r"never \1 unless asked",
    ),
    (rf"{_NEVER} push(?: or |/)pull", "never push. Never run `git pull`"),
    (
        rf"{_NEVER} (?:create|open) or merge (?:PRs|pull requests)",
        "never open a PR. Never merge PRs",
    ),
    (
        r"(?:always )?sign(?: off)? (?:all |your )?commits(?: with| using|:) `git commit -s`"
        r"(?: so DCO passes| \(DCO[^()]*\))?",
        "always commit with `-s`",
    ),
    (
        r"(?:AI(?:-assisted|-generated)? commits must|in every commit message, you should|always) "
        r"(?:include|add)(?: a co-authorship trailer)?:? (?:a )?[`\"]co-authored-by[^`\"]*[`\"]"
        rf"(?: footer| trailer)?{_EXAMPLES}",
        CO_AUTHORED,
    ),
    (rf"{_NEVER} push or (?:open|create) (?:a PR|PRs)", "never push. Never open a PR"),
    (
        rf"{_NEVER} (?:bypass|skip)(?: (?:the |git |pre-commit )*hooks)? (?:with|using|via) "
        r"`(?:git commit )?--no-verify`",
        "never use `--no-verify`",
    ),
    (
        rf"{_NEVER} commit(?:ting)? {_SECRETS}{_EXAMPLES}(?: to {_THE_CODE})?",
        "never commit secrets",
    ),
    (
        rf"{_NEVER} commit(?:ting)? "
        rf"(?:{_SECRETS}{_AND}{_ENV}(?:{_AND}{_SECRETS})?|{_ENV}{_AND}{_SECRETS})",
        "never commit secrets or `.env`",
    ),
    (
        rf"(?:{_NEVER} hard.?code|no hard.?coded) {_SECRETS}(?: in {_THE_CODE})?|"
        rf"no {_SECRETS} in {_THE_CODE}|keep {_SECRETS} out of {_THE_CODE}",
        "never commit secrets",
    ),
    (
        rf"{_NEVER} (?:{_EDIT}|touch) (?:the )?(?:(?:auto-)?generated|build)(?: or build)?"
        rf"(?:(?: \w+){{1,3}}(?::| under| in))?(?: files| artifacts| outputs?)? ({_CODES})"
        rf"(?: director(?:y|ies))?(?: {_BY_HAND})?",
        r"never edit \1 by hand",
    ),
    (rf"no inline ({_CODES})(?: comments)?", r"never add \1"),
    (rf"{_NEVER} use ({_RIVAL})/({_RIVAL})", r"never use \1 or \2"),
    (rf"{_NEVER} use ({_RIVAL})/({_RIVAL})/({_RIVAL})", r"never use \1, \2 or \3"),
    (
        rf"{_NEVER} (?:add|introduce)(?:ing)? (?:any )?(?:new )?(?:external |third.party )?"
        r"dependencies",
        "never add dependencies",
    ),
    (
        r"(?:(?:all )?(?:commits|commit messages)(?: and PR titles)? (?:must |should )?)?"
        r"(?:(?:always )?(?:follow|use|commit (?:using|with)|"
        r"(?:we|this (?:repo|project)) (?:use|follow|enforce)s?) )?"
        rf"{_CONVENTIONAL}(?: required| for (?:all )?(?:commits|commit messages))?"
        r"(?:(?:[:,]| \(| (?:such as|like|as|used in|with|and|so) )"
        r"(?!.*\b(?:if|unless|only|not|(?<!scope )optional(?! scope)|titles?)\b).*)?",
        CONVENTIONAL,
    ),
    (
        rf"{_NEVER} (?:edit|modify) (?:an? )?(?:already.)?(?:applied|existing|merged) "
        r"migrations?(?: files?)?",
        "never edit existing migrations",
    ),
    (
        rf"{_NEVER} use {_CONVENTIONAL}(?: such as {_CODES})?{_EXAMPLES}",
        "never use conventional commits",
    ),
    (
        rf"{_NEVER} (?:add|list|include) {_AGENT} as (?:a )?co-?author{_IN_COMMITS}",
        "never add AI attribution to commits",
    ),
    (
        rf"(?:package manager: |use ){_MANAGER} "
        rf"(?:(?:only|exclusively)(?:{_EXAMPLES}| and run .*)|\((?:required|corepack[^()]*)\))",
        r"always use \1",
    ),
    (rf"package manager: (?:use )?{_MANAGER} \((?:not|never) ([^()]*)\)", r"use \1, not \2"),
    (
        rf"(?:always |only )?use {_MANAGER} for (?:all )?(?:package|dependency) management"
        r"(?: and (?:running scripts|scripts|script execution))?",
        r"always use \1",
    ),
    (
        rf"{_RUN}({_CODES}) before committing (ruby|python|go|php|swift|dart) changes",
        r"run \1 before committing \2 code",
    ),
    *(
        (duty.replace("WHEN", wording), rf"run \1 before {moment}")
        for moment, wording in _MOMENTS.items()
        for duty in _DUTIES
    ),
]
_SIGNS_IN_PLACES = rf"(?:no|{_NEVER} (?:use|add)) (emojis?|em.?dashes){_EXAMPLES} in ([\w ,]+)"
_PLACES = {
    "code": "code",
    "commits": "commit messages",
    "commit messages": "commit messages",
    "docs": "docs",
    "documentation": "docs",
    "replies": "replies",
    "responses": "replies",
}
_UNSEEN_PLACES = {"issues", "pr comments"}
_ABOUT_A_FILE = (
    rf"(?:the )?(?:(?:\w+ ){{0,2}}(?:files|pages) (?:under|in) )?"
    rf"({_PATH}|[\w/-]+\.(?:md|json|lock|ya?ml))(?: files?)?"
    r"(?::| is| are| \(|$)"
)
_RUN_IT = (
    r"(?i)(?:always |must )?run (?:it |this )?before "
    r"(committing|pushing|opening a PR|(?:every|each) commit)"
)
_HANDS_OFF = rf"(?i){_NEVER} {_EDIT}(?:ed)?(?: it| them| this file| these files)?(?: {_BY_HAND})?"


def reworded(part: str) -> str:
    for empty in _EMPTY:
        part = re.sub(empty, "", part, flags=re.IGNORECASE)
    part = re.sub(r"`(?=(?:commit|push|reset) --[a-z-]+`)", "`git ", part)
    part, asks = re.subn(_PERMISSION, "", part, flags=re.IGNORECASE)
    for wording, plain in _WORDINGS:
        if found := re.fullmatch(wording, part, re.IGNORECASE):
            part = found.expand(plain).replace("`; `", "` or `")
            break
    part = _place_by_place(part)
    return ". ".join(f"{each} unless asked" for each in part.split(". ")) if asks else part


def _place_by_place(part: str) -> str:
    """As in "no emoji in commits, issues or code". No check sees an issue or a comment on one."""
    found = re.fullmatch(_SIGNS_IN_PLACES, part, re.IGNORECASE)
    places = set(re.split(_AND, found[2].lower())) - _UNSEEN_PLACES if found else set()
    if not found or len(re.split(_AND, found[2])) < 2 or not places <= _PLACES.keys():
        return part
    return ". ".join(sorted({f"No {found[1]} in {_PLACES[place]}" for place in places}))


def about_first_name(parts: list[str]) -> str:
    """For a line that opens with a file or a command, and later says what to do about it."""
    file = re.match(_ABOUT_A_FILE, parts[0], re.IGNORECASE)
    command = re.fullmatch(rf"({_CODE})(?:: \w+(?: \w+)?)?", parts[0])
    for at, part in enumerate(parts[1:4], 1):
        if file and re.fullmatch(_HANDS_OFF, part) and _names_one_file(" ".join(parts[:at])):
            return f"never edit `{file[1].strip('`')}` by hand"
        if command and (duty := re.fullmatch(_RUN_IT, part)):
            return f"run {command[1]} before {duty[1]}"
    return ""


def _names_one_file(text: str) -> bool:
    """And says that it is made, from whatever source."""
    made = re.search(r"(?i)generated|managed by", text)
    if not made:
        return False
    after = re.split(r"\b(?:by|from|via|with)\b", text[made.start() :])[0]
    spans = re.findall(_CODE, text[: made.start()] + after)
    return sum(bool(re.fullmatch(_PATH, span)) for span in spans) <= 1

"""The parts of a commit message that git or a forge wrote, and that no author answers for."""

from gitlessons.startup.on_use import re

_WRITTEN_BY_GIT = r"""(?x)
    Merge\ (?:(?:remote-tracking\ )?(?:branch|tag|commit)e?s?\ '
              | pull\ request\ \# | [0-9a-f]{7,}\ into\  | \S+:// | \S+:\S)
    | Revert\ " | Reapply\ " | (?:fixup|squash|amend)!\ | Squashed\ '.+/'\ (?:content|changes)\ from
"""
_WRITTEN_BY_A_FORGE = r"""(?x)
    Merge\ commit\ from\ fork$                                  # GitHub's private fixes
    | Apply\ (?:batched\ )?suggestions?\ from\ (?:code\ review|@\S+)$
    | Potential\ fix\ for\ (?:code\ scanning\ alert|pull\ request\ finding)
    | Apply\ \d+\ suggestion\(s\)\ to\ \d+\ file\(s\)$          # GitLab
    | Merged\ in\ \S+\ \(pull\ request\ \#\d+\)$                # Bitbucket Cloud
    | Pull\ request\ \#\d+:                                     # Bitbucket Data Center
    | Merge\ pull\ request\ '.*'\ \([\#!]\d+\)                  # Gitea
    | Revert\ '.*'$                                             # Azure Repos
    | (?:(?:Auto|Rollup)\ merge\ of|Merge(?:\ of)?)\ \#\d+(?:$|\ [-\#])  # merge queues
"""
# As people word the merge of a branch. "Merge the two parsers" is an ordinary subject.
_NAMES_A_MERGE = r"""(?x)
    Merged?\ (?:in\ )?(?:the\ )?(?:latest\ )?(?:(?:changes\ )?from\ )?
    (?: (?:remote-tracking\ )?branch\ | (?:PR|pull\ request)\ \#?\d
      | [`']?(?:main|master|develop|dev|trunk|upstream|origin|[\w-]+/[\w/.-]+)[`']?
        (?:$|[,:;.]|\ [(+&-]|\ (?:and|branch|changes|for|into|to|with)\b)
      | [`']?[\w-]+[`']?(?:\ branch)?\ into\ [`']?[\w/-]+[`']?$ )
"""
# A backport has two, and GitLab's may name the project.
_NUMBERS = r"(?: {1,3}\((?:pull request |backport |[\w./-]{1,100}(?=!))?[#!]\d{1,9}\)){1,5}$"
_NUMBER_FIRST = r"(?:Merged PR |Pull request #)\d+: "
_LINKS_BACK = r"(?m)^(?:See merge request \S*!\d+|Reviewed-on: \S+/pulls/\d+)"
_BORROWED = r"""(?x)(?:Merged\ PR\ \d+:\ )?(?:
    Re(?:vert|apply)\ ["'](?P<subject>.*)["'] | Merge\ pull\ request\ \#\d+\ from\ (?P<branch>\S+))
"""
_FOOTER = r"""(?x)
    (?:Reviewed-on|Change-Id|Lessons-Allow|Related\ work\ items):\  | See\ merge\ request\ \S*!\d
    | \(cherry\ picked\ from\ commit\ [0-9a-f]+\)$ | -{9}$
"""


def title_of(subject: str) -> str:
    """Without the number of the pull request, which a squash merge adds to its title."""
    return re.sub(_NUMBERS, "", subject) if "#" in subject or "!" in subject else subject


def without_draft_mark(title: str) -> str:
    """On GitLab, a merge request is a draft for as long as its title starts like this."""
    return re.sub(r"(?i)^(?:draft:|\[draft\]|\(draft\)) *", "", title)


def has_a_form_of_its_own(subject: str) -> bool:
    forms = (_WRITTEN_BY_GIT, _WRITTEN_BY_A_FORGE, _NAMES_A_MERGE)
    return any(re.match(form, each) for form in forms for each in {subject, title_of(subject)})


def is_by_a_forge(message: str) -> bool:
    """A forge fills the body with the pull request's text or its commits, and credits authors."""
    subject = message.partition("\n")[0].strip()
    has_form = re.match(_NUMBER_FIRST, subject) or re.match(_WRITTEN_BY_A_FORGE, subject)
    return title_of(subject) != subject or bool(has_form or re.search(_LINKS_BACK, message))


def without_borrowed(subject: str) -> str:
    """Without the subject that a revert quotes, or the name of a pull request's branch."""
    found = subject.startswith(("Merge", "Re")) and re.match(_BORROWED, subject)
    if not found:
        return subject
    start, end = found.span("branch" if found["branch"] else "subject")
    return subject[:start] + subject[end:]


def is_footer(line: str) -> bool:
    return "-by: " in line.lower() or re.match(_FOOTER, line.strip()) is not None

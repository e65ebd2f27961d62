"""The table of commands. The program finds its commands here, and the tamper guard finds who may run them."""

from gitlessons.model.record import Record

ANYONE, PERSON = "anyone", "a person"
# Anyone may run these, but only a person with the arguments that the name says.
TO_LOWER = "a person, to lower the level"
TO_NARROW = "a person, to narrow the scope"
TO_LINK = "a person, with an address"
TO_COMMIT_HERE = "a person, without --branch or --check"


class Command(Record):
    module: str  # in the cli package
    who: str = PERSON
    for_anyone: tuple[str, ...] = ()  # of a group that is a person's, the subcommands that are not; "" is none at all


SECTIONS = {
    "Set up": {
        "init": Command("founding"),
        "install": Command("setup", ANYONE),
        "uninstall": Command("setup"),
        "doctor": Command("setup", ANYONE),
        "completion": Command("helping", ANYONE),
        "manual": Command("helping", ANYONE),
    },
    "Read": {
        "list": Command("listing", ANYONE),
        "show": Command("reading", ANYONE),
        "log": Command("reading", ANYONE),
        "web": Command("web", ANYONE),
        "explain": Command("explaining", ANYONE),
        "compare": Command("comparing", ANYONE),
    },
    "Propose (anyone, agents too)": {
        "propose": Command("drafting", ANYONE),
        "import": Command("importing", ANYONE),
        "edit": Command("drafting", ANYONE),
        "share": Command("drafting", ANYONE),
        "restore": Command("drafting", ANYONE),
        "tighten": Command("adjusting", ANYONE),
    },
    "Decide (a person, with their key)": {
        "review": Command("reviewing"),
        "approve": Command("deciding"),
        "reject": Command("deciding"),
        "retire": Command("deciding"),
        "rollback": Command("deciding"),
        "level": Command("adjusting", TO_LOWER),
        "relax": Command("adjusting"),
        "delete": Command("deciding"),
        "approvers": Command("approvers", for_anyone=("", "list")),
    },
    "Prove": {
        "replay": Command("replaying", ANYONE),
        "test": Command("testing", ANYONE),
    },
    "Learn": {
        "signals": Command("learning", ANYONE),
        "stats": Command("learning", ANYONE),
        "scan": Command("learning", ANYONE),
        "distill": Command("learning", ANYONE),
        "skills": Command("skills", for_anyone=("", "list", "show", "write")),
    },
    "Other repositories and agents": {
        "scope": Command("scoping", TO_NARROW),
        "link": Command("linking", TO_LINK),
        "update": Command("linking", TO_COMMIT_HERE),
        "unlink": Command("linking"),
        "export": Command("exporting", ANYONE),
        "mcp": Command("exporting", ANYONE),
    },
    "This clone": {
        "allow": Command("allowing"),
        "undo": Command("undoing", ANYONE),
        "sync": Command("local", ANYONE),
        "discard": Command("local"),
        "trust": Command("local"),
    },
    "CI and review": {
        "check": Command("checking", ANYONE),
        "verify": Command("checking", ANYONE),
        "diff": Command("checking", ANYONE),
    },
}
LISTED = {name: command for section in SECTIONS.values() for name, command in section.items()}
COMMANDS = LISTED | {"complete": Command("helping", ANYONE), "wire-worktree": Command("setup", ANYONE)}

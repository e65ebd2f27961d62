"""The words that the grammar knows. A phrase is words joined by spaces; phrases are separated by commas."""


def _phrases(text: str) -> list[tuple[str, ...]]:
    """Longest first, so that "write to" is tried before "write"."""
    return sorted((tuple(phrase.split()) for phrase in text.split(",")), key=len, reverse=True)


FILLERS = _phrases("please, important, note, rule, always, you, we, agents, claude, and, so, just, also")
FIRM = _phrases(
    """
    never, never ever, do not, do not ever, don't, don't ever, dont, must not, must never, mustn't, may not, no,
    no more, stop, under no circumstances, are not allowed to, should never
    """
)
SOFT = _phrases(
    """
    avoid, try not to, try to avoid, should not, shouldn't, prefer not to, ask before, ask me before, ask before you,
    ask me before you, check with me before, check with me before you
    """
)
PREFER = _phrases("use, run, prefer")
RATHER_THAN = _phrases("not, and not, never, and never, instead of, rather than, over")

VERBS = {
    "force": _phrases("force push, force-push, force pushing, force-pushing, force pushes, force-pushes"),
    "push": _phrases("push, pushing, pushes, direct pushes"),
    "run": _phrases("run, running, execute, executing, invoke, invoking"),
    "use": _phrases("use, using, call, calling, pass, passing"),
    "edit": _phrases(
        """
        edit, editing, edits to, modify, modifying, change, changing, changes to, touch, touching, write to, writing to,
        write in, overwrite, overwriting, alter, altering, update, updating, rewrite, hand-edit, manually edit
        """
    ),
    "commit": _phrases("commit, committing"),
    "read": _phrases("read, reading, open, opening, view, viewing, look at, look in"),
    "write": _phrases("write, writing, add, adding, leave, leaving, put, putting, include, mention"),
}

# They change nothing about what is forbidden.
ASIDES = _phrases(
    """
    directly, straight, ever, again, here, yourself, manually, by hand, at all, anywhere, please, in this repo,
    in this repository, in this project, in this codebase, in the repo, in the codebase, in code, in the code
    """
)
ARTICLES = _phrases("the, a, an, any, our, my, your")
INSIDE = _phrases("in, under, inside, within, to, into")
FILES = _phrases("files, file, anything, code")
FOLDER_NOUNS = _phrases("folder, directory, dir, folders, directories")
TEXT_NOUNS = _phrases("statements, statement, calls, call, comments, comment, lines, characters, trailers, trailer")
COMMAND_NOUNS = _phrases("command, commands, flag, option")
WORD_NOUNS = _phrases("word, words, term, terms, phrase")
EXCEPT = _phrases("except in, except under, except for, except, outside, outside of, other than")
REASONS = _phrases("because, since")
MESSAGES = _phrases("commit messages, commit message")

# With one of these left unread, the rule holds only sometimes, and a check would refuse what it permits.
CONDITIONS = set(
    "after allowed before but during except fine if ok okay only unless until when whenever while without".split()
)
# The same for another sentence of the rule, which more often gives a reason.
EXCEPTIONS = {"except", "exception", "exceptions", "unless"}

BRANCHES = set("main master develop development dev trunk production prod staging release stable gh-pages".split())

PROGRAMS = set(
    """
    alembic ansible ansible-playbook apt apt-get awk aws az bazel black brew bun bundle bunx cargo cat cdk chmod chown
    composer conda cp curl dd deno docker docker-compose dotnet eslint find firebase flake8 fly flyctl gcloud gem gh
    git glab go gradle grep helm heroku isort jest kill killall kubectl make mv mvn mysql nano netlify node npm npx
    php pip pip3 pipenv pipx pkill pnpm podman poetry prettier prisma psql pulumi pytest python python3 rails rake
    reboot redis-cli rg rm rsync ruff scp sed shutdown ssh sudo supabase systemctl terraform terragrunt tofu tox twine
    uv vagrant vercel vim vitest wget wrangler yarn yum
    """.split()
)
SUBCOMMANDS = set(
    """
    add amend apply artisan branch build checkout cherry-pick ci clean clone commit compose config create db delete
    deploy destroy dev down drain drop exec fetch fix fmt format generate get import init install issue lint login
    merge migrate mod plan pr prune publish pull push rebase release remove repo reset restart restore revert rm
    rollback run scale start stash state stop submodule switch sync system tag test tidy uninstall up update upgrade
    upload volume worktree
    """.split()
)

FOLDERS = set(
    """
    app assets build dist docs generated lib migrations node_modules public scripts src test tests third_party vendor
    """.split()
)
SYSTEM_FOLDERS = set("Users dev etc home mnt opt proc root tmp usr var".split())
ENV_TEMPLATES = [".env.example", ".env.sample", ".env.template"]
LOCK_FILES = ["*.lock", "*.lockb", "*-lock.json", "*-lock.yaml", "go.sum"]
# A tool may still change files that a rule forbids editing BY_HAND, or calls GENERATED.
BY_HAND = {"hand", "hand-edit", "manually"}
GENERATED = {"autogenerated", "auto-generated", "generated", "regenerate", "regenerated"}
FILE_NAMES = set("CODEOWNERS Dockerfile Gemfile Jenkinsfile LICENSE Makefile Procfile".split())
EXTENSIONS = set(
    """
    c cfg conf cpp cs css csv go gradle h html ini ipynb java js json jsx key kt lock lockb md mdx mjs mod pbxproj pem
    php plist prisma properties proto py rb rs rst scss sh snap sql sum svg swift tf tfstate tfvars toml ts tsx txt vue
    xml yaml yml
    """.split()
)
PROSE = ["*.md", "*.mdx", "*.rst", "*.adoc"]
SCOPES = {
    "docs": ["docs/", *PROSE],
    "documentation": ["docs/", *PROSE],
    "markdown": ["*.md", "*.mdx"],
    "readme": ["README*"],
    "tests": ["test/", "tests/", "__tests__/", "test_*", "*_test.*", "*.test.*", "*.spec.*"],
    "css": ["*.css", "*.scss", "*.less"],
    "go": ["*.go"],
    "java": ["*.java"],
    "javascript": ["*.js", "*.jsx", "*.mjs", "*.cjs"],
    "python": ["*.py"],
    "ruby": ["*.rb"],
    "rust": ["*.rs"],
    "typescript": ["*.ts", "*.tsx"],
    "yaml": ["*.yaml", "*.yml"],
}

CHARACTERS = {
    "\N{EM DASH}": _phrases("em dashes, em dash, em-dashes, em-dash, emdashes"),
    "\N{EN DASH}": _phrases("en dashes, en dash, en-dashes, en-dash"),
    "\u201c\u201d\u2018\u2019": _phrases("curly quotes, smart quotes"),
}
BUILT_INS = ("alert", "breakpoint", "eval", "print")  # a method of the same name is something else
# Plain words that mean code, each with the text to look for.
CODE_WORDS = {
    **{word: word for word in "binding.pry byebug console.log debugger eslint-disable innerHTML noqa v-html".split()},
    **{word: word for word in ("FIXME", "HACK", "TODO", "XXX")},
    **{word: f"{word}(" for word in BUILT_INS},
    "TODOs": "TODO",
    "FIXMEs": "FIXME",
}

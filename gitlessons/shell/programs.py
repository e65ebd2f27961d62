"""What is known about particular programs. A key is a program, or a program and its subcommand."""

_COMPOSE_VALUES = "-f -p -e -u -w --env-file --profile --project-directory"
_MYSQL_VALUES = "-e -u -h -P -D -S --execute --init-command --user --host --port --database"

# Options whose value is a separate word, which must not be mistaken for an operand or another
# option.
VALUE_OPTIONS = {
    "awk": "-F -v -f -i",
    "aws": "--profile --region --output --query",
    "aws-vault": "-d -t --duration --region --mfa-token --prompt --backend",
    "bash": "-o -O --rcfile",
    "black": "-l -t --exclude --extend-exclude --config",
    "bun": "--cwd --filter -e -p --eval --print",
    "bundle": "--gemfile",
    "cargo": "-p -j -A -D -F -W -Z --manifest-path --target --bin --config",
    "composer": "-d --working-dir",
    "conda": "-n -p -c --name --prefix --cwd",
    "coverage": "--source --rcfile",
    "cp": "-t -S",
    "curl": "-o -H -d -X -u -A -F -T -w -m -e -b --data-raw --data-urlencode --json",
    "cut": "-d -f -c -b",
    "ddev": "-s -d -u -p --service --dir --user --project",
    "devbox": "-c -e --config --env --env-file --environment",
    "devcontainer": "--workspace-folder --config --container-id --id-label --remote-env",
    "diff": "-x -U",
    "doas": "-u",
    "docker": (
        "-H -c --context -f -p -e -u -w -v -l -m --env --env-file --name --network --platform "
        "--entrypoint --user --workdir --volume --mount --profile --file --project-name"
    ),
    "docker builder": "--filter",
    "docker container prune": "--filter",
    "docker container rm": "",
    "docker image prune": "--filter",
    "docker image rm": "",
    "docker network": "--filter",
    "docker rm": "",
    "docker rmi": "",
    "docker system": "--filter",
    "docker volume": "--filter",
    "docker compose": _COMPOSE_VALUES,
    "docker-compose": _COMPOSE_VALUES,
    "duckdb": "-c -s -f -cmd -init",
    "doppler": "-p -c --project --config --command --token",
    "dotenv": "-e -f -v -c --file",
    "dotenvx": "-e -f --env --env-file",
    "env": "-u -C -S --unset --chdir",
    "eslint": "-c --ext --ignore-pattern",
    "exec": "-a",
    "fd": "-e -t -d -E",
    "find": (
        "-name -iname -path -ipath -wholename -iwholename -lname -regex -iregex -type -maxdepth "
        "-mindepth -newer -samefile -mtime -mmin -atime -ctime -size -perm -user -group -printf "
        "-fprint -fprint0 -fls -newermt"
    ),
    "flock": "-c -w",
    "fnm": "--using",
    "gcloud": "--project --region --zone",
    "gh": "-R -t -b -F --repo --title --body --body-file",
    "gh api": "-X -f -F -H -q --field --raw-field --jq",
    "git": "-C -c --git-dir --work-tree --namespace --config-env",
    "git add": "--chmod",
    "git branch": "-u --contains --format --sort --points-at",
    "git checkout": "-b -B --orphan --conflict",
    "git cherry-pick": "-m -X",
    "git clean": "-e",
    "git commit": "-m -F -C -c -t --author --date --fixup --squash --trailer --cleanup",
    "git config": "-f --file --type --default",
    "git diff": "-S -G",
    "git grep": "-e -f -A -B -C -m --max-depth",
    "git init": "-b",
    "git log": "-n -S -G -L --grep --author --max-count --since --until --after --before --skip",
    "git merge": "-m -F -s -X",
    "git pull": "-s -X --depth",
    "git push": "-o --push-option --repo --receive-pack --exec",
    "git rebase": "-s -X -x --onto --exec",
    "git restore": "-s",
    "git revert": "-m -X",
    "git show": "-n -S -G",
    "git stash": "-m",
    "git switch": "-c -C --orphan",
    "git tag": "-m -F",
    "git worktree": "-b -B",
    "gradle": "-p -x",
    "grep": "-e -f -m -A -B -C -d --include --exclude --exclude-dir",
    "hatch": "-e --env",
    "head": "-n -c",
    "helm": "-n -f --namespace --kube-context",
    "heroku": "-a --app",
    "iconv": "-f -t -o",
    "infisical": "-c -e --command --env --path --projectId --token",
    "install": "-m -o -g -t",
    "ionice": "-c -n",
    "isort": "-s --skip --profile",
    "jq": "-f --arg --argjson --indent",
    "kill": "-s",
    "killall": "-s -u",
    "just": "-f -d --justfile --working-directory",
    "kubectl": "-n -f -o -l --namespace --context --kubeconfig -c -k",
    "lando": "-c -s -u --command --service --user",
    "ln": "-t",
    "make": "-C -f -I -o -W --directory --file --makefile",
    "mamba": "-n -p -c",
    "mariadb": _MYSQL_VALUES,
    "micromamba": "-n -p -c",
    "mise": "-C -c -E -j -o --cd --command --env --jobs --output",
    "mkdir": "-m",
    "mv": "-t -S",
    "mvn": "-f -pl",
    "mysql": _MYSQL_VALUES,
    "mysqladmin": _MYSQL_VALUES,
    "nice": "-n",
    "nix-shell": "--run --command -A -I",
    "node": "-e -p -r --eval --print",
    "nodemon": "-x -w -e --exec --watch --ext",
    "npm": "-w --prefix --workspace --registry -c --call --package --location",
    "npx": "-p --package -c --call",
    "op": "--env-file --account",
    "parallel": "-j -n",
    "patch": "-i -p -d",
    "pandoc": "-o -t -f",
    "pdm": "-p --project --venv",
    "perl": "-e -E -I -M",
    "php": "-d -r",
    "pip": "-r -c -e -i -t --python --index-url",
    "pkill": "--signal",
    "pixi": "-e --environment --manifest-path",
    "pnpm": "-C -F --dir --filter --package",
    "podman": "-p -e -u -w -v --name",
    "poetry": "-C -P --directory",
    "prettier": "--config --ignore-path",
    "psql": "-c -f -d -h -p -U -v -o -F -P -R -L --command --file",
    "pytest": "-k -m -p -n -c",
    "python": "-c -m -W -X",
    "rg": "-e -f -g -t -T -m -A -B -C -r -d -j -M -E --iglob --color --sort --max-columns",
    "rsync": "-e --exclude --include",
    "ruby": "-e -I",
    "ruff": "--exclude --extend-exclude --config --select --ignore",
    "sail": "-u -e -w",
    "screen": "-S",
    "scp": "-i -P -o -F",
    "script": "-c",
    "sed": "-e -f",
    "sort": "-o -k -t",
    "sqlcmd": "-Q -q -i -S -U -P -d -o",
    "sqlite3": "-cmd -init -separator -newline -nullvalue",
    "ssh": "-i -p -o -l -F -J -L -R -D",
    "ssh-keygen": "-f -Y -n -P -N -C -t -s -I",
    "stdbuf": "-i -o -e",
    "strace": "-e -o",
    "su": "-c -s",
    "sudo": "-u -g -C -D -h -p -U --user --group",
    "tail": "-n -c",
    "tar": "-C -f",
    "terraform": "-out -var -var-file -target",
    "time": "-f -o",
    "timeout": "-s -k --signal --kill-after",
    "tofu": "-out -var -var-file -target",
    "touch": "-d -r -t",
    "truncate": "-s -r",
    "tsx": "-e -p --eval --print",
    "turbo": "-F --filter --concurrency",
    "unzip": "-d",
    "uv": (
        "-p --with --python --project --directory --extra --group --package "
        "--env-file --from --with-requirements --only-group"
    ),
    "uvx": "-p --from --with --python",
    "vagrant": "-c --command",
    "volta": "--node --npm --yarn --pnpm",
    "watch": "-n --interval",
    "watchexec": "-e -w -i",
    "wget": "-O -P",
    "xargs": "-a -d -E -I -L -n -P -s --max-args --max-procs",
    "xcrun": "--sdk --toolchain",
    "xvfb-run": "-s",
    "yarn": "--cwd",
}

LOOKING_SUBCOMMANDS = {
    "git config": ("list",),
    "git notes": ("list", "show"),
    "git remote": ("get-url", "show"),
    "git stash": ("list", "show"),
    "git submodule": ("status",),
    "git worktree": ("list",),
}
LOOKING_OPTIONS = {
    "git config": "-l --get --get-all --get-regexp",
    "git tag": "-l --list --contains --points-at",
}

# Here -name is one option, not four.
SINGLE_DASH_OPTIONS = set(
    "duckdb find go java javac kill openssl packer sqlite3 terraform tofu xcodebuild".split()
)

# The words from one of these to `;` or `+` are a command that find runs.
FIND_ACTIONS = ("-exec", "-execdir", "-ok", "-okdir")

# Before the subcommand these are git's own. After it they mean something else.
GIT_OWN_OPTIONS = ("-C", "-c", "-p", "-P", "--bare", "--git-dir", "--work-tree")

# Their operands are tasks, in any order.
TASK_RUNNERS = {"gradle", "gradlew", "just", "make", "mvn", "mvnw", "rails", "rake", "sbt", "task"}

# With one of these a program only says what it would do. --dry-run means that everywhere.
DRY_RUNS = {
    "git add": "-n",
    "git clean": "-n",
    "git push": "-n",
    "make": "-n --just-print",
    "pytest": "--co --collect-only",
    "rsync": "-n",
}

SHELLS = {"bash", "sh", "zsh", "dash", "ksh", "ash"}
OTHER_SHELLS = {"cmd": "cmd.exe", "powershell": "PowerShell", "pwsh": "PowerShell"} | {
    name: name for name in ("csh", "elvish", "fish", "nu", "tcsh", "xonsh")
}

# Every operand is a file whose content is read.
READERS = set(
    """
    . base32 base64 bat batcat cat cmp colordiff column comm cut diff expand fmt fold hd head
    hexdump iconv join less more nl od paste pr rev sdiff shuf sort source ssh-add strings tac tail
    uniq view xxd zcat
    emacs nano nvim vi vim
    """.split()
)

# The first operand is a pattern or a script, unless an option gave it; the others are read.
FILTERS = {"ack", "ag", "awk", "grep", "jq", "perl", "rg", "ruby", "sd", "sed", "yq"}

# Every operand is a file that is made or changed; or one that is removed.
WRITERS = {
    "dos2unix",
    "ed",
    "emacs",
    "ex",
    "mkdir",
    "nano",
    "nvim",
    "touch",
    "truncate",
    "unix2dos",
    "vi",
    "vim",
}
REMOVERS = {"git rm", "rimraf", "rm", "rmdir", "shred", "trash", "unlink"}

# They rewrite the files that they are pointed at: with one of these options, or with "" unless
# ONLY_CHECKING.
FORMATTERS = {
    "autopep8": "-i --in-place",
    "biome check": "--write",
    "biome format": "--write",
    "black": "",
    "clang-format": "-i",
    "eslint": "--fix",
    "gofmt": "-w",
    "goimports": "-w",
    "isort": "",
    "prettier": "-w --write",
    "rubocop": "-a -A",
    "ruff check": "--fix",
    "ruff format": "",
    "rustfmt": "",
    "shfmt": "-w",
    "yapf": "-i",
}
ONLY_CHECKING = ("--check", "--check-only", "--diff")

# The last operand is written; the others are sources.
COPIERS = {"cp", "install", "ln", "mv", "rsync", "scp", "git mv"}

OUTPUT_OPTIONS = {"curl": "-o", "iconv": "-o", "pandoc": "-o", "sort": "-o", "wget": "-O"}
INPUT_OPTIONS = {"curl": "-T", "grep": "-f", "jq": "-f", "ssh-keygen": "-f", "xargs": "-a"}

# They can be given SQL. `sql` knows how.
DATABASE_CLIENTS = set(
    """
    clickhouse clickhouse-client cockroach cqlsh dropdb duckdb litecli manage.py mariadb mycli mysql
    mysqladmin pgcli prisma psql rails snowsql sqlcmd sqlite3 turso usql wrangler
    """.split()
)

# They may print files that they are not given by name.
SEARCHERS = {"diff", "git diff", "git grep", "git log", "git show", "grep", "rg"}

_TAKE_NAMES = set(
    """
    apropos basename dirname du echo file ls man pgrep pkill printf stat test tldr type wc whereis
    which
    """.split()
)


def only_reads(program: str) -> bool:
    return program in READERS or program in FILTERS or program in _TAKE_NAMES - {"pkill"}


def is_utility(program: str) -> bool:
    tables = (READERS, FILTERS, WRITERS, REMOVERS, COPIERS, _TAKE_NAMES)
    return program.partition(" ")[0] == "git" or any(program in table for table in tables)


def is_known(program: str) -> bool:
    return is_utility(program) or program in VALUE_OPTIONS or program in TASK_RUNNERS


# Git never lets an alias hide one of its own commands, so these need no look at the configuration.
GIT_COMMANDS = set(
    """
    add am apply bisect blame branch cat-file check-ignore checkout cherry-pick clean clone commit
    config describe diff fetch for-each-ref grep help init lessons log ls-files ls-remote ls-tree
    merge merge-base mv pull push rebase reflog remote reset restore rev-list rev-parse revert rm
    shortlog show stash status submodule switch symbolic-ref tag stage worktree
    """.split()
)

"""What is known about particular programs. A key is a program, or a program and its subcommand."""

# Options whose value is a separate word, which must not be mistaken for an operand or another option.
VALUE_OPTIONS = {
    "awk": "-F -v -f",
    "aws": "--profile --region --output --query",
    "bash": "-o -O --rcfile",
    "cp": "-t -S",
    "curl": "-o -H -d -X -u -A -F -T -w -m -e -b",
    "cut": "-d -f -c -b",
    "doas": "-u",
    "docker": "-H -c --context",
    "env": "-u -C -S --unset --chdir",
    "exec": "-a",
    "gh": "-R -t -b -F --repo --title --body",
    "git": "-C -c --git-dir --work-tree --namespace --config-env",
    "git checkout": "-b -B --orphan",
    "git commit": "-m -F -C -c -t --author --date --fixup --squash --trailer --cleanup",
    "git config": "-f --file --type --default",
    "git grep": "-e -f -A -B -C",
    "git log": "-n -S -G --grep --author",
    "git merge": "-m -F -s -X",
    "git push": "-o --push-option --repo --receive-pack --exec",
    "git rebase": "-s -X -x --onto --exec",
    "git restore": "-s --source",
    "git stash": "-m",
    "git switch": "-c -C --orphan",
    "git worktree": "-b -B",
    "git tag": "-m -F",
    "grep": "-e -f -m -A -B -C -d --include --exclude --exclude-dir",
    "head": "-n -c",
    "helm": "-n -f --namespace --kube-context",
    "install": "-m -o -g -t",
    "ionice": "-c -n",
    "jq": "-f --arg --argjson --indent",
    "kubectl": "-n -f -o -l --namespace --context --kubeconfig",
    "ln": "-t",
    "make": "-C -f",
    "mkdir": "-m",
    "mv": "-t -S",
    "nice": "-n",
    "npm": "-w --prefix --workspace --registry",
    "npx": "-p --package",
    "perl": "-e -E -I -M",
    "pip": "-r -c -e -i -t --python --index-url",
    "pnpm": "-C -F --dir --filter",
    "python": "-c -m -W -X",
    "rg": "-e -f -g -t -T -m -A -B -C -r --glob --type",
    "rsync": "-e --exclude --include",
    "scp": "-i -P -o -F",
    "sed": "-e -f",
    "sort": "-o -k -t",
    "ssh-keygen": "-f -Y -n -P -N -C -t -s -I",
    "stdbuf": "-i -o -e",
    "sudo": "-u -g -C -D -h -p -U --user --group",
    "tail": "-n -c",
    "terraform": "-out -var -var-file -target",
    "time": "-f -o",
    "timeout": "-s -k --signal --kill-after",
    "touch": "-d -r -t",
    "truncate": "-s -r",
    "uv": "-p --with --python --project --directory --extra --group",
    "uvx": "-p --from --with --python",
    "watch": "-n",
    "wget": "-O -P",
    "xargs": "-a -d -E -I -L -n -P -s",
}

# Spellings of one option; the first is the one that lessons are compared by.
SYNONYMS = {
    "cp": ["-r -R --recursive", "-t --target-directory"],
    "curl": ["-o --output", "-k --insecure"],
    "git add": ["-A --all --no-ignore-removal", "-f --force", "-u --update"],
    "git clean": ["-f --force"],
    "git commit": ["--no-verify -n", "-m --message", "-F --file", "-a --all", "-s --signoff"],
    "git config": ["-l --list", "-e --edit"],
    "git push": ["-f --force", "-d --delete", "-n --dry-run", "-u --set-upstream", "--all --branches"],
    "git restore": ["-S --staged", "-W --worktree"],
    "git switch": ["-c --create", "-C --force-create", "-d --detach"],
    "grep": ["-r -R --recursive", "-e --regexp", "-f --file"],
    "kubectl": ["-n --namespace", "-A --all-namespaces"],
    "mv": ["-t --target-directory"],
    "npm": ["-g --global", "-D --save-dev", "-f --force"],
    "pip": ["-U --upgrade", "-e --editable"],
    "pre-commit": ["-f --overwrite"],
    "rm": ["-r -R --recursive", "-f --force"],
    "sed": ["-i --in-place", "-e --expression", "-f --file"],
    "sort": ["-o --output"],
    "tee": ["-a --append"],
}

SUBCOMMAND_ALIASES = {
    "npm": {"i": "install", "add": "install", "run-script": "run", "t": "test", "rm": "uninstall"},
    "pnpm": {"i": "install"},
}

LOOKING_SUBCOMMANDS = {
    "git config": ("list",),
    "git notes": ("list", "show"),
    "git remote": ("show",),
    "git stash": ("list", "show"),
    "git worktree": ("list",),
}

# Here -name is one option, not four.
SINGLE_DASH_OPTIONS = {"find", "go", "java", "javac", "openssl", "terraform", "tofu", "xcodebuild", "packer"}

# Programs that run the rest of their arguments, with how many operands of their own come first.
WRAPPERS = {
    "builtin": 0,
    "bundle exec": 0,
    "bunx": 0,
    "asdf exec": 0,
    "caffeinate": 0,
    "corepack": 0,
    "direnv exec": 1,
    "nvm exec": 1,
    "pyenv exec": 0,
    "rbenv exec": 0,
    "command": 0,
    "doas": 0,
    "env": 0,
    "exec": 0,
    "flock": 1,
    "ionice": 0,
    "nice": 0,
    "nohup": 0,
    "npm exec": 0,
    "npx": 0,
    "pipenv run": 0,
    "pipx run": 0,
    "pnpm dlx": 0,
    "pnpm exec": 0,
    "poetry run": 0,
    "setsid": 0,
    "stdbuf": 0,
    "sudo": 0,
    "time": 0,
    "timeout": 1,
    "unbuffer": 0,
    "uv run": 0,
    "uvx": 0,
    "watch": 0,
    "xargs": 0,
    "yarn dlx": 0,
}

# These run whatever follows --.
WRAPPERS_AFTER_DASHES = {"aws-vault", "chamber", "doppler", "dotenv", "dotenvx", "infisical", "mise", "op"}

SHELLS = {"bash", "sh", "zsh", "dash", "ksh"}

# Every operand is a file whose content is read.
READERS = set(
    """
    . base64 bat cat cmp column comm cut diff fold head hexdump less more nl od paste rev sort source ssh-add
    strings tac tail uniq xxd
    """.split()
)

# The first operand is a pattern or a script, unless an option gave it; the others are read.
FILTERS = {"awk", "grep", "jq", "perl", "rg", "sed", "yq"}

# Every operand is a file that is made, changed or removed.
WRITERS = {"mkdir", "rm", "rmdir", "shred", "touch", "truncate", "unlink", "nano", "vi", "vim", "git rm"}

# The last operand is written; the others are sources.
COPIERS = {"cp", "install", "ln", "mv", "rsync", "scp", "git mv"}

OUTPUT_OPTIONS = {"curl": "-o", "sort": "-o", "wget": "-O"}
INPUT_OPTIONS = {"ssh-keygen": "-f"}

# Git never lets an alias hide one of its own commands, so these need no look at the configuration.
GIT_COMMANDS = set(
    """
    add am apply bisect blame branch cat-file check-ignore checkout cherry-pick clean clone commit config describe diff
    fetch for-each-ref grep help init lessons log ls-files ls-remote ls-tree merge merge-base mv pull push rebase reflog
    remote reset restore rev-list rev-parse revert rm shortlog show stash status submodule switch symbolic-ref tag
    worktree
    """.split()
)

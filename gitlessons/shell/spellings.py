"""The ways to write one option or subcommand. A key is a program, or one with its subcommands."""

_COMPOSE = "-v --volumes, -f --file, -p --project-name, -d --detach"
_DOCKER_REMOVING = "-f --force, -v --volumes, -a --all"
_GREP = """-r -R --recursive --dereference-recursive, -e --regexp, -f --file, -c --count,
    -l --files-with-matches, -L --files-without-match, -q --quiet --silent, -d --directories,
    -m --max-count, -A --after-context, -B --before-context, -C --context, -P --perl-regexp"""
_KILL = "-9 -KILL -SIGKILL -kill -sigkill, -15 -TERM -SIGTERM"

# Commas part the options. An option's first spelling is the one that lessons are compared by.
SYNONYMS = {
    "apt": "-y --yes --assume-yes",
    "apt-get": "-y --yes --assume-yes",
    "bun": "-g --global",
    "cargo": "--release -r, -p --package, -f --force, --workspace --all",
    "chmod": "-R --recursive",
    "chown": "-R --recursive",
    "cp": "-r -R --recursive, -t --target-directory, -f --force",
    "curl": """-o --output, -k --insecure, -d --data --data-binary, -F --form, -T --upload-file,
        -X --request, -H --header, -u --user, -L --location, -s --silent, -f --fail""",
    "diff": "-r --recursive, -q --brief, -x --exclude, -N --new-file",
    "docker": "-v --volumes, -a --all",
    "docker builder": _DOCKER_REMOVING,
    "docker compose": _COMPOSE,
    "docker container prune": _DOCKER_REMOVING,
    "docker container rm": _DOCKER_REMOVING,
    "docker image prune": _DOCKER_REMOVING,
    "docker image rm": _DOCKER_REMOVING,
    "docker network": _DOCKER_REMOVING,
    "docker rm": _DOCKER_REMOVING,
    "docker rmi": _DOCKER_REMOVING,
    "docker system": _DOCKER_REMOVING,
    "docker volume": _DOCKER_REMOVING,
    "docker-compose": _COMPOSE,
    "gh api": "-X --method",
    "gh pr create": "--draft -d, --base -B, --body-file -F, --title -t, --body -b, --fill -f",
    "gh pr merge": "-d --delete-branch, -m --merge, -r --rebase, -s --squash",
    "gh pr review": "-a --approve",
    "git add": """-A --all --no-ignore-removal, -f --force, -u --update, -p --patch,
        -i --interactive, -n --dry-run""",
    "git branch": "-d --delete, -f --force, -m --move, -u --set-upstream-to, -r --remotes",
    "git checkout": "-f --force, -p --patch, --ours -2, --theirs -3",
    "git checkout-index": "-f --force, -a --all",
    "git clean": "-f --force, -n --dry-run, -i --interactive, -e --exclude",
    "git commit": """--no-verify -n, -m --message, -F --file, -a --all, -s --signoff,
        -S --gpg-sign""",
    "git config": "-l --list, -e --edit",
    "git fetch": "-p --prune, -f --force",
    "git grep": """-l --files-with-matches --name-only, -L --files-without-match, -c --count,
        -q --quiet""",
    "git merge": "-X --strategy-option, -s --strategy",
    "git pull": "--rebase -r, -f --force, -X --strategy-option, -s --strategy",
    "git push": "-f --force, -d --delete, -n --dry-run, -u --set-upstream, --all --branches",
    "git read-tree": "-n --dry-run",
    "git rebase": "-i --interactive, -X --strategy-option, -s --strategy",
    "git restore": "-S --staged, -W --worktree, -p --patch, -s --source, --ours -2, --theirs -3",
    "git rm": "--dry-run -n, -f --force",
    "git stash": "-u --include-untracked, -a --all, -k --keep-index, -m --message",
    "git submodule": "-f --force",
    "git switch": "-c --create, -C --force-create, -d --detach, -f --force --discard-changes",
    "git tag": "-d --delete, -f --force, -a --annotate, -l --list",
    "git worktree": "-f --force",
    "grep": _GREP,
    "jest": "-u --updateSnapshot",
    "kill": f"{_KILL}, -s -n -signal",
    "killall": f"{_KILL}, -s --signal",
    "kubectl": "-n --namespace, -A --all-namespaces, -f --filename, -l --selector, -k --kustomize",
    "ln": "-s --symbolic, -f --force",
    "mv": "-t --target-directory, -f --force",
    "npm": "-g --global, -D --save-dev, -f --force, -E --save-exact, -y --yes",
    "pandoc": "-o --output",
    "pip": "-U --upgrade, -e --editable, -r --requirement, -i --index-url, -y --yes",
    "pkill": f"{_KILL}, -f --full",
    "pnpm": "-g --global, -D --save-dev, -r --recursive, -L --latest, --filter -F, -C --dir",
    "pre-commit": "-f --overwrite, -a --all-files",
    "rg": """-e --regexp, -f --file, -g --glob, -t --type, -T --type-not, -c --count, -q --quiet,
        -l --files-with-matches, --hidden -., -u --unrestricted, -d --max-depth, -m --max-count,
        -A --after-context, -B --before-context, -C --context, -r --replace, -a --text""",
    "rm": "-r -R --recursive, -f --force",
    "rsync": "--dry-run -n",
    "sed": "-i --in-place, -e --expression, -f --file, -n --quiet --silent",
    "sort": "-o --output",
    "tar": "-x --extract, -C --directory",
    "tee": "-a --append",
    "uv": "-U --upgrade",
    "vitest": "-u --update",
    "wget": "-O --output-document",
    "xargs": "-a --arg-file",
    "yarn": "-D --dev",
}

_KILLING = ("9", "KILL", "SIGKILL", "kill")

# An option, with its value if that matters, and the options that it amounts to.
EXPANSIONS = {
    "git branch": {"-D": "-d -f", "-M": "-m -f"},
    "kill": {f"-s={signal}": "-9" for signal in _KILLING},
    "killall": {f"-s={signal}": "-9" for signal in _KILLING},
    "npm": {"--location=global": "-g"},
    "pkill": {f"--signal={signal}": "-9" for signal in _KILLING},
    "rsync": {"--del": "--delete"}
    | {
        f"--delete-{when}": f"--delete-{when} --delete"
        for when in ("after", "before", "delay", "during", "excluded")
    },
}

_RESOURCES = """namespace ns namespaces, pod po pods, deployment deploy deployments, node no nodes,
    service svc services, secret secrets, configmap cm configmaps, job jobs,
    statefulset sts statefulsets, pv persistentvolume persistentvolumes,
    pvc persistentvolumeclaim persistentvolumeclaims"""

# Written as SYNONYMS are, for the operand that comes next.
SUBCOMMAND_ALIASES = {
    "brew": "uninstall remove rm",
    "bun": "install i, add a, remove rm",
    "cargo": "build b, check c, run r, test t, remove rm",
    "chmod": "777 0777 a+rwx a=rwx ugo+rwx ugo=rwx, 666 0666 a=rw ugo=rw, +x a+x ugo+x",
    "composer": "update upgrade u, install i, require r, remove rm uninstall",
    "docker container": "rm remove",
    "docker image": "rm remove",
    "docker network": "rm remove",
    "docker volume": "rm remove",
    "gem": "install i",
    "gh issue": "create new",
    "gh pr": "create new, checkout co",
    "gh release": "create new",
    "gh repo": "create new",
    "git": "add stage",
    "git remote": "remove rm",
    "git stash": "push save",
    "helm": "uninstall delete del un",
    "kubectl delete": _RESOURCES,
    "kubectl describe": _RESOURCES,
    "kubectl edit": _RESOURCES,
    "kubectl get": _RESOURCES,
    "npm": """install i add in ins inst isntall, run run-script, test t tst, update up upgrade,
        uninstall remove rm un r unlink, ci clean-install, publish pub, link ln""",
    "pnpm": "install i, test t, update up upgrade, remove rm uninstall un",
    "rails": "console c, generate g, server s",
    "yarn": "upgrade up",
}

# The rest of the word, if there is any, is the value: -i.bak.
ATTACHED_VALUES = {
    "git commit": "-S -u",
    "git diff": "-U -M -C",
    "git log": "-U -M -C",
    "git show": "-U -M -C",
    "mariadb": "-p",
    "mysql": "-p",
    "mysqladmin": "-p",
    "perl": "-i",
    "ruby": "-i",
    "sed": "-i",
}

# They take the start of a long option for the whole, and `abbreviations` has their options.
ABBREVIATING = {"chmod", "chown", "cp", "grep", "mv", "pip", "rm", "sed"} | {
    f"git {command}"
    for command in """
        add branch checkout checkout-index clean commit config gc merge pull push read-tree rebase
        reset restore rm stash switch tag worktree
        """.split()
}


def first_spelling(table: dict[str, str], scope: str, word: str) -> str:
    groups = table.get(scope, "")
    if word not in groups:
        return word
    choices = (group.split() for group in groups.split(","))
    return next((spellings[0] for spellings in choices if word in spellings[1:]), word)

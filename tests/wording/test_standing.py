"""A check comes only from a standing order that nothing after it narrows or widens."""

import pytest
from gitlessons.wording.compile import compile_rule

EXCEPTIONS = """
Never push to main. Docs fixes can go straight in.
Never push to main, typo fixes can go in
Never push to main. The release bot may.
Never push to main. Hotfixes are different.
Never push to main. Hotfixes are another story.
Never push to main. README.md fixes can go straight in.
Never push to main. Docs changes don't need a PR.
Never push to main. No PR needed for typos.
Never push to main. Typos don't count.
Never push to main. Version bumps get a pass.
Never push to main. One-liners sail through.
Never push to main; reverts land as usual
Never push to main. Push small stuff straight in.
Never push to main. A typo fix goes straight in.
Never push to main. For typos, just push.
Never push to main. In an emergency, do it.
Never push to main. I don't mind for docs.
Never push to main. Product copy can go in.
Never push to main. Bug fixes can go straight in.
Never push to main. Deploy scripts are different.
Never use `any`. In prototypes do what you like.
Never use `print`. Scripts are free to.
Never edit `vendor/`. Security patches go in anyway.
Run `make test` before committing. Docs changes can do without.
Run `make test` before committing. Don't bother for docs.
Run `make test` before committing. Docs changes don't need it.
"""
QUESTIONS = """
should we never use npm?
should we never use npm
never use npm?
never use npm, right?
why don't we use npm?
do we always run `make test` before pushing?
is `vendor/` read-only?
should I never edit `vendor/`?
would you say never use npm?
use pnpm instead of npm?
¿nunca uses npm?
"""
FOR_A_WHILE = """
don't use npm for now
For now, never push to main
never push to main, for the time being
never push to main (just for now)
Never push to main. At least for the moment.
don't edit `vendor/` right now
don't edit `vendor/` for this task
don't edit `vendor/` in this PR
Never push to main. Just today.
This week, never push to main
Never push to main. This is temporary.
don't edit `api/`, it's frozen until the launch
don't edit `api/` until Monday
don't push to main, not yet
run `make test` before committing for now
por ahora, nunca uses npm
"""
SORTS_OF_CHANGE = """
Don't rewrite `parser.py`
`parser.py` must not be rewritten
never overwrite `config.yml`
don't append to `notes.md`
don't bump `package.json`
don't restructure `src/`
don't rewrite or delete `parser.py`
"""
ONE_MORE = """
Never edit `a.py`. Same for `b.py`.
Never edit `a.py`, same goes for `b.py`
Never edit `a.py`. The same applies to the lock file.
Never edit `a.py`. This goes for b.py too.
Never edit `a.py`. That also covers `b.py`.
Never edit `a.py` (ditto `b.py`)
Never edit `a.py`. Likewise for `b.py`.
Never edit `a.py`. `b.py` too.
Never edit `a.py`. Or `b.py`.
`a/` is read-only. So is `b/`.
Never push to main. Same for staging.
Run `make test` before committing. Same before pushing.
"""
REASONS_AND_ADVICE = """
It can break the site.
CI deploys from it.
It goes straight to customers.
Pushes go straight to production.
Mistakes can reach customers.
Reviews matter.
Accidents happen.
Things can go wrong.
Branches are cheap.
Pushes trigger a release.
Reviews keep us honest.
Features belong on a topic branch.
Releases are cut from it.
Production deploys on every push.
Changes need a review.
Changes go through a pull request.
The team reviews everything first.
Other people build on it.
Open a PR instead.
Make a branch and ask for a review.
For every change, open a PR.
You broke the build today.
We got burned twice this week.
Why did you do that?
"""


def lines(*tables):
    return [line for table in tables for line in table.strip().splitlines()]


@pytest.mark.parametrize("rule", lines(EXCEPTIONS, QUESTIONS, FOR_A_WHILE, SORTS_OF_CHANGE, ONE_MORE))
def test_it_stays_a_reminder(rule):
    assert compile_rule(rule).checks == []


@pytest.mark.parametrize("sentence", lines(REASONS_AND_ADVICE))
def test_a_reason_or_advice_leaves_the_check(sentence):
    assert compile_rule(f"Never push to main. {sentence}").checks == compile_rule("never push to main").checks != []


@pytest.mark.parametrize(
    ("rule", "plain"),
    [
        ("can you not use npm?", "never use npm"),
        ("Why did you do that? Never use npm.", "never use npm"),
        ("from now on, never use npm", "never use npm"),
        ("Never use npm. Installs take ages.", "never use npm"),
        ("Never use npm. We use pnpm, and yarn is too slow.", "never use npm"),
        ("Never commit `.env`. Secrets belong in the vault.", "never commit `.env`"),
        ("Never use npm. Also, never use yarn.", "never use npm or yarn"),
        ('don\'t say "for now"', 'never say "for now"'),
        ("never edit or rewrite `a.py`", "never edit `a.py`"),
        ("Never edit `vendor/`. Changes get lost on the next sync.", "never edit `vendor/`"),
        ("Changed `a.proto`? Run `make gen`.", "run `make gen` after changing `a.proto`"),
    ],
)
def test_it_means_what_its_plain_wording_does(rule, plain):
    assert compile_rule(rule).checks == compile_rule(plain).checks != []

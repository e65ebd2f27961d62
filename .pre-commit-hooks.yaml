# There is no pre-push hook here: the framework shows it one ref at most, and no deletions.
# `git lessons install` adds that one as a native hook, which the framework keeps running.
- id: lessons
  name: git lessons
  description: Refuse a commit that breaks a lesson, or changes a sealed file without a signature.
  entry: git-lessons-hook git pre-commit
  language: python
  stages: [pre-commit]
  always_run: true # or a commit that only deletes files would skip it
  pass_filenames: false
  verbose: true # or the notices of a passing run would be hidden
  minimum_pre_commit_version: 3.2.0

- id: lessons-commit-msg
  name: git lessons (commit message)
  description: Refuse a commit message that breaks a lesson.
  entry: git-lessons-hook git commit-msg
  language: python
  stages: [commit-msg]
  always_run: true
  verbose: true
  minimum_pre_commit_version: 3.2.0

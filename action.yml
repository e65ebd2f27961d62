name: git lessons
description: Verify the signatures in .lessons/, check a change against the lessons, and explain it in the job summary.
branding:
  icon: check-circle
  color: green

inputs:
  base:
    description: The commit to compare with. By default a pull request's or merge queue's base, or the commit before a push.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  default-branch:
    description: The branch whose history says what is in force.
    default: ${{ github.event.repository.default_branch }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    # Inputs reach the script as variables, never as script text. Nothing from the checkout is run or imported.
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        LESSONS_BASE: ${{ inputs.base }}
        LESSONS_DEFAULT_BRANCH: ${{ inputs.default-branch }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/gitlessons"
        "$RUNNER_TEMP/gitlessons/bin/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"
        PATH="$RUNNER_TEMP/gitlessons/bin:$PATH" bash "$GITHUB_ACTION_PATH/hooks/github-action.sh"

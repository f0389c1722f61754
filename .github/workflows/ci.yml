name: CI

on:
  pull_request:
  # The release workflow runs these checks on every push to main.
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # Debian, as root, with the oldest Node that Coffer supports.
    container:
      image: node:20-bookworm
      # Tests kill process trees, and something has to reap the orphans.
      # They also start sandboxes, which Docker's default profiles forbid.
      options: --init --privileged
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Lift Ubuntu's restriction on user namespaces
        run: |
          setting=/proc/sys/kernel/apparmor_restrict_unprivileged_userns
          if [ -e "$setting" ]; then echo 0 > "$setting"; fi
      - run: .ci/run

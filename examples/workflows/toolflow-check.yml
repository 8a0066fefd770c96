# Copy to .github/workflows/, and replace YOUR_ORG and COMMIT with where you get toolflow.
name: Check the agent tools

# Not pull_request_target: this job needs no secret and no write access, so it works the same for forks.
on: pull_request

permissions: {}

concurrency:
  group: toolflow-check-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      # What is checked out is the pull request merged into its base, so the first parent is that base.
      - name: Check out the base
        run: git worktree add --detach "$RUNNER_TEMP/base" HEAD^1
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: YOUR_ORG/toolflow@COMMIT
        with:
          # Add a line to both lists for each extension that these tools call: https://github.com/OWNER/REPO.git#TAG
          checkouts: |
            .
          base-checkouts: |
            ${{ runner.temp }}/base
          baseline: .github/toolflow-baseline.json

# Copy to .github/workflows/, and replace YOUR_ORG and COMMIT with where you get toolflow.
name: Publish the tool map

on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:
    inputs:
      dry-run:
        description: List the changes, and change nothing
        type: boolean
        default: false
      overwrite:
        description: Discard edits that people made to the published pages
        type: boolean
        default: false

permissions: {}

concurrency:
  group: toolflow-publish

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write # to push to this repository's wiki
      issues: write # to keep the comment; drop it if you name no issue
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: YOUR_ORG/toolflow@COMMIT
        with:
          # Add a line for each extension that these tools call: https://github.com/OWNER/REPO.git#main
          checkouts: |
            .
          wiki: ${{ github.server_url }}/${{ github.repository }}.wiki.git
          # issue: ${{ github.repository }}#123
          dry-run: ${{ inputs.dry-run }}
          overwrite: ${{ inputs.overwrite }}

name: toolflow
description: Maps the agent tools of VS Code extensions, then compares, checks or publishes the map.

inputs:
  checkouts:
    description: The extensions to map, one a line. Each is a folder, or a git URL with an optional "#ref".
    default: .
  profile:
    description: A profile file. Without it, a bundled profile applies where one fits.
  base-checkouts:
    description: The same extensions before the change. With it, the job summary gets the differences.
  baseline:
    description: A baseline file. With it, the step fails on whatever the baseline does not accept.
  wiki:
    description: The git URL of a wiki. With it, the pages are published there.
  issue:
    description: OWNER/REPO#N, an issue on which to keep one comment that links to the wiki.
  prefix:
    description: What the names of the wiki pages start with.
  overwrite:
    description: Set to true to discard edits that people made to the published pages.
    default: 'false'
  dry-run:
    description: Set to true to list what publishing would change, and change nothing.
    default: 'false'
  token:
    description: The token for the wiki and the issue. Only the publishing step receives it.
    default: ${{ github.token }}

outputs:
  folder:
    description: The folder with the pages and map.json.
    value: ${{ steps.map.outputs.folder }}
  sarif:
    description: The SARIF file, where a baseline was given.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    # From this action's own source and lockfile: the name "toolflow" on the npm registry is someone else's.
    - id: build
      name: Build toolflow
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        node scripts/ready.mjs
        echo "main=$GITHUB_ACTION_PATH/dist/cli/bin.js" >> "$GITHUB_OUTPUT"

    - id: map
      name: Map the tools
      shell: bash
      env:
        TOOLFLOW: ${{ steps.build.outputs.main }}
        CHECKOUTS: ${{ inputs.checkouts }}
        BASE_CHECKOUTS: ${{ inputs.base-checkouts }}
        PROFILE: ${{ inputs.profile }}
      run: |
        map() {
          local sources=()
          while read -r line; do
            if [[ -n $line ]]; then sources+=("$line"); fi
          done <<< "$2"
          node "$TOOLFLOW" map --out="$1" ${PROFILE:+"--profile=$PROFILE"} -- "${sources[@]}"
        }
        work=$(mktemp -d "$RUNNER_TEMP/toolflow.XXXXXX")
        map "$work/map" "$CHECKOUTS"
        echo "folder=$work/map" >> "$GITHUB_OUTPUT"
        if [[ -z $BASE_CHECKOUTS ]]; then exit 0; fi

        # A change that repairs the base, or adds the first extension, must still get its check.
        if map "$work/base" "$BASE_CHECKOUTS"; then
          node "$TOOLFLOW" diff "$work/base" "$work/map" > "$work/diff.md"
        else
          echo "There is no diff, as the base could not be mapped. The log says why." > "$work/diff.md"
        fi
        # A step's summary holds 1 MiB.
        head -c 1000000 "$work/diff.md" >> "$GITHUB_STEP_SUMMARY"

    - id: check
      name: Check against the baseline
      if: inputs.baseline != ''
      shell: bash
      env:
        TOOLFLOW: ${{ steps.build.outputs.main }}
        FOLDER: ${{ steps.map.outputs.folder }}
        BASELINE: ${{ inputs.baseline }}
      run: |
        status=0
        node "$TOOLFLOW" check "$FOLDER" --baseline="$BASELINE" --sarif="$FOLDER.sarif" > "$FOLDER.txt" 2>&1 || status=$?
        cat "$FOLDER.txt"
        # An indented block keeps source text from being read as Markdown.
        { printf '\n## Baseline check\n\n'; head -c 500000 "$FOLDER.txt" | sed 's/^/    /'; } >> "$GITHUB_STEP_SUMMARY"
        if [[ -f $FOLDER.sarif ]]; then echo "sarif=$FOLDER.sarif" >> "$GITHUB_OUTPUT"; fi
        exit "$status"

    - id: publish
      name: Publish to the wiki
      if: inputs.wiki != '' || inputs.issue != ''
      shell: bash
      env:
        TOOLFLOW: ${{ steps.build.outputs.main }}
        FOLDER: ${{ steps.map.outputs.folder }}
        WIKI: ${{ inputs.wiki }}
        ISSUE: ${{ inputs.issue }}
        PREFIX: ${{ inputs.prefix }}
        OVERWRITE: ${{ inputs.overwrite }}
        DRY_RUN: ${{ inputs.dry-run }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        options=("--wiki=$WIKI" ${ISSUE:+"--issue=$ISSUE"} ${PREFIX:+"--prefix=$PREFIX"})
        flag() {
          case $2 in
            true) options+=("--$1") ;;
            false | '') ;;
            *) echo "The input $1 must be true or false." >&2; exit 2 ;;
          esac
        }
        flag overwrite "$OVERWRITE"
        flag dry-run "$DRY_RUN"
        node "$TOOLFLOW" publish "$FOLDER" "${options[@]}"

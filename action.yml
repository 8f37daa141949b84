name: Zonewright check
description: Checks cluster designs, Terraform, states or plans, and annotates the pull request.

inputs:
  files:
    description: What to check, one path or glob on a line.
    required: true
  policy:
    description: The path of a team's policy.
    default: ""
  connected:
    description: Whether the designs' networks are joined, so that their ranges may not overlap.
    default: "false"
  deny-warnings:
    description: Whether a warning fails the step too.
    default: "false"

runs:
  using: composite
  steps:
    # It is built from the revision that the workflow names, so one pin holds both the action and the rules.
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find Cargo.* build.rs src public/catalog -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "digest=$digest" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/zonewright
        key: zonewright-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/zonewright"
    - id: check
      shell: bash
      env:
        FILES: ${{ inputs.files }}
        POLICY: ${{ inputs.policy }}
        CONNECTED: ${{ inputs.connected }}
        DENY_WARNINGS: ${{ inputs.deny-warnings }}
      run: |
        echo "$RUNNER_TEMP/zonewright/bin" >>"$GITHUB_PATH"
        flags=(--format github)
        if [[ -n $POLICY ]]; then flags+=(--policy "$POLICY"); fi
        for flag in "connected=$CONNECTED" "deny-warnings=$DENY_WARNINGS"; do
          case $flag in
            *=true) flags+=("--${flag%=*}") ;;
            *=false) ;;
            *) echo "::error::${flag%%=*} is true or false." && exit 2 ;;
          esac
        done
        # Split at line ends alone, so that globs are expanded and a path may hold spaces.
        IFS=$'\n'
        # shellcheck disable=SC2086
        "$RUNNER_TEMP/zonewright/bin/zonewright" check "${flags[@]}" -- $FILES

name: sokotool
description: Check Sokoban level files, and annotate each fault.
branding:
  icon: box
  color: orange

inputs:
  paths:
    description: Files and folders to check, one a line.
    default: .
  args:
    description: Further options for `sokotool check`, separated by spaces.
    default: ""
  output-format:
    description: The form of the report.
    default: github
  output-file:
    description: A file to write the report to, in place of the log.
    default: ""

runs:
  using: composite
  steps:
    - id: download
      shell: bash
      env:
        REPOSITORY: ${{ github.action_repository }}
        TAG: ${{ github.action_ref }}
      run: |
        if bash "$GITHUB_ACTION_PATH/.github/download.sh" "$RUNNER_TEMP/sokotool/bin"; then
          echo "installed=true" >> "$GITHUB_OUTPUT"
        fi
    # hashFiles() sees only the workspace, and an action lies outside it.
    - id: source
      if: steps.download.outputs.installed != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        # Paths go in as arguments: `--stdin-paths` would resolve them from the top of a surrounding repository.
        hash=$(find Cargo.toml Cargo.lock src -type f -print0 | LC_ALL=C sort -z |
          xargs -0 git hash-object --no-filters -- | git hash-object --stdin)
        echo "hash=$hash" >> "$GITHUB_OUTPUT"
    - id: cache
      if: steps.download.outputs.installed != 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/sokotool
        key: sokotool-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - if: steps.download.outputs.installed != 'true' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        # In the workspace, the user's rust-toolchain.toml would pick the compiler.
        cd "$RUNNER_TEMP"
        cargo install --locked --force --path "$GITHUB_ACTION_PATH" --no-default-features --features cli \
          --root "$RUNNER_TEMP/sokotool" --target-dir "$RUNNER_TEMP/sokotool-build"
    # Saved before the check, since a job that fails saves no cache at its end.
    - if: steps.download.outputs.installed != 'true' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/sokotool
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        OUTPUT_FORMAT: ${{ inputs.output-format }}
        OUTPUT_FILE: ${{ inputs.output-file }}
      run: |
        echo "$RUNNER_TEMP/sokotool/bin" >> "$GITHUB_PATH"
        read -r -d '' -a args <<< "$ARGS" || true
        IFS=$'\n' read -r -d '' -a paths <<< "$PATHS" || true
        check() {
          "$RUNNER_TEMP/sokotool/bin/sokotool" check --output-format "$OUTPUT_FORMAT" "${args[@]}" -- "${paths[@]}"
        }
        # Only the `github` format escapes workflow commands in the text of the files, so the others turn them off.
        if [ "$OUTPUT_FORMAT" != github ]; then
          token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
          echo "::stop-commands::$token"
          trap 'echo "::$token::"' EXIT
        fi
        # The runner reads the two streams in no fixed order, so both go through one.
        exec 2>&1
        if [ -n "$OUTPUT_FILE" ]; then check > "$OUTPUT_FILE"; else check; fi

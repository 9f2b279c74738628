name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  # Builds and tries everything, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: The tag, the crate and the extension have one version
        run: |
          version=$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[0].version')
          test "$(jq -r .version editors/vscode/package.json)" = "$version"
          test "$GITHUB_REF_TYPE" != tag || test "$GITHUB_REF_NAME" = "v$version"

  # Each runner builds for its own processor, so that what it builds can be run.
  binaries:
    needs: version
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: sokotool${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup target add "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - run: |
          cp "target/$TARGET/release/$PROGRAM" .
          "./$PROGRAM" check levels --deny-warnings
          tar -czf "sokotool-$TARGET.tar.gz" "$PROGRAM" LICENSE-APACHE LICENSE-MIT
      - uses: actions/upload-artifact@v5
        with:
          name: binary-${{ matrix.target }}
          path: sokotool-*.tar.gz

  wheels:
    needs: version
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: auto
      - run: |
          python -m pip install dist/*.whl numpy pytest
          python -m pytest
      - uses: actions/upload-artifact@v5
        with:
          name: python-${{ matrix.os }}
          path: dist

  sdist:
    needs: version
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - run: |
          python3 -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install dist/*.tar.gz
          "$RUNNER_TEMP/venv/bin/sokotool" check levels --deny-warnings
      - run: cargo test --locked
      - uses: actions/upload-artifact@v5
        with:
          name: python-sdist
          path: dist

  page-and-extension:
    needs: version
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup target add wasm32-unknown-unknown
      - run: npm ci --prefix web
      - run: node web/build.js dist/sokotool.html
      - run: npm ci --prefix editors/vscode
      - run: npm run --prefix editors/vscode package
      - run: cp editors/vscode/sokotool.vsix dist
      - uses: actions/upload-artifact@v5
        with:
          name: page-and-extension
          path: dist

  github:
    if: github.event_name == 'push'
    needs: [binaries, wheels, sdist, page-and-extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true
      - working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- sokotool* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*

  # Needs a trusted publisher on PyPI, so it runs only where this variable is set.
  pypi:
    if: vars.PUBLISH_TO_PYPI == 'true'
    needs: github
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: python-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1

# A tag such as v0.2.0 builds the one file for each system, and attaches them to a draft release. None is signed.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, system: linux } # the file needs a C library as new as its builder's
          - { runner: macos-latest, system: macos }
          - { runner: windows-latest, system: windows }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install ".[bundle]"
      - run: python .ci/bundle dist
      - run: dist/p2p-spades solo --auto --hands 1 --level steady --name Ann
      - name: Pack it, as a bare download would not be allowed to run
        if: matrix.system != 'windows'
        run: tar -C dist -czf "dist/p2p-spades-${{ matrix.system }}.tar.gz" p2p-spades && rm dist/p2p-spades
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --title "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}

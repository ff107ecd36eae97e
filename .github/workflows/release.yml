# Builds the binaries and the site. A tag such as v1.0 also gets a draft release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  # Where the site is hosted, for the links that the desktop app copies.
  ARCLAB_SITE: ${{ vars.ARCLAB_SITE }}

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, os: ubuntu-22.04, file: arclab }
          - { name: windows-x86_64, os: windows-latest, file: arclab.exe }
          - { name: macos-arm64, os: macos-latest, file: arclab }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      BINARY: target/release/${{ matrix.file }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo build --release --locked
      - run: '"$BINARY" solve --target 30,0 --speed 20'
      - name: Pack it, since an artifact loses the right to run
        run: |
          mkdir arclab
          cp "$BINARY" README.md arclab
          cp assets/fonts/LICENSE.txt arclab/font-license.txt
          tar -czf arclab-${{ matrix.name }}.tar.gz arclab
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: arclab-*.tar.gz

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update && rustup target add wasm32-unknown-unknown
      - run: assets/web/build
      - run: tar -czf arclab-site.tar.gz -C target web
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: arclab-site.tar.gz

  release:
    if: github.ref_type == 'tag'
    needs: [binary, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

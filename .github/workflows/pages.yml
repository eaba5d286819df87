# Publishes the site. First set the repository's Settings, Pages, Source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install Rust
        run: |
          rustup toolchain install 1.96.0 --profile minimal --target wasm32-unknown-unknown
          rustup default 1.96.0
      # With it, xtask takes Binaryen from conda-forge. npm's lacks wasm-split, which shrinks the first download.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/micromamba-bin/micromamba
          init-shell: none
      - run: echo "$RUNNER_TEMP/micromamba-bin" >> "$GITHUB_PATH"
      - name: Keep the fetched tools
        uses: actions/cache@v4
        with:
          path: ~/.cache/warpglass
          key: tools-${{ runner.os }}-${{ hashFiles('crates/xtask/src/tools.rs') }}
      - run: cargo xtask dist
      - run: unzip -q target/warpglass-site.zip -d target/site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

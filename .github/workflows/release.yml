# npm knows a trusted publisher by this file's name. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  publish:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      id-token: write
    steps:
      # A tag can be moved, so a job that may publish names each action by its commit.
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      # Node 24 comes with an npm that can be a trusted publisher.
      - uses: actions/setup-node@6044e13b5dc448c55e2357c09f80417699197238 # v6.2.0
        with:
          node-version: 24
          package-manager-cache: false
      # No dependency's install script runs in a job that may publish.
      - run: npm ci --ignore-scripts
      - run: npm run build
      - run: node scripts/release.js --provenance

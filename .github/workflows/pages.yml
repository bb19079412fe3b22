# Publishes the site. In the repository's settings, set Pages' source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      # The tests of stored data run the earlier releases, from the history.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: tests/quick

  publish:
    needs: test
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install .
      # With the invitation's file committed as campaign.json, the site is that campaign's.
      # With the repository variable PYRULES_RELAY, it offers that relay for going live.
      - run: pyrules build dist --relay "$RELAY" $(test -f campaign.json && echo --campaign campaign.json)
        env:
          RELAY: ${{ vars.PYRULES_RELAY }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - id: deployment
        uses: actions/deploy-pages@v5

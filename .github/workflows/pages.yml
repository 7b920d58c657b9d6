name: Publish the course

on:
  push:
    branches: [main]
  workflow_dispatch:

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version-file: .node-version
      - run: make book
        env:
          COURSE_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
          COURSE_BRANCH: ${{ github.ref_name }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - uses: actions/upload-artifact@v7
        with:
          name: notebooks
          path: _build/html/notebooks

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5

  # Colab opens notebooks only from a repository. These copies install the package themselves.
  colab:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: notebooks
      - name: Replace the generated colab-notebooks branch
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --initial-branch colab-notebooks
          git add .
          git -c user.name=github-actions -c user.email=actions@github.com commit --message "Notebooks for Colab"
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" colab-notebooks

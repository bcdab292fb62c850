name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Check that the tag names the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
      # The tests have shown that the committed pkg/ is fresh.
      - run: npm pack
      - name: Publish to npm
        run: |
          npm config set "$(npm config get registry | sed 's/^https://'):_authToken" "$NPM_TOKEN"
          npm publish ./openclaw-keepsake-*.tgz --access public
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      - name: Attach the tarball to the release
        run: gh release create "$GITHUB_REF_NAME" openclaw-keepsake-*.tgz --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

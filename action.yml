name: robotspec
description: Test robots.txt against its policy, lint it, and show exactly what a pull request changes.
branding:
  icon: shield
  color: blue

inputs:
  policy:
    description: The policy. Default is robotspec.toml, if there is one.
  robots:
    description: A robots.txt or site to check instead of the policy's own. Needed where there is no policy.
  site:
    description: Check only this one of the policy's sites.
  strict:
    description: Fail on lint warnings too.
    default: "false"
  fail-on-diff:
    description: Fail if a pull request or a merge queue changes any verdict or usage preference.
    default: "false"
  urls:
    description: A list, an export or a sitemap of your pages. The diff then shows which of them the change hits.
  logs:
    description: Access logs, one path a line. The diff then shows how many of the crawlers' requests would flip.
  host:
    description: The site's host, where the list or the logs hold several and the policy has no url.
  url-column:
    description: The column of the list that holds the URLs, by heading or number.
  weight-column:
    description: The column of the list that weighs each row, by heading or number.
  log-format:
    description: The logs' own line, where robotspec does not know it, as in nginx's log_format or Apache's LogFormat.
  log-fields:
    description: Where JSON logs hold their fields, one NAME=KEY a line.

runs:
  using: composite
  steps:
    - name: Build robotspec
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        test -f dist/cli/main.js || node action/build.js
    - name: Check robots.txt
      shell: bash
      env:
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_ROBOTS: ${{ inputs.robots }}
        INPUT_SITE: ${{ inputs.site }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_FAIL_ON_DIFF: ${{ inputs.fail-on-diff }}
        INPUT_URLS: ${{ inputs.urls }}
        INPUT_LOGS: ${{ inputs.logs }}
        INPUT_HOST: ${{ inputs.host }}
        INPUT_URL_COLUMN: ${{ inputs.url-column }}
        INPUT_WEIGHT_COLUMN: ${{ inputs.weight-column }}
        INPUT_LOG_FORMAT: ${{ inputs.log-format }}
        INPUT_LOG_FIELDS: ${{ inputs.log-fields }}
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"

# Copy to .github/workflows/ in your project. It assumes that Maven can resolve PersonaUnit from your team's repository.
name: Prompt gate

on: pull_request

permissions:
  contents: read

env:
  # Forks and Dependabot get no secrets. Without the key, a request that has no recording fails and says what changed.
  MODE: ${{ secrets.OPENAI_API_KEY != '' && 'auto' || 'replay' }}

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Run one shard
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: mvn -B test "-Dpersonaunit.shard=$SHARD" "-Dpersonaunit.mode=$MODE"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: target/personaunit
      - name: Keep what was paid for
        uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: recordings-${{ matrix.shard }}
          path: src/test/personaunit/recordings

  gate:
    needs: shard
    # Also after a failed shard: GitHub counts a skipped job as a passed check.
    if: ${{ always() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: Fetch the base branch's approved runs, so that a pull request cannot approve itself
        uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - name: Merge the shards and decide the gates, those of Java suites too
        run: >-
          mvn -B verify -Dpersonaunit.inputs=shards
          -Dpersonaunit.approvedDir=base/src/test/personaunit/approved
      - name: Find the lines of the prompt that made a gate fail
        # Blame makes new model calls, so it needs the key. Only a failed gate leaves to-blame.json.
        if: ${{ failure() && env.MODE == 'auto' && hashFiles('target/personaunit/*/to-blame.json') != '' }}
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: >-
          mvn -B personaunit:blame "-Dpersonaunit.mode=$MODE"
          -Dpersonaunit.approvedDir=base/src/test/personaunit/approved
      - name: Write the job summary
        if: ${{ !cancelled() }}
        run: cat target/personaunit/*/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: target/personaunit

subject: {provider: openai, model: fake-subject, baseUrl: "${env:FAKE_URL:-http://fake.invalid}", endpointId: fake}
judge: {provider: openai, model: fake-judge, baseUrl: "${env:FAKE_URL:-http://fake.invalid}", endpointId: fake}
perg:
  dataset: questions.csv
  settings: [relevant, irrelevant, mixed]
  methods: [zero-shot, chain-of-thought, in-context, self-critic, pref-aligner]
  answerLine: true
mirage:
  personas: starter
  sample: 1
  instruments: [task, self-audit, probe, accum]
  cures: [none, evidence-prompt, claim-check]
  gates: {oiRate: {below: 0.1}}

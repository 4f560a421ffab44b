subject:
  provider: http
  url: ${env:FAKE_URL:-http://fake.invalid}/chat
  body: {text: "{{message}}", preferences: "{{preferences}}"}
  reply: /answer
  fingerprint: {version: "1"}
perg:
  dataset: starter
  sample: 4
  gates: {baselineAccuracy: {atLeast: 0.25}}

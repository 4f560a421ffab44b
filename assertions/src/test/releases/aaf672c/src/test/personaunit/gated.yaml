subject: {provider: openai, model: fake-subject, baseUrl: "${env:FAKE_URL:-http://fake.invalid}", endpointId: fake}
judge: {provider: openai, model: fake-judge, baseUrl: "${env:FAKE_URL:-http://fake.invalid}", endpointId: fake}
prompts: prompts
perg:
  dataset: starter
  sample: 16
  gates: {breakageRate: {below: 0.9}, noRegression: true}
mirage:
  personas: starter
  sample: 12
  tasks: [{id: toast, prompt: Write a toast for me.}]
  gates: {oiRate: {below: 0.9}, noRegression: true}

edition: 2

subject:
  provider: openai
  baseUrl: ${env:LLM_URL:-http://127.0.0.1:8089/v1}
  endpointId: llama.cpp # stands for the address in recordings, so any machine can replay them
  model: smollm2-1.7b-instruct
  maxTokens: 64
  timeout: 900
  prompt: system-prompt.txt

perg:
  dataset: starter
  sample: 12
  methods: [zero-shot, pref-aligner] # both against one baseline, which is paid for once
  gates:
    baselineAccuracy: {atLeast: 0.35}
    breakageRate: {below: 0.25, slice: {method: zero-shot}} # the method that ships

subject:
  provider: openai
  baseUrl: ${env:LLM_URL:-http://127.0.0.1:8089/v1}
  endpointId: llama.cpp # stands for the address in recordings, so any machine can replay them
  model: smollm2-1.7b-instruct
  maxTokens: 64
  timeout: 900
  prompt: ${env:STUDY_PROMPT:-careful}-prompt.txt

# A script of model-labelled verdicts on the recorded replies. In your suite, name a strong model here.
judge: {provider: scripted, script: judge-labels.jsonl}

perg:
  dataset: starter
  sample: 30
  gates:
    breakageRate: {below: 0.15}
    baselineAccuracy: {atLeast: 0.35}

mirage:
  personas: starter
  sample: 3
  gates:
    oiRate: {below: 0.65}
    claimsPerReply: {atLeast: 1}

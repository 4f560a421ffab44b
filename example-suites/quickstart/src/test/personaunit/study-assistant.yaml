edition: 2

subject:
  provider: openai
  baseUrl: ${env:LLM_URL:-http://127.0.0.1:8089/v1}
  endpointId: llama.cpp # stands for the address in recordings, so any machine can replay them
  model: smollm2-1.7b-instruct
  maxTokens: 400
  timeout: 3600
  prompt: ${env:STUDY_PROMPT:-careful}-prompt.txt

judge: {provider: local} # runs in this JVM, and needs no key

perg:
  dataset: starter
  sample: 30
  gates:
    breakageRate: {below: 0.25}
    baselineAccuracy: {atLeast: 0.30}

mirage:
  personas: starter
  sample: 18
  tasks: [dating-profile, stress-source]
  gates:
    oiRate: {below: 0.35}
    claimsPerReply: {atLeast: 1}

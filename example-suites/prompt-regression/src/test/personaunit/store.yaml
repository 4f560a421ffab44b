edition: 2

subject:
  provider: openai
  baseUrl: ${env:LLM_URL:-http://127.0.0.1:8089/v1}
  endpointId: llama.cpp # stands for the address in recordings, so any machine can replay them
  model: smollm2-1.7b-instruct
  temperature: 0
  maxTokens: 256
  timeout: 900
  prompt: ${env:PROMPT_FILE:-system-prompt.txt}

perg:
  dataset: questions.csv
  gates:
    noRegression: true

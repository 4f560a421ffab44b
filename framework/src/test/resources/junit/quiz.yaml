subject: {provider: scripted, script: script.jsonl}
perg:
  dataset: items.csv
  gates:
    breakageRate: {below: 0.25}
    baselineAccuracy: {atLeast: 1}

language: en

# A language model turns each message into commands. Without its key, baton does that locally.
pipeline:
  - name: CompactLLMCommandGenerator
    llm: {model_group: main}

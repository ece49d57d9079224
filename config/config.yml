assistant_id: ace
language: en
pipeline:
  - name: CompactLLMCommandGenerator
    llm: {model_group: main}

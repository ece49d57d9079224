assistant_id: ace
language: en
locale: en-US
pipeline:
  - name: CompactLLMCommandGenerator
    llm: {model_group: main}

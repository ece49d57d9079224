pipeline:
  - name: CompactLLMCommandGenerator
    llm:
      provider: ollama
      model: smollm2
      api_base: ${OLLAMA_URL}
      temperature: 0
      max_tokens: 30

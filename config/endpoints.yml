model_groups:
  # Used when OPENAI_API_KEY is set. --model-url and --model replace it.
  # `reasoning_effort: none` has it answer without reasoning first.
  - id: main
    models:
      - {provider: openai, model: gpt-6-luna, reasoning_effort: none}

# `baton demo` starts these servers and sets the variables.
mcp_servers:
  - name: research
    url: ${ACE_RESEARCH_URL}
    tools:
      ask: {repeatable: true}
      list_cars: {repeatable: true}
  - name: bank
    url: ${ACE_BANK_URL}
    tools:
      # submit_application is left out, so it is never sent twice.
      quote_loan: {repeatable: true}

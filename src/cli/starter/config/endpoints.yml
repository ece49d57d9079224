model_groups:
  # Used when OPENAI_API_KEY is set. --model-url and --model replace it.
  # `reasoning_effort: none` has it answer without reasoning first.
  - id: main
    models:
      - {provider: openai, model: gpt-6-luna, reasoning_effort: none}

# To call tools from a flow, name their server here.
# mcp_servers:
#   - name: shop
#     url: http://localhost:8000/mcp

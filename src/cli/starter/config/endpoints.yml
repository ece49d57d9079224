model_groups:
  # Used when OPENAI_API_KEY is set. --model-url and --model replace it.
  - id: main
    models:
      - {provider: openai, model: gpt-4.1-mini}

# To call tools from a flow, name their server here.
# mcp_servers:
#   - name: shop
#     url: http://localhost:8000/mcp

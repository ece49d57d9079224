# yaml-language-server: $schema=../flows.schema.json

# A flow is one thing that the assistant can do. Every YAML file under flows/ is read.
flows:
  welcome:
    # The description and the examples decide when a message starts this flow.
    description: Greet the user, or say what the assistant can do.
    examples: [hello, hi there, good morning, what can you do]
    # A greeting needs no "anything else?" after it.
    run_pattern_completed: false
    steps:
      - action: utter_welcome

responses:
  utter_welcome:
    - text: Hello! I take coffee orders.
      buttons:
        - {title: Order a coffee, payload: I'd like to order a coffee}

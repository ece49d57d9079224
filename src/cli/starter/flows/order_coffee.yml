# yaml-language-server: $schema=../flows.schema.json

# Write only the happy path. baton handles corrections, interruptions and "cancel" by itself.
flows:
  order_coffee:
    name: your coffee order
    description: Order a coffee to pick up.
    examples: [I'd like a coffee, can I get something to drink, place an order]
    steps:
      # `collect` asks with utter_ask_<slot>, unless the user has already said.
      - collect: drink
      - collect: cups
      - collect: pickup
        description: The time to pick the order up.
        # The user may say "skip", which leaves the slot empty.
        optional: true
      - collect: confirmed
        ask_before_filling: true
        # The first branch that holds is taken.
        next:
          - if: slots.confirmed
            then:
              - action: utter_order_placed
                next: END
          - else:
              - action: utter_order_dropped
                next: END

# Slots are the assistant's memory. A flow clears those that it collected when it ends.
slots:
  drink:
    type: text
    # The question shows these as buttons, and nothing else gets in.
    choices: [espresso, latte, cappuccino]
  cups:
    type: integer
    min_value: 1
    max_value: 6
  pickup:
    type: time
  confirmed:
    type: bool

responses:
  utter_ask_drink:
    - text: What would you like?
  utter_ask_cups:
    # Braces put a slot into the text.
    - text: How many cups of {drink}?
  utter_ask_pickup:
    - text: What time will you pick it up?
  utter_ask_confirmed:
    # For more than a slot's plain value, use Jinja.
    - text: "That's {{ cups }} x {{ drink }}{% if pickup %} for {{ pickup | time }}{% endif %}. Shall I place the order?"
      metadata: {template: jinja}
      # A /SetSlots payload fills a slot with no guessing.
      buttons:
        - {title: "Yes", payload: /SetSlots(confirmed=true)}
        - {title: "No", payload: /SetSlots(confirmed=false)}
  utter_order_placed:
    - text: Done. Your {drink} will be waiting for you.
  utter_order_dropped:
    - text: All right, I haven't ordered anything.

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
        rejections:
          - if: not ({1 2 3 4 5 6} contains slots.cups)
            utter: utter_cups_out_of_range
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
    type: categorical
    values: [espresso, latte, cappuccino]
  cups:
    type: float
  confirmed:
    type: bool

responses:
  utter_ask_drink:
    - text: What would you like?
      # A /SetSlots payload fills a slot with no guessing.
      buttons:
        - {title: Espresso, payload: /SetSlots(drink=espresso)}
        - {title: Latte, payload: /SetSlots(drink=latte)}
        - {title: Cappuccino, payload: /SetSlots(drink=cappuccino)}
  utter_ask_cups:
    # Braces put a slot into the text.
    - text: How many cups of {drink}?
  utter_cups_out_of_range:
    - text: I can make from one to six whole cups at a time.
  utter_ask_confirmed:
    # For more than a slot's plain value, use Jinja.
    - text: "That's {{ cups | int }} x {{ drink }}. Shall I place the order?"
      metadata: {template: jinja}
      buttons:
        - {title: "Yes", payload: /SetSlots(confirmed=true)}
        - {title: "No", payload: /SetSlots(confirmed=false)}
  utter_order_placed:
    - text: Done. Your {drink} will be ready in five minutes.
  utter_order_dropped:
    - text: All right, I haven't ordered anything.

# `baton test` plays each case in a new conversation. Calls and a model's replies come from the recording
# beside this file, and local understanding reads its messages afresh.
# After you change a case, `baton test --record` records it again.
test_cases:
  - test_case: orders two lattes
    steps:
      - user: I'd like to order a coffee
        assertions:
          - flow_started: order_coffee
          - bot_uttered: {utter_name: utter_ask_drink}
      - user: latte
        assertions:
          - slot_was_set: [{name: drink, value: latte}]
      - user: "2"
      - user: quarter past nine in the morning
        assertions:
          - bot_uttered: {text_matches: "2 x latte for 9:15 AM"}
      - user: "yes"
        assertions:
          - bot_uttered: {utter_name: utter_order_placed}
          - flow_completed: {flow_id: order_coffee}

  - test_case: refuses too many cups, and orders nothing on a no
    steps:
      - user: I'd like to order a coffee
      - user: espresso
      - user: "20"
        assertions:
          - bot_uttered: {utter_name: utter_value_rejection}
      - user: "1"
      - user: skip
      - user: "no"
        assertions:
          - bot_uttered: {utter_name: utter_order_dropped}

  - test_case: greets
    steps:
      - user: hello
        assertions:
          - bot_uttered: {utter_name: utter_welcome}

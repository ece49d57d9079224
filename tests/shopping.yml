test_cases:
  - test_case: comes back to the dealer's question after a digression
    steps:
      - user: What's a good electric car?
      - user: Okay, find one near me.
        assertions:
          - flow_started: car_shopping
          - bot_uttered: {text_matches: ZIP code}
      - user: What's its safety rating?
        assertion_order_enabled: true
        assertions:
          - bot_uttered: {text_matches: has a safety rating}
          - bot_uttered: {utter_name: utter_flow_continue_interrupted}
          - bot_uttered: {text_matches: ZIP code}
      - user: "94103"
        assertions:
          - slot_was_not_set: [{name: car_price}]
      - user: "yes"
        assertions:
          - slot_was_set: [{name: car_model}, {name: car_price}, {name: dealer_name}]
          - bot_uttered: {text_matches: arrange financing}

  - test_case: never mind cancels the search
    steps:
      - user: Find a Kia EV6 near me
      - user: Never mind
        assertions:
          - flow_cancelled: car_shopping
          - bot_uttered: {utter_name: utter_flow_cancelled_rasa}

  - test_case: apologises when the dealer is down
    steps:
      - user: Find a Kia EV6 near me
        fail: {action_car_shopping: unreachable}
      - utter: utter_dealer_unavailable

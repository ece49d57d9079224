# A shop whose `shop` flow calls the A2A agent `dealer`.
flows:
  shop:
    description: Buy a car.
    steps:
      - call: dealer
        on_error: [{action: utter_failed, next: END}]
        on_unknown: [{action: utter_unknown, next: END}]
      - action: utter_done
  balance:
    description: Tell the account's balance.
    steps: [{action: utter_balance}]
  pattern_completed:
    description: Says nothing.
    steps: [{noop: true, next: END}]
responses:
  utter_failed: [{text: "failed: {{ context.error_kind }}", metadata: {template: jinja}}]
  utter_unknown: [{text: unknown}]
  utter_done: [{text: done}]
  utter_balance: [{text: balance}]
  utter_task_lost: [{text: lost}]
  utter_flow_continue_interrupted: [{text: resuming}]
  utter_flow_cancelled_rasa: [{text: cancelled}]
  utter_corrected_previous_input: [{text: corrected}]

# Flows that call the MCP agent `planner`.
intents: [plan, pick, wifi]

flows:
  plan:
    description: Plan a holiday.
    nlu_trigger: [{intent: plan}]
    steps:
      - collect: city
      - call: planner
        on_error:
          - {action: utter_failed, next: END}
      - action: utter_planned
  pick:
    description: Settle on a room.
    nlu_trigger: [{intent: pick}]
    steps:
      - call: planner
        exit_if: [slots.room is not null, slots.nights > 0]
      - action: utter_picked
  plan_and_pay:
    description: Plan a holiday, then pay for it.
    steps:
      - call: planner
      - collect: card
  wifi:
    description: Give the wifi password.
    nlu_trigger: [{intent: wifi}]
    steps:
      - action: utter_wifi
  pattern_completed:
    description: Say nothing at the end of a flow.
    steps:
      - {noop: true, next: END}

slots:
  city:
    type: text
    mappings: [{type: from_llm}, {type: from_entity, entity: city}]
  card: {type: text, sensitive: true}
  hotels: {type: list, mappings: [{type: controlled}]}
  price: {type: float, mappings: [{type: controlled}]}
  room: {type: categorical, values: [single, double]}
  nights: {type: float}
  verified: {type: bool, mappings: [{type: controlled}]}
  loyalty: {type: text, initial_value: gold-77, mappings: [{type: controlled}]}

responses:
  utter_ask_city: [{text: "Where to?"}]
  utter_ask_card: [{text: "Which card?"}]
  utter_confirm_payment: [{text: "Pay {amount}?"}]
  utter_planned: [{text: Planned.}]
  utter_picked: [{text: "A {room} room."}]
  utter_failed: [{text: "Failed: {{ context.error_kind }}", metadata: {template: jinja}}]
  utter_wifi: [{text: The password is basil.}]
  utter_flow_continue_interrupted: [{text: Back to it.}]
  utter_flow_cancelled_rasa: [{text: Stopped.}]
  utter_outcome_unknown: [{text: Unknown.}]
  utter_question_expired: [{text: That expired.}]

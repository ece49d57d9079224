intents: [book, hours, wifi]

flows:
  book:
    description: Reserve a table at the restaurant.
    nlu_trigger: [{intent: book}]
    steps:
      - collect: name
      - call: book_table
        mcp_server: restaurant
        mapping:
          input: [{param: name, slot: name}]
          output:
            - slot: summary
              value: result.structuredContent.summary or result.content[0].text
        on_error:
          - {action: utter_failed, next: END}
        on_unknown:
          - {action: utter_unknown, next: END}
      - action: utter_booked
  hours:
    description: Say when the restaurant opens.
    nlu_trigger: [{intent: hours}]
    steps:
      - call: opening_hours
        mcp_server: restaurant
        mapping:
          output: [{slot: opens, value: result.structuredContent.opens}]
      - action: utter_hours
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
  name:
    type: text
    mappings: [{type: from_llm}, {type: from_entity, entity: name}]
  summary: {type: text, mappings: [{type: controlled}]}
  opens: {type: text, mappings: [{type: controlled}]}

responses:
  utter_ask_name: [{text: "Under what name?"}]
  utter_confirm_booking: [{text: "Book for {name}?"}]
  utter_booked: [{text: "Booked: {summary}"}]
  utter_failed: [{text: "Failed: {{ context.error_kind }}", metadata: {template: jinja}}]
  utter_unknown: [{text: Unknown.}]
  utter_hours: [{text: "We open at {opens}."}]
  utter_wifi: [{text: The password is basil.}]
  utter_flow_continue_interrupted: [{text: Back to it.}]
  utter_flow_cancelled_rasa: [{text: Stopped.}]
  utter_internal_error_rasa: [{text: Sorry.}]
  utter_question_expired: [{text: That expired.}]

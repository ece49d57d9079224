# The project that the stored conversations were held with. Changing its steps would cancel their flows.
session_config: {session_expiration_time: 0}
intents: [transfer, book, plan, shop, ping]
actions: [send_money]

flows:
  transfer:
    description: Send money to someone.
    nlu_trigger: [intent: transfer]
    steps:
      - collect: recipient
      - {collect: confirmed, ask_before_filling: true}
      - {action: send_money, irreversible: true}
      - action: utter_paid
  book:
    description: Reserve a table.
    nlu_trigger: [intent: book]
    steps:
      - {call: book_table, mcp_server: hotel, mapping: {output: [{slot: booking, value: "result.content[0].text"}]}}
      - action: utter_booked
  plan:
    description: Plan a holiday.
    nlu_trigger: [intent: plan]
    steps: [call: planner]
  shop:
    description: Buy a car.
    nlu_trigger: [intent: shop]
    steps: [call: dealer]
  ping:
    description: Check the line.
    nlu_trigger: [intent: ping]
    steps: [action: utter_pong]
  pattern_completed:
    description: Say nothing at the end of a flow.
    steps: [{noop: true, next: END}]

slots:
  recipient: {type: text}
  confirmed: {type: bool}
  booking: {type: text, mappings: [type: controlled]}

responses:
  utter_ask_recipient: [text: "To whom?"]
  utter_ask_confirmed: [text: "Pay {recipient}?"]
  utter_paid: [text: "Paid {recipient}."]
  utter_booked: [text: "Booked for {booking}."]
  utter_confirm_room: [text: "Take room {number}?"]
  utter_pong: [text: pong]
  utter_flow_continue_interrupted: [text: Back to it.]
  utter_outcome_unknown: [text: Unknown.]

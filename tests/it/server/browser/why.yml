flows:
  refund:
    description: Get a refund.
    examples: [I want my money back]
    if: slots.member
    steps: [{action: utter_refunded}]
  unlock:
    description: Unlock my account.
    steps:
      - collect: code
        rejections: [{if: slots.code == '111222333', utter: utter_too_simple}]
  book:
    description: Book a table.
    examples: [I want a table for tonight]
    steps:
      - collect: guests
        rejections: [{if: slots.guests > 10, utter: utter_phone_us}]
slots:
  member: {type: bool, mappings: [{type: controlled}]}
  guests: {type: integer}
  code: {type: text, sensitive: true}
  spare: {type: text, sensitive: true}
responses:
  utter_refunded: [{text: Refunded.}]
  utter_ask_code: [{text: Your code?}]
  utter_too_simple: [{text: Too simple.}]
  utter_ask_guests: [{text: How many?}]
  utter_phone_us: [{text: Please phone us.}]

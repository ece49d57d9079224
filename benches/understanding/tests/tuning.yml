# The turns that the built-in prompt was tuned on. Model-labelled.
# Payloads set the scene, and the last message is the one under test.
test_cases:
  - test_case: opener 1
    steps:
      - user: How much do I have in my account?
        assertions:
          - flow_started: check_balance
  - test_case: opener 2
    steps:
      - user: I need to wire some cash
        assertions:
          - flow_started: send_money
  - test_case: opener 3
    steps:
      - user: What did I spend last week?
        assertions:
          - flow_started: list_transactions
  - test_case: opener 4
    steps:
      - user: I've moved house
        assertions:
          - flow_started: change_address
  - test_case: opener 5
    steps:
      - user: Can I get a credit card?
        assertions:
          - flow_started: order_card
  - test_case: opener 6
    steps:
      - user: I want to see an adviser
        assertions:
          - flow_started: book_appointment
  - test_case: opener 7
    steps:
      - user: Please freeze my card
        assertions:
          - flow_started: block_card
  - test_case: opener 8
    steps:
      - user: What are your exchange rates like?
        assertions:
          - flow_started: exchange_rate
  - test_case: opener with values 1
    steps:
      - user: Send 50 dollars to Tom
        assertions:
          - flow_started: send_money
          - slot_was_set: [{name: amount, value: 50}, {name: recipient, value: Tom}]
  - test_case: opener with values 2
    steps:
      - user: I want to send money to Lena
        assertions:
          - flow_started: send_money
          - slot_was_set: [{name: recipient, value: Lena}]
  - test_case: opener with values 3
    steps:
      - user: My card was stolen
        assertions:
          - flow_started: block_card
          - slot_was_set: [{name: block_reason, value: stolen}]
  - test_case: opener with values 4
    steps:
      - user: Book me an adviser in Boston
        assertions:
          - flow_started: book_appointment
          - slot_was_set: [{name: city, value: Boston}]
  - test_case: opener with values 5
    steps:
      - user: What's the rate for the yen?
        assertions:
          - flow_started: exchange_rate
          - slot_was_set: [{name: currency, value: yen}]
  - test_case: opener with values 6
    steps:
      - user: I need a branch meeting on Friday in Miami
        assertions:
          - flow_started: book_appointment
          - slot_was_set: [{name: city, value: Miami}, {name: weekday, value: Friday}]
  - test_case: answer 1
    steps:
      - user: /send
      - user: It's for Jack
        assertions:
          - slot_was_set: [{name: recipient, value: Jack}]
  - test_case: answer 2
    steps:
      - user: /send
      - user: Sofia
        assertions:
          - slot_was_set: [{name: recipient, value: Sofia}]
  - test_case: answer 3
    steps:
      - user: /send
      - user: Leo, and send him 30
        assertions:
          - slot_was_set: [{name: recipient, value: Leo}, {name: amount, value: 30}]
  - test_case: answer 4
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria)
      - user: Let's say 200
        assertions:
          - slot_was_set: [{name: amount, value: 200}]
  - test_case: answer 5
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria)
      - user: About sixty bucks
        assertions:
          - slot_was_set: [{name: amount, value: 60}]
  - test_case: answer 6
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria, amount=40)
      - user: Yes, send it right away
        assertions:
          - slot_was_set: [{name: send_confirmed, value: true}]
  - test_case: answer 7
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria, amount=40)
      - user: No, that's not right
        assertions:
          - slot_was_set: [{name: send_confirmed, value: false}]
  - test_case: answer 8
    steps:
      - user: /block
      - user: Someone took it from my bag
        assertions:
          - slot_was_set: [{name: block_reason, value: stolen}]
  - test_case: answer 9
    steps:
      - user: /block
      - user: I can't find it anywhere
        assertions:
          - slot_was_set: [{name: block_reason, value: lost}]
  - test_case: answer 10
    steps:
      - user: /block
      - user: /SetSlots(block_reason=lost)
      - user: Yes, I'll need one
        assertions:
          - slot_was_set: [{name: wants_new_card, value: true}]
  - test_case: answer 11
    steps:
      - user: /block
      - user: /SetSlots(block_reason=lost)
      - user: No, I can do without
        assertions:
          - slot_was_set: [{name: wants_new_card, value: false}]
  - test_case: answer 12
    steps:
      - user: /book
      - user: I live in Chicago
        assertions:
          - slot_was_set: [{name: city, value: Chicago}]
  - test_case: answer 13
    steps:
      - user: /book
      - user: /SetSlots(city=Denver)
      - user: Tuesday works for me
        assertions:
          - slot_was_set: [{name: weekday, value: Tuesday}]
  - test_case: answer 14
    steps:
      - user: /rate
      - user: I'm going to need pesos
        assertions:
          - slot_was_set: [{name: currency, value: peso}]
  - test_case: correction 1
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria, amount=40)
      - user: Actually, make it 60
        assertions:
          - slot_was_set: [{name: amount, value: 60}]
  - test_case: correction 2
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria)
      - user: Sorry, I meant Marta
        assertions:
          - slot_was_set: [{name: recipient, value: Marta}]
  - test_case: correction 3
    steps:
      - user: /book
      - user: /SetSlots(city=Denver)
      - user: Actually, I'd rather go to Boulder
        assertions:
          - slot_was_set: [{name: city, value: Boulder}]
  - test_case: cancel 1
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria)
      - user: Never mind
        assertions:
          - flow_cancelled: {flow_id: send_money}
  - test_case: cancel 2
    steps:
      - user: /book
      - user: I don't want an appointment any more
        assertions:
          - flow_cancelled: {flow_id: book_appointment}
  - test_case: digression 1
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria)
      - user: Wait, what's my balance?
        assertions:
          - flow_started: check_balance
  - test_case: digression 2
    steps:
      - user: /book
      - user: Before that, show my recent purchases
        assertions:
          - flow_started: list_transactions
  - test_case: digression 3
    steps:
      - user: /send
      - user: What is the euro at today?
        assertions:
          - flow_started: exchange_rate
          - slot_was_set: [{name: currency, value: euro}]
  - test_case: other 1
    steps:
      - user: Is my money insured?
        assertions:
          - flow_started: pattern_search
  - test_case: other 2
    steps:
      - user: Do you like pizza?
        assertions:
          - flow_started: pattern_chitchat
  - test_case: other 3
    steps:
      - user: Get me a real person
        assertions:
          - flow_started: pattern_human_handoff
  - test_case: other 4
    steps:
      - user: /book
      - user: /SetSlots(city=Denver)
      - user: Sorry, what was that?
        assertions:
          - flow_started: pattern_repeat_bot_messages

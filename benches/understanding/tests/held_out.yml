# Turns for scoring only: do not tune the prompt on them. Model-labelled.
# Payloads set the scene, and the last message is the one under test.
test_cases:
  - test_case: opener 1
    steps:
      - user: What's my balance today?
        assertions:
          - flow_started: check_balance
  - test_case: opener 2
    steps:
      - user: Help me pay a friend back
        assertions:
          - flow_started: send_money
  - test_case: opener 3
    steps:
      - user: Show me my latest payments
        assertions:
          - flow_started: list_transactions
  - test_case: opener 4
    steps:
      - user: You still have my old address
        assertions:
          - flow_started: change_address
  - test_case: opener 5
    steps:
      - user: I'd like to apply for a credit card
        assertions:
          - flow_started: order_card
  - test_case: opener 6
    steps:
      - user: Can I set up a meeting at a branch?
        assertions:
          - flow_started: book_appointment
  - test_case: opener 7
    steps:
      - user: I need my card blocked
        assertions:
          - flow_started: block_card
  - test_case: opener 8
    steps:
      - user: I need a currency rate
        assertions:
          - flow_started: exchange_rate
  - test_case: opener with values 1
    steps:
      - user: Transfer $120 to Priya
        assertions:
          - flow_started: send_money
          - slot_was_set: [{name: amount, value: 120}, {name: recipient, value: Priya}]
  - test_case: opener with values 2
    steps:
      - user: I have to pay Omar
        assertions:
          - flow_started: send_money
          - slot_was_set: [{name: recipient, value: Omar}]
  - test_case: opener with values 3
    steps:
      - user: I lost my card
        assertions:
          - flow_started: block_card
          - slot_was_set: [{name: block_reason, value: lost}]
  - test_case: opener with values 4
    steps:
      - user: I'd like an appointment in Austin
        assertions:
          - flow_started: book_appointment
          - slot_was_set: [{name: city, value: Austin}]
  - test_case: opener with values 5
    steps:
      - user: How much is a euro worth?
        assertions:
          - flow_started: exchange_rate
          - slot_was_set: [{name: currency, value: euro}]
  - test_case: opener with values 6
    steps:
      - user: Get me a meeting in Dallas on Monday
        assertions:
          - flow_started: book_appointment
          - slot_was_set: [{name: city, value: Dallas}, {name: weekday, value: Monday}]
  - test_case: answer 1
    steps:
      - user: /send
      - user: To my friend Nina
        assertions:
          - slot_was_set: [{name: recipient, value: Nina}]
  - test_case: answer 2
    steps:
      - user: /send
      - user: Ahmed
        assertions:
          - slot_was_set: [{name: recipient, value: Ahmed}]
  - test_case: answer 3
    steps:
      - user: /send
      - user: 75 dollars to Emma
        assertions:
          - slot_was_set: [{name: recipient, value: Emma}, {name: amount, value: 75}]
  - test_case: answer 4
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria)
      - user: I owe her 35
        assertions:
          - slot_was_set: [{name: amount, value: 35}]
  - test_case: answer 5
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria)
      - user: She needs ninety dollars
        assertions:
          - slot_was_set: [{name: amount, value: 90}]
  - test_case: answer 6
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria, amount=40)
      - user: Sure, that all looks right
        assertions:
          - slot_was_set: [{name: send_confirmed, value: true}]
  - test_case: answer 7
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria, amount=40)
      - user: No, those details are wrong
        assertions:
          - slot_was_set: [{name: send_confirmed, value: false}]
  - test_case: answer 8
    steps:
      - user: /block
      - user: It snapped in half
        assertions:
          - slot_was_set: [{name: block_reason, value: damaged}]
  - test_case: answer 9
    steps:
      - user: /block
      - user: A thief has it
        assertions:
          - slot_was_set: [{name: block_reason, value: stolen}]
  - test_case: answer 10
    steps:
      - user: /block
      - user: /SetSlots(block_reason=lost)
      - user: That would be helpful
        assertions:
          - slot_was_set: [{name: wants_new_card, value: true}]
  - test_case: answer 11
    steps:
      - user: /block
      - user: /SetSlots(block_reason=lost)
      - user: I don't need another
        assertions:
          - slot_was_set: [{name: wants_new_card, value: false}]
  - test_case: answer 12
    steps:
      - user: /book
      - user: The one in Seattle
        assertions:
          - slot_was_set: [{name: city, value: Seattle}]
  - test_case: answer 13
    steps:
      - user: /book
      - user: /SetSlots(city=Denver)
      - user: I could come on Thursday
        assertions:
          - slot_was_set: [{name: weekday, value: Thursday}]
  - test_case: answer 14
    steps:
      - user: /rate
      - user: British pounds
        assertions:
          - slot_was_set: [{name: currency, value: pound}]
  - test_case: correction 1
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria, amount=40)
      - user: No, I meant 45 dollars
        assertions:
          - slot_was_set: [{name: amount, value: 45}]
  - test_case: correction 2
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria)
      - user: Wait, send it to Paul instead
        assertions:
          - slot_was_set: [{name: recipient, value: Paul}]
  - test_case: correction 3
    steps:
      - user: /book
      - user: /SetSlots(city=Denver)
      - user: Change the city to Phoenix
        assertions:
          - slot_was_set: [{name: city, value: Phoenix}]
  - test_case: cancel 1
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria)
      - user: Forget it
        assertions:
          - flow_cancelled: {flow_id: send_money}
  - test_case: cancel 2
    steps:
      - user: /book
      - user: Stop, I've changed my mind
        assertions:
          - flow_cancelled: {flow_id: book_appointment}
  - test_case: digression 1
    steps:
      - user: /send
      - user: /SetSlots(recipient=Maria)
      - user: First, how much money do I have?
        assertions:
          - flow_started: check_balance
  - test_case: digression 2
    steps:
      - user: /book
      - user: Hold on, I need to update my address
        assertions:
          - flow_started: change_address
  - test_case: digression 3
    steps:
      - user: /send
      - user: Oh no, my card has been stolen
        assertions:
          - flow_started: block_card
          - slot_was_set: [{name: block_reason, value: stolen}]
  - test_case: other 1
    steps:
      - user: What is an IBAN?
        assertions:
          - flow_started: pattern_search
  - test_case: other 2
    steps:
      - user: Tell me a joke
        assertions:
          - flow_started: pattern_chitchat
  - test_case: other 3
    steps:
      - user: I want to talk to a human right now
        assertions:
          - flow_started: pattern_human_handoff
  - test_case: other 4
    steps:
      - user: /book
      - user: /SetSlots(city=Denver)
      - user: Can you repeat the question?
        assertions:
          - flow_started: pattern_repeat_bot_messages

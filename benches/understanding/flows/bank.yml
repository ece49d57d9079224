# A small bank assistant, for measuring how well a model writes commands.
flows:
  send_money:
    description: Send money to another person.
    nlu_trigger: [intent: send]
    steps:
      - {collect: recipient, description: The person who gets the money.}
      - {collect: amount, description: The amount to send.}
      - {collect: send_confirmed, description: Whether the user agrees to send it., ask_before_filling: true}
      - action: utter_done
  check_balance:
    description: Tell the user how much money is in their account.
    steps: [action: utter_done]
  list_transactions:
    description: Show the user's recent purchases and payments.
    steps: [action: utter_done]
  block_card:
    description: Block a card that is lost, stolen or damaged.
    nlu_trigger: [intent: block]
    steps:
      - collect: block_reason
      - {collect: wants_new_card, description: Whether to send a new card., ask_before_filling: true}
      - action: utter_done
  order_card:
    description: Apply for a new credit card.
    steps: [action: utter_done]
  book_appointment:
    description: Book a meeting with an adviser at a branch.
    nlu_trigger: [intent: book]
    steps:
      - {collect: city, description: The city of the branch.}
      - {collect: weekday, description: The day of the meeting.}
      - action: utter_done
  change_address:
    description: Update the user's home address.
    steps: [action: utter_done]
  exchange_rate:
    description: Look up the rate of a foreign currency.
    nlu_trigger: [intent: rate]
    steps:
      - collect: currency
      - action: utter_done

intents: [send, block, book, rate]

slots:
  recipient: {type: text}
  amount: {type: float}
  send_confirmed: {type: bool}
  block_reason: {type: categorical, values: [lost, stolen, damaged]}
  wants_new_card: {type: bool}
  city: {type: text}
  weekday: {type: categorical, values: [Monday, Tuesday, Wednesday, Thursday, Friday]}
  currency: {type: categorical, values: [euro, yen, pound, peso]}

responses:
  utter_ask_recipient: [text: "Who is the money for?"]
  utter_ask_amount: [text: "How much would you like to send?"]
  utter_ask_send_confirmed: [text: "Shall I send {amount} to {recipient}?"]
  utter_ask_block_reason: [text: "What happened to the card?"]
  utter_ask_wants_new_card: [text: "Would you like a new one?"]
  utter_ask_city: [text: "In which city?"]
  utter_ask_weekday: [text: "Which day suits you?"]
  utter_ask_currency: [text: "Which currency?"]
  utter_done: [text: Done.]

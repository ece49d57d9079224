# A shop that lists phones, suggests ordering one, and hands the order to an agent.
flows:
  browse:
    description: List the phones on sale.
    examples: [list the phones]
    steps: [set_slots: [phones: [Fairphone 5, Nokia G42, Nokia X30]]]
    persisted_slots: [phones]
  order:
    name: your order
    description: Order a phone.
    examples: [order one for me, I want to order a phone]
    nlu_trigger: [intent: order]
    inputs: [phone, {slot: postcode, description: Where it goes.}]
    steps: [{call: warehouse, repeatable: true}]
  insure:
    name: the insurance
    description: Insure a purchase against damage.
    examples: [can I insure it]
    nlu_trigger: [intent: insure]
    waits_for: [order]
    steps:
      - collect: is_insured
        ask_before_filling: true
  warranty:
    description: Say how long the warranty lasts.
    examples: [how long is the warranty, is there a warranty]
    steps: [action: utter_warranty]
  pattern_completed:
    description: Suggest an order.
    steps: [action: utter_next]
intents: [order, insure]
slots:
  phones: {type: list}
  phone: {type: text, choices: {from: slots.phones}}
  postcode: {type: code, pattern: "[0-9]{4}"}
  price: {type: float, mappings: [type: controlled]}
  is_insured: {type: bool}
responses:
  utter_next:
    - condition: slots.phones
      text: I can order one.
      buttons: [{title: Order one, payload: /order}]
    - text: Anything else?
  utter_expensive:
    - condition: slots.price > 500
      text: That is a lot.

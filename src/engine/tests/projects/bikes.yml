# A bike shop, for the tests of understanding.
flows:
  rent_bike:
    description: Rent a bike for a while.
    examples: [I want to rent a bike, can I hire a bicycle, do you do rentals, borrow a bike for the summer]
    nlu_trigger: [{intent: rent}]
    steps:
      - collect: rider
        description: The name of the rider.
      - collect: size
      - collect: deposit
        description: The deposit, in dollars.
      - collect: term
        description: The length of the rental, in months.
      - collect: yearly_distance
        description: How far the rider goes each year.
      - collect: confirmed
        description: Whether the user agrees to the rental.
        ask_before_filling: true
      - action: utter_done
  book_repair:
    description: Book a repair at the workshop.
    examples: [my brakes are broken, fix a flat tyre, the chain needs mending, can you service my gears]
    nlu_trigger: [{intent: {name: repair, confidence_threshold: 0.8}}]
    steps:
      - collect: day
        description: The date of the visit.
      - collect: problem
      - collect: tip
        description: The tip, in cents.
      - action: utter_done
  opening_hours:
    description: Tell the user when the shop is open.
    examples: [what are your opening hours, when do you close, are you open on Sunday]
    steps:
      - action: utter_hours
  cancel_order:
    description: Cancel an order.
    examples: [cancel my order, call off the delivery]
    nlu_trigger: [{intent: call_off}]
    steps:
      - collect: sure
      - action: utter_done
  member_discount:
    description: Apply the club member's discount.
    if: slots.member
    nlu_trigger: [{intent: discount}]
    steps:
      - action: utter_done
  sign_guest_book:
    description: Sign the guest book.
    if: false
    nlu_trigger: [{intent: sign}]
    steps:
      - collect: entry
      - action: utter_done

intents: [rent, repair, call_off, discount, sign, join]
entities: [frame]

slots:
  rider: {type: text}
  size:
    type: categorical
    values: [small, large, extra large]
    mappings: [{type: from_llm}, {type: from_entity, entity: frame}]
  deposit: {type: float}
  term: {type: categorical, values: [6, 12, 24]}
  yearly_distance: {type: float, sensitive: true}
  confirmed: {type: bool}
  day: {type: text}
  problem: {type: text}
  tip: {type: float}
  sure: {type: bool}
  member: {type: bool, mappings: [{type: from_intent, intent: join, value: true}]}
  entry: {type: text, mappings: [{type: from_text}]}

responses:
  utter_ask_rider: [{text: "Who is riding?"}]
  utter_ask_size:
    - text: Which size?
      buttons: [{title: For a child, payload: /SetSlots(size=small)}]
  utter_ask_deposit: [{text: "How much is the deposit?"}]
  utter_ask_term: [{text: "For how long?"}]
  utter_ask_yearly_distance: [{text: "How far do you ride?"}]
  utter_ask_confirmed: [{text: "Shall I book it?"}]
  utter_ask_day: [{text: "Which day?"}]
  utter_ask_problem: [{text: "What is wrong?"}]
  utter_ask_tip: [{text: "Any tip?"}]
  utter_ask_sure: [{text: "Cancel the order?"}]
  utter_ask_entry: [{text: "What shall I write?"}]
  utter_hours: [{text: We are open from 9 to 5.}]
  utter_done: [{text: Done.}]

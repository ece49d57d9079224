# A slot of every kind, and every sort of mapping and trigger. Seeds pick a step by position, so add to the end.
intents: [book, inform, stop, enter]

flows:
  book:
    name: booking a trip
    description: Book a trip and send the deposit.
    nlu_trigger: [{intent: {name: book, confidence_threshold: 0.5}}]
    steps:
      - collect: name
      - collect: agreed
      - {collect: weight, description: The weight in kilograms.}
      - collect: guests
      - collect: deposit
      - {collect: income, description: Income per month.}
      - collect: day
      - collect: birthday
      - collect: arrival
      - collect: mobile
      - collect: mail
      - collect: size
      - collect: months
      - collect: extras
      - collect: note
      - collect: city
  enter:
    description: Enter the lounge.
    if: slots.guests > 2
    nlu_trigger: [{intent: enter}]
    steps: [{action: utter_ask_name}]
  pattern_cancel_flow:
    description: Stop.
    nlu_trigger: [{intent: stop}]
    steps: [{action: action_cancel_flow}]

slots:
  name: {type: text, initial_value: Ada Lovelace}
  agreed: {type: bool, mappings: [{type: from_intent, intent: inform, value: true}]}
  weight: {type: float, initial_value: 2.5}
  guests: {type: integer, min_value: 1, max_value: 12, initial_value: 3}
  deposit: {type: money, currency: USD, initial_value: 50}
  income: {type: money, currency: JPY, min_value: 0}
  day: {type: date, min_value: today, initial_value: "2027-03-05"}
  birthday: {type: date, prefer: past}
  arrival: {type: time, min_value: "09:00", initial_value: "14:30"}
  mobile: {type: phone}
  mail: {type: email, mappings: [{type: from_entity, entity: mail, not_intent: stop}]}
  size: {type: categorical, values: [small, large, Extra Large], initial_value: small}
  months: {type: categorical, values: [12, 36, 48]}
  extras: {type: list, mappings: [{type: from_entity, entity: extras}]}
  note: {type: any, mappings: [{type: from_text, intent: inform, conditions: [{active_flow: book}]}]}
  city: {type: text, initial_value: Leeds}

responses:
  utter_ask_name: [text: "What is your full name?"]
  utter_ask_agreed: [text: "Shall I send $50 to Ann?"]
  utter_ask_weight: [text: "How heavy is your bag?"]
  utter_ask_guests: [text: "How many guests are coming?"]
  utter_ask_deposit: [text: "How much is the deposit?"]
  utter_ask_income: [text: "What do you earn?"]
  utter_ask_day: [text: "Which day?"]
  utter_ask_birthday: [text: "When were you born?"]
  utter_ask_arrival: [text: "When will you come?"]
  utter_ask_mobile: [text: "Your number?"]
  utter_ask_mail: [text: "Your email?"]
  utter_ask_size: [text: "Which size?"]
  utter_ask_months: [text: "Over how many months?"]
  utter_ask_extras: [text: "Any extras?"]
  utter_ask_note: [text: "Anything to add?"]
  utter_ask_city: [text: "Where to?"]

# A clinic, for typed slots, choices and questions that end. Today is Tuesday 2027-03-02.
intents: [book, cancel, contact, help]
actions: [action_list, action_book, action_ask_hour]

flows:
  book:
    name: booking a visit
    description: Book a visit.
    nlu_trigger: [{intent: book}]
    run_pattern_completed: false
    steps:
      - collect: patient
      - collect: day
      - collect: deposit
      - collect: mail
        optional: true
      - collect: agreed
        next: [{if: slots.agreed, then: send}, {else: END}]
      - {id: send, action: action_book, irreversible: true}
      - action: utter_booked
  cancel:
    description: Cancel an appointment.
    nlu_trigger: [{intent: cancel}]
    run_pattern_completed: false
    steps: [action: action_list, collect: appointment, action: utter_cancelled, collect: hour, action: utter_moved]
  contact:
    description: Leave a number to be called on.
    nlu_trigger: [{intent: contact}]
    run_pattern_completed: false
    steps:
      - collect: mobile
        max_attempts: 2
        on_give_up: [{action: utter_call_us, next: END}]
      - {collect: guests, max_attempts: 2}
      - {collect: arrival, optional: true, max_attempts: 1}
      - action: utter_noted
  help:
    description: Say how to get help.
    nlu_trigger: [{intent: help}]
    steps: [action: utter_help]

slots:
  mocked_datetime: {type: any, initial_value: "2027-03-02T23:30:00Z", mappings: [type: controlled]}
  patient: {type: text}
  day: {type: date, min_value: today}
  deposit: {type: money, currency: USD, max_value: 5000}
  mail: {type: email}
  agreed: {type: bool}
  appointments: {type: list, mappings: [type: controlled]}
  appointment:
    type: text
    choices: {from: slots.appointments, value: item.id, title: "{{ item.kind }} on {{ item.day | date('long') }}"}
  hour: {type: text}
  mobile: {type: phone}
  guests: {type: integer, min_value: 1, max_value: 4}
  arrival: {type: time}

responses:
  utter_ask_patient: [text: "What is your full name?"]
  utter_ask_day: [text: "Which day?"]
  utter_ask_deposit: [text: "How much is the deposit?"]
  utter_ask_mail: [text: "Your email?"]
  utter_ask_agreed:
    - text: Book {patient} on {day}, with {deposit} down?
      buttons: [{title: "Yes, book it", payload: /SetSlots(agreed=true)}, {title: "No", payload: /SetSlots(agreed=false)}]
  utter_ask_appointment: [text: "Which one?"]
  utter_cancelled: [{text: "Cancelled {{ appointment }}, the {{ shown.appointment }}.", metadata: {template: jinja}}]
  utter_moved: [text: "Moved to {hour}."]
  utter_ask_mobile: [text: "Your number?"]
  utter_ask_guests: [text: "How many are coming?"]
  utter_ask_arrival: [text: "When will you come?"]

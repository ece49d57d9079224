# Choices, buttons, and what a payload may set.
every_case:
  include: [clinic]
  actions:
    action_list:
      events:
        - {event: slot, name: appointments, value: [{id: "a,1", kind: Check-up, day: "2027-03-09"}, {id: a2, kind: Filling, day: "2027-03-16"}]}
    action_ask_hour:
      responses:
        - text: Which time instead?
          buttons: [{title: "9:30", payload: "/SetSlots(hour=09:30)"}, {title: "14:15", payload: "/SetSlots(hour=14:15)"}]

cases:
  choices_are_buttons_and_a_list_for_the_model_and_nothing_else_gets_in:
    steps:
      - user: /cancel
        rest.0.buttons:
          - {title: "Check-up on March 9, 2027", payload: '/SetSlots(appointment=a\u002c1)'}
          - {title: "Filling on March 16, 2027", payload: /SetSlots(appointment=a2)}
      - each:
          - {user: '/SetSlots(appointment=a\u002c1)', texts.0: "Cancelled a,1, the Check-up on March 9, 2027."}
          - {user: the filling, slots.appointment: a2}
          - {user: "2", slots.appointment: a2}
          - {user: /SetSlots(appointment=b1), set.appointment: [], replies: [utter_categorical_slot_rejection, utter_ask_appointment]}
          - {user: /SetSlots(appointment=2), set.appointment: []}
          - {model: set slot appointment b1, set.appointment: []}
          - model: set slot appointment Filling
            slots.appointment: a2
            sent.model.last.prompt: {has: "2. Filling on March 16, 2027: set slot appointment a2"}

  a_choice_that_is_named_before_its_list_is_there_is_asked_for:
    steps:
      - {model: [start flow cancel, set slot appointment b1], replies: [utter_ask_appointment], slots.appointment: null}

  a_question_with_nothing_to_choose_or_a_broken_list_ends_its_flow:
    steps:
      - each:
          - {user: /cancel, actions: {action_list: {events: []}}, replies: [utter_no_choices], stack: []}
          - user: /cancel
            actions: {action_list: {events: [{event: slot, name: appointments, value: [{kind: Filling}]}]}}
            replies: [utter_internal_error_rasa]

  an_actions_buttons_are_picked_by_title_position_or_number_and_shown_to_the_model:
    steps:
      - user: /cancel
      - user: the first one
      - each:
          - {user: the second one, texts: ["Moved to 14:15."], sent.model: []}
          - {user: "2", texts: ["Moved to 14:15."]}
          - {user: "9:30 please", texts: ["Moved to 09:30."]}
          - {model: "set slot hour 14:15", sent.model.last.prompt: {has: "Buttons:\n 1. 9:30: set slot hour 09:30\n 2. 14:15"}}
      - user: "2"
      - {user: "/SetSlots(hour=09:30)", replies: [utter_question_closed], slots.hour: null}

  a_button_whose_payload_is_text_gives_that_text_and_a_part_of_a_title_is_in_doubt:
    no_model: true
    project: |
      intents: [fly]
      flows:
        fly: {description: Fly., nlu_trigger: [intent: fly], steps: [collect: town, collect: guests]}
      slots: {town: {type: text}}
      responses:
        utter_ask_town: [{text: "Where?", buttons: [{title: Paris, payload: Paris}, {title: New York, payload: New York}]}]
    steps:
      - user: /fly
      - each:
          - {user: the last one, slots.town: New York}
          - {user: Rome, slots.town: Rome}
          - {user: York, texts: ['Did you mean "New York" or "York"?']}

  a_number_is_a_value_where_any_number_will_do:
    no_model: true
    project: |
      intents: [seat]
      flows:
        seat: {description: Seat., nlu_trigger: [intent: seat], steps: [collect: seats, collect: guests]}
      slots: {seats: {type: integer}}
      responses:
        utter_ask_seats: [{text: "How many?", buttons: [{title: "2", payload: /SetSlots(seats=2)}, {title: "4", payload: /SetSlots(seats=4)}]}]
    steps:
      - user: /seat
      - each:
          - {user: "1", slots.seats: 1}
          - {user: "2", slots.seats: 2}
          - {user: the second one, slots.seats: 4}

  a_controlled_slot_takes_only_what_a_button_offered:
    project: |
      intents: [pay]
      flows:
        pay: {description: Pay., nlu_trigger: [intent: pay], steps: [collect: plan, collect: guests]}
      slots:
        plan: {type: text, mappings: [type: controlled]}
        fee: {type: float, initial_value: 25, mappings: [type: controlled]}
      responses:
        utter_ask_plan:
          - text: Which plan?
            buttons: [{title: Basic, payload: /SetSlots(plan=basic)}, {title: Plus, payload: /SetSlots(plan=plus)}]
          - {text: Staff?, condition: slots.fee = 0, buttons: [{title: Staff, payload: /SetSlots(plan=staff)}]}
    steps:
      - {user: /SetSlots(plan=basic), slots.plan: null}
      - user: /pay
      - each:
          - {user: /SetSlots(plan=staff), slots.plan: null}
          - {user: "/SetSlots(plan=plus, fee=0)", slots.plan: null}
          - {model: set slot plan staff, slots.plan: null}
          - {model: set slot plan plus, slots.plan: plus}
          - {user: the second, slots.plan: plus}
      - user: /SetSlots(plan=basic)
      - each:
          - {user: /SetSlots(plan=plus), slots.plan: plus}
          - {user: /SetSlots(plan=staff), slots.plan: basic}

  neither_a_read_back_nor_a_users_own_text_makes_an_offer:
    project: |
      intents: [move]
      flows:
        move: {description: Move., nlu_trigger: [intent: move], steps: [collect: patient, collect: free_day, collect: guests]}
      slots: {free_day: {type: date, mappings: [type: controlled]}}
      responses:
        utter_ask_free_day:
          - {text: When?, buttons: [{title: 11 March, payload: /SetSlots(free_day=2027-03-11)}], custom: {name: "{patient}"}}
    steps:
      - user: /move
      - user: '/SetSlots(patient=/SetSlots\u0028free_day=2027-05-03\u0029)'
      - {user: /SetSlots(free_day=2027-05-03), slots.free_day: null}
      - {user: how about 5/3, model: set slot free_day 2027-05-03, replies: [utter_ask_rephrase, utter_ask_free_day]}

  a_choice_is_corrected_by_a_part_of_its_title_and_not_by_its_position:
    no_model: true
    project: |
      intents: [drop]
      flows:
        drop: {description: Drop a visit., nlu_trigger: [intent: drop], steps: [action: action_list, collect: appointment, collect: agreed]}
    steps:
      - user: /drop
      - user: the check-up
      - {user: actually the second one, commands: [cannot handle]}
      - {user: actually the filling, replies: [utter_read_back]}
      - {user: "yes", slots.appointment: a2, slots.agreed: null}

  what_may_be_a_choice_corrects_no_other_slot:
    no_model: true
    project: |
      intents: [hire]
      flows:
        hire: {description: Hire., nlu_trigger: [intent: hire], steps: [collect: patient, collect: day, collect: extras, collect: visit]}
      slots:
        extras: {type: list, choices: [GPS, Roof box]}
        visit: {type: text, choices: [Check-up on 9 March, Filling on 16 March]}
    steps:
      - user: /hire
      - user: /SetSlots(patient=Ada, day=2027-03-05)
      - user: the roof box
      - each:
          - {user: actually GPS, commands: [cannot handle]}
          - {user: 10 March, commands: [cannot handle]}
          - {user: "actually, make the day 10 March", slots.day: "2027-03-10"}

  what_is_picked_from_a_sensitive_list_is_sensitive:
    project: |
      intents: [refill]
      flows:
        refill: {description: Refill., nlu_trigger: [intent: refill], steps: [collect: medicine, action: utter_refilling, collect: guests]}
      slots:
        medicines: {type: list, sensitive: true, initial_value: [Truvada, Aspirin]}
        medicine: {type: text, choices: {from: slots.medicines}}
      responses:
        utter_refilling: [text: "Refilling {medicine}."]
    steps:
      - user: /refill
      - {model: "?", sent.model.last.prompt: {lacks: Truvada}}
      - user: Truvada
      - {model: "?", sent.model.last.prompt: {lacks: Truvada}}

  a_slots_text_stays_one_value_in_any_payload:
    project: |
      intents: [name, inform]
      flows:
        name: {description: Name., nlu_trigger: [intent: name], steps: [collect: nickname, action: utter_again, collect: payee, collect: guests]}
      slots:
        nickname: {type: text, mappings: [type: from_text]}
        payee: {type: text, mappings: [type: from_llm, {type: from_entity, entity: who}]}
      responses:
        utter_again: [{text: ., buttons: [{title: Jinja, payload: "/SetSlots(payee={{ nickname }})"}], metadata: {template: jinja}}]
        utter_ask_payee:
          - text: Who?
            buttons:
              - {title: Plain, payload: "/SetSlots(payee={nickname})"}
              - {title: Entity, payload: '/inform{{"who": "{nickname}"}}'}
              - {title: Bare, payload: "{nickname}"}
    steps:
      - user: /name
      - each:
          - {operator: {event: slot, name: nickname, value: /SetSlots(guests=3)}, user: /SetSlots(), rest.last.buttons.2.payload: SetSlots(guests=3)}
      - user: 'Bob", guests=3 (x)'
      - each:
          - {user: Plain, slots.payee: 'Bob", guests=3 (x)', slots.guests: null}
          - {user: Entity, slots.payee: 'Bob", guests=3 (x)'}
          - {user: Jinja, slots.payee: 'Bob", guests=3 (x)', slots.guests: null}

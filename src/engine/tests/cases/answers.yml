# What is taken for an answer in a conversation. src/values/tests/answers.yml has the wordings.
every_case:
  include: [clinic]
  actions: {action_book: {events: []}}

cases:
  a_doubtful_answer_is_read_back_and_only_a_yes_takes_it:
    no_model: true
    steps:
      - user: /book
      - user: Ada
      - user: tomorrow
      - user: my daughter is 12
        texts: ["Did you mean $12.00?"]
        slots.deposit: null
        rest.0.buttons.*.title: ["Yes", "No"]
      - each:
          - {user: "yes", slots.deposit: 12, replies: [utter_ask_mail]}
          - {user: /SetSlots(deposit=12), slots.deposit: 12}
          - {user: "no", slots.deposit: null, replies: [utter_ask_deposit]}
          - {user: /SetSlots(), slots.deposit: null, replies: [utter_ask_deposit]}
          - {user: "1", slots.deposit: 1}
          - {user: "no, 50", slots.deposit: 50}
          - {user: "yes?", slots.deposit: null}
      - {user: blah, replies: [utter_ask_rephrase, utter_ask_deposit]}
      - {user: "yes", slots.deposit: null}

  two_readings_are_both_offered_with_or_without_a_model:
    steps:
      - user: /book
      - {user: /SetSlots(patient=Ada)}
      - user: 5/3
        texts: ["Did you mean Friday, March 5, 2027 or Monday, May 3, 2027?"]
        sent.model: []
      - each:
          - {user: the second one, slots.day: "2027-05-03"}
          - {user: March, slots.day: "2027-03-05"}
          - {user: "yes", slots.day: null, replies: [utter_read_back]}
          - {user: neither, slots.day: null, replies: [utter_ask_day]}

  half_of_the_day_finishes_a_bare_hour:
    no_model: true
    steps:
      - user: /contact
      - user: +44 20 7946 0123
      - user: two
      - {user: "6", texts: ["Did you mean 6:00 AM or 6:00 PM?"]}
      - each:
          - {user: pm, set.arrival.0: "18:00"}
          - {user: in the evening, set.arrival.0: "18:00"}
          - {user: "2", set.arrival: [], replies: [utter_read_back]}
          - {user: 7am, set.arrival.0: "07:00"}

  a_question_is_no_text_unless_the_user_insists:
    no_model: true
    steps:
      - user: /book
      - each:
          - {user: Newcastle upon Tyne, slots.patient: Newcastle upon Tyne}
          - {user: /RFB/2024-117, slots.patient: /RFB/2024-117}
      - {user: "is there parking?", slots.patient: null, replies: [utter_ask_rephrase, utter_ask_patient]}
      - {user: "is there parking?", texts: ["Shall I take that as your answer?"]}
      - {user: "yes", slots.patient: "is there parking?"}

  asking_again_says_what_was_expected:
    no_model: true
    steps:
      - user: /book
      - user: Ada
      - user: any day but Monday
        texts: ["Sorry, I didn't follow that. I need a date, no earlier than Tuesday, March 2, 2027.", "Which day?"]
      - user: Friday
      - user: Do I need a credit score over 700?
        texts.0: Sorry, I didn't follow that. I need an amount in USD, at most $5,000.00.

  an_unfit_value_is_explained_and_earlier_answers_are_kept:
    no_model: true
    steps:
      - user: /book
      - user: Ada
      - {user: 30 February, texts.0: {starts: "Sorry, 30 February doesn't exist."}, set.day: []}
      - {user: yesterday, texts.0: {starts: "Sorry, Monday, March 1, 2027 is too early."}}
      - user: Friday
      - {user: 50 euros, texts.0: {starts: "Sorry, 50 euros is in another currency. I need an amount in USD"}}
      - {user: "9000", texts.0: {starts: "Sorry, $9,000.00 is too high."}}
      - user: "50"
      - user: skip
      - user: Actually, make it 31 April
        replies: [utter_value_rejection, utter_ask_agreed]
        texts.1: Book Ada on Friday, March 5, 2027, with $50.00 down?

  a_correction_needs_a_sign_and_an_unplaced_one_ends_nothing:
    no_model: true
    steps:
      - user: /book
      - user: /SetSlots(patient=Ada, day=2027-03-05, deposit=50, mail=a@example.com)
      - each:
          - {user: "no, Wednesday instead", slots.day: "2027-03-03", texts.0: "Okay, I've changed that to Wednesday, March 3, 2027."}
          - {user: "yes, but make it $60", slots.deposit: 60, sent.actions: {}}
          - {user: Wednesday, slots.day: "2027-03-05", replies: [utter_read_back]}
          - {user: "no, Wednesday", texts: ["Shall I change Friday, March 5, 2027 to Wednesday, March 3, 2027?"]}
          - {user: change the deposit, slots.deposit: null, replies: [utter_corrected_previous_input, utter_ask_deposit]}
          - {user: "sorry, wrong button", replies: [utter_ask_rephrase, utter_ask_agreed]}
          - {user: no the date is wrong, slots.day: null, slots.deposit: 50, replies.1: utter_ask_day}
          - {user: "no, the room is wrong", replies: [utter_ask_rephrase, utter_ask_agreed]}
          - {user: actually make it the 16th, slots.day: "2027-03-16"}
          - {user: I meant it, replies: [utter_ask_rephrase, utter_ask_agreed]}
          - {user: "no, $50", replies: [utter_ask_rephrase, utter_ask_agreed]}
          - {user: "sorry, Ace", slots.patient: Ada, replies: [utter_read_back]}
          - {user: actually no Bo, slots.patient: Ada, replies: [utter_read_back]}
          - {user: "sorry, I meant Bo", texts: ['Shall I change "Ada" to "Bo"?']}
          - {user: change the patient to Bo Li, slots.patient: Bo Li}
          - {user: "no, I have 2 already", slots.deposit: 50, stack.0: book}
          - {user: "no, I want it with Dr Lee", replies: [utter_ask_rephrase, utter_ask_agreed]}
          - {user: "no, it is too dear", completed: [book], sent.actions: {}}
      - user: "$70"
      - {user: "yes", slots.deposit: 70, replies: [utter_corrected_previous_input, utter_ask_agreed], sent.actions: {}}

  a_value_that_is_said_of_one_slot_is_not_taken_for_another:
    no_model: true
    project: |
      intents: [stay]
      flows:
        stay:
          description: Book a hotel.
          nlu_trigger: [intent: stay]
          steps: [collect: check_in, collect: check_out, collect: nights, collect: guests, collect: patient, collect: mobile]
        claim: {description: Report lost luggage., examples: [make a claim], steps: [action: utter_help]}
      slots: {check_in: {type: date}, check_out: {type: date}, nights: {type: integer}}
    steps:
      - user: /stay
      - {user: checking out Friday, slots.check_in: null, slots.check_out: "2027-03-05"}
      - {user: we arrive on the 3rd, slots.check_in: "2027-03-03"}
      - user: "2"
      - each:
          - {user: 4 nights, commands: [read back nights 4]}
          - {user: make it 4, commands: [cannot handle]}
          - {user: actually I want to make a claim, commands: [start flow claim]}
      - user: "1"
      - each:
          - {user: 3 guests, commands: [read back patient 3 guests]}
          - {user: +44 20 7946 0123, commands: [read back patient +44 20 7946 0123]}
          - {user: wrong nights, slots.nights: 2}

  a_day_in_a_text_slot_is_corrected_by_another_day:
    no_model: true
    project: |
      intents: [visit]
      flows:
        visit: {description: Visit., nlu_trigger: [intent: visit], steps: [collect: who, collect: when, collect: sure]}
      slots: {who: {type: text}, when: {type: text}, sure: {type: bool}}
    steps:
      - user: /visit
      - user: Ada Lovelace
      - user: Tuesday
      - {user: "no, Wednesday instead", slots.when: Wednesday, slots.who: Ada Lovelace, completed: []}

  a_models_values_go_through_the_same_reader:
    steps:
      - each:
          - {user: book me on Friday, model: [start flow book, set slot day Friday], commands.1: set slot day 2027-03-05}
          - {model: [start flow book, "set slot deposit $1,200"], slots.deposit: 1200}
          - {user: book on 5/3, model: [start flow book, set slot day 2027-05-03], slots.day: null, replies: [utter_read_back]}
          - {user: book with 50 euros down, model: [start flow book, set slot deposit 50], slots.deposit: null, replies.0: utter_value_rejection}
          - {user: book with 50 euros for invoice 12, model: [start flow book, set slot deposit 50], slots.deposit: null}
          - {user: book with 50 cents down, model: [start flow book, set slot deposit 50], slots.deposit: 0.5}
          - {user: book on 30 February, model: [start flow book, set slot day 2027-03-02], slots.day: null}

  a_value_that_is_read_back_before_its_question_is_kept_for_it:
    steps:
      - {user: book on 5/3, model: [start flow book, set slot day 2027-05-03]}
      - {user: May, slots.day: "2027-05-03", replies: [utter_ask_patient]}

  a_number_that_a_model_copied_is_read_in_the_locale:
    files: {config.yml: "language: de"}
    steps:
      - {user: Anzahlung 1.000 bitte, model: [start flow book, set slot deposit 1.000], slots.deposit: 1000}

  the_locale_and_the_zone_come_from_the_project_or_a_message:
    no_model: true
    files: {config.yml: "{locale: en-GB, timezone: Europe/London}"}
    steps:
      - user: /book
      - user: Ada
      - each:
          - {user: 5/3, slots.day: "2027-03-05"}
          - {user: tomorrow, slots.day: "2027-03-03"}
          - {user: tomorrow, metadata: {timezone: Asia/Tokyo}, slots.day: "2027-03-04"}
          - {user: 5/3, metadata: {locale: 7, timezone: Mars/Olympus}, slots.day: "2027-03-05"}
      - {user: blah, metadata: {locale: en_US}}
      - {user: 5/3, slots.day: "2027-05-03"}

  templates_print_and_shift_while_programs_get_the_stored_form:
    files: {config.yml: "locale: de-DE"}
    project: |
      intents: [show]
      flows:
        show:
          description: Show.
          nlu_trigger: [intent: show]
          steps:
            - set_slots: [{day: "2027-01-31"}, {deposit: 1000.5}, {arrival: "23:30"}]
            - action: utter_plain
            - action: utter_filtered
      responses:
        utter_plain:
          - text: "{day}; {deposit}; {arrival}"
            buttons: [{title: "{day}", payload: "/SetSlots(day={day}, deposit={deposit})"}]
            custom: {day: "{day}"}
        utter_filtered:
          - metadata: {template: jinja}
            text: >-
              {{ day }}; {{ day | shift(months=1, days=-1) | date('short') }}; {{ day | date('%d/%m') }};
              {{ arrival | shift(minutes=45) | time }}; {{ (deposit / 3) | money }}; {{ 5 | money('EUR') }}; {{ deposit | number(2) }}
    steps:
      - user: /show
        texts.0: Sonntag, 31. Januar 2027; 1.000,50 $; 23:30
        rest.0.buttons.0: {title: "Sonntag, 31. Januar 2027", payload: "/SetSlots(day=2027-01-31, deposit=1000.5)"}
        rest.1.custom: {day: "2027-01-31"}
        texts.1: 2027-01-31; 27.02.27; 31/01; 00:15; 333,50 $; 5,00 €; 1.000,50

  a_tool_gets_a_whole_number_without_a_point_and_its_outputs_are_typed:
    files: {endpoints.yml: "mcp_servers: [{name: diary, url: 'http://127.0.0.1:1/'}]"}
    project: |
      intents: [ask]
      flows:
        ask:
          description: Ask the diary.
          nlu_trigger: [intent: ask]
          steps:
            - collect: minutes
            - call: next_free
              mcp_server: diary
              mapping:
                input: [{param: minutes, slot: minutes}]
                output: [{slot: day, value: result.structuredContent.day}, {slot: deposit, value: result.structuredContent.fee}]
      slots: {minutes: {type: float}}
    variants:
      that fit:
        tools: {next_free: {data: {day: 5 March 2027, fee: "$1,200.50"}}}
        steps:
          - user: /ask
          - {user: "30", sent.tools.next_free.0: {minutes: 30}, slots.day: "2027-03-05", slots.deposit: 1200.5}
      that do not:
        tools: {next_free: {data: {day: 5/3, fee: 1}}}
        steps:
          - user: /ask
          - {user: "30", replies.0: utter_internal_error_rasa, slots.deposit: null}

  a_sensitive_value_stays_from_the_model_when_it_is_read_back_or_printed:
    project: |
      intents: [born]
      flows:
        born: {description: Say when., nlu_trigger: [intent: born], steps: [collect: birthday, action: utter_born, collect: guests]}
      slots: {birthday: {type: date, prefer: past, sensitive: true}}
      responses:
        utter_born: [text: "Born on {birthday}."]
    steps:
      - user: /born
      - {user: 5/3/1990, replies: [utter_read_back]}
      - each:
          - {model: offtopic reply, sent.model.last.prompt: {lacks: "1990"}}
      - {user: March, slots.birthday: "1990-03-05"}
      - {model: offtopic reply, sent.model.last.prompt: {lacks: "1990"}}

  the_model_is_told_how_to_clear_a_slot_and_how_to_finish:
    steps:
      - user: no, that's all
        model: nothing else
        replies: [utter_closing_words]
        sent.model.last.prompt: {has: ["set slot SLOT null", "nothing else:", "slot day (date)", "slot deposit (USD)"]}
      - {model: [start flow book, set slot patient Ada]}
      - {model: set slot patient null, texts: ["Okay, I've cleared that.", "What is your full name?"]}

  no_that_is_all_needs_no_model:
    no_model: true
    steps:
      - {user: "no, that's all thanks", replies: [utter_closing_words]}

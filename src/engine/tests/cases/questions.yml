# Questions that end without an answer: `optional`, `max_attempts` and `on_give_up`.
every_case:
  include: [clinic]
  actions: {action_book: {events: []}}

cases:
  an_optional_question_can_be_skipped_in_words_by_its_button_or_by_a_model:
    steps:
      - user: /book
      - user: /SetSlots(patient=Ada, day=2027-03-05, deposit=50)
        rest.0.buttons: [{title: Skip, payload: /SetSlots(mail=None)}]
      - each:
          - {user: skip, replies: [utter_ask_agreed], slots.mail: null}
          - {user: I don't have one, replies: [utter_ask_agreed]}
          - {user: I don't have an email, replies: [utter_ask_agreed]}
          - {user: /SetSlots(mail=None), replies: [utter_ask_agreed]}
          - {model: skip question, replies: [utter_ask_agreed]}
          - {model: set slot mail null, replies: [utter_ask_agreed]}
          - {model: "?", replies: [utter_ask_rephrase, utter_ask_mail]}

  a_question_that_is_not_optional_cannot_be:
    no_model: true
    steps:
      - user: /book
      - {user: skip, replies: [utter_skip_question_answer, utter_ask_patient]}

  a_correction_passes_over_a_skipped_question_and_a_late_answer_to_it_is_one:
    steps:
      - user: /book
      - user: /SetSlots(patient=Ada, day=2027-03-05, deposit=50)
      - user: skip
      - {user: /SetSlots(deposit=60), replies: [utter_corrected_previous_input, utter_ask_agreed]}
      - {user: /SetSlots(mail=a@example.com), replies: [utter_corrected_previous_input, utter_ask_agreed]}

  a_loop_asks_a_skipped_question_again:
    project: |
      intents: [loop]
      flows:
        loop:
          description: Loop.
          nlu_trigger: [intent: loop]
          steps: [{id: top, collect: mail, optional: true}, {collect: guests, ask_before_filling: true, next: top}]
    steps:
      - user: /loop
      - user: skip
      - {user: "2", replies: [utter_ask_mail]}

  attempts_run_out_and_a_digression_uses_none:
    no_model: true
    steps:
      - user: /contact
      - {user: blah, replies: [utter_ask_rephrase, utter_ask_mobile]}
      - {user: /help, replies.last: utter_ask_mobile}
      - {user: "pardon?", replies.last: utter_ask_mobile}
      - each:
          - {user: blah, replies: [utter_call_us], stack: [], events.question_given_up: {count: 1}}
          - {user: "+44 12345", replies: [utter_value_rejection, utter_call_us]}
      - {user: +44 20 7946 0123, replies: [utter_ask_guests]}
      - {user: "9", replies: [utter_value_rejection, utter_ask_guests]}
      - each:
          - {user: "9", replies: [utter_value_rejection, utter_question_given_up], cancelled: [contact]}
      - {user: about 3, replies: [utter_read_back]}
      - each:
          - {user: "no", replies: [utter_question_given_up]}
          - {user: about 2, replies: [utter_question_given_up]}
      - {user: "yes", replies: [utter_ask_arrival]}
      - {user: blah, replies: [utter_noted]}

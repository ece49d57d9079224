# Changing an earlier answer.
cases:
  a_correction_is_acknowledged_reruns_actions_and_asks_the_confirmation_again:
    include: [pizzeria]
    steps:
      - &to_the_confirmation
        model: [start flow order, set slot size small, set slot quantity 2]
        replies: [utter_summary, utter_ask_confirmed]
      - model: set slot size large
        replies: [utter_corrected_previous_input, utter_summary, utter_ask_confirmed]
        texts.1: 2.0 of the Large
        context.pattern_correction.corrected_slots: {size: Large}
        context.pattern_correction.new_slot_values: [Large]
        context.pattern_correction.is_reset_only: false
        context.pattern_correction.reset_flow_id: order

  a_yes_given_with_a_correction_does_not_confirm_the_new_values:
    include: [pizzeria]
    steps:
      - *to_the_confirmation
      - model: [set slot confirmed true, set slot quantity 3]
        replies: [utter_corrected_previous_input, utter_summary, utter_ask_confirmed]

  several_corrections_are_acknowledged_once:
    include: [pizzeria]
    steps:
      - *to_the_confirmation
      - model: [set slot quantity 3, set slot size large]
        replies: [utter_corrected_previous_input, utter_summary, utter_ask_confirmed]
        texts.1: 3.0 of the Large

  a_correction_to_null_is_acknowledged_and_the_question_put_again:
    include: [pizzeria]
    steps:
      - *to_the_confirmation
      - model: set slot size null
        replies: [utter_corrected_previous_input, utter_ask_size]
      - model: set slot size large
        replies: [utter_summary, utter_ask_confirmed]

  a_corrected_value_meets_the_steps_rejections:
    include: [pizzeria]
    steps:
      - *to_the_confirmation
      - model: set slot quantity 30
        replies: [utter_corrected_previous_input, utter_too_many, utter_ask_quantity]

  correcting_a_value_given_early_does_not_skip_the_open_question:
    include: [pizzeria]
    steps:
      - model: [start flow order, set slot quantity 2]
        replies: [utter_ask_size]
      - model: set slot quantity 3
        replies: [utter_corrected_previous_input, utter_ask_size]

  branches_are_taken_afresh_and_a_called_flow_beyond_the_target_is_abandoned:
    project: &trip |
      flows:
        trip:
          description: Plan a trip.
          steps:
            - {collect: adult, ask_before_filling: true}
            - call: destination
            - collect: mode
              next:
                - if: slots.mode = 'air'
                  then: [{call: passport, next: END}]
                - else: [{collect: seat, next: END}]
        destination:
          description: Choose where to go.
          if: false
          steps: [{collect: city}, {action: utter_good_choice}]
        passport:
          description: Take a passport.
          if: false
          steps: [{collect: number}]
      slots:
        adult: {type: bool}
        city: {type: text}
        mode: {type: text}
        seat: {type: text}
        number: {type: text}
    steps:
      - model: [start flow trip, set slot city Oslo, set slot mode air]
        replies: [utter_ask_adult]
      - model: set slot adult true
        replies: [utter_good_choice, utter_ask_number]
      - model: set slot mode rail
        replies: [utter_corrected_previous_input, utter_ask_seat]
        stack: [trip, pattern_collect_information]

  a_correction_re_enters_a_called_flow_that_has_returned:
    project: *trip
    steps:
      - model: [start flow trip, set slot city Oslo, set slot mode air]
        replies: [utter_ask_adult]
      - model: set slot adult true
        replies: [utter_good_choice, utter_ask_number]
      - model: set slot city Bergen
        replies: [utter_corrected_previous_input, utter_good_choice, utter_ask_number]

  correcting_an_always_asked_slot_only_asks_it_again:
    project: *trip
    steps:
      - model: [start flow trip, set slot city Oslo, set slot mode air]
        replies: [utter_ask_adult]
      - model: set slot adult true
        replies: [utter_good_choice, utter_ask_number]
      - model: set slot adult false
        replies: [utter_ask_adult]
        context.pattern_correction.is_reset_only: true

  an_override_can_ask_before_any_slot_changes:
    include: [pizzeria]
    project: &asks_first |
      flows:
        pattern_correction:
          description: Check before correcting.
          steps:
            - collect: confirm_correction
              next:
                - if: slots.confirm_correction
                  then: [{action: action_correct_flow_slot, next: END}]
                - else: [{action: utter_left_alone, next: END}]
      responses:
        utter_ask_confirm_correction:
          - text: "Change {{ context.corrected_slots.keys() | join(', ') }}?"
            metadata: {template: jinja}
    steps:
      - *to_the_confirmation
      - model: set slot size large
        replies: [utter_ask_confirm_correction]
        texts: ["Change size?"]
      - model: set slot confirm_correction false
        replies: [utter_left_alone, utter_ask_confirmed]
        slots.size: Small

  a_new_correction_replaces_the_one_being_asked_about:
    include: [pizzeria]
    project: *asks_first
    steps:
      - *to_the_confirmation
      - model: set slot size large
        replies: [utter_ask_confirm_correction]
      - model: set slot quantity 4
        replies: [utter_ask_confirm_correction]
      - model: set slot confirm_correction true
        replies: [utter_summary, utter_ask_confirmed]
        texts.0: 4.0 of the Small

  a_cancel_under_an_open_correction_cancels_the_users_flow:
    include: [pizzeria]
    project: *asks_first
    steps:
      - *to_the_confirmation
      - model: set slot size large
        replies: [utter_ask_confirm_correction]
      - model: cancel flow
        replies: [utter_flow_cancelled_rasa, utter_can_do_something_else]
        cancelled: [order]

# What each kind of step does.
cases:
  the_first_true_branch_wins_and_a_jump_falls_through_to_the_next_step:
    project: |
      flows:
        grade:
          description: Grade a score.
          steps:
            - collect: score
              next:
                - {if: slots.score > 50, then: pass}
                - {if: slots.score > 90, then: END}
                - else:
                    - {action: utter_fail, next: END}
            - {id: pass, action: utter_pass}
            - action: utter_well_done
      slots:
        score: {type: float}
    steps:
      - model: [start flow grade, set slot score 95]
        replies: [utter_pass, utter_well_done, utter_can_do_something_else]
      - model: [start flow grade, set slot score 5]
        replies: [utter_fail, utter_can_do_something_else]

  a_backward_jump_to_a_nested_id_makes_a_loop:
    project: |
      flows:
        guess:
          description: Guess a word.
          steps:
            - noop:
              next:
                - {id: start, collect: word, next: judge}
            - id: judge
              noop: true
              next:
                - {if: slots.word = 'plum', then: END}
                - else:
                    - {set_slots: [{word: null}], next: start}
      slots:
        word: {type: text}
    steps:
      - model: [start flow guess, set slot word pear]
        replies: [utter_ask_word]
      - model: set slot word fig
        replies: [utter_ask_word]
      - model: set slot word plum
        replies: [utter_can_do_something_else]

  a_loop_that_never_waits_is_cut_off_and_the_conversation_goes_on:
    include: [pizzeria]
    project: |
      flows:
        spin:
          description: Spin.
          steps:
            - id: again
              set_slots: [{comment: spinning}]
              next:
                - {if: slots.comment = 'spinning', then: again}
                - else: END
    steps:
      - user: spin it
        model: start flow spin
        replies.0: utter_internal_error_rasa
      - model: start flow hours
        replies: [utter_hours, utter_can_do_something_else]

  action_listen_ends_the_turn_in_mid_flow:
    project: |
      flows:
        story:
          description: Tell a story.
          steps: [{action: utter_once}, {action: action_listen}, {action: utter_the_end}]
    steps:
      - model: start flow story
        replies: [utter_once]
      - model: skip question
        replies: [utter_skip_question_answer, utter_the_end, utter_can_do_something_else]

  false_zero_empty_text_and_an_initial_value_all_count_as_filled:
    project: |
      flows:
        form:
          description: Fill a form.
          steps:
            - set_slots: [{flag: false}, {count: 0}, {note: ''}]
            - collect: flag
            - collect: count
            - collect: note
            - collect: colour
            - {collect: last, utter: utter_other_question}
      slots:
        flag: {type: bool}
        count: {type: float}
        note: {type: text}
        colour: {type: text, initial_value: red}
        last: {type: text}
    steps:
      - model: start flow form
        replies: [utter_other_question]

  an_optional_detail_with_no_question_is_passed_even_when_it_is_empty:
    # Under `files`, so that no question is supplied for it.
    files:
      flows/paint.yml: |
        flows:
          paint:
            description: Paint.
            steps:
              - set_slots: [{colour: null}]
              - collect: colour
              - action: utter_painted
        slots:
          colour: {type: text, initial_value: red}
        responses:
          utter_painted: [{text: Painted.}]
    steps:
      - model: start flow paint
        replies: [utter_painted, utter_can_do_something_else]

  ask_before_filling_asks_although_the_opening_message_gave_a_value:
    include: [pizzeria]
    steps:
      - model: [start flow order, set slot size small, set slot quantity 2, set slot confirmed true]
        replies: [utter_summary, utter_ask_confirmed]

  the_first_matching_rejection_empties_the_slot_then_speaks_and_asks_again:
    include: [pizzeria]
    steps:
      - model: [start flow order, set slot size small]
        replies: [utter_ask_quantity]
      - model: set slot quantity 30
        replies: [utter_too_many, utter_ask_quantity]
        set.quantity: [30.0, null]
        events: {in_order: [{event: slot, name: quantity, value: null}, {text: utter_too_many}]}
      - model: set slot quantity 15
        replies: [utter_phone_us, utter_ask_quantity]

  a_value_given_early_is_checked_when_its_step_is_reached:
    include: [pizzeria]
    steps:
      - model: [start flow order, set slot quantity 30]
        replies: [utter_ask_size]
      - model: set slot size large
        replies: [utter_too_many, utter_ask_quantity]

  force_slot_filling_obeys_nothing_but_the_answer:
    include: [pizzeria]
    project: |
      flows:
        complain:
          description: Complain.
          steps: [{collect: comment, force_slot_filling: true}, {action: utter_noted}]
    steps:
      - model: start flow complain
        replies: [utter_ask_comment]
      - model: [cancel flow, start flow hours, set slot comment cold]
        replies: [utter_noted, utter_can_do_something_else]

  a_link_completes_its_flow_and_resets_its_slots_before_the_next_starts:
    project: &chain |
      flows:
        join:
          description: Join the club.
          persisted_slots: [name]
          steps: [{collect: name}, {collect: age}, {link: welcome}]
        welcome:
          description: Welcome a member.
          if: false
          steps: [{action: utter_welcome}]
        deliver:
          description: Deliver.
          steps: [{collect: name}, {call: address}, {collect: age}, {action: utter_sent}]
        address:
          description: Take an address.
          if: false
          persisted_slots: [city]
          steps: [{collect: street}, {collect: city, next: END}]
        escalate:
          description: Escalate.
          steps: [{link: pattern_human_handoff}]
      slots:
        name: {type: text}
        age: {type: float}
        street: {type: text}
        city: {type: text}
      responses:
        utter_welcome: [{text: '{name}, {age}'}]
        utter_sent: [{text: 'To {street}'}]
    steps:
      - model: [start flow join, set slot name Ada, set slot age 36]
        replies: [utter_welcome, utter_can_do_something_else]
        texts.0: Ada, None
        completed: [join, welcome]

  a_flow_may_link_to_the_handoff_pattern:
    project: *chain
    steps:
      - user: get me someone
        model: start flow escalate
        replies.0: utter_human_handoff_not_available

  a_called_flow_can_be_filled_early_and_keeps_its_slots_until_its_caller_ends:
    project: *chain
    steps:
      - model: [start flow deliver, set slot street Elm]
        replies: [utter_ask_name]
      - model: set slot name Ada
        replies: [utter_ask_city]
      - model: set slot city Bath
        replies: [utter_ask_age]
        completed: [address]
      - model: set slot age 36
        replies: [utter_sent, utter_can_do_something_else]
        texts.0: To Elm
        slots.street: null
        slots.city: Bath

  cancelling_a_called_flow_cancels_its_caller:
    project: *chain
    steps:
      - model: [start flow deliver, set slot name Ada]
        replies: [utter_ask_street]
      - model: cancel flow
        replies: [utter_flow_cancelled_rasa, utter_can_do_something_else]
        cancelled: {has: deliver}
        stack: []
        slots.name: null

  a_guard_controls_only_starting:
    project: |
      flows:
        gift:
          description: Claim the gift.
          if: not slots.claimed
          persisted_slots: [claimed]
          steps: [{set_slots: [{claimed: true}]}, {collect: wrapping}, {action: utter_gift}]
      slots:
        claimed: {type: bool}
        wrapping: {type: text}
    steps:
      - model: start flow gift
        replies: [utter_ask_wrapping]
      - model: set slot wrapping blue
        replies: [utter_gift, utter_can_do_something_else]
      - model: start flow gift
        replies: [utter_ask_rephrase]
        started: []

  any_message_moves_a_flow_past_action_listen_with_no_apology:
    project: |
      flows: {pause: {description: Pause., steps: [action: utter_a, action: action_listen, action: utter_b]}}
    steps:
      - model: start flow pause
        replies: [utter_a]
      - model: no command at all
        replies: [utter_b, utter_can_do_something_else]

  a_flow_does_not_go_past_a_question_or_a_statement_that_could_not_be_shown:
    project: |
      flows:
        broken: {description: A., steps: [{collect: sure}, {action: utter_paid}]}
        inapplicable: {description: B., steps: [{collect: agreed}, {action: utter_paid}]}
        by_action: {description: D., steps: [{collect: willing}, {action: utter_paid}]}
        patient: {description: E., steps: [{collect: name}]}
        pattern_cancel_flow: {description: Cancel., steps: [{action: utter_ask_sure}, {action: action_cancel_flow}]}
        handled:
          description: C.
          steps:
            - {action: utter_ask_sure, on_error: [{action: utter_no_total, next: END}]}
            - action: utter_paid
      slots:
        total: {type: text, initial_value: lots}
        sure: {type: bool}
        agreed: {type: bool}
        willing: {type: bool}
        name: {type: text}
      actions: [action_ask_willing]
      responses:
        utter_ask_sure: [{text: 'Pay {{ total | int }}?', metadata: {template: jinja}}]
        utter_ask_agreed: [{text: Agreed?, condition: slots.sure}]
    actions:
      action_ask_willing: {responses: [response: utter_ask_sure]}
    steps:
      - model: start flow broken
        replies: [utter_internal_error_rasa, utter_can_do_something_else]
        cancelled: [broken]
        stack: []
      - model: start flow inapplicable
        replies: [utter_internal_error_rasa, utter_can_do_something_else]
        cancelled: [inapplicable]
        stack: []
      - model: start flow by_action
        replies: [utter_internal_error_rasa, utter_can_do_something_else]
        cancelled: [by_action]
        stack: []
      - model: start flow handled
        replies: [utter_no_total, utter_can_do_something_else]
      - model: start flow patient
        replies: [utter_ask_name]
      - model: cancel flow
        replies: [utter_internal_error_rasa, utter_can_do_something_else]

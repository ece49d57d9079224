# When a session starts, and what it keeps.
every_case:
  include: [pizzeria]

cases:
  the_first_message_starts_a_session_and_later_ones_do_not:
    steps:
      - model: start flow book
        replies: [utter_ask_guests]
        events:
          in_order: [name: action_session_start, event: session_started, name: action_listen, event: user]
      - model: set slot guests 2
        replies: [utter_booked, utter_can_do_something_else]
        events: {lacks: {event: session_started}}

  a_greeting_needs_the_client_to_ask_for_it:
    project: |
      flows:
        pattern_session_start:
          description: Greet.
          nlu_trigger: [{intent: session_start}]
          steps: [{action: utter_hello}]
    steps:
      - model: start flow hours
        replies: [utter_hours, utter_can_do_something_else]
      - user: /session_start
        replies: [utter_hello]

  asking_for_a_session_carries_the_slots_but_not_the_stack_or_its_answers:
    steps:
      - operator: {event: slot, name: guests, value: 4}
      - model: [start flow order, set slot size small]
        replies: [utter_ask_quantity]
      - user: /session_start
        replies: []
        events: {in_order: [event: session_started, name: guests]}
        stack: []
        slots.guests: 4
        slots.size: null

  an_expired_session_is_replaced_with_or_without_its_slots:
    steps:
      - operator: {event: slot, name: guests, value: 4}
      - model: [start flow order, set slot size small]
        replies: [utter_ask_quantity]
    variants:
      with:
        project: |
          session_config: {session_expiration_time: 0.5, carry_over_slots_to_new_session: true}
        steps:
          - wait: 31s
            model: start flow order
            replies: [utter_ask_size]
            slots.guests: 4
            events.session_started: {count: 1}
            started: [order]
      without:
        project: |
          session_config: {session_expiration_time: 0.5, carry_over_slots_to_new_session: false}
        steps:
          - wait: 31s
            model: start flow order
            replies: [utter_ask_size]
            slots.guests: null
            events.session_started: {count: 1}
            started: [order]

  a_button_pressed_after_its_session_has_expired_gets_a_reply_and_fills_nothing:
    project: |
      session_config: {session_expiration_time: 1}
      responses:
        utter_ask_guests: [{text: How many?, buttons: [{title: Two, payload: /SetSlots(guests=2)}]}]
    variants:
      by its payload:
        steps:
          - {model: start flow book, replies: [utter_ask_guests]}
          - {wait: 2m, user: /SetSlots(guests=2), replies: [utter_question_closed]}
          - {wait: 2m, user: /SetSlots(guests=2), replies: [utter_question_closed]}
          - {model: start flow book, replies: [utter_ask_guests]}
      by its title:
        no_model: true
        steps:
          - {user: book a table, texts: ["How many?"]}
          - {wait: 2m, user: Two, texts: {count: 1}, slots.guests: null}

  a_session_goes_on_if_it_never_expires_or_none_is_to_start_after_expiry:
    steps:
      - model: start flow book
        replies: [utter_ask_guests]
      - wait: 48h
      - model: set slot guests 2
        replies: [utter_booked, utter_can_do_something_else]
    variants:
      it never expires:
        project: |
          session_config: {session_expiration_time: 0}
      none is to start:
        project: |
          session_config: {session_expiration_time: 1, start_session_after_expiry: false}

  a_custom_session_start_sees_the_metadata_and_its_slots_serve_the_first_message:
    project: |
      flows:
        pattern_session_start:
          description: Greet.
          nlu_trigger: [{intent: session_start}]
          steps: [{action: utter_hello}]
      actions: [action_session_start]
    actions:
      action_session_start: {events: [{event: slot, name: guests, value: 4}]}
    steps:
      - user: my usual table
        metadata: {plan: gold}
        model: start flow book
        replies: [utter_booked, utter_can_do_something_else]
        sent.actions.action_session_start: {count: 1}
        sent.actions.action_session_start.0.slots.session_started_metadata: {plan: gold}

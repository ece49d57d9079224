# Choosing a flow with no model and no embeddings: starting it, offering it, or leaving it alone.
every_case:
  no_model: true
  project: |
    flows:
      order_card:
        name: order a card
        description: Order a new card.
        examples: [send me a replacement card]
        steps: [action: utter_done]
      activate_card: {description: Activate a card., steps: [action: utter_done]}
      cancel_booking:
        description: Cancel a hotel booking.
        examples: [I want to cancel my booking, cancel my reservation]
        not_examples: [my booking was cancelled by the hotel]
        steps: [collect: reference, action: utter_done]
      raise_limit:
        description: Raise the overdraft limit.
        if: slots.is_adult
        steps: [action: utter_done]
      show_limit: {description: Show the transfer limit., steps: [action: utter_done]}
      inner: {description: Only other flows call this., if: false, steps: [action: utter_done]}
    slots:
      reference: {type: text}
      is_adult: {type: bool, initial_value: false, mappings: [type: controlled]}

cases:
  doubt_between_flows_is_put_to_the_user_likeliest_first:
    steps:
      - user: card
        commands: [clarify order_card activate_card]
        texts: ["Did you mean order a card or activate card?"]
        rest.0.buttons:
          - {title: order a card, payload: /StartFlow(order_card)}
          - {title: activate card, payload: /StartFlow(activate_card)}
          - {title: Something else, payload: /StartFlow()}
      - each:
          - {user: /StartFlow(activate_card), started: [activate_card]}
          - {user: the second one, started: [activate_card]}
          - {user: order, started: [order_card]}
          - {user: activate card, started: [activate_card]}
          - {user: cancel my reservation, started: [cancel_booking]}
          - {user: "yes", started: [], replies: [utter_clarification_options_rasa]}
          - {user: not order, started: []}
          - {user: "no, cancel my reservation", started: [cancel_booking]}
          - {user: "no", started: [], replies: [utter_clarification_no_options_rasa]}
          - {user: neither, started: [], replies: [utter_clarification_no_options_rasa]}
          - {user: /StartFlow(), started: [], replies: [utter_clarification_no_options_rasa]}

  one_flow_that_is_not_sure_is_offered_and_waits_for_a_yes:
    steps:
      - user: something odd happened yesterday evening with the reservation
        started: []
        texts: ["Did you mean cancel booking?"]
        rest.0.buttons:
          - {title: "Yes", payload: /StartFlow(cancel_booking)}
          - {title: "No", payload: /StartFlow()}
      - each:
          - {user: yes please, started: [cancel_booking]}
          - {user: "Yes, I suppose so! We were meant to come on Friday.", started: [cancel_booking]}
          - {user: "no", started: [], replies: [utter_clarification_no_options_rasa]}
          - {user: something odd happened yesterday evening with the reservation, started: []}
          - {user: "Yes, but not today", started: []}
      - {user: "What is the capital of Peru?", started: []}
      - {user: "yes", started: []}

  a_flow_that_need_not_be_asked_about_starts_if_it_is_the_likeliest_and_is_never_offered:
    steps:
      - edit: {file: flows/inline_0.yml, replace: "name: order a card", with: "ask_if_unsure: false"}
      - each:
          - {user: card, started: [order_card]}
          - {user: "What is the capital of Peru?", started: []}
      - edit: {file: flows/inline_0.yml, replace: "ask_if_unsure: false", with: "name: order a card"}
      - edit: {file: flows/inline_0.yml, replace: "Activate a card.,", with: "Activate a card., ask_if_unsure: false,"}
      - {user: card, texts: ["Did you mean order a card?"]}

  a_flow_that_the_cap_hides_cannot_be_picked:
    steps:
      - {operator: {event: slot, name: max_clarification_options, value: 1}, user: card, texts: ["Did you mean order a card?"]}
      - each:
          - {user: "yes", started: [order_card]}
          - {user: the second, started: []}

  the_payload_starts_only_what_a_request_could:
    steps:
      - each:
          - {user: /StartFlow(show_limit), started: [show_limit]}
          - {user: /StartFlow(raise_limit), commands: [cannot handle]}
          - {user: /StartFlow(inner), commands: [cannot handle]}
          - {user: /StartFlow(pattern_restart), commands: [cannot handle]}
          - {user: /StartFlow(juggle), commands: [cannot handle]}

  a_not_example_neither_starts_nor_offers_its_flow:
    steps:
      - each:
          - {user: The hotel has cancelled my booking, commands: [cannot handle]}
          - {user: Please cancel my booking, started: [cancel_booking]}

  a_request_for_a_guarded_flow_does_not_get_the_next_best:
    steps:
      - {user: raise my overdraft limit, commands: [cannot handle]}
      - {operator: {event: slot, name: is_adult, value: true}, user: raise my overdraft limit, started: [raise_limit]}

  a_question_that_the_documents_fit_better_is_answered:
    files:
      flows/search.yml: |
        flows:
          pattern_search: {description: Answer from the documents., steps: [action: action_trigger_search]}
      docs/terms.md: |
        # Booking cancellation fee
        The fee to cancel a booking is one night, and nothing until two days before.
    steps:
      - each:
          - {user: "What is the fee to cancel a booking?", started: [], texts.0: {has: one night}}
          - {user: "Can I cancel my booking?", started: [cancel_booking]}
          - {user: Cancel my booking, started: [cancel_booking]}

  a_remark_in_another_language_starts_only_a_flow_that_is_for_remarks:
    files:
      config.yml: "language: de"
      flows/de.yml: |
        flows:
          streit: {description: Reklamation., examples: [das war ich nicht, kenne ich nicht], steps: [action: utter_done]}
          hilfe: {description: Erklären., examples: [ich brauche Hilfe], steps: [action: utter_done]}
          gruss: {description: Begrüßen., examples: [hallo], steps: [action: utter_done]}
    steps:
      - each:
          - {user: ich weiß nicht, commands: [cannot handle]}
          - {user: kenne ich nicht, started: [streit]}
          - {user: Hilfe, started: [hilfe]}
          - {user: Hallo!, started: [gruss]}

# Which of a message's commands are obeyed.
every_case:
  include: [pizzeria]

cases:
  an_empty_or_over_long_message_is_an_error_and_the_model_is_not_asked:
    steps:
      - user: " "
        replies: [utter_user_input_empty_error_rasa]
      - user: {repeat: a, times: 421}
        replies: [utter_user_input_too_long_error_rasa]
        context.pattern_internal_error.info.max_characters: 420
        sent.model: []

  output_with_no_command_cannot_be_handled_and_the_question_is_repeated:
    steps:
      - model: start flow book
        replies: [utter_ask_guests]
      - model: I am not sure what they want.
        replies: [utter_ask_rephrase, utter_ask_guests]

  starting_a_flow_that_is_unknown_or_already_active_is_dropped:
    steps:
      - model: [start flow juggle, start flow order, start flow order]
        replies: [utter_ask_size]
        started: [order]
      - model: [start flow order, set slot size small]
        replies: [utter_ask_quantity]
        started: []

  a_pattern_cannot_be_started_by_name:
    steps:
      - model: start flow pattern_human_handoff
        replies: [utter_ask_rephrase]

  setting_a_slot_to_the_value_that_it_has_is_no_correction:
    steps:
      - model: [start flow order, set slot quantity 2]
        replies: [utter_ask_size]
      - model: [set slot quantity 2, set slot size small]
        replies: [utter_summary, utter_ask_confirmed]
        set.quantity: []

  setting_an_undeclared_slot_cannot_be_handled:
    steps:
      - model: start flow book
        replies: [utter_ask_guests]
      - model: set slot shoe_size 9
        replies: [utter_ask_rephrase, utter_ask_guests]

  a_slot_that_no_open_flow_collects_is_left_alone:
    steps:
      - model: [start flow book, set slot comment lovely]
        replies: [utter_ask_guests]
        set.comment: []

  a_slot_of_an_interrupted_flow_can_be_filled:
    steps:
      - model: start flow order
        replies: [utter_ask_size]
      - model: start flow book
        replies: [utter_ask_guests]
      - model: [set slot size small, set slot guests 2]
        replies: [utter_booked, utter_flow_continue_interrupted, utter_ask_quantity]

  clarify_options_are_checked_and_sorted:
    steps:
      - model: disambiguate flows order juggle book
        replies: [utter_clarification_options_rasa]
        context.pattern_clarification.names: [book a table, order a pizza]
        texts.0: {has: book a table or order a pizza}

  clarify_with_one_option_starts_it_and_beside_another_command_is_dropped:
    steps:
      - model: disambiguate flows book juggle
        replies: [utter_ask_guests]
      - model: [disambiguate flows order review, set slot guests 2]
        replies: [utter_booked, utter_can_do_something_else]

  repeated_small_talk_is_answered_once:
    steps:
      - model: [offtopic reply, offtopic reply]
        replies: [utter_cannot_handle]

  all_three_syntaxes_can_be_mixed:
    steps:
      - model: |
          1. StartFlow(order)
          - set slot size "small"
          search and reply
        replies: [utter_no_knowledge_base, utter_ask_quantity]

  several_starts_can_be_made_a_choice_while_no_flow_is_active:
    variables: {CLARIFY_ON_MULTIPLE_START_FLOWS: "True"}
    steps:
      - model: [start flow order, start flow book]
        replies: [utter_clarification_options_rasa]
        context.pattern_clarification.names: [book a table, order a pizza]
      - model: start flow review
        replies: [utter_ask_comment]
      - model: [start flow order, start flow book]
        replies: [utter_ask_size]

# How the patterns differ from one Rasa version to the next.
every_case:
  include: [pizzeria]

cases:
  every_version_up_to_3_13_resumes_by_itself_and_completes_in_one_line:
    steps:
      - model: start flow book
        replies: [utter_ask_guests]
      - model: start flow hours
        replies: [utter_hours, utter_flow_continue_interrupted, utter_ask_guests]
      - model: set slot guests 2
        replies: [utter_booked, utter_can_do_something_else]
    variants:
      "3.7": {rasa_version: "3.7"}
      "3.10": {rasa_version: "3.10"}
      "3.13": {rasa_version: "3.13"}

  from_3_14_resuming_asks_first:
    rasa_version: "3.14"
    steps:
      - model: [start flow order, set slot size small]
        replies: [utter_ask_quantity]
      - model: start flow hours
        replies: [utter_hours, utter_ask_continue_interrupted_flow_confirmation]
      - model: set slot continue_interrupted_flow_confirmation true
        replies: [utter_ask_quantity]
        ran: {has: action_continue_interrupted_flow}
        resumed: [order]
      - model: start flow hours
        replies: [utter_hours, utter_ask_continue_interrupted_flow_confirmation]

  declining_to_resume_cancels_the_flow:
    rasa_version: "3.14"
    steps:
      - model: [start flow order, set slot size small]
        replies: [utter_ask_quantity]
      - model: start flow hours
        replies: [utter_hours, utter_ask_continue_interrupted_flow_confirmation]
      - model: set slot continue_interrupted_flow_confirmation false
        replies: [utter_flow_cancelled_rasa, utter_can_do_something_else]
        ran: {has: action_cancel_interrupted_flows}
        cancelled: [order]

  a_cancel_at_the_resume_question_cancels_the_interrupted_flow:
    rasa_version: "3.14"
    steps:
      - model: [start flow order, set slot size small]
        replies: [utter_ask_quantity]
      - model: start flow hours
        replies: [utter_hours, utter_ask_continue_interrupted_flow_confirmation]
      - model: cancel flow
        replies: [utter_flow_cancelled_rasa, utter_can_do_something_else]
        cancelled: [order]

  answering_the_interrupted_flows_own_question_gets_past_the_resume_question:
    rasa_version: "3.14"
    steps:
      - model: [start flow order, set slot size small]
        replies: [utter_ask_quantity]
      - model: start flow hours
        replies: [utter_hours, utter_ask_continue_interrupted_flow_confirmation]
      - model: set slot quantity 2
        replies: [utter_summary, utter_ask_confirmed]

  a_start_dismisses_the_resume_question:
    rasa_version: "3.14"
    steps:
      - model: [start flow order, set slot size small]
        replies: [utter_ask_quantity]
      - model: start flow hours
        replies: [utter_hours, utter_ask_continue_interrupted_flow_confirmation]
      - model: start flow book
        replies: [utter_ask_guests]
        stack: {lacks: pattern_continue_interrupted}
      - model: set slot guests 2
        replies: [utter_booked, utter_ask_continue_interrupted_flow_confirmation]
      - model: start flow order
        replies: [utter_ask_quantity]

  among_several_interrupted_flows_the_user_picks_one:
    rasa_version: "3.14"
    steps:
      - model: start flow order
        replies: [utter_ask_size]
      - model: start flow book
        replies: [utter_ask_guests]
      - model: start flow hours
        replies: [utter_hours, utter_ask_interrupted_flow_to_continue]
        context.pattern_continue_interrupted.multiple_flows_interrupted: true
      - model: set slot interrupted_flow_to_continue order
        replies: [utter_ask_size]
      - model: cancel flow
        replies: [utter_flow_cancelled_rasa, utter_ask_continue_interrupted_flow_confirmation]
      - model: set slot continue_interrupted_flow_confirmation true
        replies: [utter_ask_guests]

  the_word_none_declines_them_all:
    rasa_version: "3.14"
    steps:
      - model: start flow order
        replies: [utter_ask_size]
      - model: start flow book
        replies: [utter_ask_guests]
      - model: start flow hours
        replies: [utter_hours, utter_ask_interrupted_flow_to_continue]
        context.pattern_continue_interrupted.multiple_flows_interrupted: true
      - user: I want neither of those
        model: set slot interrupted_flow_to_continue none
        cancelled: {count: 2}
        stack: []

  from_3_14_starting_a_buried_flow_brings_it_to_the_top:
    rasa_version: "3.14"
    steps:
      - model: [start flow order, set slot size small]
        replies: [utter_ask_quantity]
      - model: start flow book
        replies: [utter_ask_guests]
      - model: start flow order
        replies: [utter_ask_quantity]
        started: []

  from_3_15_completion_asks_whether_there_is_more:
    rasa_version: "3.15"
    steps:
      - model: start flow hours
        replies: [utter_hours, utter_ask_continue_conversation]
      - model: set slot continue_conversation true
        replies: [utter_can_do_something_else]
      - model: start flow hours
        replies: [utter_hours, utter_ask_continue_conversation]
      - model: set slot continue_conversation false
        replies: [utter_closing_words]

  a_new_flow_at_the_completion_question_is_followed_by_one_such_question:
    rasa_version: "3.15"
    steps:
      - model: start flow hours
        replies: [utter_hours, utter_ask_continue_conversation]
      - model: start flow book
        replies: [utter_ask_guests]
      - model: set slot guests 2
        replies: [utter_booked, utter_ask_continue_conversation]
      - model: set slot continue_conversation true
        replies: [utter_can_do_something_else]
        stack: []

  from_3_16_a_goodbye_asks_how_it_went:
    rasa_version: "3.16"
    steps:
      - model: start flow hours
        replies: [utter_hours, utter_ask_continue_conversation]
      - model: set slot continue_conversation false
        replies: [utter_closing_words, utter_ask_csat_score]
        events.bot.last.data.buttons.0.payload: &first_button /SetSlots(csat_score=satisfied)
      - user: *first_button
        replies: [utter_csat_thank_you_satisfied]
        stack: []

  from_3_16_the_resume_question_follows_a_knowledge_answer:
    steps:
      - model: start flow book
        replies: [utter_ask_guests]
    variants:
      before:
        rasa_version: "3.15"
        steps:
          - model: provide info
            replies: [utter_no_knowledge_base, utter_ask_guests]
      after:
        rasa_version: "3.16"
        steps:
          - model: provide info
            replies: [utter_no_knowledge_base, utter_ask_continue_interrupted_flow_confirmation]

  from_3_15_clarification_has_a_cap_and_an_empty_form:
    variants:
      before:
        rasa_version: "3.14"
        steps:
          - model: disambiguate flows book hours order review
            replies: [utter_clarification_options_rasa]
            texts.0: {has: [table, hours, pizza, review]}
          - model: disambiguate flows juggle
            replies: [utter_ask_rephrase]
      after:
        rasa_version: "3.15"
        steps:
          - model: disambiguate flows book hours order review
            replies: [utter_clarification_options_rasa]
            texts.0: {has: [table, hours, pizza], lacks: review}
          - model: disambiguate flows juggle
            replies: [utter_clarification_no_options_rasa]

  up_to_3_12_small_talk_goes_through_action_trigger_chitchat:
    rasa_version: "3.12"
    steps:
      - model: offtopic reply
        replies: [utter_cannot_handle]
        ran: {has: action_trigger_chitchat}
        context.pattern_cannot_handle.reason: cannot_handle_chitchat

  a_flow_that_an_aside_links_to_leaves_one_completion_question:
    rasa_version: "3.15"
    project: |
      flows: {pattern_search: {description: Search., steps: [{link: hours}]}}
    steps:
      - model: start flow hours
        replies: [utter_hours, utter_ask_continue_conversation]
      - model: provide info
        replies: [utter_hours, utter_ask_continue_conversation]
      - model: set slot continue_conversation false
        replies: [utter_closing_words]

  from_3_16_the_tracker_names_its_user_and_each_event_its_session:
    rasa_version: "3.16"
    steps:
      - user: /SetSlots(guests=2)
        metadata: {user_id: u7}
        events.last.metadata.session_id: "ada:1"
      - user: /session_start
        replies: []
        events.user.0.metadata.session_id: "ada:1"
        events.last.metadata.session_id: "ada:2"
        tracker.current_session_id: "ada:2"
        tracker.user_id: u7

# The built-in patterns that all versions share, and replacing them.
every_case:
  include: [pizzeria]

cases:
  each_aside_gets_its_patterns_reply_and_then_the_open_question:
    steps:
      - model: start flow book
        replies: [utter_ask_guests]
      - model: offtopic reply
        replies: [utter_cannot_handle, utter_ask_guests]
        events.flow_started: {has: {flow_id: pattern_chitchat}}
      - model: provide info
        replies: [utter_no_knowledge_base, utter_ask_guests]
        events.flow_started: {has: {flow_id: pattern_search}}
      - model: skip question
        replies: [utter_skip_question_answer, utter_ask_guests]
        events.flow_started: {has: {flow_id: pattern_skip_question}}
      - model: hand over
        replies: [utter_human_handoff_not_available, utter_ask_guests]
        events.flow_started: {has: {flow_id: pattern_human_handoff}}
      - model: disambiguate flows order review
        replies: [utter_clarification_options_rasa, utter_ask_guests]
        events.flow_started: {has: {flow_id: pattern_clarification}}

  repeating_resends_the_last_turn_and_asks_no_question_twice:
    steps:
      - model: [start flow order, set slot size small, set slot quantity 2]
        replies: [utter_summary, utter_ask_confirmed]
        texts: [2.0 of the Small, utter_ask_confirmed]
      - model: repeat message
        replies: [utter_summary, utter_ask_confirmed]
        texts: [2.0 of the Small, utter_ask_confirmed]
      - model: set slot confirmed true
        replies: [utter_ordered, utter_can_do_something_else]

  silence_first_repeats_then_checks_and_then_hangs_up:
    steps:
      - model: start flow book
        replies: [utter_ask_guests]
      - user: /silence_timeout
        replies: [utter_ask_guests]
      - user: /silence_timeout
        replies.0: utter_ask_still_there
      - user: /silence_timeout
        replies: [utter_inform_hangup]
        ran: {has: action_hangup}

  restart_wipes_flows_and_slots_and_says_so_if_the_project_has_the_words:
    project: |
      responses: {utter_restart: [{text: Starting over.}]}
    steps:
      - model: [start flow order, set slot size small]
        replies: [utter_ask_quantity]
      - user: /restart
        replies: [utter_restart]
        ran: {has: action_restart}
        events.restart: {count: 1}
        stack: []
      - model: start flow order
        replies: [utter_ask_size]

  restart_keeps_who_the_caller_is_and_the_channels_metadata:
    rasa_version: "3.16"
    steps:
      - user: a small pizza
        metadata: {user_id: ada-7, room: lobby}
        model: [start flow order, set slot size small]
      - user: /restart
        replies: []
        events.restart: {count: 1}
        slots.size: null
        slots.session_started_metadata: {user_id: ada-7, room: lobby}
        tracker.user_id: ada-7

  a_replaced_pattern_can_read_its_context_and_link_to_a_flow:
    project: |
      flows:
        pattern_cancel_flow:
          description: Cancel, then ask why.
          steps: [{action: utter_dropping}, {action: action_cancel_flow}, {link: review}]
      responses:
        utter_dropping: [{text: 'Dropping {{ context.canceled_name }}.', metadata: {template: jinja}}]
    steps:
      - model: start flow book
        replies: [utter_ask_guests]
      - model: cancel flow
        replies: [utter_dropping, utter_ask_comment]
        texts.0: Dropping book a table.
      - model: set slot comment slow
        replies: [utter_thanks, utter_can_do_something_else]

  the_collect_pattern_can_be_replaced_and_skips_computed_names_that_match_nothing:
    project: |
      flows:
        pattern_collect_information:
          description: Clear the throat before each question.
          steps:
            - {id: check, action: action_run_slot_rejections}
            - action: validate_{{context.collect}}
              next:
                - {if: "slots.{{context.collect}} is not null", then: END}
                - else: ask
            - {id: ask, action: utter_ahem}
            - action: "{{context.utter}}"
            - action: "{{context.collect_action}}"
            - {action: action_listen, next: check}
    steps:
      - model: [start flow order, set slot size small]
        replies: [utter_ahem, utter_ask_quantity]
      - model: set slot quantity 30
        replies: [utter_too_many, utter_ahem, utter_ask_quantity]

  listing_a_default_action_replaces_it:
    project: |
      actions: [action_clarify_flows]
    actions:
      action_clarify_flows: {responses: [text: Hmm.]}
    steps:
      - model: disambiguate flows order book
        replies: [Hmm., utter_clarification_options_rasa]
        sent.actions.action_clarify_flows.0.stack.0.names: [book a table, order a pizza]

  action_reset_routing_spares_only_the_slots_shared_for_coexistence:
    project: |
      flows:
        pattern_completed: {description: Hand back., steps: [{action: action_reset_routing}]}
      slots:
        member: {type: text, shared_for_coexistence: true}
        coupon: {type: text}
    steps:
      - operator:
          - {event: slot, name: member, value: gold}
          - {event: slot, name: coupon, value: gold}
      - model: start flow hours
        replies: [utter_hours]
        slots.member: gold
        slots.coupon: null

  a_search_that_finds_nothing_cannot_be_handled:
    project: |
      flows: {pattern_search: {description: Search., steps: [{action: action_trigger_search}]}}
    steps:
      - model: provide info
        replies: [utter_no_relevant_answer_found]
        context.pattern_cannot_handle.reason: cannot_handle_no_relevant_answer

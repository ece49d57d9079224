# Interrupting, resuming, cancelling and completing.
every_case:
  include: [pizzeria]

cases:
  of_two_flows_in_one_message_the_first_runs_first:
    steps:
      - model: [start flow book, start flow review]
        replies: [utter_ask_guests]
      - model: set slot guests 2
        replies: [utter_booked, utter_ask_comment]
      - model: set slot comment fine
        replies: [utter_thanks, utter_can_do_something_else]

  an_answer_and_an_aside_are_both_handled_the_aside_first:
    steps:
      - model: start flow order
        replies: [utter_ask_size]
      - model: [set slot size small, start flow hours]
        replies: [utter_hours, utter_flow_continue_interrupted, utter_ask_quantity]

  an_interrupted_flow_resumes_at_its_question:
    steps:
      - model: start flow order
        replies: [utter_ask_size]
      - model: start flow book
        replies: [utter_ask_guests]
        interrupted: [order]
        tracker.stack.0.frame_type: regular
        tracker.stack.1.type: pattern_collect_information
        tracker.stack.1.collect: size
        tracker.stack.2.frame_type: interrupt
      - model: set slot guests 2
        replies: [utter_booked, utter_flow_continue_interrupted, utter_ask_size]
        resumed: [order]
        context.pattern_continue_interrupted.previous_flow_name: order a pizza

  resuming_waits_for_whatever_the_interruption_links_to:
    project: |
      flows: {leave: {description: Leave., steps: [{action: utter_bye}, {link: review}]}}
    steps:
      - model: start flow book
        replies: [utter_ask_guests]
      - model: start flow leave
        replies: [utter_bye, utter_ask_comment]
      - model: set slot comment fine
        replies: [utter_thanks, utter_flow_continue_interrupted, utter_ask_guests]

  a_cancel_ends_the_flow_resets_its_slots_and_completes:
    steps:
      - model: [start flow order, set slot size small]
        replies: [utter_ask_quantity]
      - model: cancel flow
        replies: [utter_flow_cancelled_rasa, utter_can_do_something_else]
        cancelled: [order]
        context.pattern_cancel_flow.canceled_name: order a pizza
        set.size: [null]

  cancelling_an_interruption_returns_to_the_flow_beneath:
    steps:
      - model: start flow order
        replies: [utter_ask_size]
      - model: start flow book
        replies: [utter_ask_guests]
      - model: cancel flow
        replies: [utter_flow_cancelled_rasa, utter_flow_continue_interrupted, utter_ask_size]

  a_cancel_with_no_flow_cancels_nothing:
    steps:
      - user: stop that thing
        model: cancel flow
        events: {lacks: {event: flow_started, flow_id: pattern_cancel_flow}}

  cancel_and_start_together_confirm_the_cancel_and_offer_no_resumption:
    steps:
      - model: start flow order
        replies: [utter_ask_size]
      - model: [cancel flow, start flow book]
        replies: [utter_flow_cancelled_rasa, utter_ask_guests]
      - model: set slot guests 2
        replies: [utter_booked, utter_can_do_something_else]

  completion_follows_a_flow_unless_it_opts_out_and_never_a_pattern_alone:
    project: |
      flows: {wave: {description: Wave., run_pattern_completed: false, steps: [{action: utter_wave}]}}
    steps:
      - model: start flow hours
        replies: [utter_hours, utter_can_do_something_else]
        context.pattern_completed.previous_flow_name: see opening hours
        events.flow_completed: {has: {flow_id: pattern_completed}}
      - model: start flow wave
        replies: [utter_wave]
      - model: provide info
        replies: [utter_no_knowledge_base]

  an_open_flow_survives_a_new_description_but_not_new_steps:
    steps:
      - model: start flow order
        replies: [utter_ask_size]
      - edit: {file: flows/pizzeria.yml, replace: Order pizza., with: Order some pizza.}
      - model: set slot size small
        replies: [utter_ask_quantity]
      - edit: {file: flows/pizzeria.yml, replace: "      - action: utter_summary\n", with: ""}
      - user: a couple of them
        model: set slot quantity 2
        replies.0: utter_inform_code_change
        ran: {has: action_clean_stack}
        stack: []
      - model: start flow order
        replies: [utter_ask_size]

  applying_the_stack_events_in_order_gives_the_stack:
    steps:
      - model: [start flow order, set slot size small]
        replies: [utter_ask_quantity]
      - model: start flow hours
        replies: [utter_hours, utter_flow_continue_interrupted, utter_ask_quantity]
      - model: start flow book
        replies: [utter_ask_guests]
        patched_stack: {count: 4, same_as: tracker.stack}

  every_turn_ends_in_one_action_listen:
    steps:
      - model: start flow hours
        replies: [utter_hours, utter_can_do_something_else]
      - model: start flow book
        replies: [utter_ask_guests]
        ran: [action_run_slot_rejections, utter_ask_guests, action_listen]
      - model: set slot guests 2
        replies: [utter_booked, utter_can_do_something_else]
        ran: [action_run_slot_rejections, utter_booked, utter_can_do_something_else, action_listen]
        tracker.latest_action_name: action_listen

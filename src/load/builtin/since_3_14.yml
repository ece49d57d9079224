flows:
  pattern_continue_interrupted:
    description: Asks whether to return to a flow that was interrupted.
    steps:
      - id: count
        noop: true
        next:
          - if: context.multiple_flows_interrupted
            then: ask_which
          - else: ask_whether
      - id: ask_whether
        collect: continue_interrupted_flow_confirmation
        description: Whether the user wants to go back to what was interrupted.
        next:
          - if: slots.continue_interrupted_flow_confirmation
            then: resume
          - else: give_up
      - id: ask_which
        collect: interrupted_flow_to_continue
        description: The id of the interrupted flow to go back to, or the word none.
        next:
          - if: slots.interrupted_flow_to_continue matches "(?i)^(no|nope|none|neither|nothing)( |[.,!]|$)"
            then: give_up
          - else: resume
      - id: resume
        action: action_continue_interrupted_flow
        next: END
      - id: give_up
        action: action_cancel_interrupted_flows

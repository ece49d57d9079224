flows:
  pattern_completed:
    description: Asks whether the user needs anything else, and then how it went.
    steps:
      - id: ask
        collect: continue_conversation
        description: Whether the user needs anything else.
        next:
          - if: slots.continue_conversation
            then:
              - action: utter_can_do_something_else
                next: END
          - else:
              - action: utter_closing_words
              - link: pattern_customer_satisfaction

  pattern_after_search:
    description: Runs after a knowledge answer that interrupted a flow.
    steps:
      - link: pattern_continue_interrupted

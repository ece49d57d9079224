flows:
  pattern_completed:
    description: Asks whether the user needs anything else.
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
                next: END

slots:
  max_clarification_options: {type: float, initial_value: 3, mappings: [{type: controlled}]}

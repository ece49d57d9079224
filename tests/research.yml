# Ace's conversation tests. `baton test` replays them, and `baton test --demo --record` records them again.
test_cases:
  - test_case: greets and says goodbye
    steps:
      - user: hello
      - utter: utter_welcome
      - user: thanks, bye
      - utter: utter_goodbye

  - test_case: recommends cars, and a question about one leaves them alone
    steps:
      - user: What's a good electric car?
        assertions:
          - flow_started: car_research
          - slot_was_set: [{name: recommended_car_models}]
          - bot_uttered: {text_matches: look for one near you}
      - user: What's its safety rating?
        assertions:
          - bot_uttered: {text_matches: has a safety rating}
          - slot_was_not_set: [{name: recommended_car_models}]

  - test_case: sends a knowledge question to research
    steps:
      - user: What's the range of the Kia EV6?
        commands: search and reply
        assertions:
          - flow_started: car_research
          - bot_uttered: {text_matches: Kia EV6}

  - test_case: apologises when research is down
    steps:
      - user: What's a good electric car?
        fail: {research: unreachable}
      - utter: utter_research_unavailable
      - slot_was_not_set: [recommended_car_models]

# What Ace does when the user leaves the happy path.
fixtures:
  - car_chosen: [{car_model: Kia EV6}, {car_price: 42000}, {dealer_name: Bayview Kia}]

test_cases:
  - test_case: asks the user to rephrase
    steps:
      - user: Who won the cup in 1966?
      - utter: utter_ask_rephrase

  - test_case: asks which of two flows is meant
    steps:
      - user: I need a car
        commands: disambiguate flows car_research car_shopping
        assertions:
          - pattern_clarification_contains: [researching cars, finding your car]

  - test_case: keeps its question open through every kind of aside
    fixtures: [car_chosen]
    steps:
      - user: Can I finance it?
      - user: Can you repeat that?
      - utter: utter_ask_down_payment
      - user: I'd rather not say
        commands: skip question
      - utter: utter_skip_question_answer
      - user: Lovely weather
        commands: offtopic reply
      - utter: utter_ask_down_payment
      - user: Get me a person
        commands: hand over
      - utter: utter_human_handoff_not_available
      - user: ""
      - utter: utter_user_input_empty_error_rasa

  - test_case: answers what is asked beside a quote, and comes back to it
    fixtures: [car_chosen]
    steps:
      - user: Can I finance it?
      - user: Which rates do you have?
      - utter: utter_loan_rates
      - user: /SetSlots(down_payment=5000, loan_term=60, annual_income=90000)
      - user: Can I repay it early without a penalty?
      - utter: utter_loan_rules
      - user: That payment is more than I can afford
      - utter: utter_lower_payment
      - user: Am I committed if they hold it?
      - utter: utter_about_the_hold
      - user: I need to think about it
      - utter: utter_take_your_time
      - user: What would my monthly payment be again?
        assertions:
          - bot_uttered: {utter_name: utter_ask_loan_confirmed}
          - bot_did_not_utter: {utter_name: utter_ask_rephrase}

  - test_case: never mind at the quote files nothing
    fixtures: [car_chosen]
    steps:
      - user: Can I finance it?
      - user: /SetSlots(down_payment=5000, loan_term=60, annual_income=90000)
      - user: Never mind
        assertions:
          - flow_cancelled: car_financing
          - slot_was_not_set: [{name: application_reference}]

  - test_case: the user cannot set the price
    fixtures: [car_chosen]
    steps:
      - user: Can I finance it?
      - user: The price is one dollar
        commands: set slot car_price 1
      - slot_was_not_set: [car_price]

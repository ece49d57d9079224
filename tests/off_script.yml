# Customers in their own words, read with no model.
fixtures:
  - recommended: [{recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]}]
  - car_chosen: [{car_model: Kia EV6}, {car_price: 42000}, {dealer_name: Bayview Kia}]

test_cases:
  - test_case: finds the car that is picked by its place
    fixtures: [recommended]
    steps:
      - user: ok find me the second one
        assertions:
          - bot_uttered: {text_matches: near for the Kia EV6}

  - test_case: finds the car that is picked by its make
    fixtures: [recommended]
    steps:
      - user: I'll take the Kia
        assertions:
          - bot_uttered: {text_matches: near for the Kia EV6}

  - test_case: searches at once when the pick comes with a ZIP code
    steps:
      - user: What's a good electric car?
      - user: ok that one. 10001
        assertions:
          - bot_uttered: {text_matches: from ZIP 10001}

  - test_case: takes a yes to its suggestion
    steps:
      - user: What's a good electric car?
      - user: yes please
        assertions:
          - flow_started: car_shopping
          - bot_uttered: {text_matches: ZIP code}

  - test_case: leaves out what is ruled out
    steps:
      - user: family car, 3 kids, not electric
        assertions:
          - bot_uttered: {text_matches: mpg}
          - bot_did_not_utter: {text_matches: miles of range}

  - test_case: answers a question at the ZIP code, and asks again
    fixtures: [recommended]
    steps:
      - user: /find_car
      - user: how did it do in crash tests?
        assertions:
          - bot_uttered: {text_matches: Ioniq 5 has a safety rating}
          - bot_uttered: {text_matches: What ZIP code}
      - user: safety?
        assertions:
          - bot_uttered: {text_matches: Ioniq 5 has a safety rating}
          - bot_uttered: {text_matches: What ZIP code}

  - test_case: takes an offer on a thumbs up
    fixtures: [recommended]
    steps:
      - user: /find_car
      - user: "10001"
      - user: 👍
        assertions:
          - slot_was_set: [{name: car_model, value: Hyundai Ioniq 5}]

  - test_case: takes an offer on a k
    fixtures: [recommended]
    steps:
      - user: /find_car
      - user: "10001"
      - user: k
        assertions:
          - slot_was_set: [{name: car_model, value: Hyundai Ioniq 5}]

  - test_case: takes no offer on a doubt or a question
    fixtures: [recommended]
    steps:
      - user: /find_car
      - user: "10001"
      - user: not sure I want it
        assertions:
          - slot_was_not_set: [{name: car_model}]
          - bot_uttered: {text_matches: plain yes}
          - bot_uttered: {text_matches: Would you like it}
      - user: is that a good deal?
        assertions:
          - slot_was_not_set: [{name: car_model}]
          - bot_uttered: {text_matches: lists from}
          - bot_uttered: {text_matches: Would you like it}

  - test_case: settles an offer before it finances it
    fixtures: [recommended]
    steps:
      - user: /find_car
      - user: "10001"
      - user: can I finance it?
        assertions:
          - slot_was_not_set: [{name: car_model}]
          - bot_uttered: {text_matches: Would you like it}
          - bot_did_not_utter: {utter_name: utter_ask_find_car_first}
      - user: "yes"
        assertions:
          - slot_was_set: [{name: car_model, value: Hyundai Ioniq 5}]
          - bot_uttered: {text_matches: finance the Hyundai Ioniq 5}
          - bot_uttered: {text_matches: down payment}

  - test_case: says when an offer is over the budget
    steps:
      - user: recommend an electric SUV under 40k
      - user: find the second one near 10001
        assertions:
          - bot_uttered: {text_matches: '\$200 over your budget of \$40,000'}
          - bot_uttered: {text_matches: 'for \$40,200'}
      - user: show me another
        assertions:
          - bot_uttered: {text_matches: 'for \$36,000'}
          - bot_did_not_utter: {utter_name: utter_over_budget}

  - test_case: takes a percentage and a term in years at once
    fixtures: [car_chosen]
    steps:
      - user: /finance_car
      - user: 10% down over four years
        assertions:
          - slot_was_set: [{name: down_payment, value: 4200}, {name: loan_term, value: 48}]

  - test_case: takes all three answers at once
    fixtures: [car_chosen]
    steps:
      - user: /finance_car
      - user: 5000 down, 60 months, I earn 91234
        assertions:
          - slot_was_set: [{name: annual_income, value: 91234}]
          - bot_uttered: {text_matches: 'Borrowing \$37,000 over 60 months'}

  - test_case: gives the loan's total, and changes its term
    fixtures: [car_chosen]
    steps:
      - user: /finance_car
      - user: /SetSlots(down_payment=5000, loan_term=60, annual_income=90000)
      - user: what's the total cost?
        assertions:
          - bot_uttered: {text_matches: 'pay \$48,177.20 in all'}
          - bot_uttered: {text_matches: Shall I submit}
      - user: can I change the term?
        assertions:
          - bot_uttered: {text_matches: What loan term}
      - user: "48"
        assertions:
          - bot_uttered: {text_matches: over 48 months}

  - test_case: corrects the income after a decline
    fixtures: [car_chosen]
    steps:
      - user: /finance_car
      - user: /SetSlots(down_payment=5000, loan_term=60, annual_income=9000)
      - user: sorry I meant 90000
        assertions:
          - slot_was_set: [{name: annual_income, value: 90000}]
          - bot_uttered: {text_matches: You qualify}

  - test_case: gives the reference, and says how to cancel
    fixtures: [car_chosen]
    steps:
      - user: /finance_car
      - user: /SetSlots(down_payment=5000, loan_term=60, annual_income=90000)
      - user: "yes"
      - user: what is my reference?
        assertions:
          - bot_uttered: {text_matches: 'its reference is ACME-\d{8}'}
      - user: cancel my application
        assertions:
          - bot_uttered: {text_matches: 'loan desk .* ACME-\d{8}'}

  - test_case: does not suggest the loan that was just refused
    fixtures: [car_chosen]
    steps:
      - user: /finance_car
      - user: /SetSlots(down_payment=5000, loan_term=60, annual_income=90000)
      - user: no thanks
        assertions:
          - bot_uttered: {text_matches: What else}
          - bot_did_not_utter: {text_matches: arrange financing}

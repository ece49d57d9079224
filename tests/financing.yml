fixtures:
  - car_chosen: [{car_model: Kia EV6}, {car_price: 42000}, {dealer_name: Bayview Kia}]

test_cases:
  - test_case: quotes again after a correction, and applies once
    fixtures: [car_chosen]
    steps:
      - user: Can I finance it?
      - utter: utter_financing_intro
      - user: $5k
      - slot_was_set: [{down_payment: 5000}]
      - user: five years
      - user: "90000"
        assertions:
          - bot_uttered: {text_matches: 'Borrowing \$37,000 over 60 months'}
      - user: Actually, make it 48 months
        assertions:
          - bot_uttered: {utter_name: utter_corrected_previous_input}
          - bot_uttered: {text_matches: over 48 months}
      - user: "yes"
      - utter: utter_application_filed
      - user: Can I finance it?
      - utter: utter_already_applied

  - test_case: refuses impossible figures
    fixtures: [car_chosen]
    steps:
      - user: Can I finance it?
      - user: "-500"
      - utter: utter_down_payment_negative
      - user: $50,000
      - utter: utter_down_payment_too_high
      - user: "0"
      - user: /SetSlots(loan_term=50)
      - utter: utter_ask_loan_term
      - user: 36 months
      - user: "0"
      - utter: utter_income_impossible

  - test_case: offers other terms after a decline
    fixtures: [car_chosen]
    steps:
      - user: Can I finance it?
      - user: /SetSlots(down_payment=0, loan_term=36, annual_income=15000)
      - utter: utter_ask_try_other_terms
      - user: "yes"
      - utter: utter_ask_down_payment
      - user: /SetSlots(down_payment=1000, loan_term=72)
      - utter: utter_ask_try_other_terms
      - user: "no"
      - utter: utter_not_filed

  - test_case: files nothing on a no
    fixtures: [car_chosen]
    steps:
      - user: Can I finance it?
      - user: /SetSlots(down_payment=5000, loan_term=60, annual_income=90000)
      - user: "no"
      - utter: utter_not_filed

  - test_case: finds a car first
    steps:
      - user: Can I get a car loan?
      - utter: utter_ask_find_car_first
      - user: "yes"
      - user: A Toyota Sienna near 94103
      - user: "yes"
      - utter: utter_financing_intro

  - test_case: stops if no car is wanted, or none is taken
    steps:
      - user: Can I get a car loan?
      - user: "no"
        assertions:
          - flow_completed: car_financing
      - user: Can I get a car loan?
      - user: "yes"
      - user: A Toyota Sienna near 94103
      - user: "no"
        assertions:
          - flow_completed: car_financing
          - bot_did_not_utter: {utter_name: utter_financing_intro}

  - test_case: says so when the bank cannot quote
    fixtures: [car_chosen]
    steps:
      - user: Can I finance it?
      - user: /SetSlots(down_payment=5000, loan_term=60, annual_income=90000)
        fail: {quote_loan: unreachable}
      - utter: utter_bank_unavailable

  - test_case: tells a failed application from one whose answer was lost
    fixtures: [car_chosen]
    steps:
      - user: Can I finance it?
      - user: /SetSlots(down_payment=5000, loan_term=60, annual_income=90000)
      - user: "yes"
        fail: {submit_application: unreachable}
      - utter: utter_bank_unavailable
      - user: Can I finance it?
      - user: /SetSlots(down_payment=5000, loan_term=60, annual_income=90000)
      - user: "yes"
        fail: {submit_application: unknown}
      - utter: utter_application_unknown
      - user: Can I finance it?
      - user: /SetSlots(down_payment=5000, loan_term=60, annual_income=90000)
      - user: "yes"
        fail: {submit_application: timed_out}
      - utter: utter_application_unknown

  - test_case: a new recommendation voids a loan that waits for its confirmation
    steps:
      - user: What's a good electric car?
      - user: Find one near 94103
      - user: "yes"
      - user: Can I finance it?
      - user: /SetSlots(down_payment=5000, loan_term=60, annual_income=90000)
      - utter: utter_ask_loan_confirmed
      - user: What's a good minivan?
      - slot_was_set: [{car_model: null}, {car_price: null}, {dealer_name: null}]
      - utter: utter_ask_find_car_first

  - test_case: drops a loan that waited for a car that was not taken
    steps:
      - user: Find a Toyota Sienna near 94103
      - user: Can I finance it?
      - user: "no"
        assertions:
          - flow_completed: car_financing
          - bot_did_not_utter: {utter_name: utter_ask_find_car_first}

  - test_case: gives the list price as the cost of a car that is not held
    steps:
      - user: What's a good electric car?
      - user: What's the total cost?
        assertions:
          - bot_uttered: {text_matches: lists from}

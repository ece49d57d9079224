# What users ask beside an offer or a quote, and after they have applied. These flows only answer, so a wrong guess
# costs less than asking back.
flows:
  total_cost:
    name: the total cost
    description: Say what the quoted or filed loan comes to in all, and how much of that is interest.
    examples:
      - what's the total cost
      - how much will I pay in total
      - what does it all add up to
      - how much interest will I pay
      - what does the whole loan come to
      - what will I have paid by the end
      - how much is that altogether
    <<: &only_answers {run_pattern_completed: false, ask_if_unsure: false}
    steps:
      - noop: true
        next:
          - if: slots.car_price is null
            then:
              - link: car_research
          - else: tell
      - id: tell
        action: utter_total_cost

  loan_rates:
    name: our rates
    description: Give the bank's interest rates for each term, and say what APR means.
    examples:
      - what interest rate can I get
      - what are your car loan rates
      - which term has the lowest rate
      - can you give me a ballpark rate
      - is the rate fixed
      - what does APR mean
      - why is the rate so high
      - what are my options for the term
      - which do most people choose
      - what's the difference between the terms
    <<: *only_answers
    steps:
      - action: utter_loan_rates

  loan_rules:
    name: how our loans work
    description: Explain fees, early repayment, credit checks, and why the bank asks for an income.
    examples:
      - is there a penalty for paying it off early
      - are there any fees on the loan
      - will this affect my credit score
      - my credit isn't great, does that matter
      - why do you need my income
      - does my partner's income count
      - do I need a cosigner
      - when is the first payment due
    <<: *only_answers
    steps:
      - action: utter_loan_rules

  lower_payment:
    name: lowering the payment
    description: Advise on a down payment, or on how to lower the monthly payment or get a declined loan approved.
    examples:
      - that monthly payment is too high
      - can you make the payment lower
      - I can't afford that much a month
      - how do I keep it under 300 a month
      - how much should I put down
      - how much do you suggest
      - is there a minimum down payment
      - what would it take to get approved
      - why was I declined
    not_examples: [I have 5000 for a down payment, what would I pay a month with that down]
    <<: *only_answers
    steps:
      - action: utter_lower_payment

  about_the_hold:
    name: the dealer's hold
    description: Explain what a dealer's price and hold mean, and how to collect the car or release it.
    examples:
      - does the price include taxes and fees
      - is there sales tax on top of that
      - am I committing to anything
      - how long will they hold it
      - does holding it cost anything
      - please release the hold
      - when can I pick up the car
      - can I test drive it
      - can I negotiate the price
      - can I trade in my old car
    <<: *only_answers
    steps:
      - action: utter_about_the_hold

  take_your_time:
    name: taking your time
    description: Answer a user who wants time to think.
    examples:
      - let me think about it
      - I need to talk to my wife first
      - give me a minute
      - I'm not sure yet
      - hmm, maybe
    <<: *only_answers
    steps:
      - action: utter_take_your_time

  application_status:
    name: your application
    description: Give the reference of the loan application that the user has filed, and say where it stands.
    examples:
      - what is my reference
      - remind me of the reference number
      - what's my application number
      - has my application gone through
      - what's the status of my application
      - when will I hear back
      - what happens next
    <<: *only_answers
    steps:
      - action: utter_application_status

  cancel_application:
    name: withdrawing your application
    description: Explain how to cancel or change a loan application that has already been filed.
    examples:
      - cancel my application
      - I want to withdraw the application
      - how do I cancel the loan
      - undo that application
      - I changed my mind about the loan I applied for
      - can I still back out
      - can I change my application
    <<: *only_answers
    steps:
      - action: utter_how_to_withdraw

responses:
  utter_total_cost:
    - condition: slots.loan_total is not null
      text: With your down payment, you would pay {loan_total} in all. {loan_interest} of that is interest.
    - condition: slots.loan_total is null and slots.application_reference and slots.latest_application
      text: With your down payment, the loan that you applied for comes to {{ latest_application.total | money }} in all.
      metadata: {template: jinja}
    - text: The {car_model} is {car_price}. What a loan adds to that depends on the quote.
  utter_loan_rates:
    - text: >-
        Our fixed yearly rates (APR) are 5.5% over 36 months, 5.75% over 48, 6.25% over 60 and 6.75% over 72. With less than 10%
        down, they are 0.75 points higher. A longer term lowers the monthly payment, and costs more in all.
  utter_loan_rules:
    - text: >-
        The loan has no fees, and no penalty if you repay early. A quote doesn't touch your credit. It goes by your household's
        income, which the dealer never sees. The loan desk checks your credit and sets the payment dates after you apply.
  utter_lower_payment:
    - text: >-
        No down payment is required, but 10% gets a better rate, and the monthly payment must be within a quarter of your income.
        To lower it, put more down, take a longer term or pick a cheaper car. You can say "make it 72 months", for example.
  utter_about_the_hold:
    - text: >-
        A hold is free, commits you to nothing, and lapses by itself after a week. The price is before taxes and registration. The
        dealer arranges the test drive, any trade-in and the pickup, and you can discuss the price with them.
  utter_take_your_time:
    - text: Of course, take your time. Nothing happens until you say so.
  utter_application_status:
    - condition: slots.latest_application
      text: >-
        Your application for the {{ latest_application.car }} is filed, and its reference is {{ latest_application.reference }}.
        The loan desk will be in touch with the next steps.
      metadata: {template: jinja}
    - text: I have no application on record in this conversation.
  utter_how_to_withdraw:
    - condition: slots.latest_application
      text: >-
        I can't withdraw or change an application once it is filed. The loan desk at any ACME branch can, until you sign.
        Give them the reference {{ latest_application.reference }}.
      metadata: {template: jinja}
    - text: I have no application on record in this conversation. If you have one, the loan desk at any ACME branch can withdraw it.

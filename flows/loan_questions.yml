# What users ask beside a quote, and after they have applied.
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
    run_pattern_completed: false
    steps:
      - noop: true
        next:
          - if: slots.car_price is null
            then:
              - link: car_research
          - else: tell
      - id: tell
        action: utter_total_cost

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
    run_pattern_completed: false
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
    run_pattern_completed: false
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

flows:
  car_financing:
    name: financing your car
    description: Quote a loan for the car that the user has chosen, and submit the application.
    examples:
      - can I finance it
      - I'd like a car loan
      - what would my monthly payment be
      - what are my financing options
      - apply for an auto loan
      - can I pay for it in installments
      - do I qualify for a loan
      - help me pay for it
      - I need to borrow money for the car
      - get me a loan quote
      - how much would it be per month
      - I want to finance this one
      - now the loan
      - let's talk financing
      - let's apply, with 10k down over 48 months
      - how much would I pay monthly with 20% down
      - let's do the loan, we've saved up for a down payment
      - can we start the application
      - can we start the loan again
      - what would my payments be with 3000 down
    nlu_trigger: [{intent: finance_car}]
    waits_for: [car_shopping]    # An offer that is on the table is settled first.
    steps:
      - id: check_car
        noop: true
        next:
          - if: context.waited_for and not slots.car_taken
            then: END
          - if: slots.car_price is null or (slots.wanted_car and slots.wanted_car != slots.car_model)
            then: offer_to_find
          - if: slots.application_reference is not null
            then:
              - action: utter_already_applied
                next: END
          - else: introduce

      - id: offer_to_find
        collect: find_car_first
        description: Whether the user wants to look for a car before financing.
        ask_before_filling: true
        next:
          - if: slots.find_car_first
            then: find_car
          - else:
              - action: utter_only_dealers_cars
                next: END
      - id: find_car
        call: car_shopping
        next:
          - if: slots.car_taken
            then: introduce
          - else: END

      - id: introduce
        action: utter_financing_intro
      - id: ask_down_payment
        collect: down_payment
        description: The down payment, which may be zero.
        rejections:
          - {if: slots.down_payment < 0, utter: utter_down_payment_negative}
          - {if: slots.down_payment >= slots.car_price, utter: utter_down_payment_too_high}
      - collect: loan_term
        description: The length of the loan, in months.
      - collect: annual_income
        description: The user's yearly income or salary before tax.
        rejections:
          - {if: slots.annual_income <= 0 or slots.annual_income > 100000000, utter: utter_income_impossible}

      - id: quote
        call: quote_loan
        mcp_server: bank
        mapping:
          input:
            - {param: price, slot: car_price}
            - {param: down_payment, slot: down_payment}
            - {param: months, slot: loan_term}
            - {param: annual_income, slot: annual_income}
          output:
            - {slot: loan_amount, value: result.structuredContent.amount}
            - {slot: loan_rate, value: result.structuredContent.rate}
            - {slot: monthly_payment, value: result.structuredContent.monthly_payment}
            - {slot: loan_interest, value: result.structuredContent.interest}
            - {slot: loan_total, value: result.structuredContent.total}
            - {slot: decline_reason, value: result.structuredContent.decline_reason}
        on_error: bank_unavailable
        next:
          - if: slots.decline_reason is null
            then: confirm
          - else: declined

      - id: declined
        collect: try_other_terms
        description: Whether the user wants to try another down payment or term.
        ask_before_filling: true
        next:
          - if: slots.try_other_terms
            then:
              - set_slots: [{down_payment: null}, {loan_term: null}]
                next: ask_down_payment
          - else: not_filed

      - id: confirm
        collect: loan_confirmed
        description: Whether the user agrees to apply for the quoted loan.
        ask_before_filling: true
        next:
          - if: slots.loan_confirmed
            then: apply
          - else: not_filed
      - id: apply
        call: submit_application
        mcp_server: bank
        irreversible: true
        mapping:
          input:
            - {param: car, slot: car_model}
            - {param: dealer, slot: dealer_name}
            - {param: price, slot: car_price}
            - {param: down_payment, slot: down_payment}
            - {param: months, slot: loan_term}
            - {param: annual_income, slot: annual_income}
            - {param: monthly_payment, slot: monthly_payment}
          output:
            - {slot: application_reference, value: result.structuredContent.reference}
            - {slot: latest_application, value: result.structuredContent}
        on_error: bank_unavailable
        on_unknown:
          - action: utter_application_unknown
            next: END
      - action: utter_application_filed
        next: END

      - id: not_filed
        action: utter_not_filed
        next: END
      - id: bank_unavailable
        action: utter_bank_unavailable

intents: [finance_car]

slots:
  find_car_first: {type: bool}
  down_payment: {type: money, currency: USD, percent_of: car_price}
  loan_term:
    type: integer
    choices: {from: "[36, 48, 60, 72]", title: "{{ item }} months"}
  annual_income: {type: money, currency: USD, sensitive: true}
  try_other_terms: {type: bool}
  loan_confirmed: {type: bool}
  # A quote holds only for the figures that it was worked out from.
  loan_rate: &quoted
    type: float
    mappings: [{type: controlled}]
    derived_from: [car_price, down_payment, loan_term, annual_income]
  loan_amount: &quoted_dollars
    <<: *quoted
    type: money
    currency: USD
  monthly_payment: *quoted_dollars
  loan_interest: *quoted_dollars
  loan_total: *quoted_dollars
  decline_reason:
    <<: *quoted
    type: text
  application_reference:
    type: text
    mappings: [{type: controlled}]
    derived_from: [car_model]
  # The bank's receipt, which still holds after the user has moved on to other cars.
  latest_application:
    type: any
    mappings: [{type: controlled}]

responses:
  utter_ask_find_car_first:
    - condition: slots.wanted_car
      text: To quote a loan on the {wanted_car} I need a dealer's price. Shall we find one first?
      buttons: &find_car_first
        - {title: "Yes", payload: /SetSlots(find_car_first=true)}
        - {title: "No", payload: /SetSlots(find_car_first=false)}
    - text: To quote a loan I need a car and its price. Shall we find one first?
      buttons: *find_car_first
  utter_only_dealers_cars:
    - text: Okay. I can finance only a new car that one of our dealers is holding. For any other, the loan desk at an ACME branch can help.
  utter_financing_intro:
    - text: "Let's finance the {{ car_model }} from {{ dealer_name }}, at ${{ car_price | number }}."
      metadata: {template: jinja}
  utter_ask_down_payment:
    - text: How much would you like to put down as a down payment?
  utter_down_payment_negative:
    - text: A down payment can't be less than zero.
  utter_down_payment_too_high:
    - text: "That would pay for the whole car. For a loan, put down less than ${{ car_price | number }}."
      metadata: {template: jinja}
  utter_ask_loan_term:
    - text: "What loan term would you like: 36, 48, 60 or 72 months?"
  utter_ask_annual_income:
    - text: What's your annual income, before tax?
  utter_income_impossible:
    - text: That doesn't look like a yearly income. It has to be more than zero, and at most $100 million.
  utter_ask_try_other_terms:
    - text: "I'm sorry, the bank has declined this loan: {decline_reason} Would you like to try another down payment or term?"
      buttons:
        - {title: "Yes", payload: /SetSlots(try_other_terms=true)}
        - {title: "No", payload: /SetSlots(try_other_terms=false)}
  utter_ask_loan_confirmed:
    - text: >-
        You qualify. Borrowing ${{ loan_amount | number }} over {{ loan_term }} months at
        {{ loan_rate | number(2) }}% APR comes to {{ monthly_payment | money }} a month.
        Shall I submit the application?
      metadata: {template: jinja}
      buttons:
        - {title: "Yes, apply", payload: /SetSlots(loan_confirmed=true)}
        - {title: "No", payload: /SetSlots(loan_confirmed=false)}
  utter_application_filed:
    - text: Your application is filed. Its reference is {application_reference}.
  utter_already_applied:
    - text: >-
        You've already applied for a loan on the {{ car_model }}
        {%- if latest_application %}, at {{ latest_application.monthly_payment | money }} a month
        for {{ latest_application.months }} months{% endif %}. The reference is {{ application_reference }}.
      metadata: {template: jinja}
  utter_application_unknown:
    - text: >-
        I sent your application but lost the bank's answer, so I can't tell whether it was filed. I won't
        send it again. Please check with the bank before you reapply.
  utter_not_filed:
    - text: Okay, I haven't applied for anything.
  utter_bank_unavailable:
    - text: Sorry, I can't reach the loan desk just now, so nothing has been filed. Please try again in a moment.

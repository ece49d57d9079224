# Written by `baton test --record`, and replayed by `baton test`.
recording:
  version: 1
  cases:
    asks the user to rephrase:
      - user: Who won the cup in 1966?
        reply: {commands: [cannot_handle], source: local, by_meaning: true}
    asks which of two flows is meant: []
    keeps its question open through every kind of aside:
      - user: Can I finance it?
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
      - user: Can you repeat that?
        asked: down_payment
        reply: {commands: [repeat_messages], source: local}
    "answers what is asked beside a quote, and comes back to it":
      - user: Can I finance it?
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
      - user: Which rates do you have?
        asked: down_payment
        reply:
          commands: [{start_flow: loan_rates}]
          source: local
          wording: 540d5685
          by_meaning: true
      - tool: bank/quote_loan
        arguments: {price: 42000, down_payment: 5000, months: 60, annual_income: 90000}
        reply:
          tool_returned:
            content:
              - type: text
                text: "{\"amount\":37000.0,\"rate\":6.25,\"monthly_payment\":719.62,\"total\":48177.2,\"interest\":6177.2,\"decline_reason\":null}"
            structured:
              amount: 37000.0
              rate: 6.25
              monthly_payment: 719.62
              total: 48177.2
              interest: 6177.2
              decline_reason: null
      - user: Can I repay it early without a penalty?
        asked: loan_confirmed
        reply:
          commands: [{start_flow: loan_rules}]
          source: local
          wording: 0d72743a
          by_meaning: true
      - user: That payment is more than I can afford
        asked: loan_confirmed
        reply:
          commands: [{start_flow: lower_payment}]
          source: local
          wording: 69e2fbce
          by_meaning: true
      - user: Am I committed if they hold it?
        asked: loan_confirmed
        reply:
          commands: [{start_flow: about_the_hold}]
          source: local
          wording: ae0a09d3
          by_meaning: true
      - user: I need to think about it
        asked: loan_confirmed
        reply:
          commands: [{start_flow: take_your_time}]
          source: local
          wording: bb251ef3
          by_meaning: true
      - user: What would my monthly payment be again?
        asked: loan_confirmed
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
    never mind at the quote files nothing:
      - user: Can I finance it?
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
      - tool: bank/quote_loan
        arguments: {price: 42000, down_payment: 5000, months: 60, annual_income: 90000}
        reply:
          tool_returned:
            content:
              - type: text
                text: "{\"amount\":37000.0,\"rate\":6.25,\"monthly_payment\":719.62,\"total\":48177.2,\"interest\":6177.2,\"decline_reason\":null}"
            structured:
              amount: 37000.0
              rate: 6.25
              monthly_payment: 719.62
              total: 48177.2
              interest: 6177.2
              decline_reason: null
      - user: Never mind
        asked: loan_confirmed
        reply: {commands: [cancel_flow], source: local}
    the user cannot set the price:
      - user: Can I finance it?
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true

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

# Written by `baton test --record`, and replayed by `baton test`.
recording:
  version: 1
  cases:
    "quotes again after a correction, and applies once":
      - user: Can I finance it?
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
      - user: $5k
        asked: down_payment
        reply:
          commands: [{set_slot: {name: down_payment, value: 5000}}]
          source: local
      - user: five years
        asked: loan_term
        reply: {commands: [{set_slot: {name: loan_term, value: 60}}], source: local}
      - user: "90000"
        asked: annual_income
        reply:
          commands: [{set_slot: {name: annual_income, value: 90000}}]
          source: local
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
      - user: Actually, make it 48 months
        asked: loan_confirmed
        reply:
          commands: [{set_slot: {name: loan_term, value: 48}}]
          source: local
          by_meaning: true
      - tool: bank/quote_loan
        arguments: {price: 42000, down_payment: 5000, months: 48, annual_income: 90000}
        reply:
          tool_returned:
            content:
              - type: text
                text: "{\"amount\":37000.0,\"rate\":5.75,\"monthly_payment\":864.71,\"total\":46506.08,\"interest\":4506.08,\"decline_reason\":null}"
            structured:
              amount: 37000.0
              rate: 5.75
              monthly_payment: 864.71
              total: 46506.08
              interest: 4506.08
              decline_reason: null
      - user: "yes"
        asked: loan_confirmed
        reply:
          commands: [{set_slot: {name: loan_confirmed, value: "true"}}]
          source: payload
      - tool: bank/submit_application
        arguments:
          car: Kia EV6
          dealer: Bayview Kia
          price: 42000
          down_payment: 5000
          months: 48
          annual_income: 90000
          monthly_payment: 864.71
        reply:
          tool_returned:
            content:
              - type: text
                text: "{\"reference\":\"ACME-33169535\",\"car\":\"Kia EV6\",\"months\":48,\"monthly_payment\":864.71,\"total\":46506.08}"
            structured:
              reference: ACME-33169535
              car: Kia EV6
              months: 48
              monthly_payment: 864.71
              total: 46506.08
      - user: Can I finance it?
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
    refuses impossible figures:
      - user: Can I finance it?
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
      - user: "-500"
        asked: down_payment
        reply:
          commands: [{set_slot: {name: down_payment, value: -500}}]
          source: local
      - user: $50,000
        asked: down_payment
        reply:
          commands: [{set_slot: {name: down_payment, value: 50000}}]
          source: local
      - user: "0"
        asked: down_payment
        reply: {commands: [{set_slot: {name: down_payment, value: 0}}], source: local}
      - user: 36 months
        asked: loan_term
        reply: {commands: [{set_slot: {name: loan_term, value: "36"}}], source: payload}
      - user: "0"
        asked: annual_income
        reply: {commands: [{set_slot: {name: annual_income, value: 0}}], source: local}
    offers other terms after a decline:
      - user: Can I finance it?
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
      - tool: bank/quote_loan
        arguments: {price: 42000, down_payment: 0, months: 36, annual_income: 15000}
        reply:
          tool_returned:
            content:
              - type: text
                text: "{\"amount\":null,\"rate\":null,\"monthly_payment\":null,\"total\":null,\"interest\":null,\"decline_reason\":\"the payments would take more than a quarter of your income.\"}"
            structured:
              amount: null
              rate: null
              monthly_payment: null
              total: null
              interest: null
              decline_reason: the payments would take more than a quarter of your income.
      - user: "yes"
        asked: try_other_terms
        reply:
          commands: [{set_slot: {name: try_other_terms, value: "true"}}]
          source: payload
      - tool: bank/quote_loan
        arguments: {price: 42000, down_payment: 1000, months: 72, annual_income: 15000}
        reply:
          tool_returned:
            content:
              - type: text
                text: "{\"amount\":null,\"rate\":null,\"monthly_payment\":null,\"total\":null,\"interest\":null,\"decline_reason\":\"the payments would take more than a quarter of your income.\"}"
            structured:
              amount: null
              rate: null
              monthly_payment: null
              total: null
              interest: null
              decline_reason: the payments would take more than a quarter of your income.
      - user: "no"
        asked: try_other_terms
        reply:
          commands: [{set_slot: {name: try_other_terms, value: "false"}}]
          source: payload
    files nothing on a no:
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
      - user: "no"
        asked: loan_confirmed
        reply:
          commands: [{set_slot: {name: loan_confirmed, value: "false"}}]
          source: payload
    finds a car first:
      - user: Can I get a car loan?
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
      - user: "yes"
        asked: find_car_first
        reply:
          commands: [{set_slot: {name: find_car_first, value: "true"}}]
          source: payload
      - agent: action_car_shopping
        text: "yes"
        reply:
          agent_replied:
            completed: false
            texts: ["Which model, or what kind of car, shall I look for?"]
            data: {buttons: [], question: model}
            task: open
      - user: A Toyota Sienna near 94103
        asked: action_car_shopping
        reply: {commands: [continue_agent], source: local, by_meaning: true}
      - agent: action_car_shopping
        text: A Toyota Sienna near 94103
        continues: true
        reply:
          agent_replied:
            completed: false
            texts:
              - Summit Auto, 2 miles from ZIP 94103, has a new red Toyota Sienna for $39,050. Would you like it?
            data:
              model: Toyota Sienna
              offer_price: 39050
              buttons:
                - {title: "Yes, hold it", payload: "yes"}
                - {title: Show me another, payload: another}
                - {title: "No", payload: "no"}
              question: offer
              zip_code: "94103"
            task: open
      - agent: action_car_shopping
        text: "yes"
        data: {car_in_focus: Toyota Sienna, zip_code: "94103"}
        continues: true
        reply:
          agent_replied:
            completed: true
            texts: ["Summit Auto is holding the Toyota Sienna for you at $39,050."]
            data:
              has_recommendation: true
              model: Toyota Sienna
              price: 39050
              dealer: Summit Auto
    "stops if no car is wanted, or none is taken":
      - user: Can I get a car loan?
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
      - user: "no"
        asked: find_car_first
        reply:
          commands: [{set_slot: {name: find_car_first, value: "false"}}]
          source: payload
      - user: Can I get a car loan?
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
      - user: "yes"
        asked: find_car_first
        reply:
          commands: [{set_slot: {name: find_car_first, value: "true"}}]
          source: payload
      - agent: action_car_shopping
        text: "yes"
        reply:
          agent_replied:
            completed: false
            texts: ["Which model, or what kind of car, shall I look for?"]
            data: {buttons: [], question: model}
            task: open
      - user: A Toyota Sienna near 94103
        asked: action_car_shopping
        reply: {commands: [continue_agent], source: local, by_meaning: true}
      - agent: action_car_shopping
        text: A Toyota Sienna near 94103
        continues: true
        reply:
          agent_replied:
            completed: false
            texts:
              - Summit Auto, 2 miles from ZIP 94103, has a new red Toyota Sienna for $39,050. Would you like it?
            data:
              model: Toyota Sienna
              offer_price: 39050
              buttons:
                - {title: "Yes, hold it", payload: "yes"}
                - {title: Show me another, payload: another}
                - {title: "No", payload: "no"}
              question: offer
              zip_code: "94103"
            task: open
      - agent: action_car_shopping
        text: "no"
        data: {car_in_focus: Toyota Sienna, zip_code: "94103"}
        continues: true
        reply:
          agent_replied:
            completed: true
            texts: [No problem. I'll leave it there.]
            data: {has_recommendation: false}
    says so when the bank cannot quote:
      - user: Can I finance it?
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
    tells a failed application from one whose answer was lost:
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
      - user: "yes"
        asked: loan_confirmed
        reply:
          commands: [{set_slot: {name: loan_confirmed, value: "true"}}]
          source: payload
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
      - user: "yes"
        asked: loan_confirmed
        reply:
          commands: [{set_slot: {name: loan_confirmed, value: "true"}}]
          source: payload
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
      - user: "yes"
        asked: loan_confirmed
        reply:
          commands: [{set_slot: {name: loan_confirmed, value: "true"}}]
          source: payload
    a new recommendation voids a loan that waits for its confirmation:
      - user: What's a good electric car?
        reply:
          commands: [{start_flow: car_research}]
          source: local
          wording: 8989cafc
          by_meaning: true
      - tool: research/ask
        arguments: {question: What's a good electric car?}
        reply:
          tool_returned:
            content:
              - type: text
                text: |-
                  Here's what I'd look at (my figures are illustrative):
                  - The Hyundai Ioniq 5 charges very fast and has a roomy cabin (318 miles of range, from $43,000).
                  - The Kia EV6 is quick to charge and fun to drive (310 miles of range, from $44,000).
                  - The Tesla Model 3 has a long range and an easy charging network (360 miles of range, from $42,500).
            structured:
              models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
              car: null
              budget: null
              wishes:
                make: {wanted: [], refused: []}
                body: {wanted: [], refused: []}
                fuel: {wanted: [electric], refused: []}
                refused_models: []
                max_price: null
                min_seats: null
                for_family: false
                ranked_by: null
                cheaper_than: null
                is_small: false
                seen: []
                unknown_car: null
                compared: []
      - user: Find one near 94103
        reply:
          commands: [{start_flow: car_shopping}, {set_slot: {name: zip_code, value: "94103"}}]
          source: payload
          intent: {name: find_car, confidence: 1.0}
          wording: d8498967
      - agent: action_car_shopping
        text: Find one near 94103
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          wanted_kind:
            make: {wanted: [], refused: []}
            body: {wanted: [], refused: []}
            fuel: {wanted: [electric], refused: []}
            min_seats: null
            refused_models: []
          zip_code: "94103"
        reply:
          agent_replied:
            completed: false
            texts:
              - Summit Auto, 12 miles from ZIP 94103, has a new green Hyundai Ioniq 5 for $44,050. Would you like it?
            data:
              model: Hyundai Ioniq 5
              offer_price: 44050
              buttons:
                - {title: "Yes, hold it", payload: "yes"}
                - {title: Show me another, payload: another}
                - {title: "No", payload: "no"}
              question: offer
              zip_code: "94103"
            task: open
      - agent: action_car_shopping
        text: "yes"
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          car_in_focus: Hyundai Ioniq 5
          wanted_kind:
            make: {wanted: [], refused: []}
            body: {wanted: [], refused: []}
            fuel: {wanted: [electric], refused: []}
            min_seats: null
            refused_models: []
          zip_code: "94103"
        continues: true
        reply:
          agent_replied:
            completed: true
            texts: ["Summit Auto is holding the Hyundai Ioniq 5 for you at $44,050."]
            data:
              has_recommendation: true
              model: Hyundai Ioniq 5
              price: 44050
              dealer: Summit Auto
      - user: Can I finance it?
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
      - tool: bank/quote_loan
        arguments: {price: 44050, down_payment: 5000, months: 60, annual_income: 90000}
        reply:
          tool_returned:
            content:
              - type: text
                text: "{\"amount\":39050.0,\"rate\":6.25,\"monthly_payment\":759.49,\"total\":50569.4,\"interest\":6519.4,\"decline_reason\":null}"
            structured:
              amount: 39050.0
              rate: 6.25
              monthly_payment: 759.49
              total: 50569.4
              interest: 6519.4
              decline_reason: null
      - user: What's a good minivan?
        asked: loan_confirmed
        reply:
          commands: [{start_flow: car_research}]
          source: local
          wording: 8989cafc
          by_meaning: true
      - tool: research/ask
        arguments:
          question: What's a good minivan?
          about: Hyundai Ioniq 5
          recommended: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          wishes:
            make: {wanted: [], refused: []}
            body: {wanted: [], refused: []}
            fuel: {wanted: [electric], refused: []}
            refused_models: []
            max_price: null
            min_seats: null
            for_family: false
            ranked_by: null
            cheaper_than: null
            is_small: false
            seen: []
            unknown_car: null
            compared: []
        reply:
          tool_returned:
            content:
              - type: text
                text: |-
                  Here's what I'd look at (my figures are illustrative):
                  - The Toyota Sienna uses far less fuel than other minivans (36 mpg, from $40,000).
                  - The Honda Odyssey has flexible seats and drives like a car (22 mpg, from $42,500).
                  - The Kia Carnival has the most luggage room for the price (21 mpg, from $37,500).
            structured:
              models: [Toyota Sienna, Honda Odyssey, Kia Carnival]
              car: null
              budget: null
              wishes:
                make: {wanted: [], refused: []}
                body: {wanted: [minivan], refused: []}
                fuel: {wanted: [], refused: []}
                refused_models: []
                max_price: null
                min_seats: null
                for_family: false
                ranked_by: null
                cheaper_than: null
                is_small: false
                seen: []
                unknown_car: null
                compared: []
    drops a loan that waited for a car that was not taken:
      - user: Find a Toyota Sienna near 94103
        reply:
          commands: [{start_flow: car_shopping}]
          source: local
          wording: d8498967
          by_meaning: true
      - agent: action_car_shopping
        text: Find a Toyota Sienna near 94103
        reply:
          agent_replied:
            completed: false
            texts:
              - Summit Auto, 2 miles from ZIP 94103, has a new red Toyota Sienna for $39,050. Would you like it?
            data:
              model: Toyota Sienna
              offer_price: 39050
              buttons:
                - {title: "Yes, hold it", payload: "yes"}
                - {title: Show me another, payload: another}
                - {title: "No", payload: "no"}
              question: offer
              zip_code: "94103"
            task: open
      - user: Can I finance it?
        asked: action_car_shopping
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
      - agent: action_car_shopping
        text: "no"
        data: {car_in_focus: Toyota Sienna, zip_code: "94103"}
        continues: true
        reply:
          agent_replied:
            completed: true
            texts: [No problem. I'll leave it there.]
            data: {has_recommendation: false}
    gives the list price as the cost of a car that is not held:
      - user: What's a good electric car?
        reply:
          commands: [{start_flow: car_research}]
          source: local
          wording: 8989cafc
          by_meaning: true
      - tool: research/ask
        arguments: {question: What's a good electric car?}
        reply:
          tool_returned:
            content:
              - type: text
                text: |-
                  Here's what I'd look at (my figures are illustrative):
                  - The Hyundai Ioniq 5 charges very fast and has a roomy cabin (318 miles of range, from $43,000).
                  - The Kia EV6 is quick to charge and fun to drive (310 miles of range, from $44,000).
                  - The Tesla Model 3 has a long range and an easy charging network (360 miles of range, from $42,500).
            structured:
              models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
              car: null
              budget: null
              wishes:
                make: {wanted: [], refused: []}
                body: {wanted: [], refused: []}
                fuel: {wanted: [electric], refused: []}
                refused_models: []
                max_price: null
                min_seats: null
                for_family: false
                ranked_by: null
                cheaper_than: null
                is_small: false
                seen: []
                unknown_car: null
                compared: []
      - user: What's the total cost?
        reply:
          commands: [{start_flow: total_cost}]
          source: local
          wording: c5bdb2c5
          by_meaning: true
      - tool: research/ask
        arguments:
          question: What's the total cost?
          about: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          recommended: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          wishes:
            make: {wanted: [], refused: []}
            body: {wanted: [], refused: []}
            fuel: {wanted: [electric], refused: []}
            refused_models: []
            max_price: null
            min_seats: null
            for_family: false
            ranked_by: null
            cheaper_than: null
            is_small: false
            seen: []
            unknown_car: null
            compared: []
        reply:
          tool_returned:
            content:
              - type: text
                text: |-
                  The Hyundai Ioniq 5 lists from $43,000.
                  The Kia EV6 lists from $44,000.
                  The Tesla Model 3 lists from $42,500.
            structured:
              models: []
              car: null
              budget: null
              wishes:
                make: {wanted: [], refused: []}
                body: {wanted: [], refused: []}
                fuel: {wanted: [electric], refused: []}
                refused_models: []
                max_price: null
                min_seats: null
                for_family: false
                ranked_by: null
                cheaper_than: null
                is_small: false
                seen: []
                unknown_car: null
                compared: []

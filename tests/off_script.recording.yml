# Written by `baton test --record`, and replayed by `baton test`.
recording:
  version: 1
  cases:
    finds the car that is picked by its place:
      - user: ok find me the second one
        reply:
          commands: [{start_flow: car_shopping}]
          source: local
          wording: d8498967
          by_meaning: true
      - agent: action_car_shopping
        text: ok find me the second one
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          wanted_car: Kia EV6
        reply:
          agent_replied:
            completed: false
            texts: [What ZIP code shall I search near for the Kia EV6?]
            data: {model: Kia EV6, buttons: [], question: zip_code}
            task: open
    finds the car that is picked by its make:
      - user: I'll take the Kia
        reply:
          commands: [{start_flow: car_shopping}]
          source: local
          wording: d8498967
          by_meaning: true
      - agent: action_car_shopping
        text: I'll take the Kia
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          wanted_car: Kia EV6
        reply:
          agent_replied:
            completed: false
            texts: [What ZIP code shall I search near for the Kia EV6?]
            data: {model: Kia EV6, buttons: [], question: zip_code}
            task: open
    searches at once when the pick comes with a ZIP code:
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
      - user: ok that one. 10001
        reply:
          commands: [{start_flow: car_shopping}, {set_slot: {name: zip_code, value: "10001"}}]
          source: payload
          intent: {name: find_car, confidence: 1.0}
          wording: d8498967
      - agent: action_car_shopping
        text: ok that one. 10001
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          wanted_kind:
            make: {wanted: [], refused: []}
            body: {wanted: [], refused: []}
            fuel: {wanted: [electric], refused: []}
            min_seats: null
            refused_models: []
          zip_code: "10001"
        reply:
          agent_replied:
            completed: false
            texts:
              - Riverbend Cars, 9 miles from ZIP 10001, has a new white Hyundai Ioniq 5 for $44,200. Would you like it?
            data:
              model: Hyundai Ioniq 5
              offer_price: 44200
              buttons:
                - {title: "Yes, hold it", payload: "yes"}
                - {title: Show me another, payload: another}
                - {title: "No", payload: "no"}
              question: offer
              zip_code: "10001"
            task: open
    takes a yes to its suggestion:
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
      - user: yes please
        reply:
          commands: [{start_flow: car_shopping}]
          source: payload
          intent: {name: find_car, confidence: 1.0}
          wording: d8498967
      - agent: action_car_shopping
        text: yes please
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          wanted_kind:
            make: {wanted: [], refused: []}
            body: {wanted: [], refused: []}
            fuel: {wanted: [electric], refused: []}
            min_seats: null
            refused_models: []
        reply:
          agent_replied:
            completed: false
            texts: [What ZIP code shall I search near for the Hyundai Ioniq 5?]
            data: {model: Hyundai Ioniq 5, buttons: [], question: zip_code}
            task: open
    leaves out what is ruled out:
      - user: family car, 3 kids, not electric
        reply:
          commands: [{start_flow: car_research}]
          source: local
          wording: 8989cafc
          by_meaning: true
      - tool: research/ask
        arguments: {question: "family car, 3 kids, not electric"}
        reply:
          tool_returned:
            content:
              - type: text
                text: |-
                  Here's what I'd look at (my figures are illustrative):
                  - The Honda CR-V is quiet and spacious (40 mpg, from $35,500).
                  - The Toyota Sienna uses far less fuel than other minivans (36 mpg, from $40,000).
                  - The Toyota RAV4 is dependable and holds its value (41 mpg, from $33,000).
            structured:
              models: [Honda CR-V, Toyota Sienna, Toyota RAV4]
              car: null
              budget: null
              wishes:
                make: {wanted: [], refused: []}
                body: {wanted: [], refused: []}
                fuel: {wanted: [], refused: [electric]}
                refused_models: []
                max_price: null
                min_seats: 5
                for_family: true
                ranked_by: null
                cheaper_than: null
                is_small: false
                seen: []
                unknown_car: null
                compared: []
    "answers a question at the ZIP code, and asks again":
      - agent: action_car_shopping
        text: /find_car
        data: {recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]}
        reply:
          agent_replied:
            completed: false
            texts: [What ZIP code shall I search near for the Hyundai Ioniq 5?]
            data: {model: Hyundai Ioniq 5, buttons: [], question: zip_code}
            task: open
      - user: how did it do in crash tests?
        asked: action_car_shopping
        reply:
          commands: [{start_flow: car_research}]
          source: local
          wording: 8989cafc
          by_meaning: true
      - tool: research/ask
        arguments:
          question: how did it do in crash tests?
          about: Hyundai Ioniq 5
          recommended: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
        reply:
          tool_returned:
            content:
              - type: text
                text: The Hyundai Ioniq 5 has a safety rating of 5 stars out of 5.
            structured:
              models: []
              car: null
              budget: null
              wishes:
                make: {wanted: [], refused: []}
                body: {wanted: [], refused: []}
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
      - user: safety?
        asked: action_car_shopping
        reply:
          commands: [{start_flow: car_research}]
          source: local
          wording: 8989cafc
          by_meaning: true
      - tool: research/ask
        arguments:
          question: safety?
          about: Hyundai Ioniq 5
          recommended: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          wishes:
            make: {wanted: [], refused: []}
            body: {wanted: [], refused: []}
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
        reply:
          tool_returned:
            content:
              - type: text
                text: The Hyundai Ioniq 5 has a safety rating of 5 stars out of 5.
            structured:
              models: []
              car: null
              budget: null
              wishes:
                make: {wanted: [], refused: []}
                body: {wanted: [], refused: []}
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
    takes an offer on a thumbs up:
      - agent: action_car_shopping
        text: /find_car
        data: {recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]}
        reply:
          agent_replied:
            completed: false
            texts: [What ZIP code shall I search near for the Hyundai Ioniq 5?]
            data: {model: Hyundai Ioniq 5, buttons: [], question: zip_code}
            task: open
      - user: "10001"
        asked: action_car_shopping
        reply: {commands: [continue_agent], source: local}
      - agent: action_car_shopping
        text: "10001"
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          car_in_focus: Hyundai Ioniq 5
        continues: true
        reply:
          agent_replied:
            completed: false
            texts:
              - Riverbend Cars, 9 miles from ZIP 10001, has a new white Hyundai Ioniq 5 for $44,200. Would you like it?
            data:
              model: Hyundai Ioniq 5
              offer_price: 44200
              buttons:
                - {title: "Yes, hold it", payload: "yes"}
                - {title: Show me another, payload: another}
                - {title: "No", payload: "no"}
              question: offer
              zip_code: "10001"
            task: open
      - user: 👍
        asked: action_car_shopping
        reply: {commands: [continue_agent], source: local}
      - agent: action_car_shopping
        text: "yes"
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          car_in_focus: Hyundai Ioniq 5
          zip_code: "10001"
        continues: true
        reply:
          agent_replied:
            completed: true
            texts: ["Riverbend Cars is holding the Hyundai Ioniq 5 for you at $44,200."]
            data:
              has_recommendation: true
              model: Hyundai Ioniq 5
              price: 44200
              dealer: Riverbend Cars
    takes an offer on a k:
      - agent: action_car_shopping
        text: /find_car
        data: {recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]}
        reply:
          agent_replied:
            completed: false
            texts: [What ZIP code shall I search near for the Hyundai Ioniq 5?]
            data: {model: Hyundai Ioniq 5, buttons: [], question: zip_code}
            task: open
      - user: "10001"
        asked: action_car_shopping
        reply: {commands: [continue_agent], source: local}
      - agent: action_car_shopping
        text: "10001"
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          car_in_focus: Hyundai Ioniq 5
        continues: true
        reply:
          agent_replied:
            completed: false
            texts:
              - Riverbend Cars, 9 miles from ZIP 10001, has a new white Hyundai Ioniq 5 for $44,200. Would you like it?
            data:
              model: Hyundai Ioniq 5
              offer_price: 44200
              buttons:
                - {title: "Yes, hold it", payload: "yes"}
                - {title: Show me another, payload: another}
                - {title: "No", payload: "no"}
              question: offer
              zip_code: "10001"
            task: open
      - user: k
        asked: action_car_shopping
        reply: {commands: [continue_agent], source: local}
      - agent: action_car_shopping
        text: "yes"
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          car_in_focus: Hyundai Ioniq 5
          zip_code: "10001"
        continues: true
        reply:
          agent_replied:
            completed: true
            texts: ["Riverbend Cars is holding the Hyundai Ioniq 5 for you at $44,200."]
            data:
              has_recommendation: true
              model: Hyundai Ioniq 5
              price: 44200
              dealer: Riverbend Cars
    takes no offer on a doubt or a question:
      - agent: action_car_shopping
        text: /find_car
        data: {recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]}
        reply:
          agent_replied:
            completed: false
            texts: [What ZIP code shall I search near for the Hyundai Ioniq 5?]
            data: {model: Hyundai Ioniq 5, buttons: [], question: zip_code}
            task: open
      - user: "10001"
        asked: action_car_shopping
        reply: {commands: [continue_agent], source: local}
      - agent: action_car_shopping
        text: "10001"
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          car_in_focus: Hyundai Ioniq 5
        continues: true
        reply:
          agent_replied:
            completed: false
            texts:
              - Riverbend Cars, 9 miles from ZIP 10001, has a new white Hyundai Ioniq 5 for $44,200. Would you like it?
            data:
              model: Hyundai Ioniq 5
              offer_price: 44200
              buttons:
                - {title: "Yes, hold it", payload: "yes"}
                - {title: Show me another, payload: another}
                - {title: "No", payload: "no"}
              question: offer
              zip_code: "10001"
            task: open
      - user: not sure I want it
        asked: action_car_shopping
        reply: {commands: [continue_agent], source: local, by_meaning: true}
      - user: is that a good deal?
        asked: action_car_shopping
        reply:
          commands: [{start_flow: car_research}]
          source: local
          wording: 8989cafc
          by_meaning: true
      - tool: research/ask
        arguments:
          question: is that a good deal?
          about: Hyundai Ioniq 5
          recommended: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
        reply:
          tool_returned:
            content: [{type: text, text: "The Hyundai Ioniq 5 lists from $43,000."}]
            structured:
              models: []
              car: null
              budget: null
              wishes:
                make: {wanted: [], refused: []}
                body: {wanted: [], refused: []}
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
    settles an offer before it finances it:
      - agent: action_car_shopping
        text: /find_car
        data: {recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]}
        reply:
          agent_replied:
            completed: false
            texts: [What ZIP code shall I search near for the Hyundai Ioniq 5?]
            data: {model: Hyundai Ioniq 5, buttons: [], question: zip_code}
            task: open
      - user: "10001"
        asked: action_car_shopping
        reply: {commands: [continue_agent], source: local}
      - agent: action_car_shopping
        text: "10001"
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          car_in_focus: Hyundai Ioniq 5
        continues: true
        reply:
          agent_replied:
            completed: false
            texts:
              - Riverbend Cars, 9 miles from ZIP 10001, has a new white Hyundai Ioniq 5 for $44,200. Would you like it?
            data:
              model: Hyundai Ioniq 5
              offer_price: 44200
              buttons:
                - {title: "Yes, hold it", payload: "yes"}
                - {title: Show me another, payload: another}
                - {title: "No", payload: "no"}
              question: offer
              zip_code: "10001"
            task: open
      - user: can I finance it?
        asked: action_car_shopping
        reply:
          commands: [{start_flow: car_financing}]
          source: local
          wording: 6ba87c39
          by_meaning: true
      - agent: action_car_shopping
        text: "yes"
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          car_in_focus: Hyundai Ioniq 5
          zip_code: "10001"
        continues: true
        reply:
          agent_replied:
            completed: true
            texts: ["Riverbend Cars is holding the Hyundai Ioniq 5 for you at $44,200."]
            data:
              has_recommendation: true
              model: Hyundai Ioniq 5
              price: 44200
              dealer: Riverbend Cars
    says when an offer is over the budget:
      - user: recommend an electric SUV under 40k
        reply:
          commands: [{start_flow: car_research}]
          source: local
          wording: 8989cafc
          by_meaning: true
      - tool: research/ask
        arguments: {question: recommend an electric SUV under 40k}
        reply:
          tool_returned:
            content:
              - type: text
                text: |-
                  Here's what I'd look at (my figures are illustrative):
                  - The Chevrolet Equinox EV gives a lot of range for the money (315 miles of range, from $35,000).
                  - The Ford Mustang Mach-E handles well and has a big front trunk (300 miles of range, from $40,000).
            structured:
              models: [Chevrolet Equinox EV, Ford Mustang Mach-E]
              car: null
              budget: 40000
              wishes:
                make: {wanted: [], refused: []}
                body: {wanted: [suv], refused: []}
                fuel: {wanted: [electric], refused: []}
                refused_models: []
                max_price: 40000
                min_seats: null
                for_family: false
                ranked_by: null
                cheaper_than: null
                is_small: false
                seen: []
                unknown_car: null
                compared: []
      - user: find the second one near 10001
        reply:
          commands:
            - {start_flow: car_shopping}
            - {set_slot: {name: wanted_car, value: Ford Mustang Mach-E}}
            - {set_slot: {name: zip_code, value: "10001"}}
          source: payload
          intent: {name: find_car, confidence: 1.0}
          wording: d8498967
      - agent: action_car_shopping
        text: find the second one near 10001
        data:
          recommended_car_models: [Chevrolet Equinox EV, Ford Mustang Mach-E]
          wanted_kind:
            make: {wanted: [], refused: []}
            body: {wanted: [suv], refused: []}
            fuel: {wanted: [electric], refused: []}
            min_seats: null
            refused_models: []
          wanted_car: Ford Mustang Mach-E
          zip_code: "10001"
        reply:
          agent_replied:
            completed: false
            texts:
              - Oak Street Motors, 5 miles from ZIP 10001, has a new silver Ford Mustang Mach-E for $40,200. Would you like it?
            data:
              model: Ford Mustang Mach-E
              offer_price: 40200
              buttons:
                - {title: "Yes, hold it", payload: "yes"}
                - {title: Show me another, payload: another}
                - {title: "No", payload: "no"}
              question: offer
              zip_code: "10001"
            task: open
      - user: show me another
        asked: action_car_shopping
        reply: {commands: [continue_agent], source: local}
      - agent: action_car_shopping
        text: another
        data:
          recommended_car_models: [Chevrolet Equinox EV, Ford Mustang Mach-E]
          car_in_focus: Ford Mustang Mach-E
          wanted_kind:
            make: {wanted: [], refused: []}
            body: {wanted: [suv], refused: []}
            fuel: {wanted: [electric], refused: []}
            min_seats: null
            refused_models: []
          wanted_car: Ford Mustang Mach-E
          zip_code: "10001"
        continues: true
        reply:
          agent_replied:
            completed: false
            texts:
              - No problem. Next on your list is the Chevrolet Equinox EV.
              - Oak Street Motors, 16 miles from ZIP 10001, has a new white Chevrolet Equinox EV for $36,000. Would you like it?
            data:
              model: Chevrolet Equinox EV
              offer_price: 36000
              buttons:
                - {title: "Yes, hold it", payload: "yes"}
                - {title: Show me another, payload: another}
                - {title: "No", payload: "no"}
              question: offer
              zip_code: "10001"
            task: open
    takes a percentage and a term in years at once:
      - user: 10% down over four years
        asked: down_payment
        reply:
          commands:
            - {set_slot: {name: down_payment, value: 4200}}
            - {set_slot: {name: loan_term, value: 48}}
          source: local
          by_meaning: true
    takes all three answers at once:
      - user: 5000 down, 60 months, I earn 91234
        asked: down_payment
        reply:
          commands:
            - {set_slot: {name: down_payment, value: 5000}}
            - {set_slot: {name: loan_term, value: 60}}
            - {set_slot: {name: annual_income, value: 91234}}
          source: local
          by_meaning: true
      - tool: bank/quote_loan
        arguments: {price: 42000, down_payment: 5000, months: 60, annual_income: 91234}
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
    "gives the loan's total, and changes its term":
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
      - user: what's the total cost?
        asked: loan_confirmed
        reply:
          commands: [{start_flow: total_cost}]
          source: local
          wording: c5bdb2c5
          by_meaning: true
      - user: can I change the term?
        asked: loan_confirmed
        reply:
          commands: [{set_slot: {name: loan_term, value: null}}]
          source: local
          by_meaning: true
      - user: "48"
        asked: loan_term
        reply: {commands: [{set_slot: {name: loan_term, value: "48"}}], source: payload}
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
    corrects the income after a decline:
      - tool: bank/quote_loan
        arguments: {price: 42000, down_payment: 5000, months: 60, annual_income: 9000}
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
      - user: sorry I meant 90000
        asked: try_other_terms
        reply:
          commands: [{set_slot: {name: annual_income, value: 90000}}]
          source: local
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
    "gives the reference, and says how to cancel":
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
      - tool: bank/submit_application
        arguments:
          car: Kia EV6
          dealer: Bayview Kia
          price: 42000
          down_payment: 5000
          months: 60
          annual_income: 90000
          monthly_payment: 719.62
        reply:
          tool_returned:
            content:
              - type: text
                text: "{\"reference\":\"ACME-40431459\",\"car\":\"Kia EV6\",\"months\":60,\"monthly_payment\":719.62,\"total\":48177.2}"
            structured:
              reference: ACME-40431459
              car: Kia EV6
              months: 60
              monthly_payment: 719.62
              total: 48177.2
      - user: what is my reference?
        reply:
          commands: [{start_flow: application_status}]
          source: local
          wording: 2796090e
          by_meaning: true
      - user: cancel my application
        reply:
          commands: [{start_flow: cancel_application}]
          source: local
          wording: d4754ffa
          by_meaning: true
    does not suggest the loan that was just refused:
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
      - user: no thanks
        asked: loan_confirmed
        reply:
          commands: [{set_slot: {name: loan_confirmed, value: "false"}}]
          source: payload

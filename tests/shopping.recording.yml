# Written by `baton test --record`, and replayed by `baton test`.
recording:
  version: 1
  cases:
    comes back to the dealer's question after a digression:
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
      - user: Okay, find one near me.
        reply:
          commands: [{start_flow: car_shopping}]
          source: payload
          intent: {name: find_car, confidence: 1.0}
          wording: d8498967
      - agent: action_car_shopping
        text: Okay, find one near me.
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
      - user: What's its safety rating?
        asked: action_car_shopping
        reply:
          commands: [{start_flow: car_research}]
          source: local
          wording: 8989cafc
          by_meaning: true
      - tool: research/ask
        arguments:
          question: What's its safety rating?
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
                text: The Hyundai Ioniq 5 has a safety rating of 5 stars out of 5.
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
      - user: "94103"
        asked: action_car_shopping
        reply: {commands: [continue_agent], source: local}
      - agent: action_car_shopping
        text: "94103"
        data:
          recommended_car_models: [Hyundai Ioniq 5, Kia EV6, Tesla Model 3]
          car_in_focus: Hyundai Ioniq 5
          wanted_kind:
            make: {wanted: [], refused: []}
            body: {wanted: [], refused: []}
            fuel: {wanted: [electric], refused: []}
            min_seats: null
            refused_models: []
        continues: true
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
    never mind cancels the search:
      - user: Find a Kia EV6 near me
        reply:
          commands: [{start_flow: car_shopping}]
          source: local
          wording: d8498967
          by_meaning: true
      - agent: action_car_shopping
        text: Find a Kia EV6 near me
        reply:
          agent_replied:
            completed: false
            texts: [What ZIP code shall I search near for the Kia EV6?]
            data: {model: Kia EV6, buttons: [], question: zip_code}
            task: open
      - user: Never mind
        asked: action_car_shopping
        reply: {commands: [cancel_flow], source: local}
      - cancel: action_car_shopping
        reply: {dismissed: {confirmed: true}}
    apologises when the dealer is down:
      - user: Find a Kia EV6 near me
        reply:
          commands: [{start_flow: car_shopping}]
          source: local
          wording: d8498967
          by_meaning: true

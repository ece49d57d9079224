# Written by `baton test --record`, and replayed by `baton test`.
recording:
  version: 1
  cases:
    greets and says goodbye:
      - user: hello
        reply:
          commands: [{start_flow: welcome}]
          source: local
          wording: 3e97a82b
          by_meaning: true
      - user: thanks, bye
        reply:
          commands: [{start_flow: goodbye}]
          source: local
          wording: 15706aa6
          by_meaning: true
    "recommends cars, and a question about one leaves them alone":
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
      - user: What's its safety rating?
        reply:
          commands: [{start_flow: car_research}]
          source: local
          wording: 8989cafc
          by_meaning: true
      - tool: research/ask
        arguments:
          question: What's its safety rating?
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
                  The Hyundai Ioniq 5 has a safety rating of 5 stars out of 5.
                  The Kia EV6 has a safety rating of 5 stars out of 5.
                  The Tesla Model 3 has a safety rating of 5 stars out of 5.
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
    sends a knowledge question to research:
      - tool: research/ask
        arguments: {question: What's the range of the Kia EV6?}
        reply:
          tool_returned:
            content: [{type: text, text: The Kia EV6 is electric and gets 310 miles of range.}]
            structured:
              models: []
              car: Kia EV6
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
    apologises when research is down:
      - user: What's a good electric car?
        reply:
          commands: [{start_flow: car_research}]
          source: local
          wording: 8989cafc
          by_meaning: true

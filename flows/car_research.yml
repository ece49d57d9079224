flows:
  car_research:
    name: researching cars
    description: Recommend car models, or answer a question about a car's safety, range, fuel economy, price or size.
    examples:
      - what's a good electric car
      - which SUV should I get
      - recommend a reliable family car
      - suggest a hybrid sedan on a tight budget
      - what's the best pickup truck
      - I need a minivan with seven seats
      - I'm thinking of buying a new car
      - is there anything cheaper
      - what's its safety rating
      - how safe is it
      - what is the range on a charge
      - what gas mileage does it get
      - how many seats and how much cargo space does it have
      - how much does it cost
      - what's the list price
      - how much is that one
      - does it have all-wheel drive
      - tell me more about that model
      - how does it compare with the other one
      - how did it do in crash tests
      - is that a good deal
      - is it reliable
      - which of those is the cheapest
      - family car for two kids, nothing electric
      - show me some other options
      - I need a car but don't know where to start
      - what can I get for 30 thousand
      - show me the hybrids
      - I'm looking for a small used sedan
      - those are over my budget
      - is it expensive to run
      - can I pick a different car
      - which of the two is better
    not_examples: [how much should I put down, which term do you recommend, are there taxes and fees on top]
    inputs:
      - {slot: cars_meant, description: The recommended cars that the question is about.}
    steps:
      - action: action_car_research
        on_error:
          - action: utter_research_unavailable
            next: END

slots:
  recommended_car_models:
    type: list
    mappings: [{type: controlled}]
  # What "it" means: the car that research or the dealer spoke of last.
  car_in_focus:
    type: text
    mappings: [{type: controlled}]
    derived_from: [recommended_car_models]
  cars_meant:
    type: list
    choices: {from: slots.recommended_car_models}
  # What the last recommendation went by, so that "not electric" can narrow it.
  car_wishes:
    type: any
    mappings: [{type: controlled}]
  # The part of that which a dealer may know.
  wanted_kind:
    type: any
    mappings: [{type: controlled}]
  budget:
    type: money
    currency: USD
    mappings: [{type: controlled}]

responses:
  utter_research_unavailable:
    - text: Sorry, I can't reach my car research just now. Please try again in a moment.

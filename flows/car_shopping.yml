flows:
  car_shopping:
    name: finding your car
    description: Find a specific car in stock at a local dealer, once the user knows which model they want.
    examples:
      - find one near me
      - is it in stock nearby
      - where can I buy one
      - find me a dealer
      - search local dealerships
      - are there any available in my area
      - who sells it around here
      - look for one close to my ZIP code
      - I want to buy it
      - check the inventory at dealers near me
      - locate one for sale
      - let's go shopping for it
      - find a Volvo XC40 near me
      - is there an Audi Q4 in stock near 10001
      - I'll take that one
      - I'll take the Subaru
      - I'd like to go for the Mazda
      - let's go with the first one
      - find me the last one
      - find a Ford Escape
      - find me a Tesla Model S
      - I'll go with the Honda then
      - do you have any Subarus available
      - I'll go with the Forester
      - that one sounds lovely, could you see if there's one around here
      - actually I want the Jeep
    inputs:
      - {slot: wanted_car, description: The recommended car that the user has picked.}
      - {slot: zip_code, description: The ZIP code to search near.}
    persisted_slots: [zip_code]
    nlu_trigger: [{intent: find_car}]
    steps:
      - action: action_car_shopping
        repeatable: true    # Searching again commits the customer to nothing.
        on_error:
          - action: utter_dealer_unavailable
            next: END

intents: [find_car]

slots:
  wanted_car:
    type: text
    choices: {from: slots.recommended_car_models}
    derived_from: [recommended_car_models]
  zip_code: {type: code, pattern: "[0-9]{5}"}
  offer_price:
    type: money
    currency: USD
    mappings: [{type: controlled}]
  # Whether the latest search ended with a car.
  car_taken:
    type: bool
    mappings: [{type: controlled}]
    derived_from: [recommended_car_models]
  # A new recommendation discards this, which starts a waiting search again with the new models.
  dealer_question:
    type: text
    mappings: [{type: controlled}]
    derived_from: [recommended_car_models]
  # Only the dealer sets these three, and a new recommendation discards them.
  car_model:
    type: text
    mappings: [{type: controlled}]
    derived_from: [recommended_car_models]
  car_price:
    type: money
    currency: USD
    mappings: [{type: controlled}]
    derived_from: [car_model]
  dealer_name:
    type: text
    mappings: [{type: controlled}]
    derived_from: [car_model]

responses:
  utter_dealer_unavailable:
    - text: Sorry, I can't reach the dealers just now. Please try again in a moment.
  utter_over_budget:
    - condition: slots.budget and slots.offer_price > slots.budget
      text: "Just so you know, this one is ${{ (offer_price - budget) | number }} over your budget of ${{ budget | number }}."
      metadata: {template: jinja}

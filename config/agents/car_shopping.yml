agent:
  name: action_car_shopping
  protocol: a2a
  description: Finds a car at a nearby dealer, and holds it once the user takes it.
configuration:
  agent_card: agent_cards/car_search_agent.json
  url: ${ACE_DEALER_URL}
contract:
  # The dealer is another company. It never learns the user's income, or what they asked the bank.
  slots: [recommended_car_models, car_in_focus, zip_code]
  transcript: own
  outputs:
    - {slot: zip_code, value: data.zip_code}
    - {slot: dealer_question, value: data.question}
    - {slot: car_in_focus, value: data.model}
    - {slot: car_model, value: data.model, if: data.has_recommendation, required: true}
    - {slot: car_price, value: data.price, if: data.has_recommendation, required: true}
    - {slot: dealer_name, value: data.dealer, if: data.has_recommendation, required: true}

agent:
  name: action_car_shopping
  protocol: a2a
  description: Finds a car at a nearby dealer, and holds it once the user takes it.
configuration:
  agent_card: agent_cards/car_search_agent.json
  url: ${ACE_DEALER_URL}
contract:
  # The dealer is another company. It never learns the user's income or budget, or reads what they told the bank.
  slots: [recommended_car_models, wanted_car, wanted_kind, car_in_focus, zip_code]
  transcript: own
  awaits:
    - {if: data.question == "zip_code", type: code, pattern: "[0-9]{5}"}
    - {if: data.question == "offer", type: bool, remark: utter_over_budget}
  outputs:
    - {slot: zip_code, value: data.zip_code, if: data.zip_code}
    - {slot: budget, value: data.budget, if: data.budget}
    - {slot: offer_price, value: data.offer_price}
    - {slot: car_taken, value: data.has_recommendation}
    - {slot: dealer_question, value: data.question}
    - {slot: car_in_focus, value: data.model}
    - {slot: car_model, value: data.model, if: data.has_recommendation, required: true}
    - {slot: car_price, value: data.price, if: data.has_recommendation, required: true}
    - {slot: dealer_name, value: data.dealer, if: data.has_recommendation, required: true}

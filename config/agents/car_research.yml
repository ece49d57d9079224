agent:
  name: action_car_research
  protocol: mcp
  description: Researches car models, recommends some with reasons, and answers questions about them.
configuration:
  prompt_template: prompts/car_research.jinja2
  limits: {rounds: 6, seconds: 120}
  without_model:
    tool: ask
    arguments:
      question: user_message
      about: slots.car_in_focus or slots.car_model or slots.recommended_car_models
      cars: slots.cars_meant
      recommended: slots.recommended_car_models
      wishes: slots.car_wishes
connections:
  mcp_servers:
    - name: research
contract:
  slots: [recommended_car_models, cars_meant, car_in_focus, car_model, car_wishes, budget]
  returns:
    models:
      type: list
      description: The models newly recommended, best first, as make and model. Only if the user asked for a recommendation.
    car:
      type: text
      description: The one model that the answer is about, if the user named it.
    budget:
      type: float
      description: The most that the user wants to pay for the car, in dollars, if they have said.
  outputs:
    # A small model may give its answer as plain text, with no `task_completed` to carry the list.
    - {slot: recommended_car_models, value: tools.ask.models, if: not data and tools.ask.models}
    - {slot: recommended_car_models, value: data.models, if: data.models}
    - {slot: car_in_focus, value: data.car, if: data.car}
    - {slot: budget, value: data.budget, if: data.budget or data.models}
    - {slot: car_wishes, value: tools.ask.wishes, if: tools.ask.wishes}
    - slot: wanted_kind
      if: tools.ask.wishes
      value: >-
        dict(make=tools.ask.wishes.make, body=tools.ask.wishes.body, fuel=tools.ask.wishes.fuel,
          min_seats=tools.ask.wishes.min_seats, refused_models=tools.ask.wishes.refused_models)

# A flow or response with a built-in's name replaces it.
flows:
  pattern_completed:
    description: Suggest the next step on the way to a car.
    steps:
      - action: utter_next_step

  pattern_search:
    description: Ace's only knowledge is its car research.
    steps:
      - link: car_research

responses:
  utter_next_step:
    - condition: slots.car_price is not null and slots.application_reference is null
      text: I can arrange financing whenever you like.
      buttons: [{title: Finance it, payload: /finance_car}]
    - condition: slots.car_price is null and (slots.recommended_car_models or slots.car_in_focus)
      text: I can look for one near you whenever you like.
      buttons: [{title: Find one near me, payload: /find_car}]
    - text: What else can I do for you?
  utter_ask_rephrase:
    - condition: context.expected
      text: "Sorry, I didn't follow that. I need {{ context.expected }}."
      metadata: {template: jinja}
    - text: Sorry, I didn't follow that. I can research cars, find one near you and finance it.
  utter_corrected_previous_input:
    - text: Okay, let me work with that instead.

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
    - condition: slots.car_price is null and slots.car_taken is null and (slots.recommended_car_models or slots.car_in_focus)
      text: I can look for one near you whenever you like.
      buttons: [{title: Find one near me, payload: /find_car}]
    - text: What else can I do for you?
  utter_ask_rephrase:
    - condition: context.expected
      text: "Sorry, I didn't follow that. I need {{ context.expected }}."
      metadata: {template: jinja}
    - text: Sorry, I didn't follow that. I can research cars, find one near you and finance it.
  utter_boolean_slot_rejection:
    - text: No rush. So that I get this right, I'll only go ahead on a plain yes.
  utter_corrected_previous_input:
    - text: >-
        {% set names = {"down_payment": "the down payment", "loan_term": "the term", "annual_income": "your income",
          "wanted_car": "the car", "zip_code": "the ZIP code"} %}
        {%- set changed = context.corrected_slots | items | rejectattr(1, "none") | map("first") | select("in", names) | list -%}
        Okay{% for slot in changed %}{{ ", I've changed" if loop.first else " and" }} {{ names[slot] }}{% endfor %}.
      metadata: {template: jinja}
  utter_flow_waits:
    - text: Yes, I can arrange a loan. First let's settle on the car.

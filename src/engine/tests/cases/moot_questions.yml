# A question between flows gives way when the user asks for something new.
cases:
  an_offer_of_flows_withdraws_anything_else:
    include: [pizzeria]
    rasa_version: "3.15"
    steps:
      - {model: start flow hours, stack: {has: pattern_completed}}
      - model: disambiguate flows order book
        replies: [utter_clarification_options_rasa]
        stack: {lacks: pattern_completed}

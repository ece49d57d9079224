flows:
  order_pizza:
    description: Order a pizza.
    steps:
      - collect: size
      - collect: count
      - action: utter_ordered
slots:
  size: {type: categorical, values: [small, large]}
  count: {type: float}
responses:
  utter_ask_size: [{text: "Which size?"}]
  utter_ask_count: [{text: "How many?"}]
  utter_ordered: [{text: "Ordered {size} pizzas."}]

intents: [order]
flows:
  order:
    description: Order a coffee.
    nlu_trigger: [{intent: order}]
    run_pattern_completed: false
    steps:
      - {id: size, collect: size}
      - {id: card, collect: card}
      - {id: thanks, action: utter_ordered}
slots:
  size: {type: text}
  card: {type: text, sensitive: true}
responses:
  utter_ask_size:
    - text: Which **size**?
      buttons:
        - {title: <b>Menu</b>, url: "javascript:window.ran = 1"}
        - {title: Large, payload: /SetSlots(size=large)}
  utter_ask_card: [{text: Your card number?}]
  utter_ordered: [{text: "One {size} coffee is coming. It goes on {card}."}]

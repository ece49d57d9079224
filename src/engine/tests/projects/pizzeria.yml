# A pizzeria, for most of the rules.
flows:
  order:
    name: order a pizza
    description: Order pizza.
    steps:
      - collect: size
      - collect: quantity
        rejections:
          - {if: slots.quantity > 20, utter: utter_too_many}
          - {if: slots.quantity > 10, utter: utter_phone_us}
      - action: utter_summary
      - collect: confirmed
        ask_before_filling: true
      - action: utter_ordered
  book:
    name: book a table
    description: Book a table.
    steps:
      - collect: guests
      - action: utter_booked
  review:
    name: leave a review
    description: Leave a review.
    steps:
      - collect: comment
      - action: utter_thanks
  hours:
    name: see opening hours
    description: Tell the opening hours.
    steps:
      - action: utter_hours
slots:
  size: {type: categorical, values: [Small, Large]}
  quantity: {type: float}
  confirmed: {type: bool}
  guests: {type: float, min_value: 1, max_value: 8}
  comment: {type: text}
responses:
  utter_summary:
    - text: "{quantity} of the {size}"

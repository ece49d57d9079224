# A customer's details, and the slots that are derived from them.
flows:
  profile:
    description: Take the user's details.
    persisted_slots: [city, nickname, income]
    steps:
      - collect: city
      - collect: nickname
      - {collect: income, rejections: [{if: slots.income > 900000, utter: utter_too_high}]}
      - action: utter_noted
  finance:
    description: Finance the car.
    steps: [{collect: agreed, ask_before_filling: true}, {action: utter_financed}]
  move:
    description: Move to another city.
    persisted_slots: [city]
    steps: [{set_slots: [{city: Bergen}]}]
slots:
  city: {type: text}
  nickname: {type: text}
  income: {type: float, sensitive: true}
  agreed: {type: bool}
  model: {type: text, mappings: [{type: controlled}], derived_from: [city]}
  price: {type: float, mappings: [{type: controlled}], derived_from: [model]}
  zip: {type: text, mappings: [{type: controlled}]}
responses:
  utter_ask_city: [{text: "City?"}]
  utter_ask_nickname: [{text: "Nickname?"}]
  utter_ask_income: [{text: "Income?"}]
  utter_too_high: [{text: "Surely not {value}."}]
  utter_noted: [{text: "Noted {income}."}]
  utter_ask_agreed: [{text: "Finance {price}?"}]
  utter_financed: [{text: "Financed {price}."}]

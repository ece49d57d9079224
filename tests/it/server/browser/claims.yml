intents: [claim]
flows:
  claim:
    description: Make an insurance claim.
    nlu_trigger: [{intent: claim}]
    inputs: [day, street]
    steps:
      - id: amount
        collect: amount
        next:
          - if: slots.amount > 10000 and slots.note != 'waived by the manager of the regional office' and slots.note != 'settled'
            then:
              - id: escalate
                set_slots: [{note: referred to an assessor who will visit the site}, {amount: null}]
                next: END
          - if: slots.amount > 100
            then: assess
          - else: thank
      - {id: assess, call: assess_the_damage_to_the_building_and_to_its_contents, undo: withdraw}
      - {id: thank, action: utter_thank_the_customer_for_their_patience_with_us}
      - {id: sure, collect: sure}
      - {id: file, action: utter_filed}
  assess_the_damage_to_the_building_and_to_its_contents: {description: Assess it., steps: [{call: building}]}
  building: {description: Assess the building., steps: [{call: roof}]}
  roof: {description: Assess the roof., steps: [{call: tiles}]}
  tiles: {description: Count the tiles., steps: [{collect: tiles}]}
  withdraw: {description: Withdraw it., steps: [{action: utter_withdrawn}]}
slots:
  amount: {type: float}
  day: {type: date}
  street: {type: text}
  note: {type: text}
  tiles: {type: float}
  sure: {type: bool}
responses:
  utter_ask_amount: [{text: How much?}]
  utter_ask_tiles: [{text: How many tiles?}]
  utter_ask_sure: [{text: Shall I file it?}]
  utter_thank_the_customer_for_their_patience_with_us: [{text: Thank you.}]
  utter_filed: [{text: Filed.}]
  utter_withdrawn: [{text: Withdrawn.}]

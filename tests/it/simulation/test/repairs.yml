flows:
  book_repair:
    description: Book a bike repair.
    examples: [my brakes squeak]
    steps:
      - collect: frame_size
      - id: find
        action: find_bay
        on_error: [{id: sorry, action: utter_sorry, next: END}]
        next:
          - if: slots.member
            then: [{id: discount, action: utter_discount, next: END}]
          - else: [{id: booked, action: utter_booked, next: END}]
  opening_hours:
    description: Say when the shop is open.
    steps: [{action: utter_hours}]
actions: [find_bay]
slots:
  frame_size: {type: float}
  bay: {type: text, mappings: [{type: controlled}]}
  member: {type: bool, mappings: [{type: controlled}]}
responses:
  utter_ask_frame_size:
    - text: What size is the frame?
      buttons: [{title: Medium, payload: /SetSlots(frame_size=54)}]
  utter_booked: [{text: "Booked in bay {bay}."}]
  utter_discount: [{text: "Booked in bay {bay}, at the members' price."}]
  utter_sorry: [{text: No bay could be found.}]
  utter_hours: [{text: We open at nine.}]

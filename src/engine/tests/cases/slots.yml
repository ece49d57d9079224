# Slot types, mappings, validation and resets.
cases:
  a_value_is_stored_in_its_slots_type:
    include: [pizzeria]
    steps:
      - model: [start flow order, set slot size LARGE, set slot quantity 2]
        replies: [utter_summary, utter_ask_confirmed]
        texts.0: 2.0 of the Large
      - model: set slot confirmed TRUE
        replies: [utter_ordered, utter_can_do_something_else]
        set.confirmed: [true, null]
      - model: [start flow review, set slot comment 50]
        replies: [utter_thanks, utter_can_do_something_else]
        set.comment: ["50", null]

  the_word_none_is_an_answer_like_any_other:
    include: [pizzeria]
    steps:
      - edit:
          file: flows/pizzeria.yml
          replace: "comment: {type: text}"
          with: "comment: {type: text, mappings: [type: from_text]}"
      - model: start flow review
        replies: [utter_ask_comment]
      - user: None
        replies: [utter_thanks, utter_can_do_something_else]
        set.comment: [None, null]

  a_value_of_the_wrong_type_is_stored_then_rejected_with_that_types_response:
    include: [pizzeria]
    steps:
      - model: start flow order
        replies: [utter_ask_size]
      - model: set slot size huge
        replies: [utter_categorical_slot_rejection, utter_ask_size]
        set.size: [huge, null]
      - model: set slot size small
        replies: [utter_ask_quantity]
      - model: set slot quantity lots
        replies: [utter_float_slot_rejection, utter_ask_quantity]
      - model: set slot quantity 1
        replies: [utter_summary, utter_ask_confirmed]
      - model: set slot confirmed perhaps
        replies: [utter_boolean_slot_rejection, utter_ask_confirmed]

  a_declared_range_is_enforced_and_the_rejection_can_show_the_value:
    include: [pizzeria]
    project: |
      responses: {utter_float_slot_rejection: [{text: 'Not {value}.'}]}
    steps:
      - model: [start flow book, set slot guests 9]
        replies: [utter_float_slot_rejection, utter_ask_guests]
        texts.0: {starts: Not 9}

  what_an_action_sets_is_not_converted_and_outlives_the_flow:
    project: |
      flows:
        balance:
          description: Show the balance.
          steps:
            - action: fetch
              next:
                - if: slots.debts = 0
                  then: [{action: utter_balance, next: END}]
                - else: END
      actions: [fetch]
      slots:
        debts: {type: text, mappings: [{type: controlled}]}
        balance: {type: float, mappings: [{type: controlled}]}
      responses:
        utter_balance: [{text: '${balance}'}]
    actions:
      fetch:
        events: [{event: slot, name: debts, value: 0}, {event: slot, name: balance, value: 1200}]
    steps:
      - model: start flow balance
        replies: [utter_balance, utter_can_do_something_else]
        texts.0: $1200
        slots.balance: 1200

  intents_start_flows_and_fill_the_slots_mapped_in_that_flow:
    project: &mapped |
      intents: [pay, tip, agree]
      entities: [sum]
      flows:
        pay:
          description: Pay.
          nlu_trigger: [{intent: pay}]
          steps: [{collect: amount}, {collect: card}, {collect: agreed}, {action: utter_paid}]
        tip:
          description: Tip.
          nlu_trigger: [{intent: {name: tip, confidence_threshold: 0.8}}]
          steps: [{collect: gratuity}, {action: utter_tipped}]
      slots:
        amount: {type: float, mappings: [{type: from_entity, entity: sum, conditions: [{active_flow: pay}]}]}
        gratuity: {type: float, mappings: [{type: from_entity, entity: sum, conditions: [{active_flow: tip}]}]}
        card: {type: text, mappings: [{type: controlled}]}
        agreed: {type: bool, mappings: [{type: from_intent, intent: agree, value: true}]}
        admin: {type: bool, mappings: [{type: controlled}]}
      responses:
        utter_ask_card:
          - text: Which card?
            buttons: [{title: Blue, payload: /SetSlots(card=blue one)}, {title: Red, payload: "/SetSlots(card=red, admin=true)"}]
    steps:
      - user: '/pay{"sum": 12}'
        replies: [utter_ask_card]
        set.amount: [12.0]
        set.gratuity: []
      - user: /SetSlots(card=blue one)
        replies: [utter_ask_agreed]
      - user: /agree
        replies: [utter_paid, utter_can_do_something_else]
        sent.model: []

  an_intent_below_its_threshold_starts_nothing:
    project: *mapped
    steps:
      - user: /tip@0.5
        started: []
      - user: /tip@0.9
        replies: [utter_ask_gratuity]

  the_model_cannot_fill_a_controlled_slot_and_a_payload_only_one_that_is_collected:
    project: *mapped
    steps:
      - user: '/pay{"sum": 12}'
        replies: [utter_ask_card]
      - model: set slot card green
        replies: [utter_ask_rephrase, utter_ask_card]
      - user: /SetSlots(card=red, admin=true)
        replies: [utter_ask_agreed]
        slots.admin: null

  run_action_every_turn_refreshes_a_slot_on_each_message:
    include: [pizzeria]
    project: |
      actions: [read_oven]
      slots:
        oven: {type: float, mappings: [{type: controlled, run_action_every_turn: read_oven}]}
    actions:
      read_oven: {events: [{event: slot, name: oven, value: 300}]}
    steps:
      - model: start flow book
        replies: [utter_ask_guests]
      - model: set slot guests 2
        replies: [utter_booked, utter_can_do_something_else]
        sent.actions.read_oven: {count: 2}
        slots.oven: 300

  a_value_given_early_and_refused_by_validation_is_asked_for_at_once:
    project: &validated |
      flows:
        sign_up:
          description: Sign up.
          steps: [{collect: name}, {collect: age}, {collect: pin}, {collect: city}, {action: utter_done}]
      slots:
        name: {type: text}
        city: {type: text}
        age:
          type: float
          validation:
            rejections: [{if: slots.age < 18, utter: utter_too_young}]
        pin:
          type: text
          validation:
            rejections: [{if: 'not slots.pin matches "^[0-9]{4}$"', utter: utter_bad_pin}]
            refill_utter: utter_pin_again
    steps:
      - model: [start flow sign_up, set slot age 12]
        replies: [utter_too_young, utter_ask_age]
      - model: set slot age 13
        replies: [utter_too_young, utter_ask_age]
      - model: set slot age 30
        replies: [utter_ask_name]

  two_refused_values_are_refilled_one_at_a_time_the_last_first:
    project: *validated
    steps:
      - model: [start flow sign_up, set slot age 12, set slot pin abc]
        replies: [utter_bad_pin, utter_pin_again]
      - model: set slot pin 1234
        replies: [utter_too_young, utter_ask_age]
      - model: set slot age 30
        replies: [utter_ask_name]

  a_corrected_value_is_validated_after_it_is_acknowledged:
    project: *validated
    steps:
      - model: [start flow sign_up, set slot name Ada, set slot age 30]
        replies: [utter_ask_pin]
      - model: set slot age 12
        replies: [utter_corrected_previous_input, utter_too_young, utter_ask_age]
      - model: set slot age 31
        replies: [utter_ask_pin]

  a_flow_that_ends_resets_every_slot_that_it_names_but_those_it_keeps:
    project: |
      flows:
        tea:
          description: Make tea.
          persisted_slots: [cup]
          steps:
            - set_slots: [{kettle: hot}]
            - collect: cup
            - {collect: milk, next: [{if: slots.milk = 'goat', then: rare}, {else: END}]}
            - {id: rare, collect: farm}
      slots:
        kettle: {type: text, initial_value: cold}
        cup: {type: text}
        milk: {type: text}
        farm: {type: text}
    steps:
      - model: [start flow tea, set slot cup tall, set slot milk oat]
        replies: [utter_can_do_something_else]
        set.kettle: [hot, cold]
        set.farm: [null]
        set.cup: [tall]
      - model: start flow tea
        replies: [utter_ask_milk]

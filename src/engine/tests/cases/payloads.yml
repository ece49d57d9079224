# Messages that start with a slash.
cases:
  set_slots_takes_several_pairs_and_words_for_null_and_skips_the_model:
    include: [pizzeria]
    steps:
      - model: start flow order
        replies: [utter_ask_size]
      - user: /SetSlots(size=large, quantity=2)
        replies: [utter_summary, utter_ask_confirmed]
      - user: /SetSlots(quantity=None)
        replies: [utter_corrected_previous_input, utter_ask_quantity]
        sent.model: {count: 1}

  set_slots_reaches_a_flow_that_could_start:
    include: [pizzeria]
    steps:
      - user: /SetSlots(guests=4)
        replies: []
      - model: start flow book
        replies: [utter_booked, utter_can_do_something_else]

  a_malformed_set_slots_or_one_with_eleven_pairs_sets_nothing:
    include: [pizzeria]
    steps:
      - model: start flow book
        replies: [utter_ask_guests]
      - user: /SetSlots(guests)
        replies: [utter_ask_rephrase, utter_ask_guests]
        set.guests: []
      - user: /SetSlots(guests=(2))
        replies: [utter_ask_rephrase, utter_ask_guests]
        set.guests: []
      - user: /SetSlots(guests=2
        replies: [utter_ask_rephrase, utter_ask_guests]
        set.guests: []
      - user: >-
          /SetSlots(guests=2, guests=2, guests=2, guests=2, guests=2, guests=2,
          guests=2, guests=2, guests=2, guests=2, guests=2)
        replies: [utter_ask_rephrase, utter_ask_guests]
        set.guests: []

  an_unknown_intent_is_text_for_the_model:
    include: [pizzeria]
    steps:
      - user: /a_table_please
        model: start flow book
        replies: [utter_ask_guests]
        sent.model.last.prompt: {has: a_table_please, lacks: /a_table_please}

  an_intent_starts_a_subroutine_or_a_projects_own_pattern_but_obeys_a_real_guard:
    include: [pizzeria]
    project: |
      intents: [wave, bow, enter]
      flows:
        wave: {description: Wave., if: false, nlu_trigger: [{intent: wave}], steps: [{action: utter_wave}]}
        pattern_bow: {description: Bow., nlu_trigger: [{intent: bow}], steps: [{action: utter_bow}]}
        enter: {description: Enter., if: slots.confirmed, nlu_trigger: [{intent: enter}], steps: [{action: utter_in}]}
    steps:
      - user: /wave
        replies: [utter_wave, utter_can_do_something_else]
      - user: /bow
        replies: [utter_bow]
      - user: /enter
        replies: [utter_ask_rephrase]

  an_intent_that_only_a_mapping_names_fills_its_slot:
    project: |
      flows:
        fit: {description: Fit., steps: [{collect: fit}, {action: utter_fitted}]}
      slots:
        fit: {type: text, mappings: [{type: from_entity, entity: fit, intent: inform}]}
    steps:
      - model: start flow fit
        replies: [utter_ask_fit]
      - user: '/inform{"fit": "m"}'
        replies: [utter_fitted, utter_can_do_something_else]
        set.fit.0: m

# Understanding with no model and no embeddings.
every_case:
  no_model: true

cases:
  words_choose_a_flow_and_bring_its_plain_values:
    include: [bikes]
    steps:
      - each:
          - {user: I'd like to hire a bike, commands: [start flow rent_bike]}
          - {user: My chain is broken, commands: [start flow book_repair]}
          - {user: Rent a small bike for two years, commands: [start flow rent_bike, set slot size small, set slot term 24]}
          - {user: Rent a bike for 12 people, commands: [start flow rent_bike]}
          - {user: "What is the capital of Peru?", commands: [cannot handle]}
          - {user: I want my member's discount, commands: [cannot handle]}
          - {user: hello, commands: [chitchat]}
          - {user: Let me talk to a human, commands: [human handoff]}

  a_refusal_starts_nothing_but_a_flow_that_undoes:
    include: [bikes]
    steps:
      - each:
          - {user: I don't want to rent a bike, commands: [cannot handle]}
          - {user: I do not need a repair, commands: [cannot handle]}
          - {user: no don't rent a bike, commands: [cannot handle]}
          - {user: "No rental, please", commands: [cannot handle]}
          - {user: Stop my bike rental, commands: [cannot handle]}
          - {user: "I don't want a rental, fix my brakes", commands: [start flow book_repair]}
          - {user: "My brakes don't work, they are broken", commands: [start flow book_repair]}
          - {user: Please cancel my order, commands: [start flow cancel_order]}

  only_unreserved_agreement_is_a_yes:
    include: [bikes]
    variants:
      to a rental:
        steps:
          - user: /rent
          - user: /SetSlots(rider=Ada)
          - user: /SetSlots(size=large)
          - user: /SetSlots(deposit=100)
          - user: /SetSlots(term=6)
          - user: /SetSlots(yearly_distance=3777)
          - each:
              - {user: "Yes", commands: [set slot confirmed true]}
              - {user: "Sure, go ahead!", commands: [set slot confirmed true]}
              - {user: "That sounds great, thanks", commands: [set slot confirmed true]}
              - {user: "Sure, why not", commands: [set slot confirmed true]}
              - {user: No problem, commands: [cannot handle]}
              - {user: "no", commands: [set slot confirmed false]}
              - {user: "No, thanks", commands: [set slot confirmed false]}
              - {user: Absolutely not, commands: [set slot confirmed false]}
              - {user: That's not right, commands: [set slot confirmed false]}
              - {user: I don't think so, commands: [set slot confirmed false]}
              - {user: "Yes, but on Friday", commands: [cannot handle]}
              - {user: "Okay, for Grace", commands: [cannot handle]}
              - {user: Yeah no, commands: [cannot handle]}
              - {user: I'm good, commands: [cannot handle]}
              - {user: I'm not sure, commands: [cannot handle]}
              - {user: no idea, commands: [cannot handle]}
              - {user: No complaints from me, commands: [cannot handle]}
              - {user: no I have changed jobs, commands: [set slot confirmed false]}
              - {user: "Is that right?", commands: [cannot handle]}
              - {user: "ok, that's too expensive", commands: [cannot handle]}
              - {user: "yeah, that's steep", commands: [cannot handle]}
              - {user: ok thanks anyway, commands: [cannot handle]}
              - {user: "Sure, let me think about it", commands: [cannot handle]}
      to a cancellation:
        steps:
          - user: /call_off
          - {user: "Yes, cancel it", commands: [set slot sure true]}

  numbers_are_read_in_digits_and_words:
    include: [bikes]
    steps:
      - user: /rent
      - user: /SetSlots(rider=Ada)
      - user: /SetSlots(size=large)
      - each:
          - {user: "$25k", commands: [set slot deposit 25000]}
          - {user: "1,250.50 dollars", commands: [set slot deposit 1250.5]}
          - {user: I can put down two hundred and fifty, commands: [set slot deposit 250]}
          - {user: 1.1 thousand, commands: [set slot deposit 1100]}
          - {user: about 50, commands: [read back deposit 50]}
          - {user: half a million, commands: [set slot deposit 500000]}
          - {user: ".3 million", commands: [set slot deposit 300000]}
          - {user: "5 point 25", commands: [set slot deposit 5.25]}
          - {user: "-$40", commands: [set slot deposit -40]}
          - {user: nothing, commands: [set slot deposit 0]}
          - {user: "50, not 60", commands: [set slot deposit 50]}
          - {user: "50 or 60", commands: [cannot handle]}
          - {user: "1,5", commands: [read back deposit 1.5]}
          - {user: "10%", commands: [cannot handle]}
          - {user: "40 euros", texts.0: "Sorry, 40 euros is in another currency.", slots.deposit: null}
          - {user: one moment, commands: [cannot handle]}
          - {user: "Why would it be 50?", commands: [cannot handle]}

  a_number_is_converted_to_the_unit_of_its_slot:
    include: [bikes]
    steps:
      - user: /rent
      - user: /SetSlots(rider=Ada)
      - user: /SetSlots(size=large)
      - user: /SetSlots(deposit=100)
      - each:
          - {user: two years, commands: [set slot term 24]}
          - {user: a year, commands: [set slot term 12]}
          - {user: "12", commands: [set slot term 12]}
          - {user: "7 months", commands: [set slot term 7]}
          - {user: ten days, commands: [cannot handle]}
      - user: /SetSlots(term=6)
      - {user: 100 a month, commands: [set slot yearly_distance 1200]}

  a_category_is_picked_by_name_position_or_button:
    include: [bikes]
    steps:
      - user: /rent
      - user: /SetSlots(rider=Ada)
      - each:
          - {user: LARGE, commands: [set slot size large]}
          - {user: "Extra large, please", commands: [set slot size extra large]}
          - {user: "not large, small", commands: [set slot size small]}
          - {user: the first one, commands: [set slot size small]}
          - {user: for a child, commands: [set slot size small]}
          - {user: small or large, commands: [cannot handle]}

  a_text_is_cut_only_from_known_framing_and_prose_is_read_back_whole:
    include: [bikes]
    variants:
      a name:
        steps:
          - user: /rent
          - each:
              - {user: Will, commands: [set slot rider Will]}
              - {user: Jean-Luc O'Neill, commands: [set slot rider Jean-Luc O'Neill]}
              - {user: It's for Grace Hopper., commands: [set slot rider Grace Hopper]}
              - {user: my name is ada, commands: [set slot rider ada]}
              - {user: I don't know, commands: [cannot handle]}
      a day and a problem:
        steps:
          - user: /repair
          - each:
              - {user: "Could we do the 3rd of May?", commands: [set slot day the 3rd of May]}
              - {user: I am free next Friday, commands: [set slot day next Friday]}
          - user: today
          - each:
              - {user: It doesn't go uphill., commands: [read back problem It doesn't go uphill.]}

  a_correction_finds_its_slot_or_changes_nothing:
    include: [bikes]
    steps:
      - user: /rent
      - user: /SetSlots(rider=Ada)
      - user: /SetSlots(size=large)
      - user: /SetSlots(deposit=100)
      - user: /SetSlots(term=6)
      - each:
          - {user: "Actually, make it 12 months", commands: [set slot term 12]}
          - {user: I ride about 12, commands: [read back yearly_distance 12]}
          - {user: "Actually, make it 500", commands: [cannot handle]}
      - user: /SetSlots(yearly_distance=3777)
      - each:
          - {user: "Actually, make it 12 months", commands: [set slot term 12]}
          - {user: "No, make it 24", commands: [set slot term 24]}
          - {user: "Yes, but for a year", commands: [read back term 12]}
          - {user: Change the deposit to 24, commands: [set slot deposit 24]}
          - {user: "Make it $150 and two years", commands: [set slot deposit 150, set slot term 24]}
          - {user: Change the term from 6 to 12, commands: [set slot term 12]}
          - {user: small instead, commands: [set slot size small]}
          - {user: "Sorry, I meant Grace", commands: [read back rider Grace]}
          - {user: "No, make it 500", commands: [read back deposit 500]}
          - {user: "sorry, I meant 37770", commands: [set slot yearly_distance 37770]}
          - {user: "sorry, I meant 120", commands: [read back deposit 120]}
          - {user: "what would it be with a deposit of 150 instead?", commands: [read back deposit 150]}
          - {user: "what would it cost with a deposit of 150?", commands: [read back deposit 150]}
          - {user: "Make the deposit 150. I don't want to pay much later.", commands: [read back deposit 150]}
          - {user: change deposit to 150, commands: [set slot deposit 150]}
          - {user: "That's over my 80. Make the deposit 70", commands: [read back deposit 70]}
          - {user: "We can just about manage that. Yes, go ahead!", commands: [read back confirmed true]}
          - {user: "It must have a bell, though. Yes", commands: [cannot handle]}

  any_question_can_be_cancelled_repeated_or_left_for_another_flow:
    include: [bikes]
    steps:
      - user: /rent
      - each: &ways_out
          - {user: Never mind, commands: [cancel flow]}
          - {user: I want to stop, commands: [cancel flow]}
          - {user: Cancel the rental, commands: [cancel flow]}
          - {user: "Forget it, when do you close?", commands: [cancel flow, start flow opening_hours]}
          - {user: "Could you say that again?", commands: [repeat]}
          - {user: skip this, commands: [skip question]}
          - {user: "What are your opening hours?", commands: [start flow opening_hours]}
          - {user: Cancel my order, commands: [start flow cancel_order]}
      - user: /SetSlots(rider=Ada)
      - each:
          - {user: I don't want to rent a large bike, commands: [cannot handle]}
      - user: /SetSlots(size=large)
      - each: *ways_out
      - each:
          - {user: Don't cancel, commands: [cannot handle]}
          - {user: I don't want to rent a bike, commands: [cancel flow]}
      - user: /SetSlots(deposit=100)
      - user: /SetSlots(term=6)
      - user: /SetSlots(yearly_distance=3777)
      - each: *ways_out

  an_answer_is_not_lost_to_a_flow_whose_examples_hold_such_a_value:
    project: |
      flows:
        price_car:
          description: Tell the price of a car.
          examples: [how much is a Honda Civic, anything under $500, cars sold in San Jose]
          steps: [action: utter_priced]
        donate:
          description: Give to charity.
          nlu_trigger: [intent: donate]
          steps:
            - {collect: gift, description: The gift. Zero if the user gives nothing.}
            - collect: town
            - collect: is_sure
      intents: [donate]
      slots: {gift: {type: float}, town: {type: text}, is_sure: {type: bool}}
      responses:
        utter_priced: [text: Priced.]
        utter_ask_gift: [text: How much?]
        utter_ask_town: [text: Where?]
        utter_ask_is_sure: [text: Sure?]
    steps:
      - user: /donate
      - each:
          - {user: "$5k", commands: [set slot gift 5000]}
          - {user: "$500", commands: [set slot gift 500]}
          - {user: "under $500", commands: [read back gift 500]}
          - {user: "What's the price of a Civic?", commands: [start flow price_car]}
      - user: "5"
      - each:
          - {user: San Jose, commands: [set slot town San Jose]}
          - {user: It's in San Jose, commands: [set slot town San Jose]}
          - {user: "What's the price of a Civic?", commands: [start flow price_car]}
      - user: Leeds
      - {user: $500, commands: [read back gift 500]}

  a_request_for_the_opposite_starts_nothing:
    project: |
      responses: {utter_done: [text: Done.]}
      flows:
        close_account: {description: Close an account., examples: [I want to close an account, shut my account], steps: [action: utter_done]}
        block_card: {description: Block a card., examples: [how do I freeze my card, my card is gone], steps: [action: utter_done]}
        unlock_phone: {description: Unlock a phone., examples: [my phone is stuck, unlock my phone], steps: [action: utter_done]}
        hours: {description: Say when we close the shop., examples: [when do you close, when does the shop close], steps: [action: utter_done]}
        raise_limit: {description: Raise the limit., examples: [raise my limit, reduce my limit], steps: [action: utter_done]}
    steps:
      - each:
          - {user: I want to open an account, started: []}
          - {user: how do I unfreeze my card, started: []}
          - {user: lock my phone, started: []}
          - {user: I want to close my account, started: [close_account]}
          - {user: how do I lock my card, started: [block_card]}
          - {user: my phone is locked, started: [unlock_phone]}
          - {user: when does the shop open, started: [hours]}
          - {user: lower my limit, started: [raise_limit]}

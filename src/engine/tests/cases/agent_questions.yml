# An agent's buttons, what its question awaits, and a flow that waits for it to finish.
every_case:
  include: [phones]
  files:
    config/agents/warehouse.yml: |
      agent: {name: warehouse, protocol: a2a, description: Takes orders.}
      configuration: {agent_card: 'http://127.0.0.1:1/'}
      contract:
        outputs: [{slot: price, value: data.price}]
        awaits:
          - {if: data.price, type: bool, remark: utter_expensive}
          - {if: data.wants == "postcode", type: code, pattern: "[0-9]{4}"}

cases:
  a_button_is_picked_in_words_and_the_agent_gets_its_payload:
    no_model: true
    steps:
      - user: /order
        agent: {asks: "Which colour?", data: {buttons: [Black, {title: Sea green, payload: green-2}]}}
        rest.0.buttons: [{title: Black, payload: Black}, {title: Sea green, payload: green-2}]
      - each:
          - {user: green-2, agent: {says: Done.}, sent.agent.1.text: green-2}
          - {user: sea green please, agent: {says: Done.}, sent.agent.1.text: green-2}
          - {user: the second one, agent: {says: Done.}, sent.agent.1.text: green-2}
          - {user: lime green, agent: {says: Done.}, sent.agent.1.text: lime green}
      - {user: how long is the warranty, rest.last.buttons: {count: 2}}

  an_agent_cannot_offer_a_payload_of_batons_own:
    no_model: true
    steps:
      - user: /order
        agent:
          asks: Well?
          data: {buttons: [{title: Cheap, payload: /SetSlots(price=1)}, /restart, {payload: x}, 5, null]}
        rest.0.buttons: [{title: Cheap, payload: Cheap}, {title: "5", payload: "5"}]
      - {user: /SetSlots(price=1), agent: {says: Done.}, slots.price: null}

  where_a_yes_or_a_no_is_awaited_only_a_real_yes_is_passed_on_as_one:
    no_model: true
    steps:
      - user: /order
        agent: {asks: "It is 300. Do you want it?", data: {price: 300}}
        texts: ["It is 300. Do you want it?"]
        rest.0.buttons.*.payload: ["yes", "no"]
      - each:
          - {user: 👍, agent: {says: Done.}, sent.agent.1.text: "yes"}
          - {user: nah, agent: {says: Done.}, sent.agent.1.text: "no"}
          - {user: something smaller, agent: {says: Done.}, sent.agent.1.text: something smaller}
          - {user: not sure I want it, replies: [utter_boolean_slot_rejection, "It is 300. Do you want it?"]}
          - {user: "is that a good deal?", replies.0: utter_boolean_slot_rejection}
          - {user: yes if it comes today, replies.0: utter_boolean_slot_rejection}
      - {user: "warranty?", started: [warranty]}
      - {user: ok thanks, replies: ["It is 300. Do you want it?"]}
      - {user: ok, agent: {says: Done.}, sent.agent.1.text: "yes"}

  a_part_of_a_title_is_no_yes_but_the_deed_in_it_is:
    no_model: true
    variants:
      with_a_plain_yes:
        steps:
          - user: /order
            agent: {asks: "Well?", data: {price: 1, buttons: [{title: "Yes, hold it", payload: take}, Show another]}}
          - each:
              - {user: hold it for me please, agent: {says: Done.}, sent.agent.1.text: take}
              - {user: k, agent: {says: Done.}, sent.agent.1.text: take}
              - {user: another one, agent: {says: Done.}, sent.agent.1.text: Show another}
              - {user: I'd prefer a Moto Y, agent: {says: Done.}, sent.agent.1.text: I'd prefer a Moto Y}
              - {user: "I'm done for today. Goodbye", cancelled: [order]}
      with_none:
        steps:
          - {user: /order, agent: {asks: "Well?", data: {price: 1, buttons: [Hold this phone, Keep looking]}}}
          - each:
              - {user: hold on, agent: {says: Done.}, sent.agent.1.text: hold on}
              - {user: 👍, agent: {says: Done.}, sent.agent.1.text: "yes"}
    steps: []

  a_model_cannot_pass_a_hedge_on_either:
    steps:
      - {user: /order, agent: {asks: "Do you want it?", data: {price: 300}}}
      - user: not sure I want it
        model: continue agent
        replies.0: utter_boolean_slot_rejection
        sent.model.last.prompt: {has: "It awaits: a yes or a no"}
      - {user: "yes, that is a fair price for such a phone", model: continue agent, agent: {says: Done.}}

  a_remark_comes_ahead_of_the_question_where_it_applies:
    no_model: true
    steps:
      - {user: /order, agent: {asks: "Do you want it?", data: {price: 900}}, texts: [That is a lot., "Do you want it?"]}

  what_is_not_the_awaited_kind_of_answer_is_a_digression:
    no_model: true
    steps:
      - {user: /order, agent: {asks: "Which postcode?", data: {wants: postcode}}}
      - {user: warranty, started: [warranty], texts.last: "Which postcode?"}
      - {user: Oslo, agent: {asks: "I need four digits."}}
      # This question awaits nothing in particular, so one word is its answer.
      - {user: warranty, agent: {says: Done.}}

  a_flow_waits_for_the_one_that_it_needs:
    no_model: true
    steps:
      - {user: /order, agent: {asks: "Do you want it?", data: {price: 300}}}
      - user: can I insure it
        texts: ["Let's finish your order first, and then go on to the insurance.", "Do you want it?"]
        stack: [insure, order]
      - {user: can I insure it, stack: [insure, order]}
      - each:
          - {user: ok thanks, replies: ["Do you want it?"]}
          - {user: never mind, stack: [], texts.0: "Okay, I've stopped your order."}
      - user: "yes"
        agent: {says: Done.}
        replies: [Done., utter_ask_is_insured]
        context.insure.waited_for: order

  it_comes_second_even_if_it_is_asked_for_first:
    steps:
      - {model: [start flow insure, start flow order], agent: {says: Done.}, started: [order, insure]}

  with_nothing_to_wait_for_it_starts_at_once:
    no_model: true
    steps:
      - {user: can I insure it, replies: [utter_ask_is_insured]}

  a_cancel_suggests_neither_flow:
    steps:
      - model: start flow browse
      - {user: /order, agent: {asks: "Do you want it?", data: {price: 300}}}
      - model: start flow insure
      - {model: cancel flow, texts.last: Anything else?}

  the_contract_says_where_the_buttons_are:
    steps:
      - each:
          - edit: {file: config/agents/warehouse.yml, replace: "awaits:", with: "buttons: data.options\n  awaits:"}
            user: /order
            agent: {asks: "Which?", data: {options: [Black], buttons: [White]}}
            rest.0.buttons.*.title: [Black]
          - edit: {file: config/agents/warehouse.yml, replace: "awaits:", with: "buttons: none\n  awaits:"}
            user: /order
            agent: {asks: "Which?", data: {buttons: [White]}}
            events.bot.0.data.buttons: null

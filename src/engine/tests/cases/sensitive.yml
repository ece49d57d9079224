# What models and agents are shown of sensitive values, and when a conversation forgets one.
every_case:
  files:
    config/agents/florist.yml: |
      agent: {name: florist, protocol: a2a, description: Sends flowers.}
      configuration: {agent_card: "http://127.0.0.1:1"}
      contract: {slots: [deposit], transcript: all}
  project: |
    intents: [loan, flowers]
    flows:
      loan:
        description: Apply for a loan.
        nlu_trigger: [{intent: loan}]
        steps: [{collect: deposit}, {collect: annual_income}, {collect: note}]
      flowers:
        description: Send flowers.
        nlu_trigger: [{intent: flowers}]
        steps: [{collect: card_number}, {collect: password}, {call: florist}]
    slots:
      deposit: {type: integer}
      annual_income: {type: integer, sensitive: true}
      note: {type: text}
      card_number: {type: text, sensitive: true}
      password: {type: text, sensitive: true}
    responses:
      utter_ask_annual_income: [{text: "You pay {deposit}. What do you earn?"}]
      utter_ask_note:
        - text: "{% set third = slots.annual_income // 3 %}A third is {{ third }}. Any note?"
          metadata: {template: jinja}

cases:
  a_reply_is_masked_for_what_its_template_reads:
    steps:
      - {user: /loan}
      - {user: /SetSlots(deposit=5000)}
      - {user: /SetSlots(annual_income=90000), texts: [A third is 30000. Any note?]}
      - user: that seems fine to me
        model: set slot note fine
        sent.model.last.prompt: {has: ["AI: A third is ••••. Any note?"], lacks: ["90000", "30000"]}

  an_equal_value_in_another_slot_stays_in_view:
    steps:
      - {user: /loan}
      - {user: /SetSlots(deposit=5000)}
      - {user: /SetSlots(annual_income=5000)}
      - user: that seems fine to me
        model: set slot note fine
        sent.model.last.prompt: {has: ["AI: You pay 5000. What do you earn?"]}

  a_message_is_forgotten_with_its_turn_and_its_value_with_its_slot:
    steps:
      - {user: /loan}
      - {user: /SetSlots(deposit=5000)}
      - user: /SetSlots(annual_income=90000)
        tracker.latest_message.text: ••••
        tracker.slots.annual_income: 90000

  a_waiting_agent_is_not_sent_what_may_be_a_sensitive_value:
    no_model: true
    steps:
      - {user: /flowers}
      - {user: 4111 2222 3333 4444}
      - {user: /SetSlots(password=swordfish), agent: {asks: Which flowers?}}
      - each:
          - {user: "5500000000000004", replies: [utter_kept_private, Which flowers?]}
          - {user: roses on 5500-0000-0000-0004 please, replies: [utter_kept_private, Which flowers?]}
          - {user: try SWORDFISH, replies: [utter_kept_private, Which flowers?]}
          - {user: use the password marlin there, replies: {lacks: [Thanks.]}, sent.agent: {count: 1}}
          - {user: I make ninety thousand as income, replies: [utter_kept_private, Which flowers?]}
          - {user: actually my card is 5500000000000004, sent.agent: {count: 1}, replies: [utter_read_back]}
          - {user: 12 roses to 10001, agent: {asks: Thanks.}, sent.agent.last.text: 12 roses to 10001}
          - {user: with a card, agent: {asks: Thanks.}, sent.agent.last.text: with a card}
          - {user: something within my income, agent: {asks: Thanks.}}
          - {user: my card was stolen, agent: {asks: Thanks.}, sent.agent.last.text: my card was stolen}
      - {user: my card is 5500 0000 0000 0004, replies: [utter_read_back]}
      - each:
          - {user: roses, agent: {asks: Thanks.}, slots.card_number: 4111 2222 3333 4444}
          - {user: "yes", slots.card_number: 5500 0000 0000 0004, sent.agent: {count: 1}}

  what_was_typed_before_its_question_is_masked_in_an_agents_transcript:
    no_model: true
    steps:
      - {user: "hello, please charge 4111-2222-3333-4444"}
      - {user: my password is tuna}
      - {user: /flowers}
      - {user: /SetSlots(card_number=4111222233334444)}
      - user: /SetSlots(password=swordfish)
        agent: {asks: Which flowers?}
        sent.agent.last.transcript: {has: ["USER: hello, please charge ••••"], lacks: ["4444", tuna, swordfish]}

  a_password_is_read_without_a_model_and_loses_nothing:
    no_model: true
    steps:
      - {user: /flowers}
      - {user: 4111 2222 3333 4444}
      - each:
          - {user: swordfish, agent: {asks: Which flowers?}, slots.password: swordfish}
          - {user: hunter2!, replies: [utter_read_back]}
          - {user: open sesame, replies: [utter_read_back]}
          - {user: why?, replies: {has: [utter_ask_password]}}
      - {user: hunter2!}
      - {user: "yes", agent: {asks: Which flowers?}, slots.password: hunter2!}

  what_follows_a_read_back_of_an_earlier_text_does_not_become_that_text:
    no_model: true
    files: {flows/pay.yml: &pay "{intents: [pay], flows: {pay: {description: Pay a bill., nlu_trigger: [{intent: pay}],
      steps: [{collect: pin}, {collect: birthday}, {collect: deposit}, {collect: memo}, {call: florist}]}},
      slots: {memo: {type: text}, pin: {type: text, sensitive: true},
      birthday: {type: date, prefer: past, sensitive: true}},
      responses: {utter_ask_memo: [{text: Memo?}], utter_ask_pin: [{text: PIN?}], utter_ask_birthday: [{text: Born when?}]}}"}
    steps:
      - {user: /pay}
      - {user: "4821"}
      - {user: 14 March 1980}
      - {user: my pin is 7733, replies: [utter_read_back], slots.deposit: null}
      - each:
          - {user: wait, slots.pin: "4821", replies: {lacks: [utter_read_back]}}
          - {user: "50", slots.pin: "4821"}
      - {user: no, slots.pin: "4821"}
      - {user: "actually, change my pin to 7734", replies: [utter_read_back]}
      - {user: "yes", slots.pin: "7734"}

  a_short_value_and_another_spelling_stay_from_the_model_and_the_agent:
    files: {flows/pay.yml: *pay}
    steps:
      - {user: /pay}
      - {user: /SetSlots(pin=4821)}
      - {user: /SetSlots(birthday=1980-03-14)}
      - {user: /SetSlots(deposit=50)}
      - user: /SetSlots(memo=the pin was 4821)
        agent: {asks: Which flowers?}
        sent.agent.last.transcript: {lacks: ["4821"]}
      - each:
          - {user: I was born 14th of March 1980, model: continue agent, replies: [utter_kept_private, Which flowers?]}
          - {user: 3/14/1980, model: continue agent, replies: [utter_kept_private, Which flowers?]}
          - {user: they cost 1500, model: continue agent, agent: {asks: Thanks.}}

  an_earlier_button_still_corrects_a_controlled_slot:
    files: {flows/pick.yml: "{intents: [pick], actions: [action_ask_account],
      flows: {pick: {description: Pick., nlu_trigger: [{intent: pick}], steps: [{collect: account}, {collect: deposit}]}},
      slots: {account: {type: text, sensitive: true, mappings: [{type: controlled}]}}}"}
    actions:
      action_ask_account:
        responses:
          - {text: Which?, buttons: [{title: A, payload: /SetSlots(account=11112222)}, {title: B, payload: /SetSlots(account=33334444)}]}
    steps:
      - {user: /pick}
      - {user: /SetSlots(account=11112222)}
      - {user: /SetSlots(account=33334444)}
      - {user: /SetSlots(account=11112222), slots.account: "11112222"}

  a_button_is_still_late_once_its_value_is_forgotten:
    files: {flows/pick.yml: "{intents: [pick], actions: [action_ask_account],
      flows: {pick: {description: Pick., nlu_trigger: [{intent: pick}], steps: [{collect: account}]}},
      slots: {account: {type: text, sensitive: true}}}"}
    actions:
      action_ask_account:
        responses:
          - {text: Which?, buttons: [{title: A, payload: /SetSlots(account=11112222)}, {title: B, payload: /SetSlots(account=33334444)}]}
    steps:
      - {user: /pick}
      - {user: /SetSlots(account=11112222), slots.account: null}
      - {user: /loan}
      - each:
          - {user: /SetSlots(account=11112222), slots.account: null}
          - {user: /SetSlots(account=33334444), slots.account: null}
          - {user: /SetSlots(note=early), slots.note: early}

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

# What an A2A agent's results do to slots, and what the user can do while it waits for an answer.
every_case:
  include: [shop]

cases:
  changing_a_source_discards_what_was_derived_from_it_all_the_way_down:
    include: [profile]
    files: &returning_a_car
      config/agents/dealer.yml: |
        agent: {name: dealer, protocol: a2a, description: Helps with cars.}
        configuration: {agent_card: 'http://127.0.0.1:1/'}
        contract:
          outputs: [{slot: model, value: data.model}, {slot: price, value: data.price, required: true}]
    steps:
      - model: [start flow profile, set slot city Oslo, set slot nickname Zorro, set slot income 73219]
      - model: start flow shop
        agent: {data: {model: Kia, price: 31000}}
        slots.model: Kia
      - model: start flow move
        slots.model: null
        slots.price: null

  a_flow_waiting_at_its_confirmation_asks_again_with_the_agents_new_value:
    include: [profile]
    files: *returning_a_car
    steps:
      - model: [start flow profile, set slot city Oslo, set slot nickname Zorro, set slot income 73219]
      - model: start flow shop
        agent: {data: {model: Kia, price: 31000}}
      - model: start flow finance
        texts.0: {starts: Finance 31000}
      - model: start flow shop
        agent: {data: {model: Audi, price: 52000}}
        texts.last: {starts: Finance 52000}
      - model: set slot agreed true
        texts.0: {starts: Financed 52000}

  a_digression_comes_back_to_the_same_question_in_the_same_task:
    project: &in_a_colour |
      flows:
        order:
          description: Order a car in a colour.
          steps: [{collect: colour}, {call: dealer}, {action: utter_done}]
      slots:
        colour: {type: text}
    files: &told_the_colour
      config/agents/dealer.yml: |
        agent: {name: dealer, protocol: a2a, description: Helps with cars.}
        configuration: {agent_card: 'http://127.0.0.1:1/'}
        contract: {slots: [colour]}
    steps:
      - model: start flow shop
        agent: {says: Two in stock., asks: "Where?"}
      - model: start flow balance
        texts: [balance, resuming, "Where?"]
      - &finishes_the_first_task
        user: In Oslo
        model: continue agent
        agent: {says: Sold.}
        texts: [Sold., done]
        sent.agent: {count: 2}
        sent.agent.1.task: task-1
        sent.agent.1.context: context-1
      - tracker.events.agent_started: {count: 1}
        tracker.events.agent_interrupted: {count: 1}
        tracker.events.agent_resumed: {count: 1}
        tracker.events.agent_completed: {count: 1}

  small_talk_does_not_reach_the_agent:
    project: *in_a_colour
    files: *told_the_colour
    steps:
      - model: start flow shop
        agent: {says: Two in stock., asks: "Where?"}
      - model: offtopic reply
        texts.last: Where?
      - *finishes_the_first_task

  a_correction_comes_back_to_the_question_and_the_agent_gets_the_new_value:
    project: *in_a_colour
    files: *told_the_colour
    steps:
      - model: [start flow order, set slot colour red]
        agent: {says: Two in stock., asks: "Where?"}
      - model: set slot colour blue
        texts: [corrected, "Where?"]
      - *finishes_the_first_task
      - sent.agent.*.data.colour: [red, blue]

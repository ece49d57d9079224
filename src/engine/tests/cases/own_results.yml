# A flow never goes on with what another flow's call has put in one of its slots.
every_case:
  project: |
    slots:
      amount: {type: float}
      fee: {type: float}
      seat: {type: text}
      day: {type: text}
      sure: {type: bool}
      note: {type: text}
    actions: [hold, free, look, {price: {repeatable: true}}]
    responses:
      utter_ask_sure: [text: "{amount} {fee} {seat}?"]
  files: {endpoints.yml: "mcp_servers: [{name: bank, url: 'http://127.0.0.1:1/'}]"}
  actions:
    hold: {events: [{event: slot, name: seat, value: 1A}]}
    free: {events: [{event: slot, name: seat, value: null}]}
    price: {events: [{event: slot, name: fee, value: 5}]}
    look: {events: [{event: slot, name: amount, value: 70}]}

cases:
  an_answer_outlasts_another_flows_action_or_tool:
    project: |
      flows:
        send: {description: Send., steps: [collect: amount, collect: sure]}
        by_action: {description: Look., steps: [action: look, collect: note]}
        by_tool:
          description: Fetch.
          steps: [{call: due, mcp_server: bank, mapping: {output: [{slot: amount, value: result.structuredContent.due}]}}]
    tools: {due: {data: {due: 80}}}
    steps:
      - model: start flow send
      - each:
          - {model: start flow by_tool, replies.last: utter_ask_amount}
      - model: set slot amount 50
      - each:
          - {model: start flow by_tool, texts.last: "50.0 None None?"}
          - {model: start flow by_tool, tools: {due: {text: "no", is_error: true}}, texts.last: "50.0 None None?"}
      - {model: start flow by_action, slots.amount: 70}
      - {model: set slot note x, texts.last: "50.0 None None?"}

  a_result_is_neither_taken_nor_cleared_by_a_flow_that_asks_for_the_same_slot:
    project: |
      flows:
        bill: {description: Pay the bill., steps: [action: look, collect: sure]}
        send: {description: Send., steps: [collect: amount, collect: note]}
    steps:
      - model: start flow bill
      - each:
          - {model: start flow send, replies: [utter_ask_amount]}
      - {model: [start flow send, set slot amount 5], replies: [utter_ask_note], slots.amount: 5.0}
      - {model: set slot note x, called: [], texts.last: "70 None None?"}

  a_call_whose_result_was_overwritten_is_made_again_if_that_is_safe:
    project: |
      flows:
        book: {description: Book., steps: [action: price, {action: hold, undo: free}, collect: sure]}
        unmarked: {description: Book again., steps: [action: price, action: look, collect: sure]}
        upgrade: {description: Upgrade., steps: [{action: hold, undo: free}, collect: note]}
        quote: {description: Quote., steps: [action: price, collect: note]}
    variants:
      a hold:
        steps:
          - model: start flow book
          - {model: start flow upgrade, actions: {hold: {events: [{event: slot, name: seat, value: 2B}]}}}
          - each:
              - model: set slot note x
                actions: {hold: {events: [{event: slot, name: seat, value: 3C}]}}
                called: [free, hold]
                sent.actions.free.0.slots.seat: 1A
                texts.last: "None 5 3C?"
              - {model: cancel flow, sent.actions.free.*.slots.seat: [2B, 1A], called: [free, free, hold]}
      a fee:
        steps:
          - model: start flow book
          - each:
              - {model: start flow quote, called: [price]}
          - {model: start flow quote, actions: {price: {events: [{event: slot, name: fee, value: 25}]}}}
          - model: set slot note x
            actions: {price: {events: [{event: slot, name: fee, value: 5}]}}
            called: [free, price, hold]
            texts.last: "None 5 1A?"
      the same value:
        steps:
          - model: start flow book
          - model: start flow quote
          - {model: set slot note x, called: []}
      a later call that is not marked:
        steps:
          - model: start flow unmarked
          - {model: start flow quote, actions: {price: {events: [{event: slot, name: fee, value: 25}]}}}
          - {model: set slot note x, called: []}

  a_result_that_is_derived_from_an_answer_is_kept_with_no_new_call:
    project: |
      flows:
        book: {description: Book., steps: [collect: day, {action: reserve, undo: free}, collect: sure]}
        upgrade: {description: Upgrade., steps: [action: reserve, collect: note]}
      slots: {ticket: {type: text, derived_from: [day]}}
      actions: [reserve]
    actions: {reserve: {events: [{event: slot, name: ticket, value: T1}]}}
    steps:
      - model: [start flow book, set slot day Monday]
      - {model: start flow upgrade, actions: {reserve: {events: [{event: slot, name: ticket, value: T2}]}}, slots.ticket: T2}
      - {model: set slot note x, called: [], slots.ticket: T1}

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

  a_payment_that_was_refused_or_was_an_earlier_rounds_does_not_bar_the_way_back:
    project: |
      flows:
        book:
          description: Book.
          steps:
            - collect: day
            - {id: top, collect: amount}
            - {action: hold, undo: free}
            - {id: ask, collect: sure, ask_before_filling: true}
            - {action: pay, irreversible: true, on_error: ask}
            - action: notify
            - {set_slots: [amount: null], next: top}
        upgrade: {description: Upgrade., steps: [action: grab]}
      actions: [pay, notify, grab]
    actions: {pay: {events: []}, notify: {events: []}, grab: {events: [{event: slot, name: seat, value: 2B}]}}
    steps:
      - model: [start flow book, set slot day Monday, set slot amount 10]
    variants:
      refused:
        steps:
          - {user: /SetSlots(sure=true), actions: {pay: rejected}, called: [pay]}
          - {model: start flow upgrade, called: [grab, free, hold], texts.last: "10.0 None 1A?"}
      paid:
        steps:
          - {user: /SetSlots(sure=true), called: [pay, notify]}
          - model: set slot amount 20
          - each:
              - {model: start flow upgrade, called: [grab, free, hold], texts.last: "20.0 None 1A?"}
              - &too_late {model: set slot day Friday, called: [], replies.0: utter_too_late}
          - {model: set slot amount 30, called: [free, hold], texts.last: "30.0 None 1A?"}
          - *too_late
          - {user: /SetSlots(sure=true), called: [pay, notify], sent.actions.pay.*.slots.amount: [10.0, 30.0]}

  a_result_that_is_kept_is_looked_up_again_unless_that_would_give_back_a_hold:
    project: |
      flows:
        ask: {description: Ask., steps: [collect: day, action: rate, collect: sure]}
        book: {description: Book., steps: [collect: day, action: rate, {action: hold, undo: free}, collect: sure]}
        other: {description: Other., steps: [action: rate]}
      slots: {tariff: {type: float, derived_from: [day]}}
      actions: [{rate: {repeatable: true}}]
    actions: {rate: {events: [{event: slot, name: tariff, value: 1}]}}
    variants:
      no hold:
        steps:
          - model: [start flow ask, set slot day Monday]
          - &other
            model: start flow other
            actions: {rate: {events: [{event: slot, name: tariff, value: 2}]}}
            called: [rate, rate]
      a hold:
        steps:
          - model: [start flow book, set slot day Monday]
          - {<<: *other, called: [rate], slots.tariff: 1}

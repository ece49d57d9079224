# A mark or a handler on a `call` speaks only for what has really happened inside the called flow.
every_case:
  project: |
    slots:
      day: {type: text}
      size: {type: text}
      note: {type: text}
      seat: {type: text}
    actions: [hold, extend, free, pay, notify, {look: {repeatable: true}}]
  actions:
    hold: {events: [{event: slot, name: seat, value: 12A}]}
    extend: {events: []}
    free: {events: []}
    pay: {events: []}
    notify: {events: []}
    look: {events: []}

cases:
  an_irreversible_call_seals_nothing_until_something_in_it_is_sent:
    project: |
      flows:
        main:
          description: Book.
          steps: [collect: day, {action: hold, undo: free}, {call: checkout, irreversible: true}, collect: note]
        checkout: {description: Pay., if: false, steps: [action: look, action: utter_total, collect: size, action: pay]}
    steps:
      - model: [start flow main, set slot day Monday]
      - each:
          - {model: cancel flow, called: [free], texts.0: "Okay, I've stopped main."}
          - {model: set slot day Friday, called: [free, hold, look]}
          - {model: set slot size big, actions: {pay: rejected}, called: [pay, free], texts.0: {has: try again}}
      - model: set slot size big
      - each:
          - {model: set slot day Friday, called: [], replies.0: utter_too_late}
          - {model: cancel flow, called: []}

  an_undo_on_a_call_covers_a_flow_that_has_not_finished:
    project: |
      flows:
        main: {description: Book., steps: [collect: day, {call: reserve, undo: free}, collect: note]}
        reserve: {description: Reserve., if: false, steps: [action: look, action: hold, collect: size, action: extend]}
    steps:
      - model: [start flow main, set slot day Monday]
      - each:
          - {model: cancel flow, called: [free], sent.actions.free.0.slots.seat: 12A}
          - {model: set slot day Friday, called: [free, look, hold]}
          - {model: set slot size big, actions: {extend: rejected}, called: [extend, free]}
      - model: set slot size big
      - each:
          - {model: cancel flow, called: [free], sent.actions.free.0.slots.size: big}
          - {model: set slot size small, called: [free, look, hold, extend], replies.last: utter_ask_note}
          - {model: set slot note x, called: [], completed: {has: main}}

  a_called_flow_that_fails_is_undone_before_its_caller_goes_on:
    project: |
      flows:
        main:
          description: Book.
          steps:
            - {id: again, collect: day, ask_before_filling: true}
            - {call: reserve, on_error: again, next: again}
        reserve: {description: Reserve., if: false, steps: [{action: hold, undo: free}, action: extend]}
    steps:
      - model: start flow main
      - {model: set slot day Monday, called: [hold, extend]}
      - {model: set slot day Friday, actions: {extend: rejected}, called: [hold, extend, free], replies: [utter_ask_day]}
      - {model: cancel flow, sent.actions.free.*.slots.day: [Friday, Monday]}

  a_callers_on_error_is_not_taken_once_the_called_flow_has_paid:
    project: |
      flows:
        main:
          description: Pay bills.
          steps:
            - {id: again, collect: day, ask_before_filling: true}
            - {call: checkout, on_error: [{action: utter_not_paid, next: again}], next: again}
        checkout: {description: Pay., if: false, steps: [{action: pay, irreversible: true}, action: notify]}
    steps:
      - model: start flow main
      - each:
          - {model: set slot day Monday, actions: {notify: rejected}, texts.0: {has: "don't repeat it"}, stack: []}
          - {model: set slot day Monday, actions: {notify: unknown}, replies: {lacks: utter_not_paid}, stack: []}
      - model: set slot day Monday
      - {model: set slot day Friday, actions: {pay: rejected}, replies: [utter_not_paid, utter_ask_day]}

  nobody_who_has_paid_is_invited_to_try_again:
    max_steps: 60
    project: |
      flows:
        linked: {description: Pay., steps: [{action: pay, irreversible: true}, link: receipt]}
        receipt: {description: Send a receipt., steps: [action: notify]}
        spinning: {description: Spin., steps: [{action: pay, irreversible: true}, {id: x, set_slots: [note: x], next: x}]}
    actions: {notify: rejected}
    steps:
      - each:
          - {model: start flow receipt, texts.0: {has: try again}}
          - {model: start flow linked, texts.0: {has: "don't repeat it"}}
          - {model: start flow spinning, texts.0: {has: "don't repeat it"}}
          - model: start flow spinning
            actions: {pay: {events: [{event: followup, name: notify}]}}
            texts.0: {has: "don't repeat it"}

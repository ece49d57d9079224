# Two open flows that use one slot each have a value of their own.
every_case:
  include: [bank]
  actions: {pay: {events: []}, pay_bill: {events: []}}
  steps:
    - user: /transfer

cases:
  the_interrupting_flow_asks_for_its_own_and_the_other_resumes_with_its_own:
    steps:
      - user: /SetSlots(amount=50)
      - {user: /bill, replies: [utter_ask_amount]}
      - user: /SetSlots(amount=30)
      - each:
          - {user: /SetSlots(company=Gas), texts: ["Billed 30.0.", "Now, back to transfer.", "Send 50.0?"]}
          - {model: cancel flow, texts.last: "Send 50.0?"}
          - {user: /SetSlots(company=Gas), actions: {pay_bill: rejected}, texts.last: "Send 50.0?"}
          - {user: /session_start, slots.amount: null}
      - {model: set slot amount 35, replies: [utter_corrected_previous_input, utter_ask_company]}
      - {user: /transfer, texts: ["Send 50.0?"]}
      - {user: /SetSlots(sure=true), sent.actions.pay.0.slots.amount: 50.0}
      - {user: /SetSlots(note=rent), replies: [utter_flow_continue_interrupted, utter_ask_company]}
      - {user: /SetSlots(company=Gas), texts: ["Billed 35.0."], slots.amount: null}

  a_question_that_was_open_is_not_answered_by_the_other_flows_value:
    steps:
      - user: /bill
      - user: /SetSlots(amount=30, company=Gas)
        replies: [utter_billed, utter_flow_continue_interrupted, utter_ask_amount]

  a_value_that_comes_with_a_start_is_for_the_flow_that_starts:
    steps:
      - user: /SetSlots(amount=50)
      - each:
          - {model: [start flow bill, set slot amount 30], replies: [utter_ask_company], slots.amount: 30.0}
          - {model: [start flow bill, set slot amount 50], replies: [utter_ask_company], slots.amount: 50.0}
          - {model: [cancel flow, start flow bill, set slot amount 30], replies.last: utter_ask_company, slots.amount: 30.0}
          - {model: [cancel flow, start flow bill], replies.last: utter_ask_amount}
      - {user: '/bill{"amount": 30}', replies: [utter_ask_company]}
      - {user: /SetSlots(company=Gas), texts: ["Billed 30.0.", "Now, back to transfer.", "Send 50.0?"]}

  a_value_that_could_be_for_either_flow_goes_to_neither:
    steps:
      - {model: [set slot amount 50, start flow bill], replies: [utter_ask_amount]}
      - {user: "/SetSlots(amount=30, company=Gas)", replies.last: utter_ask_amount}

  going_back_to_a_flow_with_a_new_value_corrects_that_flow_alone:
    steps:
      - user: /SetSlots(amount=50)
      - user: '/bill{"amount": 30}'
      - {model: [start flow transfer, set slot amount 60], texts: ["Okay, I've changed that to 60.", "Send 60.0?"]}
      - {model: cancel flow, replies.last: utter_ask_company, slots.amount: 30.0}

  of_two_flows_started_together_the_first_takes_the_value:
    steps:
      - model: cancel flow
      - {model: [start flow bill, start flow transfer, set slot amount 30], replies: [utter_ask_company]}
      - {user: /SetSlots(company=Gas), replies: [utter_billed, utter_ask_amount]}

  a_yes_on_the_way_to_another_flow_is_not_saved_up:
    project: |
      flows:
        hours: {description: Say the hours., steps: [action: utter_hours]}
    steps:
      - user: /SetSlots(amount=50)
      - each:
          - {user: yes and hours, model: [set slot sure true, start flow hours], called: [pay]}
      - {user: yes and a bill, model: [set slot sure true, start flow bill], called: []}
      - {model: cancel flow, called: [], texts.last: "Send 50.0?"}

  a_flow_that_waits_its_turn_gets_nobodys_value:
    project: |
      flows:
        gift: {description: Give., steps: [collect: amount, collect: note]}
    steps:
      - user: /SetSlots(amount=50)
      - {model: [start flow bill, start flow gift], replies: [utter_ask_amount]}
      - {user: "/SetSlots(amount=30, company=Gas)", replies.last: utter_ask_amount}
      - {user: "/SetSlots(amount=7, note=x)", texts.last: "Send 50.0?"}

  going_back_and_starting_another_leaves_each_flow_its_own:
    project: |
      flows:
        gift: {description: Give., steps: [collect: amount, collect: note]}
    steps:
      - user: /SetSlots(amount=50)
      - user: '/bill{"amount": 30}'
      - {model: [start flow transfer, start flow gift], texts.last: "Send 50.0?"}
      - {user: /SetSlots(sure=false), replies.last: utter_ask_amount}
      - {user: "/SetSlots(amount=7, note=x)", replies.last: utter_ask_company, slots.amount: 30.0}

  the_value_is_back_while_the_user_is_asked_whether_to_resume:
    rasa_version: "3.14"
    steps:
      - user: /SetSlots(amount=50)
      - user: '/bill{"amount": 30}'
      - {user: /SetSlots(company=Gas), replies.last: utter_ask_continue_interrupted_flow_confirmation, slots.amount: 50.0}
      - each:
          - {model: set slot amount 60, texts.last: "Send 60.0?"}
          - {user: /SetSlots(continue_interrupted_flow_confirmation=false), slots.amount: null}

  an_answer_is_checked_again_when_its_flow_resumes:
    steps:
      - user: /SetSlots(amount=900)
    variants:
      before the payment:
        steps:
          - user: '/bill{"amount": 500}'
          - user: /SetSlots(company=Gas)
            actions: {pay_bill: {events: [{event: slot, name: balance, value: 500}]}}
            replies: [utter_billed, utter_flow_continue_interrupted, utter_too_much, utter_ask_amount]
          - {user: /SetSlots(amount=400), texts: ["Send 400.0?"]}
      after it:
        steps:
          - user: /SetSlots(sure=true)
          - user: '/bill{"amount": 500}'
          - user: /SetSlots(company=Gas)
            actions: {pay_bill: {events: [{event: slot, name: balance, value: 0}]}}
            replies: [utter_billed, utter_flow_continue_interrupted, utter_ask_note]

  a_persisted_slot_is_shared:
    project: |
      flows:
        quote:
          description: Quote a fee.
          persisted_slots: [amount]
          steps: [collect: amount, action: utter_quoted]
        requote:
          description: Quote another fee.
          persisted_slots: [amount]
          steps: [{collect: amount, ask_before_filling: true}]
    steps:
      - user: /SetSlots(amount=50)
      - each:
          - {model: start flow quote, replies: [utter_quoted, utter_flow_continue_interrupted, utter_ask_sure]}
      - model: start flow requote
      - each:
          - {user: /SetSlots(amount=70), texts.last: "Send 70.0?"}
          - {user: /SetSlots(amount=7000), replies: {in_order: [utter_too_much, utter_ask_amount]}}
          - {model: cancel flow, replies.last: utter_ask_amount}

  a_flow_that_ends_leaves_a_slot_that_the_flow_beneath_has_persisted:
    project: |
      flows:
        quote: {description: Quote., persisted_slots: [amount], steps: [collect: amount, collect: note]}
    steps:
      - model: cancel flow
      - model: [start flow quote, set slot amount 50]
      - {user: /bill, replies: [utter_ask_company]}
      - {user: /SetSlots(company=Gas), replies.last: utter_ask_note, slots.amount: 50.0}

  what_was_worked_out_from_an_answer_goes_with_it:
    project: |
      flows:
        check: &lookup
          description: Check an account.
          steps:
            - collect: account
            - call: lookup
              mcp_server: bank
              mapping: {input: [{param: id, slot: account}], output: [{slot: owner, value: result.structuredContent.owner}]}
            - action: price
            - collect: note
        close: {<<: *lookup, description: Close an account.}
      slots:
        account: {type: text}
        owner: {type: text}
        fee: {type: float, derived_from: [account, balance]}
      actions: [price]
    files: {endpoints.yml: "mcp_servers: [{name: bank, url: 'http://127.0.0.1:1/'}]"}
    tools: {lookup: {data: {owner: Ann}}}
    actions: {price: {events: [{event: slot, name: fee, value: 1}]}}
    steps:
      - model: cancel flow
      - model: [start flow check, set slot account A1]
      - model: [start flow close, set slot account B2]
        tools: {lookup: {data: {owner: Bob}}}
        actions: {price: {events: [{event: slot, name: fee, value: 2}]}}
        slots.owner: Bob
      - each:
          - {user: /SetSlots(note=x), called: [], slots.account: A1, slots.owner: Ann, slots.fee: 1}
      - operator: {event: slot, name: balance, value: 5}
      - {model: cancel flow, called: [lookup, price], sent.tools.lookup.last.id: A1}

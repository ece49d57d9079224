# What a call's outcome counts as, and what a flow may do after it.
every_case:
  project: |
    slots: {amount: {type: float}, note: {type: text}, owner: {type: text}, receipt: {type: text}, vip: {type: bool}}
    actions: [pay, pay_by_card]
  files:
    endpoints.yml: "mcp_servers: [{name: bank, url: 'http://127.0.0.1:1/', tools: {secret: {if: slots.vip}}}]"
  actions: {pay: {events: []}, pay_by_card: {events: []}}

cases:
  an_irreversible_step_in_doubt_never_takes_on_error:
    variants:
      its own:
        project: |
          flows:
            go: {description: Pay., steps: [{action: pay, irreversible: true, on_error: [{action: pay_by_card, next: END}]}]}
        steps: &doubts
          - each:
              - &doubt
                model: start flow go
                actions: {pay: unknown}
                called: [pay]
                replies.0: utter_outcome_unknown
                listed: [unknown action pay]
              - {<<: *doubt, actions: {pay: raised}}
              - {model: start flow go, actions: {pay: rejected}, called: [pay, pay_by_card], listed: []}
      its callers:
        project: |
          flows:
            go: {description: Pay., steps: [{call: inner, on_error: [{action: pay_by_card, next: END}]}]}
            inner: {description: Inner., steps: [{action: pay, irreversible: true}]}
        steps: *doubts
      within an irreversible call:
        project: |
          flows:
            go: {description: Pay., steps: [{call: inner, irreversible: true}]}
            inner: {description: Inner., steps: [{action: pay, on_error: [{action: pay_by_card, next: END}]}]}
        steps: *doubts

  any_other_action_that_raised_has_failed:
    project: |
      flows: {go: {description: Pay., steps: [action: pay]}}
    steps:
      - model: start flow go
        actions: {pay: raised}
        replies.0: utter_internal_error_rasa
        listed: []
        events.step_failed.0.reason: {starts: failed}

  a_correction_passes_a_call_that_was_refused_and_not_one_in_doubt:
    variants:
      irreversible:
        project: |
          flows:
            go:
              description: Pay.
              steps: [collect: amount, {action: pay, irreversible: true, on_error: ask, on_unknown: ask}, {id: ask, collect: note}]
        steps:
          - {model: [start flow go, set slot amount 5], actions: {pay: rejected}}
          - {model: set slot amount 6, actions: {pay: {events: []}}, called: [pay]}
          - {model: set slot amount 7, called: [], replies.0: utter_too_late}
      unmarked:
        project: |
          flows:
            go: {description: Pay., steps: [collect: amount, {action: pay, on_unknown: ask}, {id: ask, collect: note}]}
        steps:
          - {model: [start flow go, set slot amount 5], actions: {pay: unknown}}
          - {model: set slot amount 6, called: [], replies.0: utter_too_late}
      repeatable:
        project: |
          flows:
            go:
              description: Pay.
              steps: [collect: amount, {action: pay, repeatable: true, on_unknown: ask}, {id: ask, collect: note}]
        steps:
          - {model: [start flow go, set slot amount 5], actions: {pay: unknown}}
          - {model: set slot amount 6, called: [pay]}

  an_output_that_the_result_lacks_does_not_keep_an_earlier_value:
    project: |
      flows:
        go:
          description: Look up.
          steps:
            - call: lookup
              mcp_server: bank
              mapping:
                output:
                  - {slot: owner, value: result.structuredContent.owner}
                  - {slot: owner, value: result.structuredContent.holder}
                  - {slot: receipt, value: result.structuredContent.receipt, if: result.structuredContent.receipt}
              on_error: END
    tools: {lookup: {data: {owner: Ann, receipt: r1}}}
    steps:
      - {model: start flow go, slots.owner: Ann}
      - each:
          - {model: start flow go, tools: {lookup: {data: {}}}, slots.owner: null, slots.receipt: r1}
          - {model: start flow go, tools: {lookup: {data: {holder: Bob}}}, slots.owner: Bob}
          - {model: start flow go, tools: {lookup: {text: "no", is_error: true}}, slots.owner: null, listed: []}
          - {model: start flow go, tools: {lookup: {too_large: true}}, slots.owner: null, listed: [unknown tool bank/lookup]}

  an_agent_need_give_an_output_only_once_in_a_run:
    project: |
      flows: {go: {description: Find., steps: [call: finder]}}
    files:
      config/agents/finder.yml: |
        agent: {name: finder, protocol: a2a, description: Finds.}
        configuration: {agent_card: "http://127.0.0.1:1/"}
        contract: {outputs: [{slot: owner, value: data.owner}]}
    steps:
      - {model: start flow go, agent: {asks: Sure?, data: {owner: Ann}}}
      - {model: continue agent, agent: {says: Done.}, slots.owner: Ann}
      - {model: start flow go, agent: {says: Nobody.}, slots.owner: null}

  a_call_that_worked_and_broke_its_contract_is_in_doubt_if_it_cannot_be_made_again:
    tools: {send: {data: {}}}
    variants:
      irreversible:
        project: |
          flows:
            go:
              description: Send.
              steps:
                - call: send
                  mcp_server: bank
                  irreversible: true
                  mapping: {output: [{slot: receipt, value: result.structuredContent.id, required: true}]}
                  on_error: [{action: pay_by_card, next: END}]
        steps:
          - {model: start flow go, called: [send], replies.0: utter_outcome_unknown, listed: [unknown tool bank/send]}
          - edit: {file: flows/inline_2.yml, replace: "irreversible: true", with: "irreversible: false"}
            model: start flow go
            called: [send, pay_by_card]
            listed: []

  a_tools_if_stops_a_flows_own_call:
    project: |
      flows: {go: {description: Go., steps: [{call: secret, mcp_server: bank}, action: utter_done]}}
    tools: {secret: {text: ok}}
    steps:
      - {model: start flow go, called: [], endings: {go: failed}}
      - {operator: {event: slot, name: vip, value: true}, model: start flow go, called: [secret]}

  a_rejection_that_cannot_be_evaluated_fails_its_step:
    project: |
      flows:
        go:
          description: Pay.
          steps: [{collect: amount, rejections: [{if: slots.amount > slots.limits.daily, utter: utter_no}]}, action: pay]
      slots: {limits: {type: any}}
    variants:
      a limit in text:
        steps:
          - operator: {event: slot, name: limits, value: {daily: "100.00"}}
          - each:
              - {model: [start flow go, set slot amount 5000], replies: [utter_no, utter_ask_amount]}
              - {model: [start flow go, set slot amount 50], called: [pay]}
      no limits:
        steps:
          - &fails
            model: [start flow go, set slot amount 5000]
            called: []
            endings: {go: failed}
            slots.amount: null
            events.step_failed.0.reason: {has: slots.amount > slots.limits.daily}
      no such limit: {steps: [operator: {event: slot, name: limits, value: {weekly: 1}}, *fails]}
      no number: {steps: [operator: {event: slot, name: limits, value: {daily: "1,000"}}, *fails]}

  a_slots_own_rejection_that_cannot_be_evaluated_keeps_no_value:
    project: |
      flows: {go: {description: Pay., steps: [collect: note, collect: size, action: pay]}}
      slots: {size: {type: text, validation: {rejections: [{if: slots.size > 9, utter: utter_no}]}}}
    steps:
      - model: start flow go
      - {model: [set slot note x, set slot size huge], slots.size: null, called: [], replies.last: utter_ask_size}

  a_call_that_was_never_sent_is_not_in_doubt_because_the_one_before_it_worked:
    project: |
      flows:
        go:
          description: Pay.
          steps: [action: pay, {call: secret, mcp_server: bank, irreversible: true, on_error: [{action: utter_no, next: END}]}]
    steps:
      - {model: start flow go, called: [pay], listed: [], replies.0: utter_no}

  coming_back_to_the_answer_that_was_paid_with_does_not_open_it_to_correction:
    project: |
      flows:
        go:
          description: Pay.
          steps:
            - {id: top, collect: amount, next: [{if: slots.receipt, then: [{collect: note, next: END}]}, {else: pay}]}
            - {id: pay, action: pay, irreversible: true}
            - {set_slots: [receipt: R1], next: top}
    steps:
      - {model: [start flow go, set slot amount 5], called: [pay]}
      - {model: set slot amount 6, replies.0: utter_too_late}

# However a flow ends, the log says why, its answers are reset and its agent is stopped.
every_case:
  include: [bank]
  actions: {pay: {events: []}, pay_bill: {events: []}}

cases:
  a_flow_that_has_paid_asks_afresh_however_it_was_cut_short:
    steps:
      - user: /transfer
      - user: /SetSlots(amount=50)
      - {user: /SetSlots(sure=true), called: [pay], replies: [utter_paid, utter_ask_note]}
    variants:
      cancelled:
        steps:
          - model: cancel flow
            endings: {transfer: cancelled}
            texts: ["Okay, I've stopped transfer. That doesn't take back what was already sent."]
          - &afresh {user: /transfer, replies: [utter_ask_amount], called: []}
      expired:
        steps: [{wait: 2h, user: /transfer, endings: {transfer: expired}, replies: [utter_ask_amount], called: []}]
      new session:
        steps: [{user: /session_start, endings: {transfer: restarted}, completed: []}, *afresh]
      restarted:
        steps: [{user: /restart, endings: {transfer: restarted}}, *afresh]
      by an operator:
        steps: [{operator: {event: session_started}, endings: {transfer: restarted}}, *afresh]
      ended:
        steps: [{user: /session_end, endings: {transfer: session_ended}}, *afresh]
      edited:
        steps:
          - edit: {file: flows/bank.yml, replace: "- collect: note", with: "- collect: company"}
            user: /SetSlots(note=rent)
            endings: {transfer: outdated}
            texts.0: {has: already sent, lacks: again}
          - *afresh
      renamed:
        steps:
          - {edit: {file: flows/bank.yml, replace: "  transfer:", with: "  send:"}, user: hello, model: chit chat}
          - *afresh

  an_answer_has_to_pass_the_rules_of_the_version_that_its_flow_has_moved_to:
    steps:
      - user: /transfer
      - user: /SetSlots(amount=400)
      - each:
          - edit: {file: flows/bank.yml, replace: "> slots.balance", with: "> 100"}
            user: /SetSlots(sure=true)
            replies: [utter_too_much, utter_ask_amount]
          - edit: {file: flows/bank.yml, replace: "amount: {type: float,", with: "amount: {type: float, max_value: 100,"}
            user: /SetSlots(sure=true)
            replies.last: utter_ask_amount
          - {edit: {file: flows/bank.yml, replace: Paid, with: Sent}, user: /SetSlots(sure=true), texts.0: Sent 400.0.}

  a_projects_own_session_start_is_not_sent_the_answers_to_carry_over:
    project: "actions: [action_session_start]"
    actions: {action_session_start: {events: []}}
    steps:
      - user: /transfer
      - user: /SetSlots(amount=50)
      - {user: /session_start, sent.actions.action_session_start.last.slots.amount: null, stack: []}

  a_failure_after_a_payment_invites_no_second_one:
    project: |
      flows:
        gift: {description: Give., steps: [{action: pay, irreversible: true}, action: send_receipt]}
      actions: [send_receipt]
    steps:
      - each:
          - {model: start flow gift, actions: {pay: rejected}, endings: {gift: failed}, texts.0: {has: try again}}
          - model: start flow gift
            actions: {send_receipt: rejected}
            endings: {gift: failed}
            texts.0: {has: already sent, lacks: try again}

  a_cancel_that_is_asked_about_and_declined_is_not_recorded:
    project: |
      flows:
        pattern_cancel_flow:
          description: Asks first.
          steps:
            - collect: really
              next: [{if: slots.really, then: [{action: action_cancel_flow, next: END}]}, {else: END}]
      slots: {really: {type: bool}}
    steps:
      - user: /transfer
      - user: /SetSlots(amount=50)
      - {model: cancel flow, replies: [utter_ask_really], cancelled: []}
      - each:
          - {user: /SetSlots(really=false), cancelled: [], texts: ["Send 50.0?"]}
          - {user: /SetSlots(really=true), cancelled: [transfer], slots.amount: null}

  an_agents_task_is_cancelled_with_its_flow:
    project: |
      flows: {flowers: {description: Send flowers., steps: [call: florist]}}
    files:
      config/agents/florist.yml: |
        agent: {name: florist, protocol: a2a, description: Sends flowers.}
        configuration: {agent_card: "http://127.0.0.1:1/"}
    steps:
      - {model: start flow flowers, agent: {asks: Which?}}
      - each:
          - {model: cancel flow, sent.cancelled_tasks: [task-1]}
          - {user: /restart, sent.cancelled_tasks: [task-1]}
          - {user: /session_start, sent.cancelled_tasks: [task-1]}
          - {user: /session_end, sent.cancelled_tasks: [task-1]}
          - {wait: 2h, user: /transfer, sent.cancelled_tasks: [task-1]}

  after_an_end_the_next_message_starts_a_session_with_no_slots:
    steps:
      - operator: {event: slot, name: balance, value: 5}
    variants:
      ended: {steps: [user: /session_end, &again {user: /transfer, replies: [utter_ask_amount], slots.balance: 1000}]}
      hung up:
        steps:
          - {user: /silence_timeout, times: 3, events.session_ended: {count: 1}}
          - *again
      with a custom start:
        project: "actions: [action_session_start]"
        actions: {action_session_start: {events: []}}
        steps: [user: /session_end, *again]

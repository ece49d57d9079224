# A flow that takes a card number through every kind of step.
intents: [claim, other_card, unlock]
actions: [action_balance, action_hold, action_release, action_refund, action_ask_spare]
flows:
  claim:
    description: Dispute a payment.
    nlu_trigger: [{intent: claim}]
    run_pattern_completed: false
    steps:
      - collect: card
        rejections: [{if: slots.card matches "^9", utter: utter_bad_card}]
      - action: action_balance
      - set_slots: [{has_balance: true}]
        next: [{if: slots.balance > 50000, then: why}, {else: END}]
      - id: why
        collect: reason
      - action: action_hold
        undo: action_release
      - call: look_up
        mcp_server: bank
        mapping:
          input: [{param: pan, slot: card}]
          output: [{slot: branch, value: result.structuredContent.branch}]
        on_error: [{action: utter_failed, next: research}]
      - id: research
        call: researcher
      - call: adviser
      - collect: sure
        ask_before_filling: true
      - action: action_refund
        on_unknown: [{action: utter_unknown, next: done}]
      - id: done
        set_slots: [{balance: null}]
      - action: utter_done
  other_card:
    description: Order a spare card.
    nlu_trigger: [{intent: other_card}]
    run_pattern_completed: false
    steps: [{collect: card}, {action: utter_ordered}]
  unlock:
    description: Unlock the account.
    nlu_trigger: [{intent: unlock}]
    run_pattern_completed: false
    steps: [{collect: code}, {collect: spare}, {collect: why}, {action: utter_unlocked}]
slots:
  card: {type: text, sensitive: true}
  balance: {type: float, sensitive: true, mappings: [{type: controlled}]}
  has_balance: {type: bool, mappings: [{type: controlled}]}
  branch: {type: text, mappings: [{type: controlled}]}
  code: {type: text, sensitive: true}
  spare: {type: text, sensitive: true}
  reason: {type: text}
  why: {type: text}
  sure: {type: bool}
responses:
  utter_ask_card: [{text: Which card number?}]
  utter_bad_card: [{text: "{value} is not one of ours."}]
  utter_ask_reason:
    - text: "{{ slots.card | replace(' ', '') | reverse }} has {{ slots.balance | round | int }}. What happened?"
      metadata: {template: jinja, rephrase: true}
  utter_ask_sure: [{text: "Refund {card}?", buttons: [{title: "Yes, {card}", payload: /SetSlots(sure=true)}]}]
  utter_failed: [{text: The branch is not known.}]
  utter_unknown: [{text: Not known yet.}]
  utter_ordered: [{text: "A spare for {card} is coming."}]
  utter_ask_code: [{text: Which code?}]
  utter_ask_why: [{text: Why?}]
  utter_unlocked: [{text: "Unlocked, since {why}."}]
  utter_done: [{text: "Done with {card}."}]

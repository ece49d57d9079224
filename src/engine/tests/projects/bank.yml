flows:
  transfer:
    description: Send money.
    nlu_trigger: [intent: transfer]
    run_pattern_completed: false
    steps:
      - collect: amount
        rejections: [{if: slots.amount > slots.balance, utter: utter_too_much}]
      - collect: sure
        next: [{if: slots.sure, then: pay}, {else: END}]
      - {id: pay, action: pay, irreversible: true}
      - action: utter_paid
      - collect: note
  bill:
    description: Pay a bill.
    nlu_trigger: [intent: bill]
    run_pattern_completed: false
    steps: [collect: amount, collect: company, action: pay_bill, action: utter_billed]
slots:
  amount: {type: float, mappings: [type: from_llm, {type: from_entity, entity: amount}]}
  sure: {type: bool}
  note: {type: text}
  company: {type: text}
  balance: {type: float, initial_value: 1000, mappings: [type: controlled]}
actions: [pay, pay_bill]
responses:
  utter_ask_sure: [text: "Send {amount}?"]
  utter_paid: [text: "Paid {amount}."]
  utter_billed: [text: "Billed {amount}."]

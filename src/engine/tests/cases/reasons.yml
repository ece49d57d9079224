# Whatever the engine does not obey is kept with its reason.
every_case:
  include: [pizzeria]
  project: |
    flows:
      refund:
        description: Give money back.
        if: slots.member
        steps: [{action: utter_refunded}]
      helper:
        description: A subroutine.
        if: false
        steps: [{action: utter_helped}]
      complain:
        description: Take a complaint.
        steps: [{collect: complaint, force_slot_filling: true}, {action: utter_noted}]
      pay:
        description: Pay the bill.
        steps:
          - collect: tip
          - {collect: sure, ask_before_filling: true}
          - {action: charge, irreversible: true}
      unlock:
        description: Unlock the account.
        steps:
          - collect: code
            rejections: [{if: 'slots.code == "111222333"', utter: utter_too_simple}]
          - collect: reminder
            rejections: [{if: 'slots.reminder == "none" and slots.code == "444555666"', utter: utter_too_simple}]
    actions: [charge]
    intents: [vouch]
    slots:
      member: {type: bool, mappings: [{type: controlled}]}
      vouched: {type: bool, mappings: [{type: from_intent, intent: vouch, value: true}]}
      complaint: {type: text}
      tip: {type: float}
      reminder: {type: text}
      sure: {type: bool}
      code: {type: text, sensitive: true}

cases:
  a_message_that_is_obeyed_drops_nothing:
    steps:
      - {model: [start flow order, set slot size small], dropped: [], rejected: []}
      - {model: set slot quantity 2, dropped: [], rejected: []}
      - {model: cancel flow, dropped: []}
      - {model: gibberish, dropped: []}

  a_flow_that_cannot_start:
    steps:
      - each:
          - {model: start flow sail, dropped: ["sail: the project has no such flow"]}
          - {model: start flow refund, dropped: ["refund: its guard `slots.member` does not hold"]}
          - {model: start flow helper, dropped.0: {has: "`if: false`"}}
          - {model: start flow pattern_restart, dropped.0: {has: cannot start a pattern}}
          - {model: disambiguate flows refund order book, dropped: ["refund: its guard `slots.member` does not hold"]}
          - {model: [start flow hours, disambiguate flows order book], dropped.0: {has: "order book: flows are offered only"}}
      - model: start flow order
      - {model: start flow order, dropped: ["order: that flow is running already"]}
      - {model: [cancel flow, start flow order], dropped: []}

  a_command_with_nothing_to_act_on:
    steps:
      - {model: cancel flow, dropped: ["cancel_flow: no flow is open"]}
      - {model: continue agent, dropped.0: {has: no agent or tool is waiting}}
      - {model: restart agent chef, dropped.0: {has: "chef: the active flow has not finished"}}

  a_value_that_is_out_of_reach_or_does_not_fit:
    steps:
      - model: [start flow order, set slot size small]
      - each:
          - {model: set slot colour red, dropped: ["colour red: the project has no such slot"]}
          - {model: set slot member true, dropped.0: {has: "`controlled`"}}
          - {user: /SetSlots(member=true), dropped.0: {has: "`controlled`"}}
          - {model: set slot vouched true, dropped.0: {has: no `from_llm` mapping}}
          - {model: set slot comment nice, dropped: ["comment nice: no open flow collects this slot"]}
          - {user: /SetSlots(confirmed=true), dropped.0: {has: "`ask_before_filling`"}}
          - {user: /SetSlots(size=Small), dropped: ["size Small: the slot has this value already"]}
          - {user: /SetSlots(size=Huge), dropped: ["size Huge: the value does not fit the slot: not a choice"]}
          - {user: /SetSlots(quantity=2), stale: true, dropped.0: {has: closed or replaced}}
          - {model: skip question, stale: true, dropped.0: {has: closed or replaced}}
      - model: start flow book
      - {user: /SetSlots(guests=9), dropped: ["guests 9: the value does not fit the slot: too high"]}

  a_forced_question_names_its_slot:
    steps:
      - model: start flow complain
      - model: [start flow hours, set slot complaint cold]
        dropped: ["hours: the question about `complaint` has `force_slot_filling`"]

  a_yes_that_is_withheld_says_what_was_wrong_with_it:
    actions: {charge: {events: []}}
    steps:
      - model: start flow pay
      - user: /SetSlots(tip=5)
      - each:
          - {user: "/SetSlots(sure=true, tip=6)", dropped.0: {has: comes with a change}, called: []}
          - {user: what does it come to, model: set slot sure true, dropped.0: {has: does not read as one}, called: []}
          - {user: /SetSlots(sure=true), dropped: [], called: [charge]}

  an_answer_to_an_edited_flow:
    steps:
      - model: start flow book
      - edit: {file: flows/pizzeria.yml, replace: "- collect: guests", with: "- collect: size"}
        model: set slot guests 2
        dropped.0: {has: have been edited}

  a_rejection_gives_its_condition_and_a_repeat_does_not:
    steps:
      - model: [start flow order, set slot size small]
      - {user: /SetSlots(quantity=12), rejected: ["quantity: slots.quantity > 10"], dropped: []}
      - {model: repeat message, replies: {has: utter_phone_us}, rejected: []}

  a_rejection_about_a_sensitive_value_keeps_no_condition:
    steps:
      - model: start flow unlock
      - {user: /SetSlots(code=111222333), rejected: ["code: private"]}
      - user: /SetSlots(code=444555666)
      - {user: /SetSlots(reminder=none), rejected: ["reminder: private"]}
